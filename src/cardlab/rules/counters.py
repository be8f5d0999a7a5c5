"""Counters: measures that have a number in the class body, and that a game adds to as it plays."""

from dataclasses import FrozenInstanceError, fields
from numbers import Real
from typing import Any

from cardlab.basics.authors import is_generated

_NOT_COUNTERS = ("players", "jokers", "max_moves")  # Their numbers have a meaning already.


def counters_of(game: Any) -> tuple[str, ...]:
    """Of a game, or of its class."""
    cls, keys = game if isinstance(game, type) else type(game), _keys(game)
    names = game.measures if isinstance(game.measures, tuple | list) else ()
    return tuple(
        name
        for name in map(str, names)
        if isinstance(getattr(cls, name, None), Real) and name not in (*keys, *_NOT_COUNTERS)
    )


def reset(game: Any, counters: tuple[str, ...]) -> None:
    for name in counters:
        vars(game)[name] = getattr(type(game), name)


def thaw_counters(cls: Any) -> None:
    """A frozen dataclass refuses every write, and leaves no way to say otherwise beforehand."""
    if is_generated(vars(cls).get("__setattr__")) and counters_of(cls):
        cls.__setattr__ = frozen_but_for_counters


def frozen_but_for_counters(self: Any, name: str, value: object) -> None:
    if not is_writable(self, name):
        raise FrozenInstanceError(f"cannot assign to field {name!r}")
    object.__setattr__(self, name, value)


def is_writable(game: Any, name: str) -> bool:
    """As with any frozen dataclass, a plain subclass may write whatever is not a field."""
    if "__setattr__" in vars(type(game)):
        return name in counters_of(type(game))
    return name not in _keys(game)


def _keys(game: Any) -> list[str]:
    return [each.name for each in fields(game)]
