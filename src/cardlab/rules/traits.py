"""What cardlab knows of each built-in game besides its rules, and which shortcuts fit it."""

from collections.abc import Callable, Collection
from dataclasses import fields
from typing import Any, NamedTuple, TypeGuard, TypeVar

from cardlab.rules.game import Game


class Traits(NamedTuple):
    summary: str = ""
    turn: str = "position"  # What passes between two calls of `table.repeats`.
    draws: Callable[[Any], bool] = lambda game: False  # Whether its play draws on chance.
    needs_whole_deck: bool = False
    # If just one method looks at cards: its name, and the ranks that it does not tell apart.
    card_rule: str = ""
    alike: Callable[[Any], frozenset[int]] = lambda game: frozenset()
    has_dashes: bool = False  # Whether a dash stands for one of those. Otherwise a ten does.


# The catalogue fills this in. A subclass of one of these is a game of one's own.
BUILT_IN: dict[type[Game], Traits] = {}


def traits_of(game: Game) -> Traits:
    """A variant has those of its base game."""
    return next((BUILT_IN[cls] for cls in type(game).__mro__ if cls in BUILT_IN), Traits())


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
