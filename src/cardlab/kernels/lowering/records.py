"""Reading the arguments that kernels/records.py lays out. A record is passed as its address."""

from functools import reduce
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, lower_getattr_generic, models, register_model

WORD = ir.IntType(64)


class RecordType(types.Type):  # type: ignore[misc]
    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        super().__init__(f"Record({', '.join(f'{n}: {kind}' for n, kind in fields.items())})")

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return "Record", ()  # Its whole name would swell that of each function that takes it.


register_model(RecordType)(lambda manager, kind: models.PrimitiveModel(manager, kind, WORD))


def type_of(layout: Any) -> Any:
    if isinstance(layout, str):
        return numba.from_dtype(np.dtype(layout))
    if isinstance(layout[0], np.dtype):
        return types.Array(numba.from_dtype(layout[0]), layout[1], "C")
    return RecordType({name: type_of(part) for name, part in layout})


def _size(kind: Any) -> int:
    """In words."""
    if isinstance(kind, RecordType):
        return sum(map(_size, kind.fields.values()))
    return 1 + getattr(kind, "ndim", 0)


def from_word(context: Any, builder: Any, word: Any, kind: Any) -> Any:
    """An argument, from the word that stands for it."""
    if not isinstance(kind, types.Array):
        return builder.trunc(word, context.get_value_type(kind))
    start, *shape = (_word_at(builder, word, place) for place in range(_size(kind)))
    item = context.get_data_type(kind.dtype)
    steps = [WORD(context.get_abi_sizeof(item))]
    for length in reversed(shape[1:]):
        steps.insert(0, builder.mul(steps[0], length))
    fields = {
        "nitems": reduce(builder.mul, shape),
        "itemsize": steps[-1],
        "data": builder.inttoptr(start, item.as_pointer()),
        "shape": cgutils.pack_array(builder, shape),
        "strides": cgutils.pack_array(builder, steps),
    }
    model, array = context.data_model_manager[kind], context.get_constant_null(kind)
    for name, value in fields.items():
        array = model.set(builder, array, value, name)
    return array


def _word_at(builder: Any, address: Any, place: int) -> Any:
    word = builder.load(builder.gep(builder.inttoptr(address, WORD.as_pointer()), [WORD(place)]))
    word.set_metadata("invariant.load", builder.module.add_metadata([]))  # No kernel changes it.
    return word


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        return record.fields.get(name)


@lower_getattr_generic(RecordType)  # type: ignore[untyped-decorator]
def _field(context: Any, builder: Any, record: RecordType, address: Any, name: str) -> Any:
    earlier = list(record.fields.values())[: list(record.fields).index(name)]
    place, kind = sum(map(_size, earlier)), record.fields[name]
    if isinstance(kind, types.Array | RecordType):
        return from_word(context, builder, builder.add(address, WORD(8 * place)), kind)
    return from_word(context, builder, _word_at(builder, address, place), kind)
