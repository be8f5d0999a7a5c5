"""What the compiler gives. A run that finds it in the cache need not import the compiler."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Look(Enum):
    """Something about the cards on which a game's result may depend."""

    SUITS = auto()
    COLOURS = auto()
    RANKS = auto()
    RANKS_BY_RULE = auto()  # Only as the game's `_card_rule` gives them, such as `demand`.
    DRAW_ORDER = auto()  # Where cards of one rank lie in a draw, which sorts them by suit.
    TWINS = auto()  # Whether two dealt cards are equal. With no twins, that is only which is which.
    POSITION = auto()  # As `table.repeats` tells cards apart.


@dataclass(frozen=True)
class Facts:
    """What the compiler proves of a game, having followed every path through it.

    That it compiles at all is the first fact: it keeps nothing from one game to the next, and calls
    nothing outside, so its seed repeats it.
    """

    looks: frozenset[Look]
    draws: bool  # Whether any path draws on the table's chance.
    prints: bool


def kinds_by(marks: Sequence[Hashable]) -> bytes:
    """From a mark for each byte: those with equal marks are of one kind."""
    return bytes(map(marks.index, marks))


class Sight(NamedTuple):
    """What a game sees of cards that are dealt face down. Each table has a kind for each byte."""

    direct: bytes  # The cards that it can tell apart, leaving aside `by` and `table.repeats`.
    at_most: bytes  # With all that any draw's `by` could tell.
    has_positions: bool  # Whether it calls `table.repeats`.
    by_backs: bool  # Whether `==` can tell cards apart without a look.
    only_by: bool  # Whether it sees cards only through `by`.


class Diagnostic(NamedTuple):
    file: str
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.cause}"


class NotCompiled(Exception):
    """The rules leave the subset. The message has the file, the line, the cause and the cure."""


@dataclass(frozen=True)
class Program:
    """One function. It returns 0, or the number of a fault from 1 up."""

    instructions: bytes  # Its blocks, pickled. A run that finds its machine code never loads them.
    facts: Facts
    settings: tuple[str, ...]  # The game's attributes that it is to be given.
    faults: tuple[Diagnostic, ...]
    arena_bytes: int
    pool_bytes: int
    sight: Sight | None  # If the cards are dealt face down.
