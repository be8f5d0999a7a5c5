"""How a Game is made from its keys, and made again with others. Its writer needs none of this."""

import copy
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cached_property
from inspect import signature
from typing import Any, ClassVar, Self, TypeVar

from cardlab.basics.numbers import plain
from cardlab.rules.counters import thaw_counters
from cardlab.rules.deck_keys import check_deck_keys, ranks_of
from cardlab.rules.keys import key_of, respell

AnyGame = TypeVar("AnyGame", bound="GameBase")

# What a game keeps beside its keys, to say where it came from.
ARGUMENTS, _RULES_FILE = "_arguments", "_rules_file"


@dataclass(frozen=True, kw_only=True)
class GameBase:
    name: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = cls.__name__

    def __new__(cls, *values: Any, **keys: Any) -> Self:
        thaw_counters(cls)
        game = super().__new__(cls)
        by_place = list(signature(cls.__init__).parameters)[1:] if values else []
        vars(game)[ARGUMENTS] = dict(zip(by_place, values, strict=False)) | keys
        return game

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            # A dataclass takes no notice of a plain `stake = 1` in a subclass, so this does.
            if each.name not in arguments_of(self) and value is each.default:
                value = getattr(type(self), each.name)
            vars(self)[each.name] = key_of(type(self), each.name).read(plain(value), each.name)
        check_deck_keys(self)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(self.__getstate__())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle leaves out what can be worked out again."""
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }

    @cached_property
    def _ranks(self) -> list[int]:
        """For the rules of built-in games. Compiled code is given it, as it is a key."""
        return ranks_of(self)


def arguments_of(game: GameBase) -> dict[str, Any]:
    """Those that it was made with."""
    return dict(vars(game)[ARGUMENTS])


def rules_file_of(game: GameBase) -> str | None:
    return vars(game).get(_RULES_FILE)


def keys_of(game: GameBase) -> dict[str, Any]:
    """As plain data, such as TOML and JSON hold."""
    names = (each.name for each in fields(game))
    return {name: key_of(type(game), name).write(getattr(game, name)) for name in names}


def with_keys(game: AnyGame, keys: Mapping[str, Any], rules_file: str | None = None) -> AnyGame:
    """A new game, with these keys changed. They may be spelled as users type them."""
    now = {each.name: getattr(game, each.name) for each in fields(game)}
    keys, takes = respell(keys, list(now)), signature(type(game).__init__).parameters
    if all(name in takes for name in now):
        others = {name: value for name, value in arguments_of(game).items() if name not in now}
        changed = replace(game, **others, **keys)
    else:
        changed = _past_its_own_init(game, now, keys)
    vars(changed)[_RULES_FILE] = rules_file or rules_file_of(game)
    return changed


def _past_its_own_init(game: AnyGame, now: dict[str, Any], keys: dict[str, Any]) -> AnyGame:
    """The class has an __init__ of its own. That is run again if it takes a changed key."""
    takes = signature(type(game).__init__).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in takes.values())
    if passed := {name: keys[name] for name in keys if name in takes or takes_any}:
        with suppress(TypeError):
            game = type(game)(**arguments_of(game) | passed)
    changed = copy.copy(game)
    vars(changed).update(now | keys | {ARGUMENTS: now})
    GameBase.__post_init__(changed)
    vars(changed)[ARGUMENTS] = arguments_of(game)
    return changed
