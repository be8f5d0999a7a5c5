"""The value of a measure as cardlab keeps it: to six decimal places, and summed exactly.

A whole amount is an int. Any other is a float below 10^9, which has room for all its digits.
"""

from fractions import Fraction

Amount = int | float
Exact = int | Fraction

MILLION = 10**6
MOST_WHOLE, MOST_DECIMAL = 10**18, 10**9  # An amount is nearer to 0 than this.


def kept(value: int | float | Fraction) -> Amount:
    """Rounded half to even."""
    return value if type(value) is int else from_millionths(round(Fraction(value) * MILLION))


def is_moved(value: int | float | Fraction) -> bool:
    """Whether rounding moves it by more than 10^-9, which is more than a float's own error."""
    if isinstance(value, Fraction):
        return abs(value - exactly(kept(value))) * 10**9 > 1
    return abs(value - kept(value)) > 1e-9


def millionths(amount: Amount) -> int:
    return round(amount * MILLION)


def from_millionths(count: int) -> Amount:
    return count / MILLION if count % MILLION else count // MILLION


def exactly(amount: Amount) -> Exact:
    return amount if isinstance(amount, int) else Fraction(millionths(amount), MILLION)


def quotient(top: int, bottom: int) -> Exact:
    return Fraction(top, bottom) if top % bottom else top // bottom


def spelled(amount: Amount, commas: str = "") -> str:
    """With all its digits, and no power of ten. `commas` is "," for text that people read."""
    if isinstance(amount, int):
        return format(amount, commas)
    return format(amount, f"{commas}.6f").rstrip("0")
