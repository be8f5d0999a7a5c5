"""The distribution of one measure, simulated or exact."""

from collections.abc import Mapping
from dataclasses import astuple
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cardlab.basics.amounts import Amount, from_millionths, millionths
from cardlab.basics.numbers import counted
from cardlab.results.intervals import Estimate
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData
from cardlab.views.bins import FEW, Bin, binned, is_scattered
from cardlab.views.charts import marks
from cardlab.views.charts.marks import BLUE, NUMBER, ORANGE, PERCENT
from cardlab.views.run_report import coverage
from cardlab.views.solution_report import deals_covered
from cardlab.views.wording import (
    amount,
    figure,
    given_cards,
    heading,
    one_in,
    percent,
    safe,
    with_interval,
    words,
)

_LABELLED = 8  # Values. Up to so many, even steps are not needed to see the shape.


def draw(
    canvas: Figure, result: RunData | SolutionData, measure: str | None
) -> tuple[str, list[str]]:
    """Gives the chart's title, and the lines under it."""
    has_groups = bool(result.by) and result.about.has_wins
    *first, axes = canvas.subplots(1, 1 + has_groups, squeeze=False)[0]
    if has_groups:
        _wins_by_value(first[0], result)
    axes.grid(axis="y")
    axes.yaxis.set_major_formatter(PERCENT)
    exact, mean = isinstance(result, SolutionData), result.mean(measure).value
    axes.set_ylabel("Probability" if exact else "Share of games")
    if measure and mean is not None:
        _distribution(axes, result.shares(measure), mean)
    else:
        measure, total = None, sum(result.outcomes.values()) or 1
        shares = [float(each / total) for each in result.outcomes.values()]
        marks.labelled_bars(axes, list(result.outcomes), shares)
    name = heading(measure or "outcome")
    axes.set_xlabel(safe(name) + axes.get_xlabel())
    lines = _captions(result, measure) + given_cards(result.dealing)
    if has_groups:
        return f"The odds of {result.about.title} by {words(result.grouped_by or '')}", lines
    return f"{name} in {result.about.title}", lines


def _wins_by_value(axes: Axes, result: RunData | SolutionData) -> None:
    if isinstance(result, RunData):
        rates = {v: Estimate(*astuple(group.win_rate)) for v, group in (result.by or {}).items()}
    else:
        rates = {
            v: Estimate(float(group.win_probability)) for v, group in (result.by or {}).items()
        }
    scattered = is_scattered(rates)
    places = range(len(rates)) if scattered else list(rates)
    marks.line(axes, places, list(rates.values()), linestyle="none" if scattered else "-")
    marks.number_axes(axes, places, share=True)
    if scattered:
        marks.name_places(axes, list(map(amount, rates)))
    axes.set_ylim(bottom=-0.02 * axes.get_ylim()[1])
    has_whiskers = any(rate.low is not None for rate in rates.values())
    name = "Win rate" if isinstance(result, RunData) else "Win probability"
    axes.set_ylabel(name + ", with 95% intervals" * has_whiskers)
    axes.set_xlabel(safe(heading(result.grouped_by or "")))


def _captions(result: RunData | SolutionData, measure: str | None) -> list[str]:
    if isinstance(result, SolutionData):
        win, covered = result.win_probability, measure and deals_covered(result.measures[measure])
        wins = f" Wins {percent(float(win))}, or {one_in(win)}." * result.about.has_wins
        lines = [f"Exact, {result.dealing.brief()}.{wins}"]
        return lines + [f"The bars and the mean cover {covered}."] * bool(covered)
    games = counted(result.games, "game") + " (incomplete)" * (not result.complete)
    lines = [f"{games}, {result.dealing.brief()}, seed {result.seed}.", _answer(result, measure)]
    if measure and result.tally.measures[measure].games < result.games:
        lines[1] += f" Covers {coverage(result, measure)}."
    return lines


def _answer(run: RunData, measure: str | None) -> str:
    alike = " Nothing is random, so all the games are the same." * run.all_alike
    if run.about.has_wins:
        return f"Wins {with_interval(run.win_estimate, run.approximate, share=True)}.{alike}"
    return f"Mean {with_interval(run.mean(measure), run.approximate)}.{alike}" if measure else alike


def _distribution(axes: Axes, shares: Mapping[Amount, float], mean: float) -> None:
    if is_scattered(shares) or len(shares) <= _LABELLED:
        place = _bar_for_each(axes, binned(shares, FEW), mean)
    else:
        place = _histogram(axes, binned(shares, 70), max(shares), mean)
    # Above the plot, where it can cover no bar.
    axes.axvline(place, color=ORANGE, linestyle="--", linewidth=2.5)
    above: dict[str, Any] = {"xycoords": axes.get_xaxis_transform(), "textcoords": "offset points"}
    axes.annotate(f"Mean {figure(mean)}", (place, 1), (0, 6), color=ORANGE, ha="center", **above)


def _bar_for_each(axes: Axes, bins: list[Bin], mean: float) -> float:
    """Side by side, however far apart the values are. Gives the mean's place between them."""
    places, labels = range(len(bins)), list(map(str, bins))
    marks.labelled_bars(axes, labels, [each.share for each in bins])
    return float(np.interp(mean, [each.low for each in bins], places))


def _histogram(axes: Axes, bins: list[Bin], greatest: Amount, mean: float) -> float:
    span = (bins[0].high or 0) - bins[0].low
    width = from_millionths(millionths(bins[1].low) - millionths(bins[0].low))
    tail = bins.pop() if bins[-1].high is None else None
    middles = [each.low + span / 2 for each in bins]
    axes.bar(middles, [each.share for each in bins], 0.88 * width, color=BLUE)

    notes = [f"in steps of {amount(width)}"] if span else []
    if tail:
        notes.append(f"another {percent(tail.share, 2)} run on to {amount(greatest)}")
    axes.set_xlabel(f" ({'; '.join(notes)})" if notes else "")
    axes.set_xlim(min(middles[0], mean) - width, max(middles[-1], mean) + width)
    ticks = min(14, 70 // (len(amount(bins[-1].low)) + 1))
    whole = isinstance(width, int)
    axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=whole, steps=[1, 2, 4, 5, 10]))
    axes.xaxis.set_major_formatter(NUMBER)
    return mean
