"""Every distinct deal that fits a pattern, numbered, for solving a game by playing them all.

`kinds` gives the kind of each card's byte. Two deals are distinct if their kinds differ.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, islice
from math import comb, factorial, inf, perm, prod
from typing import NamedTuple

from cardlab.cards.card import Card, code_of
from cardlab.exact.bags import Bag, Draw, bags_of, draws, orders_of
from cardlab.exact.tables import TooCostly, sum_over_tables
from cardlab.notation.deal import Deal

_CASES_AT_ONCE = 5_000
_FEW_BAGS = 4
_FEW_STEPS = 30_000  # For making exact a count that is already known to be too large.


class Case(NamedTuple):
    """The deals that come from putting the cards of each group into each of their orders."""

    cards: tuple[Card, ...]  # The first deal. Each group is sorted by kind.
    groups: tuple[tuple[int, ...], ...]  # Of places. Each has two kinds or more.
    size: int  # How many deals.
    weight: int  # Each deal's chance is this, over the sum for all the deals of all the cases.
    spare: int = 0  # So many last `cards` are left out, though the last group has their places.


class DealCount(NamedTuple):
    deals: int
    exact: bool  # If not, there are at least so many, and that is more than the limit.


class DistinctDeals:
    """Some cases end to end, with their deals numbered from 1. Equal weights lie together."""

    def __init__(self, some: Iterable[Case], kinds: bytes) -> None:
        self.cases, self.kinds = sorted(some, key=lambda case: case.weight), kinds
        self._starts = list(accumulate((case.size for case in self.cases), initial=1))
        self.deals = self._starts[-1] - 1
        alike = groupby(self.cases, lambda case: case.weight)
        self._weights = [(weight, sum(case.size for case in same)) for weight, same in alike]

    def find(self, number: int) -> tuple[int, int]:
        """Which case has this deal, and the deal's index in it."""
        case = bisect_right(self._starts, number) - 1
        return case, number - self._starts[case]

    def deal(self, number: int) -> list[Card]:
        """After the last comes the first again."""
        case, index = self.find((number - 1) % self.deals + 1)
        return deal_at(self.cases[case], self.kinds, index)

    def by_weight(self, numbers: range) -> Iterator[tuple[int, range]]:
        """A range, cut into parts that each have one weight."""
        end = 1
        for weight, size in self._weights:
            start, end = end, end + size
            if part := range(max(start, numbers.start), min(end, numbers.stop)):
                yield weight, part


def distinct_deals(deal: Deal, kinds: bytes) -> Iterator[DistinctDeals]:
    """Every distinct deal, in parts that are small enough to keep in memory."""
    every = cases(deal, kinds)
    while some := list(islice(every, _CASES_AT_ONCE)):
        yield DistinctDeals(some, kinds)


def count_deals(deal: Deal, kinds: bytes, limit: int) -> DealCount:
    """How many deals all the cases hold together."""
    bags, pool = bags_of(deal), _tally(deal.pool, kinds)
    drawing = [(_tally(bag.named, kinds), bag.drawn) for bag in bags if bag.drawn]
    others = prod(orders_of(_tally(bag.named, kinds).values()) for bag in bags if not bag.drawn)

    # Count first the deals in which drawn and named cards change places in only a few bags.
    # That is quicker, and gives a number that the whole count is at least.
    mixed = sum(bool(named) for named, _ in drawing)  # These come first.
    least = 0
    for free in sorted({0, min(_FEW_BAGS, mixed), mixed}):
        rest = Counter[int](), sum(drawn for _, drawn in drawing[free:])
        try:
            ways = _fillings([*drawing[:free], rest], pool, _FEW_STEPS if least > limit else inf)
        except TooCostly:
            return DealCount(least, False)
        least = ways * others * prod(orders_of(named.values()) for named, _ in drawing[free:])
    return DealCount(least, True)


def cases(deal: Deal, kinds: bytes) -> Iterator[Case]:
    """Cases that hold each distinct deal once. There is one for each way to share out the pool."""
    pool = _by_kind(deal.pool, kinds)
    piles, sizes = list(pool.values()), [len(pile) for pile in pool.values()]
    in_pool = list(pool)
    bags = bags_of(deal)
    named = [_by_kind(bag.named, kinds) for bag in bags]
    some_left_out = deal.places.count(None) < len(deal.pool)

    drawing = [bag for bag in bags if bag.drawn]
    if some_left_out and drawing and not drawing[0].named and max(sizes) == 1:
        yield _with_spare_cards(deal, kinds)
        return

    for shares in _shares(drawing, sizes):
        cards: dict[int, Card] = {}
        groups, size, weight = [], 1, 1
        used, share = Counter[int](), iter(shares)
        for bag, own in zip(bags, named, strict=True):
            held = dict(own)
            for pile, taken in next(share) if bag.drawn else ():
                kind = in_pool[pile]
                held[kind] = own.get(kind, []) + piles[pile][used[pile] : used[pile] + taken]
                used[pile] += taken
                weight *= comb(len(held[kind]), taken)  # Which of them are the drawn ones.
            in_order = [card for kind in sorted(held) for card in held[kind]]
            cards.update(zip(bag.places, in_order, strict=True))
            if len(held) > 1:
                groups.append(bag.places)
                size *= orders_of(map(len, held.values()))
        if some_left_out:  # Otherwise this is the same for every case.
            weight *= prod(perm(sizes[pile], taken) for pile, taken in used.items())
        yield Case(tuple(cards[place] for place in range(len(cards))), tuple(groups), size, weight)


def _with_spare_cards(deal: Deal, kinds: bytes) -> Case:
    """If no two cards of the pool are alike, one case stands for what could be millions."""
    spare = len(deal.pool) - deal.places.count(None)
    (whole,) = cases(replace(deal, places=deal.places + (None,) * spare), kinds)
    return whole._replace(size=whole.size // factorial(spare), spare=spare)


def deal_at(case: Case, kinds: bytes, index: int) -> list[Card]:
    return cards_at(case, kinds, index)[: len(case.cards) - case.spare]


def cards_at(case: Case, kinds: bytes, index: int) -> list[Card]:
    """Deal number `index` of a case, from 0, and then the spare cards.

    The groups are the digits of that number, and the first changes fastest. Each goes through
    its orders as a dictionary would list them, by kind.
    """
    if not 0 <= index < case.size:
        raise IndexError(f"this case has deals 0 to {case.size - 1}, and no deal {index}")
    cards = list(case.cards)
    for group in case.groups:
        piles = list(_by_kind((cards[place] for place in group), kinds).values())
        orders = orders_of(map(len, piles))
        unseen = factorial(case.spare) if group is case.groups[-1] else 1
        index, digit = divmod(index, orders // unseen)
        digit *= unseen
        for filled, place in enumerate(group):
            for pile in piles:
                starting_so = orders * len(pile) // (len(group) - filled)
                if digit < starting_so:
                    cards[place], orders = pile.pop(0), starting_so
                    break
                digit -= starting_so
    return cards


def _by_kind(cards: Iterable[Card], kinds: bytes) -> dict[int, list[Card]]:
    """The cards in piles, lowest kind first."""
    piles: dict[int, list[Card]] = {}
    for card in cards:
        piles.setdefault(kinds[code_of(card)], []).append(card)
    return dict(sorted(piles.items()))


def _tally(cards: Iterable[Card], kinds: bytes) -> Counter[int]:
    return Counter(kinds[code_of(card)] for card in cards)


def _shares(bags: Sequence[Bag], sizes: list[int]) -> Iterator[tuple[Draw, ...]]:
    """The ways for each bag in turn to draw from piles of these sizes."""
    if not bags:
        yield ()
        return
    for draw in draws(sizes, bags[0].drawn):
        left = list(sizes)
        for pile, taken in draw:
            left[pile] -= taken
        for rest in _shares(bags[1:], left):
            yield (draw, *rest)


def _fillings(bags: list[tuple[Counter[int], int]], pool: Counter[int], steps: float) -> int:
    """The distinct ways to fill bags, each with its named kinds and so many cards from the pool.

    A table says how many cards of each kind go to each bag, or are left out. A bag with n cards,
    of which a, b, ... are alike, then has n! / (a! b! ...) orders.
    """
    wanted = [drawn for _, drawn in bags]
    sizes = {kind: min(size, sum(wanted)) for kind, size in pool.items()}

    # Each 1 / a! is multiplied by the largest that a! can be, so as to keep to whole numbers.
    most = [named + Counter({k: min(sizes[k], drawn) for k in sizes}) for named, drawn in bags]
    worth = [
        [
            [perm(top[kind], spare) for spare in range(top[kind] - named[kind], -1, -1)]
            for (named, _), top in zip(bags, most, strict=True)
        ]
        + [[1] * (size + 1)]
        for kind, size in sizes.items()
    ]
    left_out = sum(sizes.values()) - sum(wanted)
    total = sum_over_tables(list(sizes.values()), [*wanted, left_out], worth, steps)
    total *= prod(factorial(named.total() + drawn) for named, drawn in bags)
    return total // prod(factorial(count) for top in most for count in top.values())
