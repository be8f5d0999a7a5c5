"""Digests of the values that a user's rules read, by names such as self.is_won().LIMIT.

They hold only plain data and the user's own source. So they can be compared between processes, and
a saved run's outlive a new cardlab or a new Python.
"""

import builtins
import textwrap
from collections.abc import Iterator, Mapping
from enum import Enum, EnumType
from types import FunctionType, ModuleType
from typing import Any

from cardlab.basics.authors import is_users
from cardlab.basics.digests import text_digest
from cardlab.compiler.outside import PLAIN, Absent, Outside, Read, wrapped_in
from cardlab.compiler.source import source_of
from cardlab.rules.game import Game
from cardlab.rules.game_base import keys_of
from cardlab.rules.patches import patches_to
from cardlab.rules.ruleset import setting_of

Values = dict[str, str]
_CODE = "()"


class _NoSource(Exception):
    pass


def values_read(game: Game, steps: tuple[Any, ...], outside: Outside) -> Values:
    names = {id(step): f"step {number}" for number, step in enumerate(steps, 1)}
    names[id(game)], keys = "self", keys_of(game)
    values = {f"self.{name}": _digest(setting_of(game, name)) for name in ("ignores", "max_moves")}
    for read in outside.reads.values():
        owner = names.get(id(read.owner)) or _own_name(read.owner)
        if owner:
            name = f"{owner}.{read.name}" if read.name else owner
            name += " in its order" * (read.way == "order")
            name += _CODE * (read.way in ("member", "defaults") and not name.endswith(_CODE))
            for part, part_name in _held_in(read.value, name, set()):
                names.setdefault(id(part), part_name)
            if _is_lasting(read) and not (read.owner is game and read.name in keys):
                values |= _named(name, read)
    return values


def values_patched(game: Game) -> Values:
    patches = [(str(each), vars(each.owner).get(each.name)) for each in patches_to(game)]
    try:
        return {"the changes to cardlab's classes": _digest(patches)}
    except _NoSource:
        return {"the changes to cardlab's classes": _digest([name for name, _ in patches])}


def texts_read(outside: Outside) -> set[str]:
    """The files and cells that hold the user's functions."""
    functions = (read.owner for read in outside.reads.values() if read.way == "defaults")
    theirs = (each for each in functions if isinstance(each, FunctionType) and is_users(each))
    return {source.text for source in map(source_of, theirs) if source}


def changed_values(before: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """Short names for what differs. A value that only one side read follows from one that does."""
    changed = (name for name in before if now.get(name, before[name]) != before[name])
    return list(dict.fromkeys(map(_short, changed)))


def _short(name: str) -> str:
    if name.startswith("the "):
        return name
    return name.removesuffix(" itself").removesuffix(_CODE).rpartition(".")[2]


def _own_name(owner: object) -> str | None:
    name = owner.__qualname__ if isinstance(owner, FunctionType | type) else "<"
    return None if "<" in name else name


def _held_in(value: Any, name: str, seen: set[int]) -> Iterator[tuple[object, str]]:
    """A value, and all in it that may be read from in its turn."""
    if type(value) in PLAIN or id(value) in seen:
        return
    seen.add(id(value))
    yield value, name
    if isinstance(value, dict):
        for place, (key, part) in enumerate(value.items()):
            label = _digest(key) if type(key) in PLAIN else place
            yield from _held_in(key, f"{name}[key {place}]", seen)
            yield from _held_in(part, f"{name}[{label}]", seen)
    for place, part in enumerate(value if isinstance(value, tuple | list) else wrapped_in(value)):
        yield from _held_in(part, f"{name}[{place}]", seen)


def _is_lasting(read: Read) -> bool:
    """Whether it is the user's, and not a detail of this cardlab or this Python."""
    owner = read.owner
    if read.way == "name":
        return is_users(owner) and read.value is not getattr(builtins, read.name, read)
    if read.way == "defaults":
        return is_users(owner)
    if isinstance(read.value, FunctionType) and is_users(read.value):
        return True
    if read.way == "member" and not is_users(owner if isinstance(owner, type) else type(owner)):
        return False
    return read.by_user or not read.name.startswith("_")


def _named(name: str, read: Read) -> Values:
    is_function = read.way == "defaults" and isinstance(read.owner, FunctionType)
    try:
        if is_function:
            return {f"{name} itself": _digest((read.owner, read.value))}
        return {name: _digest(read.value)}
    except _NoSource:
        return {}


def _digest(value: object) -> str:
    return text_digest(_spelled(value, frozenset()))[:16]


def _spelled(value: Any, around: frozenset[int]) -> str:
    if type(value) in PLAIN:
        return hex(value) if type(value) is int else ascii(value)
    if isinstance(value, Absent) or id(value) in around:
        return "nothing"
    if isinstance(value, FunctionType) and is_users(value):
        if not (source := source_of(value)):
            raise _NoSource
        return textwrap.dedent("\n".join(source.lines))
    if isinstance(value, Enum):
        parts = [value._name_, value._value_]
    elif isinstance(value, EnumType | tuple | list | set | frozenset | dict):
        parts = list(value.items() if isinstance(value, dict) else value)
    elif not (parts := wrapped_in(value)):
        return _name_of(value)
    inside = around | {id(value)}
    words = [_spelled(part, inside) for part in parts]
    return f"({', '.join(sorted(words) if isinstance(value, set | frozenset | dict) else words)})"


def _name_of(value: object) -> str:
    if isinstance(value, ModuleType):
        return value.__name__.rpartition(".")[2]
    if callable(value) and isinstance(name := getattr(value, "__name__", None), str):
        return name
    return type(value).__name__ if is_users(type(value)) else "an object"
