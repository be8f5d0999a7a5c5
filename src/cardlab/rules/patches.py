"""Noticing that a program has changed cardlab's own classes, which makes a game the user's."""

import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NamedTuple

_GAMES = "cardlab.games."
_SHARED = (
    *(f"cardlab.cards.{name}" for name in ("card", "coin", "deck", "linked", "piles", "player")),
    *(f"cardlab.rules.{name}" for name in ("coins", "game", "game_base", "moves", "row_moves")),
    *(f"cardlab.rules.{name}" for name in ("deck_keys", "seats", "table")),
    "cardlab.chance.stream",
)
_ONLY_TEXT = ("__str__", "__repr__", "_repr_html_", "describe", "display_hand")

_originals: dict[type | ModuleType, dict[str, Any]] = {}


class Patch(NamedTuple):
    owner: type | ModuleType
    name: str

    def __str__(self) -> str:
        return f"{self.owner.__name__.rpartition('.')[2]}.{self.name}"


def remember_originals() -> None:
    """Called once, as cardlab is imported, so before any program can change it."""
    for name, module in list(sys.modules.items()):
        if name in _SHARED or name.startswith(_GAMES):
            classes = [each for each in vars(module).values() if isinstance(each, type)]
            owners: list[type | ModuleType] = [cls for cls in classes if cls.__module__ == name]
            for owner in (module, *owners):
                _originals[owner] = {
                    key: dict(part) if type(part) is dict else part for key, part in _parts(owner)
                }


def patches_to(game: object) -> list[Patch]:
    """What has been replaced in this game's built-in bases, or in what all games play with."""
    homes = {*_SHARED, *(cls.__module__ for cls in type(game).__mro__)}
    patches = [
        Patch(owner, name)
        for owner in _originals
        if getattr(owner, "__module__", owner.__name__) in homes
        for name in _replaced(owner)
    ]
    if type(game) in _originals:
        shadowed = (name for name in vars(game) if callable(getattr(type(game), name, None)))
        patches += (Patch(type(game), name) for name in shadowed)
    return patches


def _replaced(owner: type | ModuleType) -> Iterator[str]:
    before, now = _originals[owner], dict(_parts(owner))
    for name in sorted(before.keys() | now.keys()):
        if name in before:
            old, new = before[name], now.get(name, before)
            if not (new is old or (type(old) is type(new) is dict and old == new)):
                yield name
        # A new name, such as Card.is_wild, changes no game that does not use it.
        elif name.startswith("__") or any(
            hasattr(b, name) for b in getattr(owner, "__bases__", ())
        ):
            yield name


def _parts(owner: type | ModuleType) -> Iterator[tuple[str, Any]]:
    """Without the notes that Python itself keeps on a class or a module, and goes on adding."""
    for name, part in list(vars(owner).items()):
        is_pythons = name.startswith("_") and name.endswith("_") and not callable(part)
        if not is_pythons and name not in _ONLY_TEXT:
            yield name, part
