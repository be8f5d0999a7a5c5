"""A measure's cell, just as basics/amounts.py and rules/cells.py make it in Python."""

from fractions import Fraction
from typing import Any

from cardlab.basics.amounts import MILLION, MOST_DECIMAL, MOST_WHOLE
from cardlab.compiler.library.builtin import floor
from cardlab.compiler.library.core import checked, give_up, leave_to_python
from cardlab.rules.cells import DECIMAL

_SPLITTER = 2.0**27 + 1


def cell_for(value: Any) -> tuple[int, bool]:
    """With whether rounding has moved the value."""
    if isinstance(value, Fraction):
        return _of_fraction(value.numerator, value.denominator)
    if not isinstance(value, int | float):
        give_up("a measure is not a number")
    if isinstance(value, int) or value == int(value):
        if not -MOST_WHOLE < int(value) < MOST_WHOLE:
            give_up("a measure is too large")
        return int(value), False
    if not 1 - MOST_DECIMAL < value < MOST_DECIMAL - 1:
        leave_to_python("a measure that has decimals is very large")
    count = _millionths(value)
    return _cell(count), abs(value - count / MILLION) > 1e-9


def _of_fraction(top: int, bottom: int) -> tuple[int, bool]:
    count, rest = divmod(checked(top, "*", MILLION), bottom)
    count += rest > bottom - rest or (rest == bottom - rest and count % 2 == 1)
    if not -MOST_DECIMAL * MILLION < count < MOST_DECIMAL * MILLION:
        leave_to_python("a measure that is a Fraction is very large")
    return _cell(count), checked(min(rest, bottom - rest), "*", 1000) > bottom


def _cell(millionths: int) -> int:
    return DECIMAL + millionths if millionths % MILLION else millionths // MILLION


def _millionths(value: float) -> Any:
    scaled = value * MILLION
    low = floor(scaled)
    if scaled - low != 0.5:
        return low + (scaled - low > 0.5)
    # The product may have been rounded to a half. Dekker's split finds what it has lost.
    head = value * _SPLITTER - (value * _SPLITTER - value)
    lost = head * MILLION - scaled + (value - head) * MILLION
    return low + (lost > 0 or (lost == 0 and low % 2 == 1))
