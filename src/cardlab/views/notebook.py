"""A report as HTML, for a notebook."""

from collections.abc import Iterable
from html import escape

from cardlab.views.blocks import Bars, Block, Command, Grid, Heading, Labelled, Text
from cardlab.views.wording import percent, safe


def as_html(report: Iterable[Block]) -> str:
    # These classes keep a notebook from reading $x$ as mathematics.
    blocks = "".join(map(_html, report))
    return f'<div class="tex2jax_ignore mathjax_ignore" style="max-width:60em">{blocks}</div>'


def _html(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h4>{_text(text)}</h4>"
        case Text(text, warning):
            return f"<p><em>{_text(text)}</em></p>" if warning else f"<p>{_text(text)}</p>"
        case Command(caption, line):
            return f"<p>{_text(caption)}: <code>{_text(line)}</code></p>"
        case Labelled(rows):
            return _table([f"<b>{_text(label)}</b>", _text(value)] for label, value in rows)
        case Grid(rows):
            header = [f"<b>{_text(cell)}</b>" for cell in rows[0]]
            return _table([header, *(map(_text, row) for row in rows[1:])])
        case Bars(rows):
            top = max(share for _, share in rows)
            bar = '<div style="width:{:.2f}em;height:.9em;background:#0072b2"></div>'.format
            return _table(
                [label, percent(share, 3), bar(24 * share / top)] for label, share in rows
            )


def _text(text: str) -> str:
    return escape(safe(text))


def _table(rows: Iterable[Iterable[str]]) -> str:
    cell = '<td style="text-align:left;padding:.1em .6em">{}</td>'.format
    return "<table>" + "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows) + "</table>"
