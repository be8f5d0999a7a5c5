"""The base of every game. Its `play` uses a Table (table.py), Moves and an Ending (moves.py)."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import ClassVar

from cardlab.basics import limits
from cardlab.basics.errors import InputError
from cardlab.rules.game_base import GameBase
from cardlab.rules.keys import key, read_ranks, whole
from cardlab.rules.moves import Ending, Move
from cardlab.rules.table import Table


@dataclass(frozen=True, kw_only=True)
class Game(GameBase):
    """A game's rules. The fields are its keys: the settings that house rules may change.

    A game of one's own sets `outcomes` (the first is the win) and `measures`, and writes `play`.
    A measure that also has a number in the class is a counter, which starts each game at that.
    """

    name: ClassVar[str]  # By default, that of the class.
    outcomes: ClassVar[tuple[str, ...]] = ("won", "lost")
    measures: ClassVar[tuple[str, ...]] = ()
    ignores: ClassVar[str | None] = None  # "suits" or "ranks", if it never looks at them.
    max_moves: ClassVar[int | None] = limits.TURNS
    # With no annotations, since some games make them keys.
    players = 1
    jokers = 0

    suits: int = key(4, "How many suits, clubs first: 1 to 4.", whole(1, 4))
    ranks: int | tuple[str, ...] = key(
        13,
        f'How many ranks from the ace up, 1 to {limits.RANKS}, or a list such as ["A", "7", "8"].',
        read_ranks,
        lambda ranks: ranks if isinstance(ranks, int) else list(ranks),
    )
    copies: int = key(1, "How many whole decks, end to end.", whole(1, limits.CARDS))

    def play(self, table: Table) -> Generator[Move, None, Ending | str] | Ending | str:
        """Play one game with `table.cards`, and return an Ending or the name of an outcome.

        To be shown move by move, yield a Move after each event.
        """
        raise InputError(f"{self.name} has no play method. Write one that returns its outcome.")

    def describe(self) -> list[str]:
        """The whole rules, but for the deck, in sentences. By default, the class's docstring."""
        doc = type(self).__doc__ or ""
        # With no docstring, `dataclass` writes the signature there.
        return [] if doc.startswith(f"{type(self).__name__}(") else [" ".join(doc.split())]
