"""Which tuned kernels fit a game. They go by its class, and the keys that they know."""

from collections.abc import Callable, Container
from typing import Any

from cardlab.games.beggar_my_neighbour import BeggarMyNeighbour
from cardlab.games.negotiation import Negotiation
from cardlab.games.one_handed import OneHanded
from cardlab.games.solitaire import Solitaire
from cardlab.games.war import War
from cardlab.kernels.block import Block, Kernel
from cardlab.kernels.block_setup import with_dealers
from cardlab.kernels.tuned import (
    beggar,
    negotiation,
    negotiation_lanes,
    row,
    solitaire,
    solitaire_riffled,
    variant,
    war,
)
from cardlab.rules.dealing import Dealing
from cardlab.rules.deck_keys import jokers_of, ranks_of
from cardlab.rules.game import Game
from cardlab.rules.traits import DECK_KEYS, fits

Prepare = Callable[[Any, Block], Kernel | None]

_ROW_KEYS = ("window", "repeat", "moves")
_TUNED: list[tuple[type[Game], tuple[str, ...], tuple[Prepare, ...]]] = [
    (Solitaire, _ROW_KEYS, ()),
    (OneHanded, _ROW_KEYS, ()),
    (Negotiation, ("limit", "stake", "heads"), (negotiation_lanes.prepare, negotiation.prepare)),
    (War, ("limit", "ace", "down", "pickup", "short", "jokers"), (war.prepare,)),
    (BeggarMyNeighbour, ("limit", "penalties", "jokers"), (beggar.prepare,)),
]


def tuned_kernels(game: Game, block: Block, dealing: Dealing, real_cards: bool) -> list[Kernel]:
    """In the order to try them. Each plays the games that those before it left UNSETTLED.

    With `real_cards`, none may take one card for another that the game cannot tell from it.
    """
    for cls, keys, makers in _TUNED:
        if fits(game, cls, (*DECK_KEYS, *keys)):
            if isinstance(game, Solitaire):
                return [_row_kernel(game, block, dealing, real_cards)]
            return [_dealt(kernel, dealing) for make in makers if (kernel := make(game, block))]
    return []


def variant_kernels(
    game: Solitaire,
    kept: variant.Kept | None,
    winning: Container[int],
    block: Block,
    dealing: Dealing,
    real_cards: bool,
) -> list[Kernel]:
    """For a user's game that changes only which lengths win and, with `kept`, which move fits."""
    if kept is None:
        # The audit is given each carried deck, so its cards must be real.
        play = _row_kernel(game, block, dealing, real_cards or dealing.carried)
    else:
        by_suits = dealing.shuffles is None and _may_deal_suits(game, dealing, real_cards)
        if not (by_table := variant.prepare(game, kept, block, len(ranks_of(game)) * by_suits)):
            return []
        play = by_table if by_suits else _dealt(by_table, dealing)
    return [variant.won_by(winning, play)]


def _row_kernel(game: Solitaire, block: Block, dealing: Dealing, real_cards: bool) -> Kernel:
    """The solitaire's own kernels deal for themselves, and deal only suits."""
    if _may_deal_suits(game, dealing, real_cards) and solitaire.is_usual(game, block):
        if dealing.shuffles is None:
            return solitaire.prepare(game, block)
        if dealing.shuffles and all(step.name == "riffle" for step in dealing.steps):
            return solitaire_riffled.prepare(game, block, dealing.shuffles * len(dealing.steps))
    return _dealt(row.prepare(game, block), dealing)


def _may_deal_suits(game: Solitaire, dealing: Dealing, real_cards: bool) -> bool:
    """That needs a deck of whole suits, one after another. A user's variant may have jokers."""
    return game.copies == 1 and not (jokers_of(game) or real_cards or dealing.given)


def _dealt(kernel: Kernel, dealing: Dealing) -> Kernel:
    return lambda block: kernel(with_dealers(block, dealing))
