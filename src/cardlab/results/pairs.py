"""Sums over the same games of two runs, from which differences.py learns how they go together.

The arithmetic is that of NumPy's arrays. Python's engine has no NumPy, and gives a Column.
"""

import operator
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from cardlab.basics.amounts import Exact
from cardlab.rules.dealing import SITTING


class Column(list[Any]):
    def __mul__(self, other: Any) -> "Column":
        return Column(map(operator.mul, self, other))

    def __ne__(self, other: Any) -> Any:
        return Column(map(operator.ne, self, other))

    def __matmul__(self, other: Any) -> Any:
        return sum(self * other)

    def cumsum(self) -> list[int]:
        return list(accumulate(self))


class Series(NamedTuple):
    """A figure of some games, which is whether each was won, or else a measure."""

    cells: Any  # Equal only where the values are.
    counted: Any  # 1 for a game that has a value, and 0 for one that never ended.
    values: Any  # Whole numbers of the unit, and 0 where they are not counted.
    unit: Exact = 1

    def in_python(self) -> "Series":
        cells, counted, values = (Column(map(int, column)) for column in self[:3])
        return Series(cells, counted, values, self.unit)


class Products(NamedTuple):
    """Say that n of one run's games add up to x, and m of the same games of the other's to y.

    These are sums over each game alone, or else over each sitting.
    """

    xy: Exact = 0
    xm: Exact = 0
    ny: Exact = 0
    nm: Exact = 0


class Pairs(NamedTuple):
    games: Products = Products()
    sittings: Products = Products()
    differing: Exact = 0  # The games that have a value in both runs, and not the same one.
    squared_gaps: Exact = 0  # The sum for those.

    @classmethod
    def of(cls, sums: Sequence[Exact]) -> "Pairs":
        return cls(Products(*sums[:4]), Products(*sums[4:8]), *sums[8:])


def pair_sums(one: Series, other: Series, *, by_sitting: bool) -> tuple[Exact, ...]:
    """Pairs, as one row of numbers. The games must start with a sitting."""
    if isinstance(one.values, Column) != isinstance(other.values, Column):
        one, other = one.in_python(), other.in_python()
    x, n, y, m = one.values, one.counted, other.values, other.counted

    def products(x: Any, n: Any, y: Any, m: Any) -> Products:
        xy, xm, ny, nm = (int(mine @ theirs) for mine in (x, n) for theirs in (y, m))
        return Products(xy * one.unit * other.unit, xm * one.unit, ny * other.unit, nm)

    games = products(x, n, y, m)
    sittings = products(*map(_sitting_totals, (x, n, y, m))) if by_sitting else Products()
    differing = int((one.cells != other.cells) * n @ m)
    squares = int(x * x @ m) * one.unit**2 + int(y * y @ n) * other.unit**2
    return *games, *sittings, differing, squares - 2 * games.xy


def _sitting_totals(column: Any) -> Column:
    running = column.cumsum()
    ends = [0, *map(int, running[SITTING - 1 : -1 : SITTING]), int(running[-1])]
    return Column(end - start for start, end in pairwise(ends))
