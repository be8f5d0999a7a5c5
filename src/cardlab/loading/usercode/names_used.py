"""The attributes that a user's code may read, found in its code objects."""

import gc
import re
import sys
from collections.abc import Iterable, Mapping
from dis import get_instructions
from inspect import CO_OPTIMIZED, currentframe
from traceback import walk_stack
from types import CodeType, FunctionType, ModuleType
from typing import Any

from cardlab.basics.authors import is_generated, is_users_module
from cardlab.loading.usercode.programs import program_named

_READS = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "LOAD_NAME")
# The modules of containers, and of whatever may stand between a class and its functions.
_HOLDERS = ("builtins", "collections", "functools", "types")


def names_used(classes: list[type]) -> set[str]:
    """In these classes, their subclasses and modules, and all of the user's that those hold."""
    homes = {each.__module__ for each in classes} - {"abc", "typing"}
    waiting: list[Any] = [*classes, *map(sys.modules.get, homes)]
    for frame, _ in walk_stack(currentframe()):  # A script's top level exists only as it runs.
        if frame.f_globals.get("__name__") in homes:
            waiting.append(frame.f_code)
    seen: dict[int, object] = {}
    names: set[str] = set()
    while waiting:
        # A dataclass's own methods, and a class's annotations, name every field.
        if id(thing := waiting.pop()) not in seen and not is_generated(thing):
            seen[id(thing)] = thing
            names |= _names_in(thing)
            waiting += _parts(thing, homes)
    return names


def _names_in(thing: Any) -> set[str]:
    if type(thing) is str:  # It may be meant for getattr, or for format.
        return {thing, *re.findall(r"\{\w*\.(\w+)", thing)}
    if type(thing) is not CodeType:
        return set()
    read = {step.argval for step in get_instructions(thing) if step.opname in _READS}
    return read - {thing.co_name}  # A call of `super().is_win` in `is_win` is part of the slip.


def _parts(thing: Any, homes: set[str]) -> Iterable[object]:
    kind = type(thing)  # isinstance would wake a lazy object.
    if kind is CodeType:
        # Outside a function, a text may be only the name of a field or of a class.
        return (c for c in thing.co_consts if thing.co_flags & CO_OPTIMIZED or type(c) is not str)
    if kind is FunctionType:
        held = [thing.__closure__, thing.__defaults__, thing.__kwdefaults__, vars(thing)]
        if not _is_own(thing.__globals__.get("__name__", "builtins"), homes):
            return held
        return [*held, thing.__code__, *map(thing.__globals__.get, thing.__code__.co_names)]
    if issubclass(kind, type):
        if not _is_own(thing.__module__, homes):
            return ()
        return [*_values(vars(thing)), *thing.__bases__, *type.__subclasses__(thing)]
    if issubclass(kind, ModuleType):
        return _in_module(object.__getattribute__(thing, "__dict__"), homes)
    if kind.__module__ in _HOLDERS or _is_own(kind.__module__, homes):
        return gc.get_referents(thing)
    return ()


def _in_module(space: dict[str, Any], homes: set[str]) -> list[object]:
    if not _is_own(name := str(space.get("__name__")), homes):
        return []
    loader = program_named(name) and space["__loader__"]  # Ours can give the top level too.
    return [*_values(space), loader and loader.get_code(name)]


def _values(space: Mapping[str, object]) -> list[object]:
    """Python's own entries, such as `__match_args__`, list names without using them."""
    return [value for name, value in space.items() if callable(value) or name[:2] != "__"]


def _is_own(module: str, homes: set[str]) -> bool:
    return module in homes or is_users_module(getattr(sys.modules.get(module), "__dict__", {}))
