"""What a run has counted. It is all whole numbers, so parts add up exactly, however cut."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from cardlab.basics import limits
from cardlab.basics.errors import InputError
from cardlab.rules.game import Game
from cardlab.rules.moves import have_ended


class Record(NamedTuple):
    """A least or greatest value, and the first game that had it."""

    value: int
    number: int


@dataclass(frozen=True)
class Histogram:
    """Its counts are kept in a few parts, so that adding a small one to a huge one is cheap."""

    parts: tuple[Counter[int], ...] = ()
    moments: tuple[int, ...] = (0, 0, 0)  # The games, their total, and their total of squares.
    least: Record | None = None
    most: Record | None = None

    @classmethod
    def of(cls, counts: Counter[int], least: Record | None, most: Record | None) -> "Histogram":
        moments = (sum(n * value**power for value, n in counts.items()) for power in range(3))
        return cls((counts,), tuple(moments), least, most)

    @cached_property
    def counts(self) -> Counter[int]:
        return _merged(self.parts)

    def plus(self, other: "Histogram", times: int) -> "Histogram":
        more = [Counter({value: n * times for value, n in part.items()}) for part in other.parts]
        parts = [*self.parts, *more]
        while len(parts) > 1 and len(parts[-2]) <= 2 * len(parts[-1]):
            parts[-2:] = [_merged(parts[-2:])]
        ends = [each for each in (self.least, self.most, other.least, other.most) if each]
        return Histogram(
            tuple(parts),
            _added(self.moments, other.moments, times),
            min(ends, default=None),
            max(ends, key=lambda record: (record.value, -record.number), default=None),
        )


def _merged(parts: Iterable[Counter[int]]) -> Counter[int]:
    total = Counter[int]()
    for part in parts:
        total.update(part)
    return total


def _added(one: Sequence[int], other: Sequence[int], times: int) -> tuple[int, ...]:
    return tuple(mine + theirs * times for mine, theirs in zip(one, other, strict=True))


Sums = tuple[int, ...]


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
        return self

    def plus(self, other: "Tally", times: int = 1) -> "Tally":
        """With the other's games counted `times` times more (or, at -1, taken off)."""
        seen = sorted(chain(self.first_seen.items(), other.first_seen.items()), key=lambda s: -s[1])
        return Tally(
            Counter({name: n + other.outcomes[name] * times for name, n in self.outcomes.items()}),
            dict(seen),
            {name: each.plus(other.measures[name], times) for name, each in self.measures.items()},
            {n: _added(s, other.outcome_spread[n], times) for n, s in self.outcome_spread.items()},
            {n: _added(s, other.measure_spread[n], times) for n, s in self.measure_spread.items()},
        )


class Counting:
    """The one place where rows become a Tally, whichever engine played them."""

    def __init__(self, game: Game) -> None:
        self.outcomes, self.measures = game.outcomes, game.measures
        self._games, self._firsts = Counter[int](), dict[int, int]()
        self.ended = have_ended(self.outcomes)
        self._counts = [Counter[int]() for _ in self.measures]
        self._first_with: list[dict[int, int]] = [{} for _ in self.measures]
        self._spread: list[Sums] = [(0, 0, 0)] * (len(self.outcomes) + len(self.measures))
        self._sitting = [0] * len(self._spread)

    def add_game(self, number: int, outcome: int, values: Sequence[int]) -> None:
        for measure, value in enumerate(values or [0]):
            self.add(measure, outcome, value, 1, number)
        self._sitting[outcome] += 1
        for series, value in enumerate(values if self.ended[outcome] else (), len(self.outcomes)):
            self._sitting[series] += value

    def end_sitting(self) -> None:
        """The games that were added one by one since the last call are a sitting."""
        self.add_sitting(self._sitting)
        self._sitting = [0] * len(self._spread)

    def add(self, measure: int, outcome: int, value: int, games: int, first: int) -> None:
        """So many games had this outcome and value. Each game is added once for each measure."""
        if measure == 0:
            self._games[outcome] += games
            self._firsts[outcome] = min(first, self._firsts.get(outcome, first))
        if self.ended[outcome] and self.measures:
            self._counts[measure][value] += games
            firsts = self._first_with[measure]
            firsts[value] = min(first, firsts.get(value, first))

    def add_sitting(self, sums: Sequence[int]) -> None:
        """A sitting's games of each outcome, and then each measure's total."""
        games = sums[: len(self.outcomes)]
        ended = sum(n for n, counted in zip(games, self.ended, strict=True) if counted)
        for series, y in enumerate(sums):
            n = sum(games) if series < len(games) else ended
            self._spread[series] = _added(self._spread[series], (y * y, y * n, n * n), 1)

    def tally(self) -> Tally:
        histograms = {}
        for name, counts, firsts in zip(self.measures, self._counts, self._first_with, strict=True):
            ends = [
                Record(end(counts), firsts[end(counts)]) if counts else None for end in (min, max)
            ]
            histograms[name] = Histogram.of(counts, *ends)
        return Tally(
            Counter({name: self._games[index] for index, name in enumerate(self.outcomes)}),
            {self.outcomes[index]: first for index, first in self._firsts.items()},
            histograms,
            dict(zip(self.outcomes, self._spread, strict=False)),
            dict(zip(self.measures, self._spread[len(self.outcomes) :], strict=True)),
        )
