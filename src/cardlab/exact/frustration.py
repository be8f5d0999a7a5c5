"""Frustration's exact odds, by inclusion and exclusion."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from math import comb, factorial, perm
from operator import mul

from cardlab.exact.bags import Part, independent_parts
from cardlab.exact.odds import Odds, won_or_lost
from cardlab.games.frustration import Frustration
from cardlab.notation.deal import Deal


def solve(game: Frustration, deal: Deal) -> Odds:
    n = len(deal.places)
    misses = dict(each for part in independent_parts(deal) for each in _misses(part, game.calls))
    # alive[t]: the chance that the first t cards all miss.
    alive = list(accumulate((misses[place] for place in range(n)), mul, initial=Fraction(1)))
    turned = {t: alive[t - 1] - alive[t] for t in range(1, n)} | {n: alive[n - 1]}
    return Odds(
        won_or_lost(alive[n]),
        "The orders in which no card matches its call were counted by inclusion and exclusion.",
        {"cards_turned": turned},
        {"cards_turned": {n: alive[n]}},
    )


def _misses(part: Part, calls: int) -> Iterator[tuple[int, Fraction]]:
    """Each place, and the chance that its card misses if the part's earlier cards all did."""
    n, held = len(part.cards), Counter(card.get_rank() for card in part.cards)
    orders = [factorial(n - k) * (-1) ** k for k in range(n + 1)]
    # ways[k]: the ways to put k cards on places that call them, among the places so far.
    ways, called, before = [1], Counter[int](), orders[0]
    for place in part.places:
        call = place % calls + 1
        others = _divide(ways, _placings(called[call], held[call]))
        called[call] += 1
        ways = _multiply(others, _placings(called[call], held[call]))
        missing = sum(map(mul, ways, orders))
        yield place, Fraction(missing, before or 1)
        before = missing


def _placings(places: int, cards: int) -> list[int]:
    """For each k, the ways to put k of one rank's cards on the places that call it."""
    return [comb(places, k) * perm(cards, k) for k in range(min(places, cards) + 1)]


def _multiply(left: list[int], right: list[int]) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    for i, one in enumerate(left):
        for j, other in enumerate(right):
            product[i + j] += one * other
    return product


def _divide(product: list[int], factor: list[int]) -> list[int]:
    """Undo `_multiply`. The factor starts with 1."""
    rest = list(product)
    size = len(product) - len(factor) + 1
    for i in range(size):
        for j in range(1, len(factor)):
            rest[i + j] -= rest[i] * factor[j]
    return rest[:size]
