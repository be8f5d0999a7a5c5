"""What the games for several players share."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from cardlab.basics import limits
from cardlab.cards.card import Card
from cardlab.cards.player import Player
from cardlab.rules.game import Game
from cardlab.rules.keys import key, whole
from cardlab.rules.table import Table

SEATS = ("first", "second", "third", "fourth", "fifth", "sixth")
_TITLES = tuple(map(str.title, SEATS))


def holding(hand: Sequence[Card]) -> Player:
    """A Player with these cards, top card first."""
    player = Player()
    for card in reversed(hand):
        player.add_card(card)
    return player


def gone_on_too_long(game: Any, table: Table, turns: int, *position: object) -> str | None:
    """The outcome of a game that will not end, or else None.

    It is "unfinished" at the game's `limit`. A variant may also list the outcome "loop".
    """
    if "loop" in game.outcomes and table.repeats(*position):
        return "loop"
    return "unfinished" if turns == game.limit else None


class Seat:
    """A player's place at the table. `hand` has its top card first."""

    def __init__(self, number: int, hand: Iterable[Card]) -> None:
        self.number = number
        self.hand = deque(hand)

    @property
    def name(self) -> str:
        return SEATS[self.number]

    def __str__(self) -> str:
        return _TITLES[self.number]


@dataclass(frozen=True, kw_only=True)
class SeatedGame(Game):
    """A game for two to six players. Its outcomes start with two seats, and gain the others."""

    ignores = "suits"
    max_moves = None

    players: int = key(2, f"How many play: 2 to {limits.PLAYERS}.", whole(2, limits.PLAYERS))
    jokers: int = key(0, f"How many jokers to add: 0 to {limits.JOKERS}.", whole(0, limits.JOKERS))

    def __post_init__(self) -> None:
        super().__post_init__()
        others = (outcome for outcome in type(self).outcomes if outcome not in SEATS)
        vars(self)["outcomes"] = (*SEATS[: self.players], *others)


def last_words(outcome: str, turns: str) -> str:
    return {
        "draw": "The war cannot be fought: a draw.",
        "loop": "This position has come round again.",
        "unfinished": f"The limit on {turns} is reached: unfinished.",
    }.get(outcome, f"{outcome.title()} is the last player left, and wins.")


def dealing_rule(first: str) -> str:
    return (
        "Deal one card at a time in turn, each onto the top of the hand. "
        f"{first} gets the first card."
    )
