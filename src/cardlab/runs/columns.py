"""A measure's cells for many games at once, as an array."""

from fractions import Fraction

import numpy as np

from cardlab.basics.amounts import MILLION, MOST_DECIMAL, MOST_WHOLE, Amount
from cardlab.kernels.jit import Array
from cardlab.results.pairs import Series
from cardlab.rules.cells import DECIMAL, amount_in

_SAFE = 2**22  # Below this, a block's sum of squares fits in a word.


def has_decimals(cells: Array) -> bool:
    return bool(cells.max(initial=0) >= MOST_WHOLE)


def amounts_in(cells: Array) -> list[Amount]:
    listed = cells.tolist()
    return list(map(amount_in, listed) if has_decimals(cells) else listed)


def in_order_of_size(cells: Array) -> Array:
    """Whole numbers that are in the same order as the amounts."""
    if not has_decimals(cells):
        return cells
    # Only what lies among the decimals is turned into millionths, so that nothing overflows.
    among = cells.clip(-MOST_DECIMAL, MOST_DECIMAL)
    return np.where(cells < MOST_WHOLE, among * MILLION + (cells - among), cells - DECIMAL)


def extremes(cells: Array) -> list[int]:
    """Some places, among which are the first of the least amount and the first of the greatest."""
    places = [int(cells.argmin()), int(cells.argmax())]
    if cells[places[1]] >= MOST_WHOLE:  # Decimals lie above whole numbers. This puts them below.
        turned = (cells - MOST_WHOLE).view(np.uint64)
        places += [int(turned.argmin()), int(turned.argmax())]
    return places


def win_series(outcomes: Array) -> Series:
    won = (outcomes == 0).astype(np.int64)
    return Series(won, np.ones_like(won), won)


def measure_series(cells: Array, ended: Array) -> Series:
    values, unit = cells * ended, Fraction(1)
    if has_decimals(values):
        is_whole = values < MOST_WHOLE
        values = np.where(is_whole, values, values - DECIMAL)
        values = _roomy(values, MOST_WHOLE // MILLION) * np.where(is_whole, MILLION, 1)
        unit /= MILLION
    if np.abs(values).max() >= _SAFE:
        common = int(np.gcd.reduce(values))
        values, unit = _roomy(values // common, _SAFE), unit * common
    return Series(cells, ended, values, unit)


def _roomy(values: Array, most: int) -> Array:
    """As Python's own numbers, which are slow but cannot overflow, if they go so high."""
    return values.astype(object) if np.abs(values).max() >= most else values
