"""How a kernel's arguments lie in memory. Each is a number, an array, or a NamedTuple of those.

A number is one word. An array is its address and then its shape. A NamedTuple, which is called a
record here, is its fields end to end.
"""

from array import array
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

# The name of a number's type, an array's dtype and dimensions, or a record's names and layouts.
Layout = Hashable
_NUMBERS = {bool: "bool", int: "int64", np.int64: "int64", np.uint64: "uint64"}
_WORD = 2**64 - 1


def layout_of(value: Any) -> Layout:
    if isinstance(value, np.ndarray):
        assert value.flags.c_contiguous
        return value.dtype, value.ndim
    if isinstance(value, tuple):
        return tuple(zip(value._fields, map(layout_of, value), strict=True))  # type: ignore[attr-defined]
    return _NUMBERS[type(value)]


def as_words(value: Any) -> "array[int]":
    return array("Q", _words(value))


def _words(value: Any) -> Iterator[int]:
    if isinstance(value, np.ndarray):
        yield from (value.ctypes.data, *value.shape)
    elif isinstance(value, tuple):
        for field in value:
            yield from _words(field)
    else:
        yield int(value) & _WORD


def address_of(value: Any, words: "array[int]") -> int:
    """The one word that stands for an argument."""
    return words.buffer_info()[0] if isinstance(value, np.ndarray | tuple) else words[0]
