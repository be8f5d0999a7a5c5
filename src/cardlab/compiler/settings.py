"""The numbers that compiled code reads as it runs, so that changing a key needs no new compile."""

import math
import struct
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cached_property
from typing import Any

from cardlab.rules.game import Game

TABLE = 64  # The longest list of numbers that can be one.


def setting_class(game: Game, name: str) -> type | None:
    """int, float or list, if this attribute is a key or follows from the keys, and can be one."""
    value: Any = getattr(game, name, None)
    derived = isinstance(getattr(type(game), name, None), cached_property)
    if name == "players" or not (derived or name in (each.name for each in fields(game))):
        return None
    if (type(value) is float and not math.isnan(value)) or _is_word(value):
        return type(value)
    is_table = derived and type(value) is list and len(value) <= TABLE
    return list if is_table and all(map(_is_word, value)) else None


def _is_word(value: object) -> bool:
    return type(value) is int and abs(value) < 2**63


def as_words(game: Game, names: Iterable[str]) -> list[int]:
    words: list[int] = []
    for name in names:
        value = getattr(game, name)
        if isinstance(value, list):
            words += [len(value), *value, *[0] * (TABLE - len(value))]
        else:
            words += struct.unpack(
                "q", struct.pack("d" if isinstance(value, float) else "q", value)
            )
    return words


def left_as_usual(game: Game, names: Sequence[str]) -> tuple[tuple[int, int], ...]:
    """The place and the word of each setting that has its default. A back end may build these in.

    That makes the usual game quicker, and a key that is varied still needs only two compiles.
    """
    usual = {each.name for each in fields(game) if getattr(game, each.name) == each.default}
    return tuple(
        (len(as_words(game, names[:place])), as_words(game, [name])[0])
        for place, name in enumerate(names)
        if name in usual
    )
