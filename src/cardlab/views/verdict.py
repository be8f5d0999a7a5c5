"""What a comparison shows, in a sentence or two."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from cardlab.basics.numbers import counted
from cardlab.results.comparison import Compared, ComparisonData
from cardlab.results.intervals import Estimate
from cardlab.views.wording import estimated, figure, listed, percent, words

Gap = Estimate | Fraction


class Figure(NamedTuple):
    """The win rate or a mean, across the runs."""

    name: str
    of: Callable[[Compared], Estimate]
    gaps: dict[str, Gap]  # By label.
    share: bool

    def shown(self, run: Compared) -> str:
        return estimated(self.of(run), share=self.share)[0]


def figures_of(comparison: ComparisonData) -> list[Figure]:
    figures, differences = [], comparison.differences
    measure = comparison.compared_measure
    if all(run.about.has_wins for run in comparison.runs):
        name = "win probability" if comparison.exact else "win rate"
        gaps = {each.label: each.win_rate for each in differences}
        figures.append(Figure(name, lambda run: run.win_estimate, gaps, True))
    if measure and sum(measure in run.measures for run in comparison.runs) > 1:
        gaps = {each.label: each.mean for each in differences if each.mean is not None}

        def mean(run: Compared) -> Estimate:
            return run.mean(measure if measure in run.measures else None)

        figures.append(Figure(f"mean {words(measure)}", mean, gaps, False))
    return figures


def verdict(comparison: ComparisonData) -> Iterator[str]:
    if comparison.shuffles_verdict:
        yield from comparison.shuffles_verdict
        return
    if len(comparison.runs) < 2:
        return
    is_luck = all(entry.but_for_luck == "" for entry, _ in comparison.rows)
    if is_luck:
        yield "These runs differ only by luck."
    for each in figures_of(comparison):
        if is_luck:
            sentences = [_range_of(comparison, each), _truth(comparison, each)]
        elif len(comparison.runs) == 2 and comparison.base and each.gaps:
            sentences = [_of_two(comparison.base[0].label, each)]
        else:
            sentences = [_ends(comparison, each), _count_of_gaps(comparison, each)]
        yield from filter(None, [" ".join(filter(None, sentences))])


def gap_shown(gap: Gap, share: bool) -> tuple[str, str]:
    """With its sign, and its interval. A gap between two shares is in percentage points."""
    if isinstance(gap, Fraction):
        return _signed(figure(float(gap) * (100 if share else 1), 6)), ""
    value, interval = estimated(gap, share=share)
    ends = interval.replace("%", "").split(" to ")
    return _signed(value.removesuffix("%")), " to ".join(map(_signed, ends))


def _signed(number: str) -> str:
    return number if number[0] in "-n" or not number.strip("0.") else f"+{number}"


def _side(gap: Gap) -> int:
    """1 or -1 if it is clearly above or below 0."""
    if isinstance(gap, Fraction):
        return (gap > 0) - (gap < 0)
    value, low, high, error = gap
    if error == 0 and value is not None:  # Nothing was left to chance.
        low = high = value
    return 0 if low is None or high is None else (low > 0) - (high < 0)


def _of_two(base: str, each: Figure) -> str:
    ((label, gap),) = each.gaps.items()
    value, interval = gap_shown(gap, each.share)
    unit = " percentage points" * each.share
    within = "" if interval in ("", "none") else f" (95% interval {interval})"
    if side := _side(gap):
        way = "higher" if side > 0 else "lower"
        return f"The {each.name} is {way} for {label} than for {base}: {value}{unit}{within}."
    if isinstance(gap, Fraction):
        return f"The {each.name} is exactly the same for {label} and {base}."
    return (
        f"These games do not show that the {each.name} differs between {label} and {base}: "
        f"{value}{unit}{within}."
    )


def _in_order(comparison: ComparisonData, each: Figure) -> list[tuple[str, Compared]]:
    known = [(e.label, run) for e, run in comparison.rows if each.of(run).value is not None]
    return sorted(known, key=lambda pair: each.of(pair[1]).value or 0)


def _ends(comparison: ComparisonData, each: Figure) -> str:
    if not (runs := _in_order(comparison, each)):
        return ""
    if each.of(runs[0][1]).value == each.of(runs[-1][1]).value:
        return f"The {each.name} is {each.shown(runs[0][1])} in every run."

    def at(end: Compared) -> str:
        level = [label for label, run in runs if each.of(run).value == each.of(end).value]
        return (
            f"{listed(level) if len(level) < 4 else counted(len(level), 'run')} ({each.shown(end)})"
        )

    return f"The {each.name} is highest for {at(runs[-1][1])}, and lowest for {at(runs[0][1])}."


def _count_of_gaps(comparison: ComparisonData, each: Figure) -> str:
    if comparison.exact or not (comparison.base and each.gaps):
        return ""
    sides = list(map(_side, each.gaps.values()))
    kinds = {1: "clearly higher", -1: "clearly lower", 0: "too close to tell"}
    parts = [f"{kind} in {counted(n, 'run')}" for s, kind in kinds.items() if (n := sides.count(s))]
    return f"Against {comparison.base[0].label}, it is {listed(parts)}."


def _range_of(comparison: ComparisonData, each: Figure) -> str:
    shown = [each.shown(run) for _, run in _in_order(comparison, each)]
    return f"Their {each.name} goes from {shown[0]} to {shown[-1]}." if shown else ""


def _truth(comparison: ComparisonData, each: Figure) -> str:
    truth = comparison.truth_for(comparison.entries[0])
    if truth is None or (exact := each.of(truth).value) is None:
        return ""
    known = [each.of(run) for run in comparison.runs if each.of(run).low is not None]
    held = sum(not estimate.misses(exact) for estimate in known)
    return (
        f"The exact one is {percent(exact, 6) if each.share else figure(exact, 6)}, which lies "
        f"within {held} of the {counted(len(known), 'interval')}."
    )
