"""A game's keys. The dataclass fields made here are the only schema that a game has."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import field
from functools import partial
from numbers import Real
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from cardlab.basics import limits
from cardlab.basics.errors import InputError, blaming, choose, quote
from cardlab.basics.numbers import plain, read_count
from cardlab.cards.card import RANK_LETTERS
from cardlab.notation.spelling import NUMBERS, RANKS

Reader = Callable[[Any, str], Any]


class Key(NamedTuple):
    meaning: str
    read: Reader  # From a given value and the key's name to the value kept, or an InputError.
    write: Callable[[Any], Any]  # From the value kept to plain data, as TOML and JSON hold it.

    @property
    def options(self) -> tuple[Any, ...]:
        """All its values, if it lists them."""
        return (
            self.read.args[0]
            if isinstance(self.read, partial) and self.read.func is _one_of
            else ()
        )


def key(
    default: Any, meaning: str, read: Reader, write: Callable[[Any], Any] = lambda value: value
) -> Any:
    return field(default=default, metadata={"key": Key(meaning, read, write)})


def key_of(cls: Any, name: str) -> Key:
    """A key as its class, or the nearest base, defined it. A plain field is like its default."""
    for base in cls.__mro__:
        inherited = getattr(base, "__dataclass_fields__", {}).get(name)
        if inherited and isinstance(found := inherited.metadata.get("key"), Key):
            return found
    own = cls.__dataclass_fields__[name]
    read = _READ_LIKE.get(type(own.default))
    if read is None:
        raise InputError(f"give the key {name} an int, float, bool or str as default.")
    if options := _literal_options(cls, own.type):
        read = one_of(*options)
    return Key("A key of this game.", read, lambda value: value)


def _literal_options(cls: type, annotation: object) -> tuple[Any, ...]:
    if isinstance(annotation, str):  # As under `from __future__ import annotations`.
        alone = type("Alone", (), {"__annotations__": {"key": annotation}})
        alone.__module__ = cls.__module__
        with suppress(NameError):
            annotation = get_type_hints(alone, localns={"Literal": Literal})["key"]
    return get_args(annotation) if get_origin(annotation) is Literal else ()


def whole(low: int, high: int) -> Reader:
    def read(value: Any, name: str) -> int:
        if isinstance(value, str):
            raise InputError(f"{name} must be a whole number without quotes, not {quote(value)}.")
        return read_count(value, name, low, high)

    return read


def number(low: float, high: float) -> Reader:
    def read(value: Any, name: str) -> float:
        if isinstance(value, bool) or not isinstance(value, Real) or not _within(value, low, high):
            span = f" from {low:g} to {high:g}" if math.isfinite(high * 2) else ""
            raise InputError(f"{name} must be a number{span}, not {quote(value)}.")
        return float(value)

    return read


def _within(value: Any, low: float, high: float) -> bool:
    return bool(low <= value <= high)


def one_of(*options: Any) -> Reader:
    return partial(_one_of, options)


def _one_of(options: tuple[Any, ...], value: Any, name: str) -> Any:
    if value in options:
        return options[options.index(value)]
    named = {str(option): option for option in options}
    return named[choose(value, named, f"value for {name}:")]


def limit_on(turns: str) -> Any:
    meaning = f"A game that needs more {turns} is unfinished: 1 to {limits.TURNS:,}."
    return key(1_000_000, meaning, whole(1, limits.TURNS))


def flag(value: Any, name: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{name} must be true or false, without quotes, not {quote(value)}.")
    return value


def _text(value: Any, name: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be text in quotes, not {quote(value)}.")
    return value


_READ_LIKE: dict[type, Reader] = {
    bool: flag,
    int: whole(-(10**18), 10**18),
    float: number(-1e308, 1e308),
    str: _text,
}


def read_rank(value: Any) -> int:
    """A rank from its letter, its name or its number."""
    if type(value := plain(value)) is int and 1 <= value <= limits.RANKS:
        return value
    if isinstance(value, str):
        name = value.strip().lower()
        if rank := RANKS.get(name) or NUMBERS.get(name):
            return rank
    raise InputError(f"{quote(value)} is not a rank. Use A, J, Q, K or 1 to {limits.RANKS}.")


def _read_run(value: Any) -> range:
    """One rank, or a run of them such as 2..10."""
    if not (isinstance(value, str) and ".." in value):
        return range(read_rank(value), read_rank(value) + 1)
    low, high = map(read_rank, value.split("..", 1))
    if high < low:
        raise InputError(f"{quote(value)} runs backwards. The ace is low: write it like A,7..K.")
    return range(low, high + 1)


def read_ranks(value: Any, name: str) -> int | tuple[str, ...]:
    """A count from the ace up, or a list. A list that is such a count is kept as the count."""
    if isinstance(value, str) and ".." in value:
        value = value.split(",")
    if not isinstance(value, list | tuple | range):
        if isinstance(value, str):
            raise InputError(
                f'{name} must be a count, a run like 2..10 or a list like ["A", "7"], '
                f"not {quote(value)}."
            )
        return read_count(value, name, 1, limits.RANKS)
    with blaming(name):
        ranks = sorted(rank for item in value[: limits.RANKS + 1] for rank in _read_run(item))
    if not ranks or len(set(ranks)) < len(ranks):
        raise InputError(f"{name} must list one rank or more, each once. For more, raise copies.")
    return len(ranks) if ranks[-1] == len(ranks) else tuple(RANK_LETTERS[rank] for rank in ranks)


def respell(given: Mapping[Any, Any], names: list[str], advice: str = "") -> dict[str, Any]:
    """The same table under the right spelling of each of its keys."""
    spelled: dict[str, Any] = {}
    for typed, value in given.items():
        name = choose(typed, names, "key", advice)
        if name in spelled:
            raise InputError(f"{name} is given twice. Keep one.")
        spelled[name] = value
    return spelled
