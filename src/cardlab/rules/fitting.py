"""Whether a shortcut that was written for one game, a solver or a kernel, may stand in for it."""

from collections.abc import Collection
from dataclasses import fields
from typing import TypeGuard, TypeVar

from cardlab.rules.game import Game

Kind = TypeVar("Kind", bound=Game)

DECK_KEYS = ("suits", "ranks", "copies")


def fits(game: Game, cls: type[Kind], known: Collection[str]) -> TypeGuard[Kind]:
    """Is the game of exactly this class, with every key but the `known` ones at its default?

    A subclass may play otherwise, and so may a key that is newer than the shortcut. The caller
    must know that the game is built in, and so not patched.
    """
    if type(game) is not cls:
        return False
    usual = cls()
    others = (each.name for each in fields(cls) if each.name not in known)
    return all(getattr(game, name) == getattr(usual, name) for name in others)
