"""The look that charts share, and ways to mark estimates: on a line, as bars, or in a grid."""

import textwrap
from collections.abc import Iterable, Sequence
from math import ceil, nan
from os.path import commonprefix
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from cardlab.results.intervals import Estimate
from cardlab.views.wording import estimated, figure, percent, safe

# Okabe and Ito's blue and vermilion, which stay apart under colour blindness.
BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#555555"
STYLE = {
    "font.size": 15,
    "text.parse_math": False,  # A label with $x$ in it is only text.
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.labelpad": 8,
    "grid.color": "#e3e3e3",
    "legend.frameon": False,
}
PERCENT = FuncFormatter(lambda share, _: f"{100 * share:.10g}%")
NUMBER = FuncFormatter(lambda value, _: f"{value:,.10g}")


_MOST_BARS, _MOST_LABELS = 12, 16
_PALE = "#8fc1dd"
_SLANT: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}


def line(
    axes: Axes, xs: Sequence[float], estimates: Sequence[Estimate], marker: str = "o", **style: Any
) -> None:
    order = sorted(range(len(xs)), key=xs.__getitem__)
    values, errors = _whiskers([estimates[place] for place in order])
    size = 8 if len(xs) <= 30 else 3
    style = {"color": BLUE, "lw": 2, "ms": size, "capsize": size / 2, **style}
    axes.errorbar([float(x) for x in sorted(xs)], values, errors, marker=marker, **style)


def level(axes: Axes, estimate: Estimate, colour: str, label: str | None, band: bool) -> None:
    """A dashed line right across, to set the others against."""
    if estimate.value is not None:
        axes.axhline(estimate.value, color=colour, linestyle="--", lw=2, label=label)
        if band and estimate.low is not None and estimate.high is not None:
            axes.axhspan(estimate.low, estimate.high, color=colour, alpha=0.2, linewidth=0)


def number_axes(axes: Axes, xs: Sequence[float], *, share: bool, log: bool = False) -> None:
    """Ticks and a grid for lines. Values a thousand times apart get a logarithmic axis anyway."""
    axes.grid(axis="y")
    axes.yaxis.set_major_formatter(PERCENT if share else NUMBER)
    if share and axes.get_ylim()[1] > 1:
        axes.set_ylim(top=1 + 0.03 * (1 - axes.get_ylim()[0]))
    if min(xs) >= 1 and (log or max(xs) >= 1000 * min(xs)):
        axes.set_xscale("log")
        # Two powers of ten are always in view, so that there are labels to read the scale by.
        least, most = len(str(int(min(xs)))) - 1, len(str(int(max(xs)) - 1))
        axes.set_xlim(10**least / 1.5, 10 ** max(most, least + 1) * 1.5)
        axes.xaxis.set_major_formatter(FuncFormatter(lambda count, _: _short(count)))
        axes.xaxis.set_minor_formatter(NullFormatter())
        return
    whole, widest = all(type(x) is int for x in xs), max(map(abs, xs))
    ticks = 7 if whole and widest < 100 else 4 if widest < 10**4 else 2
    axes.xaxis.set_major_locator(
        MaxNLocator(ticks, integer=whole, min_n_ticks=1, steps=[1, 2, 5, 10])
    )
    axes.xaxis.set_major_formatter(NUMBER)


def side_by_side(
    axes: Axes, labels: Sequence[str], estimates: Sequence[Estimate], *, share: bool, dots: bool
) -> None:
    """Bars start from zero. Dots need not, so they show small differences, and more of them fit."""
    values, errors = _whiskers(estimates)
    places = range(len(labels))
    if dots or len(labels) > _MOST_BARS:
        size = 7 if len(labels) <= 40 else 2
        axes.errorbar(values, places, xerr=errors, fmt="o", color=BLUE, ecolor=_PALE, ms=size)
    else:
        axes.barh(places, values, 0.55, xerr=errors, color=BLUE, ecolor="black", capsize=5)
        for place, each in enumerate(estimates):
            if each.value is not None:
                text = estimated(each, share=share)[0]
                ends = [end for end in each[:3] if end is not None]
                end, gap, side = (
                    (min(ends), -8, "right") if each.value < 0 else (max(ends), 8, "left")
                )
                at: dict[str, Any] = {"textcoords": "offset points", "va": "center", "ha": side}
                axes.annotate(text, (end, place), (gap, 0), **at)
        axes.margins(x=0.4)
    _row_labels(axes, labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.grid(axis="x")
    axes.xaxis.set_major_locator(MaxNLocator(3))
    axes.xaxis.set_major_formatter(PERCENT if share else NUMBER)


def labelled_bars(axes: Axes, labels: Sequence[str], shares: Sequence[float]) -> None:
    """Upright, each with its share above it if there is room."""
    bars = axes.bar(range(len(labels)), shares, 0.7, color=BLUE)
    name_places(axes, labels)
    if len(labels) * len(axes.figure.axes) <= _MOST_BARS:
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        axes.bar_label(bars, [percent(share, 3) for share in shares], padding=4, bbox=backing)
        axes.margins(y=0.1)


def name_places(axes: Axes, labels: Sequence[str]) -> None:
    """Put these along the bottom, at 0, 1, 2 and so on."""
    names = shortened(labels, 22)
    is_crowded = len(axes.figure.axes) * len(names) * (max(map(len, names)) + 1) > 80
    axes.set_xticks(range(len(names)), names, **(_SLANT if is_crowded else {}))
    axes.set_xlim(min(-0.7, len(names) / 2 - 2.5), max(len(names) - 0.3, len(names) / 2 + 1.5))


def misses(axes: Axes, points: Sequence[tuple[float, float]]) -> None:
    """Ring the estimates whose intervals miss the exact figure."""
    ring: dict[str, Any] = {
        "facecolors": "none",
        "edgecolors": ORANGE,
        "linewidths": 2.5,
        "zorder": 5,
    }
    if points:
        xs, ys = zip(*points, strict=True)
        axes.scatter(xs, ys, s=330, label="Misses it", **ring)


def heat_map(
    axes: Axes, cells: dict[tuple[str, str], Estimate], name: str, *, share: bool, room: int
) -> None:
    """`cells` is keyed by row and column. `room` is about how many letters fit across."""
    rows, columns = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    known = {at: each.value for at, each in cells.items() if each.value is not None}
    grid = [[known.get((row, column), nan) for column in columns] for row in rows]
    image = axes.imshow(grid, aspect="auto", cmap="viridis", interpolation="nearest")
    if len(set(known.values())) == 1:  # Or the scale would be made up round the one value.
        image.set_clim(min(0, *known.values()), max(0, *known.values()) or 1)
    ticks = PERCENT if share else NUMBER
    scale = axes.inset_axes((0.06, 1.03, 0.88, 0.04))
    axes.figure.colorbar(
        image, scale, location="top", label=name, format=ticks, ticks=MaxNLocator(3)
    )
    texts = {at: percent(value, 3) if share else figure(value, 3) for at, value in known.items()}
    widest = max(map(len, texts.values()), default=0)
    if len(rows) <= _MOST_LABELS and len(columns) * (widest + 1) <= room:
        for (row, column), text in texts.items():
            ink = "black" if known[row, column] > sum(image.get_clim()) / 2 else "white"
            place = columns.index(column), rows.index(row)
            axes.text(*place, text, ha="center", va="center", color=ink, size=11)
    _row_labels(axes, rows)
    names = shortened(columns, 22)
    # Counted from the right, where any uniform deck is.
    shown = range(len(names) - 1, -1, -ceil(len(names) * 4 / room))
    slanted = sum(len(names[place]) + 2 for place in shown) > 0.8 * room
    axes.set_xticks(
        shown, [names[place] for place in shown], size=12, **(_SLANT if slanted else {})
    )


def shortened(labels: Iterable[str], width: int) -> list[str]:
    """What all the labels start with goes first, and then the middle of each."""
    names, half = list(map(safe, labels)), (width - 1) // 2
    shared = commonprefix(names).rpartition(" ")[0]  # noqa: RUF071 (these are no paths)
    if len(names) > 1 and shared and max(map(len, names)) > width:
        names = ["…" + name.removeprefix(shared) for name in names]
    return [name if len(name) <= width else f"{name[:half]}…{name[-half:]}" for name in names]


def _row_labels(axes: Axes, labels: Sequence[str]) -> None:
    step = ceil(len(labels) / _MOST_LABELS)
    if len(labels) <= 6:
        names = ["\n".join(textwrap.wrap(name, 22)) for name in shortened(labels, 60)]
    else:
        names = shortened(labels, 36)[::step]
    axes.set_yticks(range(0, len(labels), step), names, size=15 if len(labels) <= 6 else 12)


def _whiskers(estimates: Sequence[Estimate]) -> tuple[list[float], list[tuple[float, ...]]]:
    values = [nan if each.value is None else each.value for each in estimates]
    ends = [
        (nan, nan) if low is None or high is None else (max(0.0, v - low), max(0.0, high - v))
        for v, (low, high) in zip(values, ((e.low, e.high) for e in estimates), strict=True)
    ]
    return values, list(zip(*ends, strict=True))


def _short(count: float) -> str:
    """A count as it may be typed: 100, 10k, 1M."""
    size, letter = next(
        (pair for pair in zip((1e12, 1e9, 1e6, 1e3), "TBMk", strict=True) if count >= pair[0]),
        (1, ""),
    )
    return f"{count / size:g}{letter}"
