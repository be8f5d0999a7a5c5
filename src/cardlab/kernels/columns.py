"""A measure's cells for many games at once, as an array."""

import numpy as np

from cardlab.basics.amounts import MILLION, MOST_DECIMAL, MOST_WHOLE, Amount
from cardlab.kernels.jit import Array
from cardlab.rules.cells import DECIMAL, amount_in


def has_decimals(cells: Array) -> bool:
    return bool(cells.max(initial=0) >= MOST_WHOLE)


def amounts_in(cells: Array) -> list[Amount]:
    listed: list[Amount] = cells.tolist()
    return list(map(amount_in, cells.tolist())) if has_decimals(cells) else listed


def in_order_of_size(cells: Array) -> Array:
    """Whole numbers that are in the same order as the amounts."""
    if not has_decimals(cells):
        return cells
    # Only what lies among the decimals is turned into millionths, so that nothing overflows.
    among = cells.clip(-MOST_DECIMAL, MOST_DECIMAL)
    return np.where(cells < MOST_WHOLE, among * MILLION + (cells - among), cells - DECIMAL)
