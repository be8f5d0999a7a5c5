"""Try: cardlab solve examples/hands.py:points"""

from itertools import combinations


def points(table):
    """A bridge hand's points: 4 for an ace, 3 for a king, 2 for a queen and 1 for a jack."""
    return sum(table.draw(13, by=lambda card: 4 if card.rank == 1 else max(0, card.rank - 10)))


def yarborough(table):
    """A bridge hand has no ace, and nothing above a nine."""
    return not any(table.draw(13, by=lambda card: card.rank == 1 or card.rank > 9))


def badugi(table):
    """Five cards hold four with no rank or suit in common."""
    return any(
        len({card.rank for card in four}) == len({card.suit for card in four}) == 4
        for four in combinations(table.draw(5), 4)
    )


def first_ace(table):
    """The cards turned, up to and including the first ace."""
    return next(turned for turned, card in enumerate(table.cards, start=1) if card.rank == 1)
