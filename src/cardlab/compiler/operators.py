"""Python's operators, on values of any type."""

import ast
import operator
from typing import NoReturn

from cardlab.compiler import arithmetic, attributes, calls, face_down
from cardlab.compiler.arithmetic import is_number
from cardlab.compiler.classes import own_method
from cardlab.compiler.constants import fold, is_simple
from cardlab.compiler.context import Pass
from cardlab.compiler.formats import MAY_BE_EMPTY, UNREAD, is_text, text
from cardlab.compiler.instructions import Constant
from cardlab.compiler.library import builtin, sequences
from cardlab.compiler.program import Look
from cardlab.compiler.types import BOOL, CARD, SENTENCE, TEXT, Const, Ref, Struct, options_of
from cardlab.compiler.values import FALSE, TRUE, Value, as_value, class_of, constant, lift, struct

NAMES: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.MatMult: "matmul",
    ast.Eq: "eq",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}
_MIRRORS = {"eq": "eq", "lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_OPPOSITES: dict[type, type[ast.cmpop]] = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}


def truth(p: Pass, value: Value) -> Value:
    """A BOOL, or a constant one."""

    def as_bool(answer: Value) -> Value:
        return answer if class_of(answer) is bool else p.fail("__bool__ must give a bool")

    def of(one: Value) -> Value:
        if is_simple(one):
            return lift(bool(constant(one)))
        if is_text(one):
            return TRUE if one.type == SENTENCE else p.refuse(MAY_BE_EMPTY)
        if is_number(one):
            return one if one.type == BOOL else negate(p, compare(p, ast.Eq, one, lift(0)))
        if attributes.has_method(one, "__bool__"):
            return p.each(calls.method(p, one, "__bool__"), as_bool)
        if attributes.has_method(one, "__len__"):
            return truth(p, calls.call(p, lift(len), [one]))
        return TRUE

    return p.each(value, of)


def negate(p: Pass, value: Value) -> Value:
    value = truth(p, value)
    if isinstance(value.type, Const):
        return lift(not value.type.obj)
    return as_value(p.emit("xor", value.reg, Constant("bit", 1)))


def binary(
    p: Pass, op: type[ast.operator], left: Value, right: Value, in_place: bool = False
) -> Value:
    name, both_constant = NAMES[op], is_simple(left) and is_simple(right)
    if name == "mod" and not both_constant and is_text(left) and is_simple(left):
        is_spread = isinstance(right.type, Struct) and issubclass(class_of(right), tuple)
        values = right.parts if is_spread else [right]
        return calls.fill_in(p, lambda *parts: constant(left) % parts, values)
    if not both_constant and name in ("add", "mul", "mod") and is_text(left):
        if name != "add":
            return Value(TEXT)
        if not is_text(right):  # It may be a sentence or None.
            right = p.each(right, lambda one: one if is_text(one) else p.fail("this is no text"))
        return text(left, right)

    def of(one: Value, other: Value) -> Value:
        if is_simple(one) and is_simple(other):
            grows = op in (ast.Pow, ast.LShift, ast.Mult) and is_number(other)
            if not (grows and abs(constant(other)) > 10**4):
                return fold(p, getattr(operator, f"__{name}__"), constant(one), constant(other))
        if is_number(one) and is_number(other):
            if op is ast.Pow:
                return calls.call(p, lift(builtin.pow_), [one, other])
            return arithmetic.combine(p, name, one, other, not p.frame.function.in_library)
        if op is ast.Add and is_text(one) and is_text(other):
            return text(one, other)
        if op is ast.Mult and is_text(other):
            return Value(TEXT)
        both_fixed = isinstance(one.type, Struct) and isinstance(other.type, Struct)
        if op is ast.Add and both_fixed and class_of(one) is class_of(other) is tuple:
            return struct(tuple, one.parts + other.parts)
        tries = [(one, f"__i{name}__", other)] * in_place
        tries += [(one, f"__{name}__", other), (other, f"__r{name}__", one)]
        return _first_that_answers(p, tries) or _no_operator(p, one, other)

    return p.each(left, lambda one: p.each(right, lambda other: of(one, other)))


def _first_that_answers(p: Pass, tries: list[tuple[Value, str, Value]]) -> Value | None:
    for owner, name, other in tries:
        if attributes.has_method(owner, name):
            answer = calls.method(p, owner, name, other)
            if Const(NotImplemented) not in options_of(answer.type):
                return answer
            if not isinstance(answer.type, Const):
                p.refuse(f"{name} gives NotImplemented for only some values. Test their class")
    return None


def _no_operator(p: Pass, *values: Value) -> NoReturn:
    if any(map(attributes.is_stand_in, values)):
        p.refuse(
            "this operator is not compiled for a view or an iterator. Use set(...) or list(...)"
        )
    p.fail("these values have no such operator")


def compare(p: Pass, op: type[ast.cmpop], left: Value, right: Value) -> Value:
    if op in _OPPOSITES:
        return negate(p, compare(p, _OPPOSITES[op], left, right))
    if op is ast.In:
        return p.each(right, lambda holder: _contains(p, holder, left))

    def of(one: Value, other: Value) -> Value:
        if op is ast.Is:
            return _identical(p, one, other)
        name = NAMES[op]
        if is_simple(one) and is_simple(other):
            return fold(p, getattr(operator, name), constant(one), constant(other))
        if is_number(one) and is_number(other):
            return arithmetic.compare(p, name, one, other)
        if is_text(one) and is_text(other):
            p.refuse(UNREAD)
        if op is ast.Eq and one.type == other.type == CARD:
            return as_value(face_down.look(p, Look.TWINS, "eq", one.reg, other.reg))
        first, second = class_of(one), class_of(other)
        if op is ast.Eq and p.frame.function.in_library:
            for cls in (cls for cls in (first, second) if own_method(cls, "__eq__")):
                p.refuse(
                    f"{cls.__name__} has its own __eq__, which is not compiled inside a list, a "
                    "dict or a set. Compare with == in a loop"
                )
        tries = [(one, f"__{name}__", other), (other, f"__{_MIRRORS[name]}__", one)]
        if first is not second and issubclass(second, first):  # Python asks a subclass first.
            tries.reverse()
        if answer := _first_that_answers(p, tries):
            return answer
        return _identical(p, one, other) if op is ast.Eq else _no_operator(p, one, other)

    return p.each(left, lambda one: p.each(right, lambda other: of(one, other)))


def _contains(p: Pass, holder: Value, item: Value) -> Value:
    def in_text(one: Value) -> Value:
        if not (is_simple(holder) and is_simple(one)):
            p.refuse(UNREAD)
        return fold(p, operator.contains, constant(holder), constant(one))

    if is_text(holder):
        return p.each(item, in_text)
    if attributes.has_method(holder, "__contains__"):
        return truth(p, calls.method(p, holder, "__contains__", item))
    return calls.call(p, lift(sequences.contains), [holder, item])


def _identical(p: Pass, one: Value, other: Value) -> Value:
    if class_of(one) is not class_of(other):
        return FALSE
    if class_of(one) is bool:
        return compare(p, ast.Eq, one, other)
    if isinstance(one.type, Ref) and isinstance(other.type, Ref):
        return as_value(p.emit("eq", one.reg, other.reg))
    # Python shares equal numbers and strings as it sees fit.
    may_be_shared = class_of(one) in (int, float, str) and constant(one) == constant(other)
    if isinstance(one.type, Const) and isinstance(other.type, Const) and not may_be_shared:
        return lift(one.type.obj is other.type.obj)
    return p.refuse(
        "`is` cannot tell equal cards, numbers or tuples apart in compiled code. Use =="
    )
