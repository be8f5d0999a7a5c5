"""Charts for slides. Importing this imports Matplotlib."""

import io
import textwrap
import warnings

import matplotlib.style
from matplotlib.figure import Figure

from cardlab.results.comparison import ComparisonData
from cardlab.results.mixing import MixingData
from cardlab.views.charts import comparison, distribution, mixing
from cardlab.views.charts.marks import GREY, STYLE
from cardlab.views.csv_files import Result, distribution_of
from cardlab.views.wording import safe


def chart(result: Result, measure: str | None, kind: str) -> bytes:
    """A 16:9 picture, as png, svg or pdf."""
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        canvas = Figure(figsize=(12.8, 7.2))
        if isinstance(result, ComparisonData):
            title, lines = comparison.draw(canvas, result)
        elif isinstance(result, MixingData):
            title, lines = mixing.draw(canvas, result)
        else:
            title, lines = distribution.draw(canvas, result, distribution_of(result, measure))
        _headings(canvas, title, lines)
        picture = io.BytesIO()
        canvas.savefig(picture, format=kind, dpi=125)
    return picture.getvalue()


def _headings(canvas: Figure, title: str, lines: list[str]) -> None:
    top = 0.965
    for text, width, height, style in (
        (title, 64, 0.062, {"size": 22, "weight": "bold"}),
        *((line, 112, 0.042, {"size": 14, "color": GREY}) for line in lines),
    ):
        for line in textwrap.wrap(safe(text), width, max_lines=2, placeholder="..."):
            canvas.text(0.025, top, line, style, va="top")
            top -= height
    canvas.set_layout_engine("constrained", rect=(0.02, 0.015, 0.955, top - 0.03), wspace=0.06)
