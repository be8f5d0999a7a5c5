"""A step of a replay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardlab.cards.card import Card


@dataclass(frozen=True)
class Step:
    """The table just after a move. `number` counts from 1, and skips in an abridged game."""

    number: int
    text: str
    piles: Mapping[str, tuple[Card, ...]]
    highlight: tuple[Card, ...] = ()
    coin: str | None = None
    matching: tuple[Card, ...] = ()
    leaving: tuple[Card, ...] = ()
    face_down: tuple[Card, ...] = ()  # With those that earlier moves left so.
    pile: str | None = None
    label: str | None = None
    event: str | None = None
    out: tuple[str, ...] = ()  # The players who have gone out so far.
    covered: tuple[Card, ...] = ()  # In a row of piles, each lies under the card listed before it.
    gaps: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # Empty places, from 0.
    laid_by: Mapping[str, tuple[str | None, ...]] = field(default_factory=dict)  # Card by card.
    loop_start: int | None = None  # On a loop's last step: the step that had this position first.

    def to_dict(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "text": self.text,
            "piles": {name: names(cards) for name, cards in self.piles.items()},
            "highlight": names(self.highlight),
            "coin": self.coin,
            "matching": names(self.matching),
            "leaving": names(self.leaving),
            "face_down": names(self.face_down),
            "pile": self.pile,
            "label": self.label,
            "event": self.event,
            "out": list(self.out),
            "covered": names(self.covered),
            "gaps": {name: list(places) for name, places in self.gaps.items()},
            "laid_by": {name: list(owners) for name, owners in self.laid_by.items()},
            "loop_start": self.loop_start,
        }


def places_in(step: Step, name: str) -> list[Card | None]:
    """A pile, with None in each of its gaps."""
    places: list[Card | None] = list(step.piles.get(name, ()))
    for gap in step.gaps.get(name, ()):
        places.insert(gap, None)
    return places


def names(cards: Sequence[Card]) -> list[str]:
    return list(map(str, cards))
