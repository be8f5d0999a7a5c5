"""A measure's cell, just as basics/amounts.py and rules/cells.py make it in Python."""

from fractions import Fraction
from typing import Any

from cardlab.basics.amounts import MILLION, MOST_DECIMAL, MOST_WHOLE
from cardlab.compiler.library.core import checked, give_up, leave_to_python
from cardlab.rules.cells import DECIMAL

_SPLITTER = 2.0**27 + 1
_ROUNDER = 1.5 * 2.0**52  # A sum with this has no room for decimals, and is rounded half to even.


def cell_for(value: Any) -> tuple[int, bool]:
    """With whether rounding has moved the value."""
    if isinstance(value, Fraction):
        return _of_fraction(value.numerator, value.denominator)
    if not isinstance(value, int | float):
        give_up("a measure is not a number")
    if isinstance(value, int) or not 1 - MOST_DECIMAL < value < MOST_DECIMAL - 1:
        if value != int(value):
            leave_to_python("a measure that has decimals is very large")
        if not -MOST_WHOLE < int(value) < MOST_WHOLE:
            give_up("a measure is too large")
        return int(value), False
    nearest = _millionths(value)
    return _cell(int(nearest)), abs(value - nearest / MILLION) > 1e-9


def _of_fraction(top: int, bottom: int) -> tuple[int, bool]:
    count, rest = divmod(checked(top, "*", MILLION), bottom)
    count += rest > bottom - rest or (rest == bottom - rest and count % 2 == 1)
    if not -MOST_DECIMAL * MILLION < count < MOST_DECIMAL * MILLION:
        leave_to_python("a measure that is a Fraction is very large")
    return _cell(count), checked(min(rest, bottom - rest), "*", 1000) > bottom


def _cell(millionths: int) -> int:
    whole = millionths // MILLION
    return whole if whole * MILLION == millionths else DECIMAL + millionths


def _millionths(value: float) -> float:
    scaled = value * MILLION
    nearest = scaled + _ROUNDER - _ROUNDER
    if abs(scaled - nearest) != 0.5:
        return nearest
    # The product may have been rounded to a half. Dekker's split finds what it has lost.
    head = value * _SPLITTER - (value * _SPLITTER - value)
    lost = head * MILLION - scaled + (value - head) * MILLION
    return nearest if lost == 0 else scaled + (0.5 if lost > 0 else -0.5)
