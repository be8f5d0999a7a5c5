"""What a run has counted. Nothing in it is rounded, so parts add up exactly, however cut."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, compress, pairwise, repeat
from math import sqrt
from operator import mul
from typing import NamedTuple

from cardlab.basics import limits
from cardlab.basics.amounts import MILLION, Amount, Exact, millionths, quotient
from cardlab.basics.errors import InputError, choose
from cardlab.results.intervals import Moments
from cardlab.rules.game import Game
from cardlab.rules.moves import have_ended

Sums = tuple[Exact, ...]


class Record(NamedTuple):
    """A least or greatest value, and the first game that had it."""

    value: Amount
    number: int


@dataclass(frozen=True)
class Histogram:
    """Its counts are kept in a few parts, so that adding a small one to a huge one is cheap."""

    parts: tuple[Counter[Amount], ...] = ()
    games: int = 0
    sums: Sums = (0, 0)  # Of the values, and of their squares.
    least: Record | None = None
    most: Record | None = None

    @classmethod
    def of(cls, counts: Counter[Amount], least: Record | None, most: Record | None) -> "Histogram":
        scaled = list(map(millionths, counts))
        totals = list(map(mul, scaled, counts.values()))
        sums = quotient(sum(totals), MILLION), quotient(sum(map(mul, totals, scaled)), MILLION**2)
        return cls((counts,), counts.total(), sums, least, most)

    @property
    def moments(self) -> Moments:
        return Moments(self.games, *self.sums)

    @property
    def sd(self) -> float | None:
        return sqrt(self.moments.variance) if self.games > 1 else None

    @property
    def has_decimals(self) -> bool:
        return float in map(type, self.counts)

    @cached_property
    def counts(self) -> Counter[Amount]:
        return _merged(self.parts)

    def plus(self, other: "Histogram", times: int) -> "Histogram":
        more = (Counter({value: n * times for value, n in part.items()}) for part in other.parts)
        parts = [*self.parts, *(other.parts if times == 1 else more)]
        while len(parts) > 1 and len(parts[-2]) <= 2 * len(parts[-1]):
            parts[-2:] = [_merged(parts[-2:])]
        ends = [each for each in (self.least, self.most, other.least, other.most) if each]
        return Histogram(
            tuple(parts),
            self.games + other.games * times,
            _added(self.sums, other.sums, times),
            min(ends, default=None),
            max(ends, key=lambda record: (record.value, -record.number), default=None),
        )


def _merged(parts: Iterable[Counter[Amount]]) -> Counter[Amount]:
    total = Counter[Amount]()
    for part in parts:
        total.update(part)
    return total


def _added(one: Sums, other: Sums, times: int) -> Sums:
    return tuple(mine + theirs * times for mine, theirs in zip(one, other, strict=True))


@dataclass(frozen=True)
class Tally:
    """The two spreads are kept for a carried deck: by outcome, and by measure.

    If a sitting has n games whose values sum to y, it adds y*y, y*n and n*n to the three sums.
    A run that was saved in format 1 may lack them for every outcome but the first.
    """

    outcomes: Counter[str]
    first_seen: dict[str, int]
    measures: dict[str, Histogram]
    outcome_spread: dict[str, Sums]
    measure_spread: dict[str, Sums]
    by: str | None = None  # A measure.
    groups: Counter[tuple[Amount, str]] = field(default_factory=Counter)  # By value and outcome.
    pairs: tuple[Sums, ...] = ()  # With another run's games, as pairs.py sums them.

    @property
    def games(self) -> int:
        return self.outcomes.total()

    def within_limit(self) -> "Tally":
        """Memory and a saved run's size grow with the different values that a measure takes."""
        most = min(limits.VALUES, limits.VALUES_IN_ALL // max(1, len(self.measures)))
        for name, histogram in self.measures.items():
            if sum(map(len, histogram.parts)) > most and len(histogram.counts) > most:
                raise InputError(
                    f"{name} would pass the limit of {most:,} different values. Round it, or list "
                    "the games with `each`."
                )
        if len({value for value, _ in self.groups}) > limits.GROUPS:
            raise InputError(
                f"{self.by} takes over {limits.GROUPS:,} different values, which is the limit for "
                "--by. Round it, or choose another measure."
            )
        return self

    def plus(self, other: "Tally", times: int = 1) -> "Tally":
        """With the other's games counted `times` times more (or, at -1, taken off)."""
        seen = sorted(chain(self.first_seen.items(), other.first_seen.items()), key=lambda s: -s[1])
        groups = {
            g: self.groups[g] + other.groups[g] * times for g in {*self.groups, *other.groups}
        }
        return Tally(
            Counter({name: n + other.outcomes[name] * times for name, n in self.outcomes.items()}),
            dict(seen),
            {name: each.plus(other.measures[name], times) for name, each in self.measures.items()},
            {n: _added(s, other.outcome_spread[n], times) for n, s in self.outcome_spread.items()},
            {n: _added(s, other.measure_spread[n], times) for n, s in self.measure_spread.items()},
            self.by,
            +Counter(groups),
            tuple(map(_added, self.pairs, other.pairs, repeat(times))) or self.pairs or other.pairs,
        )


def read_by(game: Game, by: object) -> str | None:
    if by is not None and not game.measures:
        raise InputError(
            f"--by takes a measure, and {game.name} has none. Give it one, in a class."
        )
    return None if by is None else choose(by, game.measures, "measure for --by:")


class Counting:
    """The one place where rows become a Tally, whichever engine played them."""

    def __init__(self, game: Game, by: str | None = None) -> None:
        self.outcomes, self.measures, self._by = game.outcomes, game.measures, by
        self._groups = Counter[tuple[Amount, str]]()
        self._games, self._firsts = Counter[int](), dict[int, int]()
        self.ended = have_ended(self.outcomes)
        self._counts = [Counter[Amount]() for _ in self.measures]
        self._first_with: list[dict[Amount, int]] = [{} for _ in self.measures]
        self._sittings: list[tuple[Sequence[int], Sequence[int]]] = []
        self._sitting = [0] * len(self.outcomes), [0] * len(self.measures)

    def add_game(self, number: int, outcome: int, values: Sequence[Amount]) -> None:
        for measure, value in enumerate(values or [0]):
            self.add(measure, outcome, {value: 1}, [number])
        games, totals = self._sitting
        games[outcome] += 1
        for measure, value in enumerate(values if self.ended[outcome] else ()):
            totals[measure] += millionths(value)

    def end_sitting(self) -> None:
        """The games that were added one by one since the last call are a sitting."""
        self.add_sitting(*self._sitting)
        self._sitting = [0] * len(self.outcomes), [0] * len(self.measures)

    def add(
        self, measure: int, outcome: int, games: dict[Amount, int], firsts: Sequence[int]
    ) -> None:
        """The games of an outcome that had each value, and the first of those.

        Each game is added once for each measure.
        """
        if measure == 0:
            self._games[outcome] += sum(games.values())
            self._firsts[outcome] = min(min(firsts), self._firsts.get(outcome, firsts[0]))
        if self.ended[outcome] and self.measures:
            self._counts[measure].update(games)
            values, known = list(games), self._first_with[measure]
            for value in (min(values), max(values)):
                first = firsts[values.index(value)]
                known[value] = min(first, known.get(value, first))
            if self.measures[measure] == self._by:
                self._groups.update({(v, self.outcomes[outcome]): n for v, n in games.items()})

    def add_sitting(self, games: Sequence[int], totals: Sequence[int]) -> None:
        """A sitting's games of each outcome, and each measure's total in millionths."""
        self._sittings.append((games, totals))

    def tally(self) -> Tally:
        histograms = {}
        for name, counts, firsts in zip(self.measures, self._counts, self._first_with, strict=True):
            ends = [
                Record(end(counts), firsts[end(counts)]) if counts else None for end in (min, max)
            ]
            histograms[name] = Histogram.of(counts, *ends)
        games, totals = ([each[part] for each in self._sittings] for part in (0, 1))
        played, ended = list(map(sum, games)), [sum(compress(each, self.ended)) for each in games]
        return Tally(
            Counter({name: self._games[index] for index, name in enumerate(self.outcomes)}),
            {self.outcomes[index]: first for index, first in self._firsts.items()},
            histograms,
            _spreads(self.outcomes, games, played, 1),
            _spreads(self.measures, totals, ended, MILLION),
            self._by,
            self._groups,
        )


def _spreads(
    names: Sequence[str], sittings: list[Sequence[int]], sizes: list[int], unit: int
) -> dict[str, Sums]:
    """Each sitting has a total for each name, of which `unit` make 1."""
    spreads: dict[str, Sums] = {}
    for place, name in enumerate(names):
        totals = [sitting[place] for sitting in sittings]
        yy, yn, nn = (sum(map(mul, *pair)) for pair in pairwise((totals, totals, sizes, sizes)))
        spreads[name] = quotient(yy, unit**2), quotient(yn, unit), nn
    return spreads
