"""Which tuned kernels fit a built-in game. They go by its class, and the keys that they know."""

from collections.abc import Callable
from typing import Any

from cardlab.games.beggar_my_neighbour import BeggarMyNeighbour
from cardlab.games.negotiation import Negotiation
from cardlab.games.one_handed import OneHanded
from cardlab.games.solitaire import Solitaire
from cardlab.games.war import War
from cardlab.kernels.block import Block, Kernel
from cardlab.kernels.tuned import (
    beggar,
    negotiation,
    negotiation_lanes,
    row,
    solitaire,
    solitaire_riffled,
    war,
)
from cardlab.rules.game import Game
from cardlab.rules.traits import DECK_KEYS, fits

Prepare = Callable[[Any, Block], Kernel | None]

_ROW_KEYS = ("window", "repeat", "moves")
_TUNED: list[tuple[type[Game], tuple[str, ...], tuple[Prepare, ...]]] = [
    (Solitaire, _ROW_KEYS, (row.prepare,)),
    (OneHanded, _ROW_KEYS, (row.prepare,)),
    (Negotiation, ("limit", "stake", "heads"), (negotiation_lanes.prepare, negotiation.prepare)),
    (War, ("limit", "ace", "down", "pickup", "short", "jokers"), (war.prepare,)),
    (BeggarMyNeighbour, ("limit", "penalties", "jokers"), (beggar.prepare,)),
]


def tuned_kernels(game: Game, block: Block, suits_will_do: bool) -> list[Kernel]:
    """In the order to try them. Each plays the games that those before it left UNSETTLED.

    With `suits_will_do`, the decks are whole ones, and nobody wants to see their real cards.
    """
    for cls, keys, makers in _TUNED:
        if fits(game, cls, (*DECK_KEYS, *keys)):
            if suits_will_do and isinstance(game, Solitaire):
                makers = (solitaire.prepare, solitaire_riffled.prepare, *makers)
            return [kernel for make in makers if (kernel := make(game, block))]
    return []
