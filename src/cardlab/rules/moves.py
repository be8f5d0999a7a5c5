"""What a game says: a Move after each event, and an Ending."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from cardlab.cards.card import Card

# Games that end so have no length, and are left out of the measures.
ENDLESS = ("loop", "unfinished")


class Move(NamedTuple):
    """Something that has just happened: a sentence, and what to point at. It changes no game."""

    text: str
    highlight: Sequence[Card] = ()  # The cards being looked at.
    coin: str | None = None
    matching: Sequence[Card] = ()
    leaving: Sequence[Card] = ()  # The cards about to go.
    face_down: Sequence[Card] = ()  # They stay so until they leave the pile that they are in.
    pile: str | None = None  # The name of a pile to point at.
    label: str | None = None  # A word or two to put on the table.
    event: str | None = None  # A name such as "tie", for moves that a reader may want to jump to.
    out: str | None = None  # A player who takes no more part.


class Loop(NamedTuple):
    """After `lead_in` turns, the same `period` turns come round for ever."""

    lead_in: int
    period: int


@dataclass(frozen=True)
class Ending:
    """How a game came out, and why. `gathered` is the cards as picked up, top card first."""

    outcome: str
    measures: Mapping[str, int | float | Fraction] = field(default_factory=dict)
    reason: str = ""
    gathered: Sequence[Card] | None = None
    loop: Loop | None = None


def have_ended(outcomes: Sequence[str]) -> list[bool]:
    """For each outcome, whether its games count in the measures."""
    return [outcome not in ENDLESS for outcome in outcomes]


Playing = Generator[Move, None, Ending]
Moves = Generator[Move, None, None]
