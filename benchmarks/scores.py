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
    """Over six thousand different values."""
    a, b, c, d, e = (card.rank for card in table.draw(5))
    return a + 13 * (b + 13 * (c + 13 * (d + 13 * e)))
