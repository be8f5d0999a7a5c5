"""Numba types and lowers each function. It optimises none, since LLVM is run once, on them all."""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import compiler
from numba.core.codegen import CodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable

from cardlab.kernels.jit import IS_INLINED
from cardlab.kernels.lowering import lanes  # noqa: F401 (it tells Numba about Lanes)
from cardlab.kernels.lowering.records import WORD, from_word, type_of
from cardlab.kernels.machine import ENTRY
from cardlab.kernels.records import Layout


class _Library(CodeLibrary):  # type: ignore[misc]
    """It only keeps the text of a function, and the libraries of those that it calls."""

    def __init__(self) -> None:
        super().__init__(cpu_target.target_context.codegen(), "kernel")
        self.module: Any = None
        self.called: list[Any] = []

    def add_ir_module(self, module: Any) -> None:
        self.module = module

    def add_linking_library(self, library: Any) -> None:
        self.called.append(library)

    def get_llvm_str(self) -> str:
        return str(self.module)

    finalize = get_function = get_asm_str = None


# Numba's passes for parts of Python that no kernel uses. They would take a fifth of the time.
_NEEDLESS = (
    *("with_lifting", "inline_closure_likes", "rewrite_semantic_constants", "dead_branch_prune"),
    *("inline_inlinables", "inline_overloads", "nopython_rewrites", "LiteralPropagation"),
)


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].name() not in _NEEDLESS]
        pipeline.finalize()
        return [pipeline]


def render(kernel: Callable[..., Any], layouts: Sequence[Layout]) -> list[str]:
    """A module for the entry, and one for each function that it reaches."""
    with global_compiler_lock:
        for function in list(IS_INLINED):
            _declare(function)
        kinds = tuple(map(type_of, layouts))
        libraries = [_entry(kernel, kinds)]
        for library in libraries:
            libraries += [
                each
                for each in dict.fromkeys(getattr(library, "called", ()))
                if each not in libraries
            ]
        return [library.get_llvm_str() for library in libraries]


def _entry(kernel: Callable[..., Any], kinds: tuple[Any, ...]) -> _Library:
    context, library = cpu_target.target_context, _Library()
    library.add_ir_module(module := library.create_ir_module(ENTRY))
    entry = ir.Function(module, ir.FunctionType(WORD, [WORD] * len(kinds)), ENTRY)
    entry.attributes.add("optsize")
    builder, compiled = ir.IRBuilder(entry.append_basic_block()), _compiled(kernel, kinds)
    given = [from_word(context, builder, *each) for each in zip(entry.args, kinds, strict=True)]
    with context.push_code_library(library):
        answer = _call(context, builder, compiled, given)
    builder.ret(answer if answer.type == WORD else WORD(0))
    return library


@cache
def _declare(function: Callable[..., Any]) -> None:
    """Let kernels call it."""

    @wraps(function)
    def signature(*kinds: Any) -> Any:
        return _compiled(function, tuple(map(types.unliteral, kinds))).signature

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _call(context, builder, _compiled(function, signature.args), values)

    type_callable(function)(lambda context: signature)
    lower_builtin(function, types.VarArg(types.Any))(emit)


def _call(context: Any, builder: Any, compiled: Any, values: Any) -> Any:
    """Kernels raise nothing, so the status is not looked at."""
    context.add_linking_libs([compiled.library])
    described = compiled.fndesc, compiled.signature
    return context.call_internal_no_propagate(builder, *described, values)[1]


@cache
def _compiled(function: Callable[..., Any], kinds: tuple[Any, ...]) -> Any:
    flags, library = compiler.Flags(), _Library()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model, flags.nrt = "numpy", False  # Kernels never allocate.
    contexts = cpu_target.typing_context, cpu_target.target_context
    compiled = compiler.compile_extra(
        *contexts, function, kinds, None, flags, {}, library, _Compiler
    )
    # Kernels say where they want Lanes and inlining, and their other loops are too short to gain.
    # Left to itself, LLVM takes several times as long to compile them.
    attributes = library.module.get_global(compiled.fndesc.llvm_func_name).attributes
    attributes.add("optsize")
    attributes.add("alwaysinline" if IS_INLINED[function] else "noinline")
    return compiled
