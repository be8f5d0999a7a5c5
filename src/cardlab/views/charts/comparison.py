"""The win rate and a mean, across the runs of a comparison."""

from collections.abc import Callable
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cardlab.basics.numbers import counted
from cardlab.loading.toml import write_setting
from cardlab.results.comparison import Compared, ComparisonData, Entry, measure_of, settings_of
from cardlab.results.intervals import Estimate
from cardlab.rules.moves import ENDLESS
from cardlab.views.charts import marks
from cardlab.views.charts.marks import BLUE, GREY, ORANGE
from cardlab.views.wording import given_cards, heading, listed, safe, words

# More of Okabe and Ito's colours. Each line has its own marker too, for a print in grey.
_COLOURS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")
_MARKERS = "os^DvPX*"
_MOST_SIDE_BY_SIDE = 8  # Combinations of several keys. More go in a heat map.


class _Panel(NamedTuple):
    name: str
    estimate: Callable[[Compared], Estimate]
    share: bool


def draw(canvas: Figure, comparison: ComparisonData) -> tuple[str, list[str]]:
    """A line for each value of the other keys if one is a number, else bars or a heat map."""
    panels, across = _panels(comparison), _across(comparison)
    series = _series(comparison, across)
    few = len(series) <= len(_COLOURS) or set(comparison.varied) == {across, "seed"}
    as_lines = few and _is_scale(comparison, across)
    as_grid = (
        not (as_lines or comparison.truths)
        and len(series) > 1
        and len(comparison.runs) > _MOST_SIDE_BY_SIDE
    )
    grid = canvas.subplots(1, len(panels), sharey=not as_lines, squeeze=False)[0]
    if as_lines:
        _lines(grid, panels, comparison, across)
    elif as_grid:
        _heat_maps(grid, panels, comparison, across)
    else:
        _bars(grid, panels, comparison)
    _legend(canvas, grid)
    return _title(comparison), _captions(comparison, whiskers=not as_grid)


def _panels(comparison: ComparisonData) -> list[_Panel]:
    name = "Win probability" if comparison.exact else "Win rate"
    panels, measures = [], _measures(comparison)
    if any(run.about.has_wins for run in comparison.runs) or not measures:
        panels.append(_Panel(name, _wins, True))
    if measures:
        name = f"Mean {words(measures[0])}" if len(measures) == 1 else "Mean of what is in brackets"
        panels.append(
            _Panel(safe(name), lambda run: run.mean(measure_of(run, comparison.measure)), False)
        )
    if set(ENDLESS) & set(comparison.outcomes):
        panels.append(_Panel("Never ended", _endless, True))
    return panels


def _measures(comparison: ComparisonData) -> list[str]:
    """Those that have a mean in some run."""
    named = ((run, measure_of(run, comparison.measure)) for run in comparison.runs)
    return list({name for run, name in named if name and run.mean(name).value is not None})


def _wins(run: Compared) -> Estimate:
    return run.win_estimate if run.about.has_wins else Estimate(None)


def _endless(run: Compared) -> Estimate:
    amounts = run.outcomes
    return Estimate(float(sum(amounts.get(name, 0) for name in ENDLESS) / sum(amounts.values())))


def _across(comparison: ComparisonData) -> str:
    """The key for the horizontal axis."""

    def suitability(key: str) -> tuple[int, ...]:
        values = len({repr(entry.values.get(key)) for entry in comparison.entries})
        games = key == "games" and values > 1
        return key == "shuffles", games, values > 1, _is_scale(comparison, key), values

    return max(comparison.varied, key=suitability, default="")


def _is_scale(comparison: ComparisonData, key: str) -> bool:
    """Whether a key's values lie along a line. Seeds are numbers, but only as names."""
    values = [entry.values.get(key) for entry in comparison.entries if not entry.is_reference]
    return key != "seed" and all(type(value) in (int, float) for value in values)


def _series(comparison: ComparisonData, across: str) -> dict[str, list[tuple[Entry, Compared]]]:
    """The runs, in groups that differ only in one key."""
    series: dict[str, list[tuple[Entry, Compared]]] = {}
    for entry, run in comparison.rows:
        if not entry.is_reference:
            series.setdefault(settings_of(entry, but=across), []).append((entry, run))
    return series


def _reference(comparison: ComparisonData, entry: Entry) -> Compared | None:
    """None too if the comparison was stopped before it."""
    return None if entry.reference is None else comparison.done.get(entry.reference)


def _lines(grid: list[Axes], panels: list[_Panel], comparison: ComparisonData, across: str) -> None:
    series = _series(comparison, across)
    shared = sum(entry.is_reference for entry in comparison.entries) == 1
    named = 1 < len(series) <= len(_COLOURS)
    legends = marks.shortened(series, 48)
    every = [entry.values[across] for rows in series.values() for entry, _ in rows]
    for axes, (name, estimate, share) in zip(grid, panels, strict=True):
        for place, (label, rows) in enumerate(zip(legends, series.values(), strict=True)):
            colour, marker = (_COLOURS[place], _MARKERS[place]) if named else (BLUE, "o")
            marks.line(
                axes,
                [entry.values[across] for entry, _ in rows],
                [estimate(run) for _, run in rows],
                marker,
                color=colour,
                alpha=1 if named or len(series) == 1 else 0.3,
                label=label if named else None,
            )
            reference = _reference(comparison, rows[0][0])
            if reference and not (shared and place):
                ink = (GREY if shared else colour) if named else ORANGE
                legend = None if place else "Uniform deck" + ", for each" * (not shared)
                marks.level(axes, estimate(reference), ink, legend, band=shared)
            for entry, run in rows:
                if (exact := _exact(comparison, entry, estimate)) is not None:
                    missing = [(entry.values[across], estimate(run).value or 0)]
                    marks.misses(axes, missing * estimate(run).misses(exact))
            _exact_line(
                axes, [(e.values[across], _exact(comparison, e, estimate)) for e, _ in rows]
            )
        marks.number_axes(axes, every, share=share, log=across == "games")
        axes.set(xlabel=safe(heading(across)), ylabel=name)


def _exact(
    comparison: ComparisonData, entry: Entry, estimate: Callable[[Compared], Estimate]
) -> float | None:
    truth = comparison.truth_for(entry)
    return estimate(truth).value if truth else None


def _exact_line(axes: Axes, points: list[tuple[float, float | None]]) -> None:
    known = sorted((x, exact) for x, exact in points if exact is not None)
    if len({exact for _, exact in known}) == 1:
        marks.level(axes, Estimate(known[0][1]), GREY, "Exact", band=False)
    elif known:
        axes.plot(*zip(*known, strict=True), color=GREY, linestyle="--", label="Exact")


def _legend(canvas: Figure, grid: list[Axes]) -> None:
    """One for all the panels, below them."""
    pairs = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in grid)
    if handles := {label: handle for each in pairs for handle, label in each}:
        widths = [len(label) + 7 for label in handles]
        columns = len(handles) if sum(widths) <= 115 else 115 // max(widths)
        canvas.legend(
            handles.values(), handles, loc="outside lower center", ncols=columns, fontsize=13
        )


def _heat_maps(
    grid: list[Axes], panels: list[_Panel], comparison: ComparisonData, across: str
) -> None:
    others = [key for key in comparison.varied if key != across]
    series = {
        ", ".join(_value(rows[0][0], key) for key in others): rows
        for rows in _series(comparison, across).values()
    }
    cells = {(name, _value(e, across)): run for name, rows in series.items() for e, run in rows}
    for name, rows in series.items():
        if reference := _reference(comparison, rows[0][0]):
            cells[name, "uniform"] = reference
    room = (112 - min(36, max(map(len, series)))) // len(panels)
    for axes, (name, estimate, share) in zip(grid, panels, strict=True):
        estimates = {at: estimate(run) for at, run in cells.items()}
        marks.heat_map(axes, estimates, name, share=share, room=room)
        axes.set_xlabel(safe(heading(across)))
    grid[0].set_ylabel(marks.shortened([heading(", ".join(others))], 36)[0])


def _bars(grid: list[Axes], panels: list[_Panel], comparison: ComparisonData) -> None:
    varied, mixed = comparison.varied, len(_measures(comparison)) > 1
    labels = [
        (entry.label.removeprefix(f"{varied[0]}=") if len(varied) == 1 else entry.label)
        + (
            f" ({words(measure)})"
            if mixed and (measure := measure_of(run, comparison.measure))
            else ""
        )
        for entry, run in comparison.rows
    ]
    for axes, (name, estimate, share) in zip(grid, panels, strict=True):
        estimates = [estimate(run) for run in comparison.runs]
        marks.side_by_side(axes, labels, estimates, share=share, dots="seed" in varied)
        for at, (entry, _) in enumerate(comparison.rows):
            if (exact := _exact(comparison, entry, estimate)) is not None:
                axes.vlines(exact, at - 0.5, at + 0.5, color=GREY, linewidth=2, label="Exact")
                marks.misses(axes, [(estimates[at].value or 0, at)] * estimates[at].misses(exact))
        axes.set_xlabel(name)
    if len(varied) < 2:
        grid[0].set_ylabel(safe(heading(varied[0] if varied else "game")))


def _value(entry: Entry, key: str) -> str:
    return write_setting(key, entry.values[key]).removeprefix(f"{key}=")


def _title(comparison: ComparisonData) -> str:
    runs, varied = comparison.runs, comparison.varied
    if not varied:
        names = ", ".join(comparison.labels) if len(runs) <= 4 else f"{len(runs)} games"
        return f"The odds compared: {names}"
    about = runs[0].about
    fixed = tuple(each for each in about.settings if each.partition("=")[0] not in varied)
    return f"How the odds of {about._replace(settings=fixed).title} vary with {listed(varied)}"


def _captions(comparison: ComparisonData, whiskers: bool) -> list[str]:
    runs, decks = comparison.runs, _decks(comparison)
    if comparison.exact:
        lines = [f"Exact odds, {decks}."]
    else:
        least, most = min(run.games for run in runs), max(run.games for run in runs)
        games = f"{least:,} to " * (least < most) + counted(most, "game")
        seeds = {run.seed for run in runs}
        seed = f"seed {runs[0].seed}" if len(seeds) == 1 else counted(len(seeds), "seed")
        roughly = "approximate " * any(run.approximate for run in runs)
        errors = f"Whiskers are {roughly}95% intervals." if whiskers else "Intervals are not shown."
        lines = [f"{games} each, {decks}, {seed}. {errors}"]
    if (
        len({str(run.dealing.given) for entry, run in comparison.rows if not entry.is_reference})
        == 1
    ):
        lines += given_cards(runs[0].dealing)
    if (enough := comparison.enough_shuffles) is not None:
        lines.append(
            f"From {counted(enough, 'shuffle')} on, runs of this size are within three standard "
            "errors of the uniform deck."
        )
    if set(ENDLESS) & set(comparison.outcomes):
        lines.append("The means cover only the games that ended.")
    return lines + ["Incomplete."] * (not comparison.complete)


def _decks(comparison: ComparisonData) -> str:
    dealing, varied = comparison.runs[0].dealing, comparison.varied
    if not {"shuffles", "method"} & set(varied):
        return str(dealing.brief())
    kind = "shuffle" if "method" in varied else f"{dealing.method} shuffle"
    what = f"{kind}s" if "shuffles" in varied else counted(dealing.shuffles or 0, kind)
    start = "of a given deck" if dealing.given else "of a new deck"
    return f"{what} {'between games' if dealing.carried else start}"
