"""The marks for compiled functions: a `kernel` is called from Python, the others from kernels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from cardlab.kernels import machine
from cardlab.kernels.origins import origins_of
from cardlab.kernels.records import Layout, address_of, as_words, layout_of

Function = TypeVar("Function", bound=Callable[..., Any])
Array = np.ndarray[Any, Any]
Word = Any  # An unsigned 64-bit number, or Lanes of them.
word: Callable[[Any], Word] = np.uint64
signed: Callable[[Any], Any] = np.int64

IS_INLINED: dict[Callable[..., Any], bool] = {}  # For each marked function.


def helper(function: Function) -> Function:
    IS_INLINED[function] = False
    return function


def inline(function: Function) -> Function:
    """A helper that is built into each of its callers."""
    IS_INLINED[function] = True
    return function


class _Kernel:
    """Its code takes a word for each argument: a number, or the address of an array or a record."""

    def __init__(self, function: Any) -> None:
        self.function = inline(function)
        self._code: dict[Layout, machine.MachineCode] = {}

    def __call__(self, *arguments: Any) -> int:
        records = [as_words(each) for each in arguments]  # They must outlast the call.
        words = map(address_of, arguments, records)
        return self.code_for(*arguments).call(*words)

    def code_for(self, *arguments: Any) -> machine.MachineCode:
        layouts = tuple(map(layout_of, arguments))
        if layouts not in self._code:
            key = self.function.__qualname__, origins_of(self.function), layouts
            # Another thread may have loaded it meanwhile, and to replace that would free it.
            self._code.setdefault(layouts, machine.load(key, lambda: self._text(layouts)))
        return self._code[layouts]

    def _text(self, layouts: tuple[Layout, ...]) -> list[str]:
        from cardlab.kernels.lowering.functions import render

        return render(self.function, layouts)


def kernel(function: Function) -> Function:
    """It is loaded or compiled on first use, and runs without the GIL."""
    return cast(Function, _Kernel(function))


def entry_of(compiled: Any, *examples: Any) -> int:
    """Where a kernel's code is, so that another kernel can call it with arguments like these."""
    return int(compiled.code_for(*examples).address)
