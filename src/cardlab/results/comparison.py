"""Several runs, or exact solutions, side by side."""

from dataclasses import asdict, dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from cardlab.cards.card import Card
from cardlab.loading.toml import write_setting
from cardlab.results.agreement import Verdict, judge
from cardlab.results.differences import difference
from cardlab.results.figures import Rate
from cardlab.results.intervals import Estimate
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData

Compared = RunData | SolutionData


class Entry(NamedTuple):
    label: str
    values: dict[str, Any]  # Of the varied keys. A reference has none for its shuffling.
    deck: tuple[Card, ...]
    reference: int | None = None  # The place of the run on uniform decks to set this one against.
    is_reference: bool = False
    but_for_luck: str | None = None  # If the seed or the games vary, the rest of its label.


class Difference(NamedTuple):
    """One run, less the one that it is set against. `mean` is None unless both have the measure."""

    label: str
    win_rate: Estimate | Fraction
    mean: Estimate | Fraction | None


@dataclass(frozen=True, repr=False)
class ComparisonData:
    """The runs are all simulated, or all solved. If it was stopped, some entries have none."""

    done: dict[int, Any]  # By each one's place among the entries, in the order of doing them.
    entries: tuple[Entry, ...]
    against: int | None = None  # The place of the run that the others are set against.
    measure: str | None = None  # As it was asked for.
    truths: dict[str, SolutionData] = field(default_factory=dict)  # By `but_for_luck`.

    @cached_property
    def runs(self) -> tuple[Any, ...]:
        return tuple(run for _, run in self.rows)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(entry.label for entry, _ in self.rows)

    @property
    def complete(self) -> bool:
        return len(self.done) == len(self.entries) and (self.exact or self._last.complete)

    def to_dict(self) -> dict[str, Any]:
        """What --json prints."""
        return {
            "complete": self.complete,
            "vary": ",".join(self.varied) or None,
            "enough_shuffles": self.enough_shuffles,
            "notes": self.notes,
            "differences": [
                {"label": label, "against": self.entries[self.against or 0].label}
                | {"win_rate": _as_json(win_rate), "mean": _as_json(mean)}
                for label, win_rate, mean in self.differences
            ],
            "runs": [{"label": entry.label} | run.to_dict() for entry, run in self.rows],
            "values": [dict.fromkeys(self.varied) | entry.values for entry, _ in self.rows],
        }

    def __repr__(self) -> str:
        return f"<Comparison of {', '.join(self.labels)}>"

    @cached_property
    def rows(self) -> list[tuple[Entry, Any]]:
        return [(self.entries[place], self.done[place]) for place in sorted(self.done)]

    @property
    def varied(self) -> list[str]:
        return list(self.entries[0].values)

    @property
    def exact(self) -> bool:
        return isinstance(self._last, SolutionData)

    @property
    def _last(self) -> Any:
        return next(reversed(self.done.values()))

    @property
    def base(self) -> tuple[Entry, Compared] | None:
        """The run that the others are set against. It is the first to be done."""
        return (
            None if self.against is None else (self.entries[self.against], self.done[self.against])
        )

    @property
    def compared_measure(self) -> str | None:
        return self.measure or measure_of(next(iter(self.done.values())))

    @cached_property
    def differences(self) -> list[Difference]:
        others = [row for row in self.rows if self.base and row[0] is not self.base[0]]
        return [Difference(entry.label, *self._gaps(run)) for entry, run in others]

    def _gaps(self, run: Any) -> tuple[Estimate | Fraction, Estimate | Fraction | None]:
        base = self.done[self.against or 0]
        measure = self.compared_measure
        if not all(measure in each.measures for each in (run, base)):
            measure = None
        if not self.exact:
            return difference(run, base), difference(run, base, measure) if measure else None
        mine, theirs = (each.measures[measure].mean if measure else None for each in (run, base))
        mean = None if mine is None or theirs is None else mine - theirs
        return run.win_probability - base.win_probability, mean

    def truth_for(self, entry: Entry) -> SolutionData | None:
        """The exact odds that this run estimates, if luck is varied and they were quick to find."""
        return None if entry.but_for_luck is None else self.truths.get(entry.but_for_luck)

    @property
    def outcomes(self) -> list[str]:
        """Every outcome that occurred in any run. Runs need not have the same ones."""
        # The fullest comes first, so that a third player stands beside the second.
        tables = sorted((run.outcomes for run in self.runs), key=len, reverse=True)
        names = dict.fromkeys(name for table in tables for name in table)
        return [name for name in names if any(table.get(name) for table in tables)]

    @cached_property
    def _verdicts(self) -> dict[str, Verdict]:
        """One for each series of runs that differ only in their count of shuffles."""
        series: dict[tuple[str, int], list[RunData]] = {}
        for entry, run in self.rows if self.complete else ():
            if entry.reference is not None:
                name = settings_of(entry, but="shuffles")
                series.setdefault((name, entry.reference), []).append(run)
        return {name: judge(runs, self.done[place]) for (name, place), runs in series.items()}

    @property
    def enough_shuffles(self) -> int | None:
        """The count from which on every run agrees with the uniform deck."""
        counts = [each.enough for each in self._verdicts.values() if each.enough is not None]
        return max(counts) if counts and len(counts) == len(self._verdicts) else None

    @property
    def shuffles_verdict(self) -> list[str]:
        series: dict[str, list[str]] = {}
        for name, verdict in self._verdicts.items():
            series.setdefault(verdict.text, []).append(name)
        if len(series) == 1:
            return list(series)
        return [f"{'; '.join(names)}: {text}" for text, names in series.items()]

    @property
    def notes(self) -> list[str]:
        if not self.complete:
            finished = {place for place, run in self.done.items() if self.exact or run.complete}
            waiting = (
                place for place in (*self.done, *range(len(self.entries))) if place not in finished
            )
            label, count = self.entries[next(waiting)].label, len(self.entries)
            return [f"Incomplete: stopped in run {len(finished) + 1} of {count} ({label})."]
        if self.shuffles_verdict:
            return self.shuffles_verdict
        if self.exact or len(self.runs) < 2 or not all(r.dealing.uniform for r in self.runs):
            return []
        if len({e.deck for e in self.entries}) > 1 or len({run.seed for run in self.runs}) > 1:
            return []
        if "games" in self.varied and "games" not in self.runs[0].about.keys:
            return ["The runs share a seed, so a longer one starts with the deals of a shorter."]
        return ["Every rule set got the same deals."]


def _as_json(gap: Estimate | Fraction | None) -> object:
    if isinstance(gap, Estimate):
        return None if gap.value is None else asdict(Rate(*gap[:3]))
    return None if gap is None else str(gap)


def settings_of(entry: Entry, but: str | None = None) -> str:
    """An entry's label, with one key left out."""
    return ", ".join(write_setting(*pair) for pair in entry.values.items() if pair[0] != but)


def measure_of(run: Compared, asked: str | None = None) -> str | None:
    """The measure to show: as asked, else the first. None if the result has no such thing."""
    return next((name for name in run.measures if asked in (None, name)), None)
