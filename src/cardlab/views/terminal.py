"""Blocks as lines of text."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from cardlab.views.blocks import Bars, Block, Command, Grid, Heading, Labelled, Text
from cardlab.views.wording import percent, safe

FANCY = "♣♦♥♠█▏▎▍▌▋▊▉"
_EIGHTHS = " ▏▎▍▌▋▊▉"


class Terminal(NamedTuple):
    width: int = 100
    colour: bool = False
    fancy: bool = True  # Whether it can show suit symbols and blocks.

    def paint(self, text: str, **style: Any) -> str:
        if not self.colour:
            return text
        import click  # A browser may not have it.

        return click.style(text, **style)

    def wrap(self, text: str, indent: int = 0) -> list[str]:
        """Lines that fit beside an indent. Cards and numbers are never split."""
        text, room = safe(text), max(20, self.width - indent)
        if len(text) <= room:
            return [text]
        return textwrap.wrap(text, room, break_long_words=False, break_on_hyphens=False) or [""]

    def lines(self, blocks: Iterable[Block]) -> Iterator[str]:
        before, is_opening = None, True
        for block in blocks:
            is_text = isinstance(block, Text)
            after_table = is_text and isinstance(before, Labelled | Grid)
            if before and (
                isinstance(block, Heading) or after_table or (is_opening and not is_text)
            ):
                yield ""
            yield from self._draw(block)
            before, is_opening = block, is_opening and is_text

    def _draw(self, block: Block) -> Iterable[str]:
        match block:
            case Heading(text):
                return [self.paint(line, bold=True) for line in self.wrap(text)]
            case Text(text, warning):
                return [
                    self.paint(line, fg="yellow") if warning else line for line in self.wrap(text)
                ]
            case Command(caption, line):
                # Never wrapped, so that it can be pasted.
                return [*self.wrap(f"{caption}:"), f"  {self.paint(safe(line), fg='cyan')}"]
            case Labelled(rows):
                return self._facts(rows)
            case Bars(rows):
                return self._bars(rows)
            case Grid(rows):
                return self._grid([[safe(cell) for cell in row] for row in rows])

    def _facts(self, rows: list[tuple[str, str]]) -> Iterator[str]:
        indent = max(len(safe(label)) for label, _ in rows) + 2
        for label, value in rows:
            first, *rest = self.wrap(value, indent)
            yield self.paint(safe(label).ljust(indent), bold=True) + first
            yield from (" " * indent + line for line in rest)

    def _bars(self, rows: list[tuple[str, float]]) -> Iterator[str]:
        shown = [percent(share, 3) for _, share in rows]
        left, middle = max(len(label) for label, _ in rows) + 2, max(map(len, shown))
        scale = max(5, min(50, self.width - left - middle - 4)) / max(share for _, share in rows)
        for (label, share), text in zip(rows, shown, strict=True):
            whole, part = divmod(round(share * scale * 8), 8)
            bar = ("█" * whole + _EIGHTHS[part] if self.fancy else "#" * whole).strip()
            line = f"{label:>{left}}  {text:>{middle}}"
            yield f"{line} {self.paint(bar, fg='blue')}" if bar else line

    def _grid(self, rows: list[list[str]]) -> Iterator[str]:
        """Columns that do not fit go into further tables, each with the first column again."""
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        tables = [[0]]
        for column in range(1, len(widths)):
            used = sum(widths[each] + 2 for each in tables[-1])
            if len(tables[-1]) > 1 and used + widths[column] > self.width:
                tables.append([0])
            tables[-1].append(column)
        for number, columns in enumerate(tables):
            yield from [""] * (number > 0)
            for index, row in enumerate(rows):
                line = "  ".join(row[column].ljust(widths[column]) for column in columns).rstrip()
                yield line if index else self.paint(line, bold=True)
