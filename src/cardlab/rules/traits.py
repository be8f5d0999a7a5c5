"""What cardlab knows of each built-in game, besides its rules."""

from collections.abc import Callable
from typing import Any, NamedTuple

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
