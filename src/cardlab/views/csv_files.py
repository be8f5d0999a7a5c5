"""The numbers behind a chart, as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple
from fractions import Fraction
from typing import Any

from cardlab.loading.toml import write_value
from cardlab.results.comparison import ComparisonData, measure_of
from cardlab.results.mixing import MEASURES, MixingData
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData
from cardlab.views.wording import safe

Rows = Iterator[Sequence[object]]


def distribution_of(result: RunData | SolutionData, asked: str | None) -> str | None:
    """The measure whose values to show. None if there is none, or if no game ended."""
    measure = measure_of(result, asked or result.grouped_by)
    return measure if measure and result.shares(measure) else None


Result = RunData | SolutionData | ComparisonData | MixingData


def spreadsheet(result: Result, measure: str | None) -> str:
    if isinstance(result, ComparisonData):
        rows = _comparison(result)
    elif isinstance(result, MixingData):
        rows = _mixing(result)
    elif isinstance(result, SolutionData):
        rows = _solution(result, distribution_of(result, measure))
    else:
        rows = _run(result, distribution_of(result, measure))
    return csv_text(rows)


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_defused(cell) for cell in row] for row in rows)
    return text.getvalue()


def _defused(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + safe(cell)


def _run(run: RunData, measure: str | None) -> Rows:
    counts = sorted(run.tally.measures[measure].counts.items()) if measure else None
    rows = (+run.tally.outcomes).items() if counts is None else counts
    total = sum(games for _, games in rows)
    header = measure or "outcome", "games", "share"
    if not (run.by and measure == run.grouped_by):
        yield header
        yield from ((value, games, games / total) for value, games in rows)
        return
    outcomes = (f"outcome_{name}" for name in next(iter(run.by.values())).outcomes)
    yield *header, "win_rate", "win_rate_low", "win_rate_high", *outcomes
    for value, group in run.by.items():
        yield (
            value,
            group.games,
            group.games / total,
            *astuple(group.win_rate),
            *group.outcomes.values(),
        )


def _solution(solution: SolutionData, measure: str | None) -> Rows:
    outcomes = {name: p for at, (name, p) in enumerate(solution.outcomes.items()) if p or at < 2}
    chances: Mapping[Any, Fraction] = solution.odds.measures[measure] if measure else outcomes
    groups = solution.by if measure == solution.grouped_by else None
    parts = ["probability", "numerator", "denominator"]
    yield measure or "outcome", *parts, *(f"win_{part}" for part in parts if groups)
    for value, chance in chances.items():
        fractions = [chance, groups[value].win_probability] if groups else [chance]
        yield value, *(part for p in fractions for part in (float(p), *p.as_integer_ratio()))


def _comparison(comparison: ComparisonData) -> Rows:
    outcomes, varied = comparison.outcomes, comparison.varied
    # The prefixes keep a user's names for outcomes and keys apart from the other columns.
    yield (
        *("label", "games", "wins", "win_rate", "win_rate_low", "win_rate_high"),
        *("measure", "mean", "mean_low", "mean_high"),
        *(f"outcome_{name}" for name in outcomes),
        *(f"vary_{name}" for name in varied),
        *(("numerator", "denominator") if comparison.exact else ()),
    )
    for entry, run in comparison.rows:
        measure = measure_of(run, comparison.measure)
        yield (
            entry.label,
            *((run.games, run.wins) if isinstance(run, RunData) else (None, None)),
            *run.win_estimate[:3],
            measure,
            *run.mean(measure)[:3],
            *map(_cell, map(run.outcomes.get, outcomes)),
            *map(_cell, map(entry.values.get, varied)),
            *(run.win_probability.as_integer_ratio() if isinstance(run, SolutionData) else ()),
        )


def _mixing(mixing: MixingData) -> Rows:
    parts = ("", "_low", "_high", "_uniform")
    yield "shuffles", "games", "distance", *(name + part for name in MEASURES for part in parts)
    for row in mixing.rows:
        means = (cell for name in MEASURES for cell in (*getattr(row, name), mixing.uniform[name]))
        yield row.shuffles, row.games, *map(_cell, (row.distance, *means))


def _cell(value: object) -> object:
    if isinstance(value, Fraction):
        return float(value)
    return write_value(value) if isinstance(value, bool | list | dict) else value
