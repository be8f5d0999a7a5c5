"""Try: cardlab solve examples/holdem.py:Holdem --deck "A-C A-S K-H K-D ..." """

from collections import Counter

import cardlab


class Holdem(cardlab.Game):
    """Two players go all in at Texas hold'em. A win is the first player's."""

    outcomes = ("won", "lost", "tied")

    def play(self, table):
        first, second, board = table.draw(2), table.draw(2), table.draw(5)
        mine, theirs = strength(first + board), strength(second + board)
        return "won" if mine > theirs else "lost" if mine < theirs else "tied"


def strength(cards):
    """The best five of seven cards: the kind of hand, and then the ranks that break a tie."""
    ranks = high_first(cards)
    for suit in range(4):  # Seven cards cannot hold both a flush and a full house.
        suited = high_first(card for card in cards if card.suit == suit)
        if len(suited) >= 5:
            return [8, top] if (top := straight(suited)) else [5, *suited[:5]]
    if top := straight(ranks):
        return [4, top]
    counts = Counter(ranks)
    one, other = sorted(counts, key=lambda rank: -counts[rank])[:2]
    kind = {(2, 1): 1, (2, 2): 2, (3, 1): 3, (3, 2): 6, (3, 3): 6}.get(
        (counts[one], counts[other]), 7 if counts[one] == 4 else 0
    )
    made = [one] * counts[one] + [other] * counts[other] * (kind in (2, 6))
    return [kind, *(made + [rank for rank in ranks if rank not in made])[:5]]


def high_first(cards):
    return sorted((14 if card.rank == 1 else card.rank for card in cards), reverse=True)


def straight(ranks):
    """The top of the best run of five, or 0. An ace may be low too."""
    held = ranks + [1] * (14 in ranks)
    return next((top for top in ranks if all(top - step in held for step in range(1, 5))), 0)
