"""Numba's decorators, set up once: `kernel` is called from Python, the others from kernels."""

import functools
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.serialize import dumps
from numba.core.typed_passes import NativeLowering
from numpy.typing import NDArray

from cardlab.basics import cache
from cardlab.basics.errors import note
from cardlab.basics.threads import setting_up
from cardlab.kernels.origins import origins_of


class _Lower(Lower):  # type: ignore[misc]
    def pre_lower(self) -> None:
        super().pre_lower()
        attributes = self.builder.function.attributes
        attributes.add("optsize")
        if not self.flags.forceinline:
            attributes.add("noinline")


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):  # type: ignore[misc]
    _name = "cardlab_lowering"
    lowering_class = _Lower


class Compact(Compiler):  # type: ignore[misc]
    """Numba's compiler, told not to unroll, vectorise or inline of its own accord.

    The kernels say where they want Lanes and inlining, and their other loops are too short to gain.
    Left to itself, LLVM takes several times as long to compile them.
    """

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [
            (_Lowering if step is NativeLowering else step, name) for step, name in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]


Function = TypeVar("Function", bound=Callable[..., Any])
Array = NDArray[Any]
Word = Any  # An unsigned 64-bit number, or Lanes of them.
word: Callable[[Any], Word] = np.uint64
signed: Callable[[Any], Any] = np.int64

# Kernels never allocate, so they can do without Numba's reference counts.
_OPTIONS = {
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "pipeline_class": Compact,
}


def helper(function: Function) -> Function:
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inline(function: Function) -> Function:
    """A helper that is built into each of its callers."""
    decorate = numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(Function, decorate(function))


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk if possible, and run without the GIL."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    # Numba has no public way to change its cache, or to tell when it compiles.
    compiled._cache, compiler = _Kept(function), compiled._compiler  # noqa: SLF001
    compile_for = compiler.compile

    def announce_and_compile(*signature: Any) -> Any:
        with compiling():
            return compile_for(*signature)

    compiler.compile = announce_and_compile
    return cast(Function, compiled)


@contextmanager
def compiling() -> Iterator[None]:
    _announce()
    with setting_up():
        yield


@functools.cache
def _announce() -> None:
    note("Compiling for this processor, which takes a few seconds the first time.")


class _Kept(NullCache):  # type: ignore[misc]
    """In place of Numba's own cache, which misses edits to other files and trusts damaged ones."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def _key(self, signature: Any, context: Any) -> object:
        tools = numba.__version__, sys.version, context.codegen().magic_tuple()
        return self._function.__qualname__, origins_of(self._function), str(signature), tools

    def load_overload(self, signature: Any, context: Any) -> Any:
        if (data := cache.fetch(self._key(signature, context))) is None:
            return None
        with setting_up():
            context.refresh()
            return CompileResult._rebuild(context, *pickle.loads(data))  # noqa: SLF001

    def save_overload(self, signature: Any, result: Any) -> None:
        data = dumps(result._reduce())  # noqa: SLF001
        cache.keep(self._key(signature, result.target_context), data)


def address_of(compiled: Any, *examples: Any) -> int:
    """Where a kernel's code is, so that another kernel can call it. It has only one signature."""
    if not compiled.overloads:
        compiled.compile(tuple(map(numba.typeof, examples)))
    (result,) = compiled.overloads.values()
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))
