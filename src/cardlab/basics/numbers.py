"""Numbers as people type them."""

import re
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

from cardlab.basics.errors import InputError, quote

Count = int | float | str  # 1000000, 1e6 and "1M" are all the same.

_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12}
_NUMBER = re.compile(
    r"(?P<digits>[+-]?(?:\d{1,3}(?:,\d{3})+|\d+(?:_\d+)*|(?=\.\d))(?:\.\d+)?)"
    r"(?:e(?P<power>[+-]?\d{1,3})|(?P<scale>[kmbgt]))?",
    re.ASCII,
)


def read_number(value: object) -> Fraction | None:
    """The exact value of a number, or of text such as 1,000, 1e6 or 2.5k. Otherwise None."""
    if isinstance(value, bool):
        return None
    if isinstance(value, Integral):
        return Fraction(int(value))
    text = str(float(value)) if isinstance(value, Real) else value
    if not isinstance(text, str) or len(text) > 400:
        return None
    match = _NUMBER.fullmatch(text.strip().lower())
    if not match:
        return None
    digits = Fraction(match["digits"].replace(",", "").replace("_", ""))
    return digits * Fraction(10) ** int(match["power"] or 0) * _SCALES[match["scale"] or ""]


def read_count(value: object, name: str, low: int, high: int) -> int:
    """A whole number from `low` to `high`. Nothing is rounded."""
    if isinstance(value, str) and re.fullmatch(r"\s*[1-9]\d{0,2}\.000\s*", value):
        raise InputError(f"{name}: {quote(value)} can be read two ways. Leave out the point.")
    number = read_number(value)
    if number is None or number.denominator != 1:
        forms = ", such as 5000, 5,000, 5e3 or 5k" if high >= 5000 else ""
        raise InputError(f"{name} must be a whole number{forms}, not {quote(value)}.")
    if not low <= number <= high:
        raise InputError(f"{name} must be from {low:,} to {_limit(high)}, not {quote(value)}.")
    return int(number)


def read_share(value: object, name: str) -> float:
    """A share between nothing and all, from 1% or 0.01."""
    percent = isinstance(value, str) and value.strip().endswith("%")
    number = read_number(str(value).strip()[:-1] if percent else value)
    share = (number or Fraction(0)) / (100 if percent else 1)
    if not 0 < share < 1 or not float(share):
        raise InputError(
            f"{name} must be above 0 and below 100%, such as 1% or 0.01, not {quote(value)}."
        )
    return float(share)


def length_of(numbers: range) -> int:
    """`len` stops at 2**31 in a browser's Python, which has 32 bits."""
    return max(0, numbers.stop - numbers.start)


def counted(count: int, noun: str) -> str:
    """1 card, 2 cards."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def _limit(high: int) -> str:
    return {10**15: "10^15", 2**64 - 1: "2^64 - 1"}.get(high, f"{high:,}")


def plain(value: Any) -> Any:
    """The same value, with Python's own numbers, booleans and lists in place of NumPy's."""
    if type(value) is dict:
        return {plain(name): plain(part) for name, part in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(plain, value))
    return value.tolist() if hasattr(value, "dtype") else value
