"""The code that a kernel is made from, so that an edit compiles again only what it touches."""

import inspect
from pathlib import Path
from types import FunctionType
from typing import Any

from cardlab.basics.authors import is_ours, package_of
from cardlab.basics.version import source_digest
from cardlab.compiler.source import codes_in

# These shape every kernel, and no kernel names them.
_SHARED = ("jit.py", "records.py", "lowering")


def origins_of(kernel: FunctionType) -> dict[str, str]:
    """A digest of the file of each function that it reaches, and each constant that those name."""
    found = {name: source_digest(Path(__file__).with_name(name)) for name in _SHARED}
    functions = [kernel]
    for function in functions:
        found[function.__module__] = source_digest(Path(function.__code__.co_filename))
        for name, value in _named_by(function).items():
            if not isinstance(value, FunctionType):
                found[f"{function.__module__}.{name}"] = repr(value)
            elif value not in functions and is_ours(value):
                functions.append(value)
    return found


def _named_by(function: FunctionType) -> dict[str, Any]:
    """With the names that it takes from a module of ours, such as limits.CARDS."""
    names = sorted({name for code in codes_in(function.__code__) for name in code.co_names})
    named = dict(inspect.getclosurevars(function).nonlocals)
    spaces = [("", function.__globals__)]
    for prefix, space in spaces:
        for name in filter(space.__contains__, names):
            if not inspect.ismodule(space[name]):
                named[prefix + name] = space[name]
            elif not prefix and package_of(space[name].__name__) == "cardlab":
                spaces.append((f"{name}.", vars(space[name])))
    return named
