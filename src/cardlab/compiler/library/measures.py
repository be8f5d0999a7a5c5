"""A measure's cell, just as basics/amounts.py and rules/cells.py make it in Python."""

from typing import Any

from cardlab.basics.amounts import MILLION, MOST_DECIMAL, MOST_WHOLE
from cardlab.compiler.library.builtin import floor
from cardlab.compiler.library.core import give_up, leave_to_python
from cardlab.rules.cells import DECIMAL

_SPLITTER = 2.0**27 + 1


def cell_for(value: Any) -> tuple[int, bool]:
    """With whether rounding has moved the value."""
    if not isinstance(value, int | float):
        give_up("a measure is not a number")
    if isinstance(value, int) or value == int(value):
        if not -MOST_WHOLE < int(value) < MOST_WHOLE:
            give_up("a measure is too large")
        return int(value), False
    if not 1 - MOST_DECIMAL < value < MOST_DECIMAL - 1:
        leave_to_python("a measure that has decimals is very large")
    count = _millionths(value)
    cell = DECIMAL + count if count % MILLION else count // MILLION
    return cell, abs(value - count / MILLION) > 1e-9


def _millionths(value: float) -> Any:
    scaled = value * MILLION
    low = floor(scaled)
    if scaled - low != 0.5:
        return low + (scaled - low > 0.5)
    # The product may have been rounded to a half. Dekker's split finds what it has lost.
    head = value * _SPLITTER - (value * _SPLITTER - value)
    lost = head * MILLION - scaled + (value - head) * MILLION
    return low + (lost > 0 or (lost == 0 and low % 2 == 1))
