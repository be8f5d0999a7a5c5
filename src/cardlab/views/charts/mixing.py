"""Each measure of a shuffle against the count of shuffles."""

from matplotlib.figure import Figure

from cardlab.basics.numbers import counted
from cardlab.results.intervals import Estimate
from cardlab.results.mixing import MEASURES, MixingData
from cardlab.views.charts import marks
from cardlab.views.charts.marks import ORANGE
from cardlab.views.wording import words


def draw(canvas: Figure, mixing: MixingData) -> tuple[str, list[str]]:
    rows = mixing.rows
    panels = [
        (f"Mean {words(name)}", [Estimate(*getattr(row, name)) for row in rows], uniform)
        for name, uniform in zip(MEASURES, map(float, mixing.uniform.values()), strict=True)
    ]
    if any(row.distance is not None for row in rows):
        exact = [Estimate(None if row.distance is None else float(row.distance)) for row in rows]
        panels.insert(0, ("Distance from uniform (exact)", exact, 0))
    counts = [row.shuffles for row in rows]
    grid = canvas.subplots(1, len(panels), sharex=True)
    for axes, (name, estimates, uniform) in zip(grid, panels, strict=True):
        marks.line(axes, counts, estimates)
        marks.level(axes, Estimate(uniform), ORANGE, "Uniform deck", band=False)
        axes.update_datalim([(counts[0], 0)])  # From zero, so that a small gap looks small.
        axes.autoscale_view()
        marks.number_axes(axes, counts, share=False)
        axes.set(xlabel="Shuffles", ylabel=name)
    canvas.legend(*grid[0].get_legend_handles_labels(), loc="outside lower center", fontsize=13)

    how = f"{counted(mixing.games, 'deck')} each, seed {mixing.seed}. Whiskers are 95% intervals."
    if mixing.period is not None:
        period = counted(mixing.period, "shuffle")
        how = f"Nothing is left to chance, and the deck is in order again after {period}."
    lines = [how, "A mean that is close to the uniform deck's does not show that a deck is mixed."]
    title = f"How {mixing.method} shuffles mix {mixing.cards} cards"
    return title, lines + ["Incomplete."] * (not mixing.complete)
