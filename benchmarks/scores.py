"""Games that differ only in the kind of number that they give."""


def _total(table):
    return sum(card.rank for card in table.draw(5))


def small(table):
    return _total(table)


def negative(table):
    return _total(table) - 40


def large(table):
    return _total(table) + 10**12


def sparse(table):
    return _total(table) ** 3 * 4096


def decimal(table):
    return _total(table) / 8 - 3


def many(table):
    """Some ten thousand different values."""
    return sum(card.rank * 6**place for place, card in enumerate(table.draw(5)))
