"""Several runs, or exact solutions, side by side."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from cardlab.cards.card import Card
from cardlab.loading.toml import write_setting
from cardlab.results.agreement import Verdict, judge
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData

Compared = RunData | SolutionData


class Entry(NamedTuple):
    label: str
    values: dict[str, Any]  # Of the varied keys. A reference has none for its shuffling.
    deck: tuple[Card, ...]
    reference: int | None = None  # The place of the run on uniform decks to set this one against.
    is_reference: bool = False


@dataclass(frozen=True, repr=False)
class ComparisonData:
    """The runs are all simulated, or all solved. There may be fewer of them than of entries."""

    runs: tuple[Any, ...]
    entries: tuple[Entry, ...]

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(entry.label for entry, _ in self.rows)

    @property
    def complete(self) -> bool:
        return self._finished == len(self.entries)

    def to_dict(self) -> dict[str, Any]:
        """What --json prints."""
        return {
            "complete": self.complete,
            "vary": ",".join(self.varied) or None,
            "enough_shuffles": self.enough_shuffles,
            "notes": self.notes,
            "runs": [{"label": entry.label} | run.to_dict() for entry, run in self.rows],
            "values": [dict.fromkeys(self.varied) | entry.values for entry, _ in self.rows],
        }

    def __repr__(self) -> str:
        return f"<Comparison of {', '.join(self.labels)}>"

    @property
    def rows(self) -> list[tuple[Entry, Compared]]:
        return list(zip(self.entries, self.runs, strict=False))

    @property
    def varied(self) -> list[str]:
        return list(self.entries[0].values)

    @property
    def exact(self) -> bool:
        return isinstance(self.runs[0], SolutionData)

    @property
    def _finished(self) -> int:
        return len(self.runs) - (not self.exact and not self.runs[-1].complete)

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
        for entry, run in zip(self.entries, self.runs, strict=True) if self.complete else ():
            if entry.reference is not None:
                name = settings_of(entry, but="shuffles")
                series.setdefault((name, entry.reference), []).append(run)
        return {name: judge(runs, self.runs[place]) for (name, place), runs in series.items()}

    @property
    def enough_shuffles(self) -> int | None:
        """The count from which on every run agrees with the uniform deck."""
        counts = [each.enough for each in self._verdicts.values() if each.enough is not None]
        return max(counts) if counts and len(counts) == len(self._verdicts) else None

    @property
    def notes(self) -> list[str]:
        if not self.complete:
            place, label = self._finished + 1, self.entries[self._finished].label
            return [f"Incomplete: stopped in run {place} of {len(self.entries)} ({label})."]
        if self._verdicts:
            series: dict[str, list[str]] = {}
            for name, verdict in self._verdicts.items():
                series.setdefault(verdict.text, []).append(name)
            if len(series) == 1:
                return list(series)
            return [f"{'; '.join(names)}: {text}" for text, names in series.items()]
        if self.exact or len(self.runs) < 2 or not all(r.dealing.uniform for r in self.runs):
            return []
        if len({e.deck for e in self.entries}) > 1 or len({run.seed for run in self.runs}) > 1:
            return []
        if "games" in self.varied and "games" not in self.runs[0].about.keys:
            return ["The runs share a seed, so a longer one starts with the deals of a shorter."]
        return ["Every rule set got the same deals."]


def settings_of(entry: Entry, but: str | None = None) -> str:
    """An entry's label, with one key left out."""
    return ", ".join(write_setting(*pair) for pair in entry.values.items() if pair[0] != but)


def measure_of(run: Compared, asked: str | None = None) -> str | None:
    """The measure to show: as asked, else the first. None if the result has no such thing."""
    return next((name for name in run.measures if asked in (None, name)), None)
