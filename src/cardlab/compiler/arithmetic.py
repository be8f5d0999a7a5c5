"""Numbers, with Python's answers. Where 64 bits might give another, the game is given up."""

from cardlab.compiler.context import Pass
from cardlab.compiler.flow import BEYOND_64_BITS
from cardlab.compiler.instructions import Constant, Operand
from cardlab.compiler.types import BOOL, INT, Const
from cardlab.compiler.values import Value, as_value, class_of

_TOO_LARGE = "a number is too large for compiled code"
_MAY_OVERFLOW = ("add", "sub", "mul")


def is_number(value: Value) -> bool:
    return issubclass(class_of(value), int | float)


def whole(p: Pass, value: Value) -> Operand:
    """An int or a bool, as a word."""
    wrong = "a whole number is needed here"
    value = p.each(value, lambda one: one if issubclass(class_of(one), int) else p.fail(wrong))
    if isinstance(value.type, Const):
        if not -(2**63) <= value.type.obj < 2**63:
            p.refuse(BEYOND_64_BITS)
        return Constant("word", int(value.type.obj))
    if value.type == BOOL:
        return p.emit("to_word", value.reg)
    return p.each(value, lambda one: one if one.type == INT else as_value(whole(p, one))).reg


def floating(p: Pass, value: Value) -> Operand:
    if issubclass(class_of(value), float):
        return Constant.of_float(value.type.obj) if isinstance(value.type, Const) else value.reg
    reg = whole(p, value)
    p.fail_if(p.emit("unsigned_gt", p.emit("add", reg, 2**53), 2**54), _TOO_LARGE)
    return p.emit("to_float", reg)


def _any_float(*values: Value) -> bool:
    return any(issubclass(class_of(value), float) for value in values)


def compare(p: Pass, op: str, left: Value, right: Value) -> Value:
    convert = floating if _any_float(left, right) else whole
    return as_value(p.emit(op, convert(p, left), convert(p, right)))


def combine(p: Pass, op: str, left: Value, right: Value, checked: bool) -> Value:
    """`op` has its name in the `operator` module, as do most operations."""
    if _any_float(left, right) or op == "truediv":
        if op not in (*_MAY_OVERFLOW, "truediv"):
            p.refuse("only + - * and / are compiled for fractions. Use whole numbers")
        one, other = floating(p, left), floating(p, right)
        if op == "truediv":
            is_zero = p.emit("eq", other, Constant.of_float(0.0))
            p.fail_if(is_zero, "division by zero", ZeroDivisionError)
        reg = p.emit("div" if op == "truediv" else op, one, other)
        # With no NaN, each value equals itself, as Python's lists take for granted.
        p.fail_if(p.emit("is_nan", reg), "a result is not a number")
        return as_value(reg)
    one, other = whole(p, left), whole(p, right)
    if op in ("and", "or", "xor"):
        reg = p.emit(op, one, other)
        return as_value(p.emit("to_bit", reg) if class_of(left) is class_of(right) is bool else reg)
    if op in _MAY_OVERFLOW:
        if not checked:
            return as_value(p.emit(f"unchecked_{op}", one, other))
        reg = p.emit(f"checked_{op}", one, other)
        p.fail_if(p.emit("overflowed", reg), _TOO_LARGE)
        return as_value(p.emit("to_word", reg))
    if op in ("lshift", "rshift"):
        return as_value(_shifted(p, op == "lshift", one, other))
    if op not in ("floordiv", "mod"):
        p.fail("numbers have no such operator")
    return as_value(_divided(p, op == "mod", one, other))


def _shifted(p: Pass, up: bool, number: Operand, by: Operand) -> Operand:
    p.fail_if(p.emit("unsigned_gt", by, 63), _TOO_LARGE)
    result = p.emit("shift_left" if up else "shift_right", number, by)
    if up and not p.frame.function.in_library:
        p.fail_if(p.emit("ne", p.emit("shift_right", result, by), number), _TOO_LARGE)
    return result


def _divided(p: Pass, remainder: bool, number: Operand, by: Operand) -> Operand:
    """The processor rounds towards zero, and Python rounds down."""
    p.fail_if(p.emit("eq", by, 0), "division by zero", ZeroDivisionError)
    p.fail_if(p.emit("eq", number, -(2**63)), _TOO_LARGE)
    rest = p.emit("remainder", number, by)
    signs_differ = p.emit("lt", p.emit("xor", rest, by), 0)
    down = p.emit("and", signs_differ, p.emit("ne", rest, 0))
    if remainder:
        return p.emit("select", down, p.emit("add", rest, by), rest)
    return p.emit("sub", p.emit("div", number, by), p.emit("to_word", down))


def truncated(p: Pass, value: Value) -> Value:
    """What `int` makes of a number."""
    if not _any_float(value):
        return as_value(whole(p, value))
    reg = floating(p, value)
    p.fail_if(p.emit("ge_or_nan", p.emit("abs", reg), Constant.of_float(2.0**62)), _TOO_LARGE)
    return as_value(p.emit("to_word", reg))
