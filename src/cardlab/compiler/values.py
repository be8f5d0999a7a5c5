"""What the compiler knows of a value: its type, and the registers that hold it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from cardlab.cards.card import Card, code_of
from cardlab.compiler.instructions import Constant, Operand
from cardlab.compiler.library.layout import LONGEST_CONSTANT
from cardlab.compiler.types import CARD, NUMBERS, Const, Struct, Type, Union, machine_types

_BY_MACHINE_TYPE = {kind.held_in[0]: kind for kind in NUMBERS.values()}


class Value(NamedTuple):
    type: Type
    regs: tuple[Operand, ...] = ()

    @property
    def reg(self) -> Operand:
        return self.regs[0]

    @property
    def parts(self) -> list["Value"]:
        """A Struct's values, or a Union's value under each of its options."""
        kind = self.type
        assert isinstance(kind, Struct | Union)
        types, start = (kind.parts, 0) if isinstance(kind, Struct) else (kind.options, 1)
        values = []
        for part in types:
            end = start + len(machine_types(part))
            values.append(Value(part, self.regs[start:end]))
            start = end
        return values


def as_value(reg: Operand) -> Value:
    """The int, bool or float that a register holds."""
    return Value(_BY_MACHINE_TYPE[reg.type], (reg,))


def struct(tag: Any, parts: Sequence[Value]) -> Value:
    regs = tuple(reg for part in parts for reg in part.regs)
    return Value(Struct(tag, tuple(part.type for part in parts)), regs)


def lift(obj: Any) -> Value:
    """A Python object as a value. A constant list or set is read like a tuple."""
    if type(obj) is Card:
        return Value(CARD, (Constant("word", code_of(obj)),))
    if isinstance(obj, range | slice):
        return struct(type(obj), [lift(obj.start), lift(obj.stop), lift(obj.step)])
    if type(obj) is Fraction:
        return struct(Fraction, [lift(obj.numerator), lift(obj.denominator)])
    if isinstance(obj, tuple | list | set | frozenset) and len(obj) <= LONGEST_CONSTANT:
        return struct(type(obj), [lift(item) for item in obj])
    return Value(Const(obj))


class _Unbound:
    """In a variable or a field that has been given no value."""


NONE, TRUE, FALSE, UNBOUND = lift(None), lift(True), lift(False), lift(_Unbound())


def constant(value: Value) -> Any:
    """The Python object that a value always is, or else NotImplemented."""
    kind = value.type
    if isinstance(kind, Const):
        return kind.obj
    if isinstance(kind, Struct) and kind.tag in (tuple, list):
        parts = [constant(part) for part in value.parts]
        return NotImplemented if any(p is NotImplemented for p in parts) else kind.tag(parts)
    return NotImplemented


def class_of(value: Value) -> type:
    kind = value.type
    assert not isinstance(kind, Union)
    if isinstance(kind, Struct):
        return kind.tag if isinstance(kind.tag, type) else type(kind.tag)
    return type(kind.obj) if isinstance(kind, Const) else kind.cls
