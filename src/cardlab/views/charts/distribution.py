"""The distribution of one measure, simulated or exact."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cardlab.basics.numbers import counted
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData
from cardlab.views.bins import binned, spacing
from cardlab.views.charts.marks import BLUE, NUMBER, ORANGE, PERCENT
from cardlab.views.run_report import coverage
from cardlab.views.solution_report import deals_covered
from cardlab.views.wording import estimated, figure, heading, one_in, percent, safe


def draw(axes: Axes, result: RunData | SolutionData, measure: str | None) -> tuple[str, list[str]]:
    """Gives the chart's title, and the lines under it."""
    axes.grid(axis="y")
    axes.yaxis.set_major_formatter(PERCENT)
    exact, mean = isinstance(result, SolutionData), result.mean(measure).value
    axes.set_ylabel("Probability" if exact else "Share of games")
    if measure and mean is not None:
        _distribution(axes, result.shares(measure), mean)
    else:
        measure, total = None, sum(result.outcomes.values()) or 1
        shares = [float(amount / total) for amount in result.outcomes.values()]
        axes.bar(list(map(safe, result.outcomes)), shares, 0.6, color=BLUE)
    name = heading(measure or "outcome")
    axes.set_xlabel(safe(name) + axes.get_xlabel())
    return f"{name} in {result.about.title}", _captions(result, measure)


def _captions(result: RunData | SolutionData, measure: str | None) -> list[str]:
    if isinstance(result, SolutionData):
        win, covered = result.win_probability, measure and deals_covered(result.measures[measure])
        lines = [f"Exact, {result.dealing.brief()}. Wins {percent(float(win))}, or {one_in(win)}."]
        return lines + [f"The bars and the mean cover {covered}."] * bool(covered)
    games = counted(result.games, "game") + " (incomplete)" * (not result.complete)
    lines = [f"{games}, {result.dealing.brief()}, seed {result.seed}.", _win_rate(result)]
    if measure and result.tally.measures[measure].moments[0] < result.games:
        lines[1] += f" Covers {coverage(result, measure)}."
    return lines


def _win_rate(run: RunData) -> str:
    rate, interval = estimated(run.win_estimate, share=True)
    if run.all_alike:
        return f"Wins {rate}. Nothing is random, so all the games are the same."
    about = "approximate " * run.approximate
    return f"Wins {rate}" + ("." if interval == "none" else f" ({about}95% interval {interval}).")


def _distribution(axes: Axes, shares: Mapping[int, float], mean: float) -> None:
    bins = binned(shares, 70)
    tail = bins.pop() if bins[-1].high is None else None
    first = bins[0]
    span = (first.high or 0) - first.low
    width = span + 1 if span else spacing(shares)
    middles = [each.low + span / 2 for each in bins]
    axes.bar(middles, [each.share for each in bins], 0.88 * width, color=BLUE)
    axes.axvline(mean, color=ORANGE, linestyle="--", linewidth=2.5, label=f"Mean {figure(mean)}")
    notes = [f"in steps of {width:,}"] if span else []
    if tail:
        notes.append(f"another {percent(tail.share, 2)} run on to {max(shares):,}")
    axes.set_xlabel(f" ({'; '.join(notes)})" if notes else "")
    axes.set_xlim(min(middles[0], mean) - width, max(middles[-1], mean) + width)
    ticks = min(14, 70 // (len(f"{bins[-1].low:,}") + 1))
    axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 4, 5, 10]))
    axes.xaxis.set_major_formatter(NUMBER)
    axes.legend(loc="best")
