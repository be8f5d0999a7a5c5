"""Numbers, with Python's answers. Where 64 bits might give another, the game is given up."""

import ast

from cardlab.compiler.context import Pass
from cardlab.compiler.flow import BEYOND_64_BITS
from cardlab.compiler.values import BOOL, FLOAT, INT, Const, Value, class_of

_TOO_LARGE = "a number is too large for compiled code"
_CHECKED = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_BITWISE = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_FLOATING = {ast.Add: "fadd", ast.Sub: "fsub", ast.Mult: "fmul", ast.Div: "fdiv"}
_ORDERS = {ast.Eq: "eq", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}


def is_number(value: Value) -> bool:
    return issubclass(class_of(value), int | float)


def whole(p: Pass, value: Value) -> str:
    """The register of an int or a bool, as 64 bits."""
    value = p.each(value, lambda one: one if issubclass(class_of(one), int) else _not_whole(p))
    if isinstance(value.type, Const):
        if not -(2**63) <= value.type.obj < 2**63:
            p.refuse(BEYOND_64_BITS)
        return p.literal(value.type.obj)
    if value.type == BOOL:
        return p.get(f"zext i1 {value.reg} to i64")
    return p.each(value, lambda one: one if one.type == INT else _int(whole(p, one))).reg


def _not_whole(p: Pass) -> Value:
    p.fail("a whole number is needed here")


def _int(reg: str) -> Value:
    return Value(INT, (reg,))


def floating(p: Pass, value: Value) -> str:
    if issubclass(class_of(value), float):
        return p.literal(value.type.obj) if isinstance(value.type, Const) else value.reg
    reg = whole(p, value)
    p.fail_if(p.get(f"icmp ugt i64 {p.get(f'add i64 {reg}, {2**53}')}, {2**54}"), _TOO_LARGE)
    return p.get(f"sitofp i64 {reg} to double")


def _any_float(*values: Value) -> bool:
    return any(issubclass(class_of(value), float) for value in values)


def compare(p: Pass, op: type[ast.cmpop], left: Value, right: Value) -> Value:
    order = _ORDERS[op]
    if _any_float(left, right):
        one, other = floating(p, left), floating(p, right)
        return Value(BOOL, (p.get(f"fcmp o{order} double {one}, {other}"),))
    one, other = whole(p, left), whole(p, right)
    return Value(BOOL, (p.get(f"icmp {'s' * (op is not ast.Eq)}{order} i64 {one}, {other}"),))


def combine(p: Pass, op: type[ast.operator], left: Value, right: Value, checked: bool) -> Value:
    if _any_float(left, right) or op is ast.Div:
        if op not in _FLOATING:
            p.refuse("only + - * and / are compiled for fractions. Use whole numbers")
        one, other = floating(p, left), floating(p, right)
        if op is ast.Div:
            p.fail_if(p.get(f"fcmp oeq double {other}, 0.0"), "division by zero", ZeroDivisionError)
        reg = p.get(f"{_FLOATING[op]} double {one}, {other}")
        # With no NaN, each value equals itself, as Python's lists take for granted.
        p.fail_if(p.get(f"fcmp uno double {reg}, {reg}"), "a result is not a number")
        return Value(FLOAT, (reg,))
    one, other = whole(p, left), whole(p, right)
    if op in _BITWISE:
        reg = p.get(f"{_BITWISE[op]} i64 {one}, {other}")
        both = class_of(left) is class_of(right) is bool
        return Value(BOOL, (p.get(f"trunc i64 {reg} to i1"),)) if both else _int(reg)
    if op in _CHECKED:
        if not checked:
            return _int(p.get(f"{_CHECKED[op]} nsw i64 {one}, {other}"))
        call = f"@llvm.s{_CHECKED[op]}.with.overflow.i64(i64 {one}, i64 {other})"
        pair = p.get(f"call {{i64, i1}} {call}")
        p.fail_if(p.get(f"extractvalue {{i64, i1}} {pair}, 1"), _TOO_LARGE)
        return _int(p.get(f"extractvalue {{i64, i1}} {pair}, 0"))
    if op in (ast.LShift, ast.RShift):
        return _int(_shifted(p, op is ast.LShift, one, other))
    if op not in (ast.FloorDiv, ast.Mod):
        p.fail("numbers have no such operator")
    return _int(_divided(p, op is ast.Mod, one, other))


def _shifted(p: Pass, up: bool, number: str, by: str) -> str:
    p.fail_if(p.get(f"icmp ugt i64 {by}, 63"), _TOO_LARGE)
    if not up:
        return p.get(f"ashr i64 {number}, {by}")
    result = p.get(f"shl i64 {number}, {by}")
    if not p.frame.function.in_library:
        p.fail_if(p.get(f"icmp ne i64 {p.get(f'ashr i64 {result}, {by}')}, {number}"), _TOO_LARGE)
    return result


def _divided(p: Pass, remainder: bool, number: str, by: str) -> str:
    """The processor rounds towards zero, and Python rounds down."""
    p.fail_if(p.get(f"icmp eq i64 {by}, 0"), "division by zero", ZeroDivisionError)
    p.fail_if(p.get(f"icmp eq i64 {number}, {-(2**63)}"), _TOO_LARGE)
    rest = p.get(f"srem i64 {number}, {by}")
    signs_differ = p.get(f"icmp slt i64 {p.get(f'xor i64 {rest}, {by}')}, 0")
    down = p.get(f"and i1 {signs_differ}, {p.get(f'icmp ne i64 {rest}, 0')}")
    if remainder:
        return p.get(f"select i1 {down}, i64 {p.get(f'add i64 {rest}, {by}')}, i64 {rest}")
    return p.get(f"sub i64 {p.get(f'sdiv i64 {number}, {by}')}, {p.get(f'zext i1 {down} to i64')}")


def truncated(p: Pass, value: Value) -> Value:
    """What `int` makes of a number."""
    if not _any_float(value):
        return _int(whole(p, value))
    reg = floating(p, value)
    magnitude = p.get(f"call double @llvm.fabs.f64(double {reg})")
    p.fail_if(p.get(f"fcmp uge double {magnitude}, {p.literal(2.0**62)}"), _TOO_LARGE)
    return _int(p.get(f"fptosi double {reg} to i64"))
