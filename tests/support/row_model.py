"""Row games, written again from the manual, to hold the solvers to."""

from collections import Counter
from fractions import Fraction


def cards_left(deck, window, repeat, moves):
    """A row game, written again from the manual. A card is (suit, rank)."""
    look = {"suit": lambda c: c[0], "rank": lambda c: c[1], "colour": lambda c: c[0] in (1, 2)}
    row = []
    for card in deck:
        row.append(card)
        again = True
        while again and len(row) >= window:
            again, last = False, row[-window:]
            for move in moves:
                if len({look[move["same"]](last[p - 1]) for p in move["cards"]}) == 1:
                    row[-window:] = [c for p, c in enumerate(last, 1) if p not in move["discard"]]
                    again = repeat
                    break
    return len(row)


def orders(left):
    """The distinct orders of a multiset."""
    if not left.total():
        yield ()
    for item in +left:
        yield from ((item, *rest) for rest in orders(left - Counter([item])))


def shares(counts):
    return {value: Fraction(n, sum(counts.values())) for value, n in counts.items() if n}
