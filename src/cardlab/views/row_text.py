"""The rows of `each` as text: CSV, JSON or a table. It is made in pieces, as the rows come."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from cardlab.results.rows import Columns
from cardlab.views.csv_files import csv_text
from cardlab.views.wording import safe

_PIECE = 4096  # Rows.
_MEASURE_WIDTH = 6
_TEXTS = ("deal", "coin")


@dataclass(frozen=True)
class RowText:
    """One template is filled in for many rows at once, which is far quicker than row by row.

    Only outcomes and empty cells need spelling out. Numbers and deals are safe as they are.
    """

    header: str
    template: str  # With a %s for each cell.
    between: str
    spelled: Mapping[str | None, str]
    quote: str = ""  # Goes round a cell that is text: a deal, or flips.

    def pieces(self, columns: Columns) -> Iterator[str]:
        for start in range(0, len(columns[0]), _PIECE):
            numbers, outcomes, *rest = (column[start : start + _PIECE] for column in columns)
            others = map(self._written, rest)
            rows = zip(numbers, map(self.spelled.get, outcomes), *others, strict=True)
            yield self.between.join([self.template] * len(numbers)) % tuple(
                chain.from_iterable(rows)
            )

    def _written(self, cells: list[Any]) -> Iterable[object]:
        if self.quote and isinstance(next(filter(None, cells), None), str):
            cells = [cell and self.quote + cell + self.quote for cell in cells]
        return map(self.spelled.get, cells, cells) if None in cells else cells


def as_csv(names: Sequence[str], outcomes: Sequence[str]) -> RowText:
    spelled: dict[str | None, str] = {
        name: csv_text([[name]]).removesuffix("\r\n") for name in outcomes
    }
    template = ",".join(["%s"] * len(names)) + "\r\n"
    return RowText(csv_text([names]), template, "", {None: "", **spelled})


def as_json(names: Sequence[str], outcomes: Sequence[str], game: str, seed: int) -> RowText:
    """The caller closes the list and the object."""
    cells = (json.dumps(name).replace("%", "%%") + ": %s" for name in names)
    header = f'{{"game": {json.dumps(game)}, "seed": {seed}, "rows": ['
    spelled = {name: json.dumps(name) for name in (None, *outcomes)}
    return RowText(header, "{" + ", ".join(cells) + "}", ",\n", spelled, '"')


def as_table(names: Sequence[str], outcomes: Sequence[str], last: int) -> RowText:
    """The widths are fixed before any row is seen. `last` is the highest game number."""
    spelled: dict[str | None, str] = {name: safe(name) for name in outcomes}
    cells = [
        f"%{max(len('number'), len(str(last)))}s",
        f"%-{max(map(len, ['outcome', *spelled.values()]))}s" if names[2:] else "%s",
        *("%s" if n in _TEXTS else f"%{max(len(safe(n)), _MEASURE_WIDTH)}s" for n in names[2:]),
    ]
    template = "  ".join(cells)
    return RowText(template % tuple(map(safe, names)), template, "\n", {None: "-", **spelled})
