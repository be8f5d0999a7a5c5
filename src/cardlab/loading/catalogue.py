"""The built-in games. A new one needs a file in games/ and an entry here."""

from cardlab.cards.card import RANK_LETTERS
from cardlab.games.accordion import Accordion
from cardlab.games.beggar_my_neighbour import BeggarMyNeighbour
from cardlab.games.clock import Clock
from cardlab.games.frustration import Frustration
from cardlab.games.mousetrap import Mousetrap
from cardlab.games.negotiation import Negotiation
from cardlab.games.one_handed import OneHanded
from cardlab.games.solitaire import Solitaire
from cardlab.games.ten_twenty_thirty import TenTwentyThirty
from cardlab.games.war import War, shuffles_winnings
from cardlab.rules.patches import remember_originals
from cardlab.rules.traits import BUILT_IN, Traits


def _plain_ranks(game: BeggarMyNeighbour) -> frozenset[int]:
    penalties = dict(game.penalties)
    return frozenset(rank for rank, letter in RANK_LETTERS.items() if letter not in penalties)


BUILT_IN |= {
    Solitaire: Traits("Deal into a row, and discard where suits match."),
    Negotiation: Traits(
        "A buyer and a seller stake cards on the flip of a coin.",
        turn="round",
        draws=lambda game: 0 < game.heads < 1,
    ),
    OneHanded: Traits("Deal into a row, and discard where ranks or suits match."),
    War: Traits(
        "The highest card takes the pile, and a tie means war.",
        turn="round",
        draws=shuffles_winnings,
    ),
    BeggarMyNeighbour: Traits(
        "Court cards and aces demand payment.",
        turn="trick",
        card_rule="demand",
        alike=_plain_ranks,
        has_dashes=True,
    ),
    Clock: Traits("Each card turned names the pile to turn from next.", needs_whole_deck=True),
    Frustration: Traits("Count as you turn the cards, and never hit the rank called."),
    Accordion: Traits("Move cards left onto their suit or rank, until one pile is left."),
    Mousetrap: Traits("Count as the cards go round, and catch each rank that is called."),
    TenTwentyThirty: Traits(
        "Deal round seven piles, and take back threes that add up to 10, 20 or 30.",
        turn="card",
        card_rule="value",
        alike=lambda game: frozenset(rank for rank in RANK_LETTERS if rank >= 10),
    ),
}
remember_originals()
CATALOGUE = {game.name: game for game in BUILT_IN}
