"""The code of each operation that kernels/lanes.py names."""

import operator
from collections.abc import Callable
from functools import wraps
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl

from cardlab.kernels import lanes as names
from cardlab.kernels.lowering.records import WORD


class Vector(types.Type):  # type: ignore[misc]
    """The Numba type of `count` lanes of `bits` bits."""

    def __init__(self, count: int, bits: int) -> None:
        self.count, self.bits = count, bits
        super().__init__(f"Lanes({count} x {bits})")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.count)

    @property
    def mask(self) -> "Vector":
        return Vector(self.count, 1)


register_model(Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))
typeof_impl.register(names.Kind)(lambda kind, _: types.TypeRef(Vector(kind.count, kind.bits)))


def _resize(builder: Any, value: Any, target: Any) -> Any:
    have, want = (getattr(each, "element", each).width for each in (value.type, target))
    return (builder.zext if have < want else builder.trunc)(value, target)


def _as_lanes(builder: Any, value: Any, kind: Vector) -> Any:
    """Lanes as they are, or a plain integer copied into every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    value = _resize(builder, value, kind.llvm.element)
    first = builder.insert_element(kind.llvm(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, Vector(kind.count, 32).llvm(None))


def _common(*operands: Any) -> Vector | None:
    """The one kind of Vector among the operands, if the others are plain integers."""
    kinds = {each for each in operands if not isinstance(each, types.Integer)}
    kind = kinds.pop() if len(kinds) == 1 else None
    return kind if isinstance(kind, Vector) else None


def _binary(operation: Any, emit: Callable[..., Any], *, compares: bool = False) -> None:
    def result(left: Any, right: Any) -> Vector | None:
        kind = _common(left, right)
        return kind.mask if kind and compares else kind

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = _common(*signature.args)
        assert kind
        return emit(builder, *(_as_lanes(builder, value, kind) for value in values))

    type_callable(operation)(lambda context: result)
    for pair in ((Vector, Vector), (Vector, types.Integer), (types.Integer, Vector)):
        lower_builtin(operation, *pair)(lower)


def _shift(instruction: Callable[..., Any]) -> Callable[..., Any]:
    def emit(builder: Any, value: Any, by: Any) -> Any:
        width = by.type([by.type.element.width] * by.type.count)
        in_range = builder.icmp_unsigned("<", by, width)
        return builder.select(in_range, instruction(builder, value, by), value.type(None))

    return emit


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.icmp_unsigned(sign, left, right)


def _define_operators() -> None:
    build = ir.IRBuilder
    arithmetic = {"add": build.add, "sub": build.sub, "mul": build.mul, "mod": build.urem}
    bitwise = {"and": build.and_, "or": build.or_, "xor": build.xor}
    shifts = {"lshift": _shift(build.shl), "rshift": _shift(build.lshr)}
    for name, emit in (arithmetic | bitwise | shifts).items():
        _binary(getattr(operator, f"__{name}__"), emit)
        _binary(getattr(operator, f"__i{name}__"), emit)
    signs = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
    for name, sign in signs.items():
        _binary(getattr(operator, name), _comparison(sign), compares=True)
    type_callable(operator.invert)(lambda context: lambda value: _common(value))
    lower_builtin(operator.invert, Vector)(lambda _, builder, __, values: builder.not_(values[0]))


_define_operators()


def _operation(define: Callable[..., Any]) -> None:
    """`define` takes the arguments' types, and gives a signature and a function that emits code."""

    @wraps(define)
    def signature(*kinds: Any) -> Any:
        return define(*kinds)[0]

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return define(*signature.args)[1](context, builder, signature, values)

    type_callable(name := getattr(names, define.__name__))(lambda context: signature)
    lower_builtin(name, types.VarArg(types.Any))(emit)


@_operation
def spread(value: Any, kind: Any) -> Any:
    lanes = kind.instance_type
    return lanes(value, kind), lambda _, builder, __, values: _as_lanes(builder, values[0], lanes)


@_operation
def where(mask: Any, yes: Any, no: Any) -> Any:
    kind = _common(yes, no) or Vector(mask.count, 64)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(values[0], *(_as_lanes(builder, each, kind) for each in values[1:]))

    return kind(mask, yes, no), emit


@_operation
def either(bits: Any, yes: Any, no: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        chosen, one, zero = values
        return builder.xor(zero, builder.and_(chosen, builder.xor(one, zero)))

    return bits(bits, bits, bits), emit


@_operation
def any_lane(mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = builder.bitcast(values[0], ir.IntType(mask.count))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(mask), emit


def _address(context: Any, builder: Any, signature: Any, values: Any, count: int) -> Any:
    array_type, index_type = signature.args[:2]
    array = context.make_array(array_type)(context, builder, values[0])
    indices = [
        context.cast(builder, value, its_type, types.intp)
        for value, its_type in zip(
            cgutils.unpack_tuple(builder, values[1]), index_type, strict=True
        )
    ]
    pointer = cgutils.get_item_pointer(context, builder, array_type, array, indices)
    return builder.bitcast(pointer, Vector(count, array_type.dtype.bitwidth).llvm.as_pointer())


@_operation
def load(array: Any, index: Any, kind: Any) -> Any:
    lanes = kind.instance_type

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values, lanes.count)
        items = builder.load(address, align=1)
        if array.dtype.signed and array.dtype.bitwidth < lanes.bits:
            return builder.sext(items, lanes.llvm)
        return _resize(builder, items, lanes.llvm)

    return lanes(array, index, kind), emit


@_operation
def store(array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values, lanes.count)
        items = _resize(builder, values[2], Vector(lanes.count, array.dtype.bitwidth).llvm)
        builder.store(items, address, align=1)
        return context.get_dummy_value()

    return types.none(array, index, lanes), emit


def _llvm_function(name: str, lanes: Any, arguments: int) -> Any:
    """One of LLVM's own, for Lanes or for a single word."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        shape = ir.FunctionType(values[0].type, [value.type for value in values])
        size = f"v{lanes.count}i{lanes.bits}" if isinstance(lanes, Vector) else "i64"
        function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.{size}")
        return builder.call(function, values)

    return lanes(*[lanes] * arguments), emit


@_operation
def count_ones(lanes: Any) -> Any:
    return _llvm_function("ctpop", lanes, 1)


@_operation
def reverse_bits(lanes: Any) -> Any:
    return _llvm_function("bitreverse", lanes, 1)


@_operation
def shift_in(source: Any, lanes: Any, by: Any) -> Any:
    return _llvm_function("fshr", lanes, 3)


@_operation
def is_raised(flag: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(flag)(context, builder, values[0]).data
        byte = builder.load_atomic(data, "monotonic", 1)
        return builder.icmp_unsigned("!=", byte, byte.type(0))

    return types.boolean(flag), emit


@_operation
def narrowed(lanes: Any, kind: Any) -> Any:
    new = kind.instance_type
    return new(lanes, kind), lambda _, builder, __, values: _resize(builder, values[0], new.llvm)


@_operation
def exceeds(left: Any, right: Any) -> Any:
    return left.mask(left, left), lambda _, builder, __, values: builder.icmp_signed(">", *values)


@_operation
def call(address: Any, arguments: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        given = cgutils.unpack_tuple(builder, values[1])
        for place, kind in enumerate(arguments):
            if isinstance(kind, types.Array):
                given[place] = context.make_array(kind)(context, builder, given[place]).data
        shape = ir.FunctionType(WORD, [each.type for each in given])
        return builder.call(builder.inttoptr(values[0], shape.as_pointer()), given)

    return types.int64(address, arguments), emit
