"""Fractions, each kept as a numerator and a denominator of 64 bits, in lowest terms."""

import operator
from fractions import Fraction
from typing import Any

from cardlab.compiler.library.core import checked, make_struct, refuse


def new_fraction(top: Any = 0, bottom: Any = 1) -> Any:
    if not (isinstance(top, int | Fraction) and isinstance(bottom, int | Fraction)):
        refuse("a Fraction is compiled only from whole numbers or constants. Give it those")
    (a, b), (c, d) = _parts(top), _parts(bottom)
    top, bottom = checked(a, "*", d), checked(b, "*", c)
    if bottom == 0:
        raise ZeroDivisionError
    common, rest = abs(bottom), abs(top)
    while rest:
        common, rest = rest, common % rest
    return make_struct(Fraction, top // common * (-1 if bottom < 0 else 1), abs(bottom) // common)


def _parts(number: Any) -> Any:
    return (int(number), 1) if isinstance(number, int) else (number.numerator, number.denominator)


def _sum(a: int, b: int, c: int, d: int) -> Any:
    return new_fraction(checked(checked(a, "*", d), "+", checked(c, "*", b)), checked(b, "*", d))


def _difference(a: int, b: int, c: int, d: int) -> Any:
    return _sum(a, b, checked(c, "*", -1), d)


def _product(a: int, b: int, c: int, d: int) -> Any:
    return new_fraction(checked(a, "*", c), checked(b, "*", d))


def _quotient(a: int, b: int, c: int, d: int) -> Any:
    return _product(a, b, d, c)


def _combined(one: Any, other: Any, exactly: Any, as_floats: Any) -> Any:
    if not (isinstance(one, int | float | Fraction) and isinstance(other, int | float | Fraction)):
        return NotImplemented
    if isinstance(one, float) or isinstance(other, float):
        return as_floats(float(one), float(other))
    return exactly(*_parts(one), *_parts(other))


def _compared(one: Any, other: Any, compare: Any) -> Any:
    if isinstance(other, float):
        refuse("a Fraction is not compared with a float in compiled code. Use two Fractions")
    if not isinstance(other, int | Fraction):
        return NotImplemented
    (a, b), (c, d) = _parts(one), _parts(other)
    return compare(checked(a, "*", d), checked(c, "*", b))


class Rational:
    numerator: int
    denominator: int

    def __bool__(self) -> bool:
        return self.numerator != 0

    def __float__(self) -> float:
        return self.numerator / self.denominator

    def __add__(self, other: Any) -> Any:
        return _combined(self, other, _sum, operator.add)

    def __sub__(self, other: Any) -> Any:
        return _combined(self, other, _difference, operator.sub)

    def __rsub__(self, other: Any) -> Any:
        return _combined(other, self, _difference, operator.sub)

    def __mul__(self, other: Any) -> Any:
        return _combined(self, other, _product, operator.mul)

    def __truediv__(self, other: Any) -> Any:
        return _combined(self, other, _quotient, operator.truediv)

    def __rtruediv__(self, other: Any) -> Any:
        return _combined(other, self, _quotient, operator.truediv)

    __radd__, __rmul__ = __add__, __mul__

    def __eq__(self, other: Any) -> Any:
        return _compared(self, other, operator.eq)

    def __lt__(self, other: Any) -> Any:
        return _compared(self, other, operator.lt)

    def __le__(self, other: Any) -> Any:
        return _compared(self, other, operator.le)

    def __gt__(self, other: Any) -> Any:
        return _compared(self, other, operator.gt)

    def __ge__(self, other: Any) -> Any:
        return _compared(self, other, operator.ge)
