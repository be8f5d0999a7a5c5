"""A run's result."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from cardlab.basics.amounts import Amount, spelled
from cardlab.basics.numbers import counted
from cardlab.loading.description import Description
from cardlab.results import intervals
from cardlab.results.figures import Group, Measure, Rate
from cardlab.results.goal import Goal, next_look
from cardlab.results.intervals import ENOUGH_SITTINGS, UNUSUAL, Estimate, Moments, Sittings
from cardlab.results.tally import Sums, Tally
from cardlab.rules.dealing import SITTING, Dealing
from cardlab.rules.moves import ENDLESS

UNREPEATABLE = (
    "No seed can repeat this run: the game draws on chance from outside the table, or remembers "
    "earlier games. The intervals assume that it does not remember."
)
_PERCENTILES = (5, 50, 95, 99)
_SURELY_STEADY = 10**6  # Games. After so many, a measure is taken to be as steady as it seems.


@dataclass(frozen=True, repr=False)
class RunData:
    """Games 1 to `games` of a seed."""

    seed: int
    about: Description
    dealing: Dealing
    goal: Goal
    tally: Tally
    all_alike: bool = False
    repeatable: bool = True
    code: dict[str, dict[str, str]] = field(default_factory=dict)  # Digests of users' files.
    seconds: float = 0.0
    engine: str | None = None
    values: dict[str, str] = field(default_factory=dict)  # Digests of what users' rules read.
    in_python: bool = False  # Whether compiled code has been found to play this game wrongly.

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def wins(self) -> int:
        """How many games had the first outcome."""
        return self.tally.outcomes[self.about.outcomes[0]]

    @property
    def complete(self) -> bool:
        """False if the run was stopped early."""
        return self.games == self.goal.games or self.precise

    @property
    def outcomes(self) -> dict[str, int]:
        """How many games had each outcome."""
        return {name: self.tally.outcomes[name] for name in self.about.outcomes}

    @property
    def win_rate(self) -> Rate:
        return Rate(*self.win_estimate[:3])

    @property
    def rates(self) -> dict[str, Rate]:
        """Each outcome's share of the games."""
        return {name: Rate(*self._rate_of(name)[:3]) for name in self.about.outcomes}

    @cached_property
    def measures(self) -> dict[str, Measure]:
        return {
            name: Measure(*self.mean(name)[:3], dict(sorted(each.counts.items())), each.sd)
            for name, each in self.tally.measures.items()
        }

    @property
    def grouped_by(self) -> str | None:
        return self.tally.by

    @cached_property
    def by(self) -> dict[Amount, Group] | None:
        """For each value of the measure that --by names."""
        values = sorted({value for value, _ in self.tally.groups})
        return None if self.tally.by is None else {value: self._group(value) for value in values}

    def _group(self, value: Amount) -> Group:
        ended = (name for name in self.about.outcomes if name not in ENDLESS)
        outcomes = {name: self.tally.groups[value, name] for name in ended}
        games, wins = sum(outcomes.values()), outcomes.get(self.about.outcomes[0], 0)
        rate = intervals.rate(wins, games)
        # No sums are kept by sitting for each value, so a carried deck's error is not known.
        is_known = not (self.dealing.carried or self.all_alike)
        return Group(
            value, games, outcomes, Rate(*rate[:3]) if is_known else Rate(rate.value, None, None)
        )

    def shares(self, name: str) -> dict[Amount, float]:
        """Of the games that ended, for each value of a measure."""
        histogram = self.tally.measures[name]
        return {value: games / histogram.games for value, games in histogram.counts.items()}

    def to_dict(self) -> dict[str, Any]:
        """What --json prints."""
        share = self.goal.precision
        return {
            "format": self.format,
            **self.about.to_dict(),
            "settings": self.dealing.to_dict(),
            "seed": self.seed,
            "complete": self.complete,
            "games": self.games,
            "wins": self.wins,
            "outcomes": self.outcomes,
            "first_seen": dict(sorted(self.tally.first_seen.items(), key=lambda seen: seen[1])),
            "win_rate": asdict(self.win_rate),
            "rates": {name: asdict(rate) for name, rate in self.rates.items()},
            "measures": {name: self._measure_dict(name) for name in self.about.measures},
            "by": None
            if self.by is None
            else {"measure": self.tally.by, "groups": list(map(asdict, self.by.values()))},
            "precision": share and {"share": share, "reached": self.precise},
            "notes": self.notes,
            "timing": {"seconds": self.seconds, "engine": self.engine},
        }

    def __repr__(self) -> str:
        if not self.about.has_wins:
            return f"<Run of {self.about.label}: {counted(self.games, 'game')}>"
        return f"<Run of {self.about.label}: {self.wins:,} won of {self.games:,}>"

    def _measure_dict(self, name: str) -> dict[str, Any]:
        histogram, measure = self.tally.measures[name], self.measures[name]
        return {
            "games": histogram.games,
            "mean": measure.mean,
            "low": measure.low,
            "high": measure.high,
            "sd": measure.sd,
            "percentiles": {str(p): measure.percentile(p) for p in _PERCENTILES},
            "counts": {spelled(value): count for value, count in measure.counts.items()},
            "min": histogram.least and histogram.least._asdict(),
            "max": histogram.most and histogram.most._asdict(),
        }

    @property
    def format(self) -> int:
        """A run is saved in the oldest format that can hold it."""
        decimals = any(each.has_decimals for each in self.tally.measures.values())
        if self.values or self.in_python or decimals or self.tally.by or self.goal.measure:
            return 3
        tally, given = self.tally, self.dealing.given
        others = sum(tally.outcomes[name] > 0 for name in list(tally.outcome_spread)[1:])
        new_deal = given and not (given.known and len(given.sizes) == 2 and given.is_standard)
        spread = self.dealing.carried and others > 1
        return 2 if self.code or not self.repeatable or new_deal or spread else 1

    # The estimates.

    @property
    def win_estimate(self) -> Estimate:
        return self._rate_of(self.about.outcomes[0])

    def _rate_of(self, outcome: str) -> Estimate:
        count, spread = self.tally.outcomes[outcome], self.tally.outcome_spread.get(outcome)
        if spread is None and self.dealing.carried:
            return Estimate(count / self.games if self.games else None)
        linked = self._linkage if self.dealing.carried and count in (0, self.games) else 1
        return self._unless_alike(intervals.rate(count, self.games, self.sittings(spread), linked))

    def mean(self, name: str | None) -> Estimate:
        if name is None:
            return Estimate(None)
        sittings = self.sittings(self.tally.measure_spread[name])
        return self._unless_alike(intervals.mean(self.tally.measures[name].moments, sittings))

    def _unless_alike(self, estimate: Estimate) -> Estimate:
        return Estimate(estimate.value, error=0.0) if self.all_alike else estimate

    def sittings(self, sums: Sums | None) -> Sittings | None:
        carried = self.dealing.carried
        return Sittings(-(-self.games // SITTING), sums) if carried and sums else None

    @property
    def _linkage(self) -> float:
        """How many carried games count as one, judged by the first measure."""
        tally, name = self.tally, next(iter(self.about.measures), None)
        moments = tally.measures[name].moments if name else Moments(0, 0, 0)
        sittings = self.sittings(tally.measure_spread[name] if name else (0, 0, 0))
        if not (sittings and self.games):
            return 1
        return intervals.linkage(moments._replace(games=moments.games or self.games), sittings)

    # How far they can be trusted.

    @property
    def _is_short(self) -> bool:
        return self.dealing.carried and 0 < self.games < ENOUGH_SITTINGS * SITTING

    @cached_property
    def _fragile(self) -> bool:
        """Whether a few rare sittings may decide the win rate or a mean."""
        if not (self.dealing.carried and self.games):
            return False
        tally, win = self.tally, self.about.outcomes[0]
        series = [(Moments(self.games, self.wins, self.wins), tally.outcome_spread[win])]
        series += [(each.moments, tally.measure_spread[n]) for n, each in tally.measures.items()]
        linkages = [
            intervals.linkage(moments, sittings)
            for moments, sums in series
            if moments.scatter and (sittings := self.sittings(sums))
        ]
        streak = intervals.longest_streak(self.dealing, linkages or [SITTING])
        figures = [(self.win_estimate, 0.0, 1.0, self.games)] * self.about.has_wins
        for name, each in tally.measures.items():
            if each.least and each.most and max(linkages, default=SITTING) > intervals.UNLINKED:
                figures.append((self.mean(name), each.least.value, each.most.value, each.games))
        return any(intervals.is_fragile(*figure, streak) for figure in figures)

    @property
    def approximate(self) -> bool:
        return self._fragile or (self._is_short and not self._well_mixed)

    @property
    def _well_mixed(self) -> bool:
        return intervals.riffles(self.dealing) >= intervals.WELL_MIXED

    @property
    def precise(self) -> bool:
        """Whether the precision asked for is reached, at a count where it is judged."""
        share, games = self.goal.precision, self.games
        if not share or not games or games not in (next_look(games - 1), self.goal.games):
            return False
        value, low, high, _ = self._aim
        if value is None or low is None or high is None:
            return self.all_alike
        is_narrow = bool(value) and max(value - low, high - value) <= share * abs(value)
        return is_narrow and not (self._is_short or self._fragile or self._has_hardly_varied)

    @property
    def _aim(self) -> Estimate:
        return self.mean(self.goal.measure) if self.goal.measure else self.win_estimate

    @property
    def _has_hardly_varied(self) -> bool:
        """Until a rare payoff has come a few times, the mean's interval knows nothing of it."""
        if self.goal.measure is None or self.games >= _SURELY_STEADY:
            return False
        counts = self.tally.measures[self.goal.measure].counts
        return counts.total() - max(counts.values(), default=0) < UNUSUAL

    @property
    def may_be_zero(self) -> str | None:
        """A note, if a precision is asked of a mean whose interval holds 0."""
        _, low, high, _ = self._aim
        if self.goal.measure is None or low is None or high is None or not low <= 0 <= high:
            return None
        return (
            "The mean's interval still holds 0. A mean of 0 is never known to within a share of "
            "itself, so only --games would stop the run."
        )

    @property
    def notes(self) -> list[str]:
        """What a reader must know before quoting the figures."""
        notes = []
        if not self.complete:
            most = "at most " if self.goal.precision else ""
            notes.append(f"Incomplete: stopped after {self.games:,} of {most}{self.goal.games:,}.")
        if self.all_alike:
            notes.append(
                "This run has no randomness in it: all its games are the same, so there is no "
                "interval."
            )
        notes += filter(None, [self._correlation_note])
        if self.goal.precision and self.complete:
            notes.append(self._precision_note(f"{self.goal.precision * 100:g}%"))
        notes += filter(None, [self.may_be_zero])
        return notes + [UNREPEATABLE] * (not self.repeatable)

    @property
    def _correlation_note(self) -> str | None:
        if self._well_mixed or not (self.dealing.carried and self.games):
            return None
        if self._fragile:
            return (
                "The intervals are approximate, and may be far too narrow: the deck hardly mixes "
                "between games, so a few rare sittings can decide the figures. Play many more "
                "games, or shuffle more."
            )
        if self._is_short:
            return (
                "The intervals are approximate: carried-over games depend on each other, and it "
                f"takes {ENOUGH_SITTINGS} sittings ({ENOUGH_SITTINGS * SITTING:,} games) to tell "
                "how much."
            )
        if self.about.has_wins and self.wins in (0, self.games):
            return (
                "The win rate's interval is approximate: with all games won or none, how much "
                "carried-over games depend on each other can only be judged by a measure."
            )
        return None

    def _precision_note(self, share: str) -> str:
        if self.precise:
            aim = "mean" if self.goal.measure else "win rate"
            return f"Stopped with the {aim} known to within {share} of itself."
        ceiling = f"Stopped at the ceiling of {counted(self.games, 'game')}"
        if self.wins or self.goal.measure:
            return f"{ceiling}, short of the precision of {share}. Raise --games to go on."
        return f"{ceiling}: no game was won, and no interval is within {share} of a rate of zero."
