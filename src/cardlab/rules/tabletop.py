"""All that lies behind a Table: what cardlab has set out, and what the game has put on view."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cardlab.cards.card import Card
from cardlab.chance.stream import Chance
from cardlab.rules.coins import ScriptedCoin
from cardlab.rules.loops import LoopWatch

Look = Literal["stack", "pile", "row", "hand"]
LivePile = Iterable[Card | None] | Callable[[], Iterable[Card | None]]  # None is a gap.


class View(NamedTuple):
    """How a pile is shown."""

    look: Look
    owner: str | None
    label: str | None
    at: tuple[float, float] | None


@dataclass
class Tabletop:
    cards: tuple[Card, ...]
    chance: Chance
    seats: int
    sizes: tuple[int, ...]  # Of the hands, if they were given.
    watch: LoopWatch
    script: ScriptedCoin | None
    has_coin: bool = False
    piles: dict[str, LivePile] = field(default_factory=dict)
    views: dict[str, View] = field(default_factory=dict)

    def places(self) -> dict[str, tuple[Card | None, ...]]:
        return {
            name: tuple(pile() if callable(pile) else pile) for name, pile in self.piles.items()
        }

    def snapshot(self) -> dict[str, list[Card]]:
        """The piles on view, without their gaps."""
        return {
            name: [card for card in places if card is not None]
            for name, places in self.places().items()
        }
