"""The deals that a game tells apart, as a tree that forks wherever cards are opened.

The tree is never built. A path names a node by what was drawn at each fork, and a game is played
to learn what fork comes next. A node with none is a deal.
"""

import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import comb, prod
from statistics import fmean
from typing import NamedTuple

from cardlab.cards.card import Card
from cardlab.exact.bags import Draw, draws
from cardlab.exact.dealer import Pack

Path = tuple[Draw, ...]  # The last may be only the start of a draw.

BEYOND_COUNTING = 1e70
_ESTIMATES, _WIDTH, _TOP_WIDTH, _FAR_WIDTH = 4, 16, 64, 3
_CLEAR = 1000  # An estimate that is so many times over or under the limit needs no second.


class Fork(NamedTuple):
    """So many cards are to be taken from a bag, which has these numbers of each kind."""

    sizes: tuple[int, ...]
    cards: int

    def rest(self, start: Draw) -> tuple[int, int]:
        """How many cards a draw still needs, and the first kind that it may take."""
        return self.cards - sum(taken for _, taken in start), start[-1][0] + 1 if start else 0

    def draws(self, start: Draw = ()) -> Iterator[Draw]:
        return (start + rest for rest in draws(self.sizes, *self.rest(start)))

    def count_draws(self, start: Draw = ()) -> int:
        cards, first = self.rest(start)
        return _multisets(self)[first][cards]

    def steps(self, start: Draw) -> Iterator[tuple[Draw, int]]:
        """Each way to take one more kind, with the number of draws that start so."""
        (cards, first), counts = self.rest(start), _multisets(self)
        for kind in range(first, len(self.sizes)):
            for taken in range(1, min(cards, self.sizes[kind]) + 1):
                if ways := counts[kind + 1][cards - taken]:
                    yield (*start, (kind, taken)), ways

    def draw_number(self, index: int, start: Draw = ()) -> Draw:
        for longer, ways in self.steps(start):
            if index < ways:
                return self.draw_number(index, longer)
            index -= ways
        return start

    def any_draw(self, chance: random.Random) -> tuple[Draw, float]:
        """As a shuffle would give it, and one in how many times it comes."""
        kinds = Counter(chance.sample(range(len(self.sizes)), self.cards, counts=self.sizes))
        ways = prod(comb(self.sizes[kind], taken) for kind, taken in kinds.items())
        return tuple(sorted(kinds.items())), comb(sum(self.sizes), self.cards) / ways


@lru_cache(64)
def _multisets(fork: Fork) -> list[list[int]]:
    """[kind][cards]: the ways to take so many, from that kind and the later ones."""
    counts = [[1] + [0] * fork.cards]
    for size in reversed(fork.sizes):
        sums = [0, *accumulate(counts[-1])]
        counts.append([sums[n + 1] - sums[max(0, n - size)] for n in range(fork.cards + 1)])
    return counts[::-1]


ForkAt = Callable[[Path], Fork | None]


class Size(NamedTuple):
    """How many deals there are, by estimate."""

    likely: float
    least: float  # That is at all likely.


class TooMany(Exception):
    """There are more deals than the limit."""

    def __init__(self, likely: float) -> None:
        self.likely = likely


def size_of(fork_at: ForkAt, limit: int, root: Path = ()) -> Size:
    """A few estimates, whose spread shows how far to trust them. The seed is fixed."""
    chance, far = random.Random(0), _CLEAR * limit
    if (first := _estimate(fork_at, root, chance, far)) > far:
        return Size(max(first, _far_estimate(fork_at, root, chance)), first)
    more = range(_ESTIMATES - 1 if first > limit / _CLEAR else 0)
    found = [first, *(_estimate(fork_at, root, chance, far) for _ in more)]
    return Size(fmean(found), min(found) / min(3, max(found) / min(found)))


def rough_size_of(fork_at: ForkAt, limit: float) -> Size:
    """One estimate, which is given up as soon as it passes the limit."""
    found = _estimate(fork_at, (), random.Random(0), limit)
    return Size(found, found)


def _estimate(fork_at: ForkAt, root: Path, chance: random.Random, most: float) -> float:
    """Go down a level at a time with a few random nodes, each of which stands for many.

    Unlike separate random paths, this follows the few long games that may hold most of the deals.
    It stops as soon as the count passes `most`.
    """
    paths, stands_for, deals = [root], 1.0, 0.0
    while forks := [(path, fork) for path in paths if (fork := fork_at(path))]:
        deals += stands_for * (len(paths) - len(forks))
        starts = [0, *accumulate(fork.count_draws() for _, fork in forks)]
        nodes, paths = starts[-1], []
        kept = nodes if stands_for == 1 and nodes <= _TOP_WIDTH else min(nodes, _WIDTH)
        for share in range(kept):
            index = (share * nodes + chance.randrange(nodes)) // kept
            path, fork = forks[parent := bisect_right(starts, index) - 1]
            paths.append((*path, fork.draw_number(index - starts[parent])))
        stands_for *= nodes / kept
        if deals + stands_for * kept > most:
            break
    return deals + stands_for * len(paths)


def _far_estimate(fork_at: ForkAt, root: Path, chance: random.Random) -> float:
    """Only to say how hopeless it is. A node that is dealt with chance p stands for 1 / p."""
    nodes, deals = [(1.0, root)], 0.0
    while nodes and max(nodes)[0] < BEYOND_COUNTING:
        found = [(count, path, fork_at(path)) for count, path in sorted(nodes)]
        deals += sum(count for count, _, fork in found if not fork)
        forks, nodes = [(count, path, fork) for count, path, fork in found if fork], []
        if 0 < len(forks) < _FAR_WIDTH:  # The largest takes the place of any that have ended.
            (count, path, fork), copies = forks.pop(), _FAR_WIDTH - len(forks)
            forks += [(count / copies, path, fork)] * copies
        for count, path, fork in forks:
            draw, one_in = fork.any_draw(chance)
            nodes.append((count * one_in, (*path, draw)))
    return deals + sum(count for count, _ in nodes)


def branches(fork_at: ForkAt, at_least: float) -> Iterator[Path]:
    """Paths that hold each deal once, and would be of a size if the tree were even."""
    waiting: list[tuple[Path, Fork | None, float]] = [((), None, at_least)]
    while waiting:
        path, fork, share = waiting.pop()
        if share > 1 and not (fork and fork.rest(path[-1])[0]) and (fork := fork_at(path)):
            path = (*path, ())
        if share <= 1 or not fork:
            yield path
            continue
        whole, steps = fork.count_draws(path[-1]), list(fork.steps(path[-1]))
        waiting += [((*path[:-1], s), fork, share * ways / whole) for s, ways in reversed(steps)]


@dataclass(frozen=True)
class Branches:
    """A plan's deals, dealt face down. Each number stands for a path, and all that is below it."""

    pack: Pack
    most: int  # Deals in all.
    paths: Sequence[Path] = ((),)
    expected: float = 0

    def deal(self, number: int) -> list[Card]:
        """Any one, for a trial of the game."""
        return self.pack.deal.draw(0, number)
