"""A digest of all that some code can reach: functions, classes, and the constants they name."""

import dis
import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import MISSING
from enum import Enum
from functools import cached_property, partial
from hashlib import sha256
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from cardlab.compiler.source import WRITTEN_IN_PYTHON, is_users

_PLAIN = int | float | str | bytes | range | slice | Enum | None
_WRAPPED = {
    property: ("fget", "fset"),
    cached_property: ("func",),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
    MethodType: ("__func__", "__self__"),
    partial: ("func", "args", "keywords"),
}
_MOST_PARTS = 50_000


class _Unknown(Exception):
    pass


def fingerprint(thing: object) -> str | None:
    """None if it reaches something whose state cannot be read."""
    digest = sha256()
    try:
        for count, part in enumerate(_parts(thing, {})):
            if count > _MOST_PARTS:
                return None
            digest.update(part.encode(errors="replace") + b"\0")
    except (_Unknown, RecursionError, ValueError):
        return None
    return digest.hexdigest()


def _parts(thing: Any, seen: dict[int, tuple[int, Any]]) -> Iterator[str]:
    if isinstance(thing, _PLAIN):
        yield repr(thing)
        if not isinstance(thing, Enum):
            return
    if id(thing) in seen and not isinstance(thing, tuple):
        yield f"as {seen[id(thing)][0]}"
        return
    if not isinstance(thing, tuple):
        seen[id(thing)] = len(seen), thing
    held = _held_by(thing)
    yield f"{type(thing).__name__} of {len(held)}"
    for each in held:
        yield from _parts(each, seen)


def _held_by(thing: Any) -> list[Any]:
    cls = type(thing)
    if isinstance(thing, dict):
        return [cls, *thing.items()]
    if isinstance(thing, tuple | list | deque | set | frozenset):
        return [cls, *thing]
    if cls in _WRAPPED:
        return [getattr(thing, name) for name in _WRAPPED[cls]]
    if isinstance(thing, CodeType):
        if any(each.opname == "IMPORT_NAME" for each in dis.get_instructions(thing)):
            raise _Unknown
        where = thing.co_filename, tuple(thing.co_lines())
        takes = thing.co_flags, thing.co_argcount, thing.co_kwonlyargcount
        names = thing.co_names, thing.co_varnames, thing.co_freevars
        return [*where, *takes, *names, thing.co_code, thing.co_exceptiontable, thing.co_consts]
    if not _is_users(thing):
        name = getattr(thing, "__qualname__", getattr(thing, "__name__", None))
        if name is not None or cls.__module__ in ("typing", "types", "operator"):
            return [getattr(thing, "__module__", None), name or repr(thing)]
    if isinstance(thing, FunctionType):
        cells = [cell.cell_contents for cell in thing.__closure__ or ()]
        used = sorted(set(_names_in(thing.__code__)) & thing.__globals__.keys())
        named = [(name, thing.__globals__[name]) for name in used]
        return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, *cells, *named]
    if not hasattr(thing, "__dict__"):
        raise _Unknown
    kept = [pair for pair in vars(thing).items() if _is_data(*pair)]
    for field in vars(thing).get("__dataclass_fields__", {}).values():
        kept.append(
            (field.name, (field.compare, field.default_factory is MISSING or field.default_factory))
        )
    return [*getattr(thing, "__bases__", [cls]), *kept]


def _is_data(name: str, value: object) -> bool:
    """Leaves out what Python and `dataclass` add to a class, but not a method like __lt__."""
    return not name.startswith(("__", "_abc_")) or isinstance(value, FunctionType)


def _is_users(thing: Any) -> bool:
    if isinstance(thing, FunctionType):
        return thing.__code__.co_filename != "<string>" and is_users(thing.__code__.co_filename)
    if isinstance(thing, type):
        home = sys.modules.get(thing.__module__)
        if thing.__flags__ & WRITTEN_IN_PYTHON and getattr(home, thing.__name__, None) is not thing:
            return True  # It was made by `exec` or in a function, so its module tells us nothing.
        thing = home
    if not isinstance(thing, ModuleType) or thing.__name__ in sys.builtin_module_names:
        return False
    return is_users(getattr(thing, "__file__", None) or "")


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _names_in(each)
