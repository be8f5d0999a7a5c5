"""Negotiation's exact odds."""

from fractions import Fraction

from cardlab.basics.numbers import counted
from cardlab.exact.odds import Odds, OutOfReach
from cardlab.games.negotiation import Negotiation
from cardlab.notation.deal import Deal


def solve(game: Negotiation, deal: Deal) -> Odds:
    if game.heads != 0.5:
        raise OutOfReach("negotiation can be solved only with a fair coin")
    total = len(deal.places)
    held = deal.sizes[0] if deal.sizes else (total + 1) // 2
    return Odds(
        {"buyer": Fraction(held, total), "seller": Fraction(total - held, total)},
        "Each round is a fair bet: both stake the same number of cards on a fair coin. So a "
        f"player's chance is that player's share of the cards, and Buyer holds {held} of "
        f"{counted(total, 'card')}. The limit on rounds is ignored.",
    )
