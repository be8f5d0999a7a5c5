"""One task of a run: a range of game numbers in, a tally out. Any worker may get it."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from cardlab.results.tally import Counting, Tally
from cardlab.rules.dealing import SITTING
from cardlab.runs.engines import Mistake, engine_for, readable_games
from cardlab.runs.plan import Plan


class Counted(NamedTuple):
    tally: Tally
    engines: Counter[str]  # The games that each played.
    faults: Counter[str]  # Why compiled code gave games up to Python.
    mistake: Mistake | None = None  # If there is one, the tally stops short of it.


@dataclass(frozen=True)
class CountRange:
    """Once `stop[0]` is set a call returns soon, with a tally that must not be used."""

    plan: Plan
    engine: str
    all_alike: bool

    def __call__(self, first: int, games: int, stop: bytearray) -> Counted:
        try:
            return self._exactly(first, games, stop)
        except Mistake as mistake:
            # Sittings are played side by side, so an earlier game may have a mistake too.
            before = self(first, max(0, mistake.number - first), stop)
            return before if before.mistake else before._replace(mistake=mistake)

    def _exactly(self, first: int, games: int, stop: bytearray) -> Counted:
        if self.all_alike and games:
            one = self._count(first, 1, stop)
            return one._replace(tally=one.tally.plus(one.tally, games - 1))
        opening = self.plan.dealing.sitting_start(first) if games else first
        counted = self._count(opening, first - opening + games, stop)
        if opening < first:  # The sitting was played from its start, and those games are counted.
            earlier = self._count(opening, first - opening, stop).tally
            return counted._replace(tally=counted.tally.plus(earlier, -1))
        return counted

    def _count(self, first: int, games: int, stop: bytearray) -> Counted:
        counting = Counting(self.plan.game.outcomes, self.plan.game.measures)
        if self.engine == "readable" or not games:
            _count_readable(self.plan, counting, first, games, stop)
            return Counted(counting.tally(), Counter(readable=games), Counter())

        engine = engine_for(self.plan, self.engine, stop)
        from cardlab.kernels.histogram import count_into

        engine.faults.clear()
        count_into(counting, engine, first, games)
        given_up, fast = engine.faults.total(), "tuned" if engine.tuned else "compiled"
        faults = Counter({str(trouble): n for trouble, n in engine.faults.items()})
        return Counted(
            counting.tally(), Counter({fast: games - given_up, "readable": given_up}), faults
        )


def _count_readable(
    plan: Plan, counting: Counting, first: int, games: int, stop: bytearray
) -> None:
    outcomes, measures = len(counting.outcomes), len(counting.measures)
    sums = [0] * (outcomes + measures)
    for number, played in enumerate(readable_games(plan, first, games, stop), start=first):
        outcome, *values = plan.row(played)
        for measure in range(max(1, measures)):
            counting.add(measure, outcome, values[measure], 1, number)
        sums[outcome] += 1
        for measure in range(measures * counting.ended[outcome]):
            sums[outcomes + measure] += values[measure]
        if plan.dealing.carried and (number % SITTING == 0 or number == first + games - 1):
            counting.add_sitting(sums)
            sums = [0] * len(sums)
