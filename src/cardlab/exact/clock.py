"""Clock's exact odds, from the start or from part of the way through."""

from fractions import Fraction
from math import comb

from cardlab.exact.bags import independent_parts
from cardlab.exact.odds import Odds, OutOfReach, won_or_lost
from cardlab.games.clock import Clock
from cardlab.notation.deal import Deal
from cardlab.rules.deck_keys import ranks_of

_METHOD = (
    "Whichever pile it comes from, each unknown card turned is a random one of those not yet "
    "seen. The game ends with the last card of the highest rank, so it is won if that card "
    "comes last of all."
)


def solve(game: Clock, deal: Deal) -> Odds:
    size, hours = len(deal.places), len(ranks_of(game))
    part_at = {place: part for part in independent_parts(deal) for place in part.places}
    piles = [list(range(hour, size, hours)) for hour in range(hours)]  # Of places, top last.

    # Turn cards for as long as their ranks are known.
    hour, turned, kings = hours - 1, 0, len(piles[-1])
    while piles[hour]:
        part = part_at[piles[hour][-1]]
        if len({card.get_rank() for card in part.cards}) > 1:
            break
        piles[hour].pop()
        hour, turned = game.pile_for(part.cards[0]), turned + 1
        kings -= hour == hours - 1

    down = size - turned
    if not kings:
        chances = {turned: Fraction(1)}
    elif all(part_at[place] is part for pile in piles for place in pile):
        orders = comb(down, kings)
        ends = range(kings, down + 1)
        chances = {turned + end: Fraction(comb(end - 1, kings - 1), orders) for end in ends}
    else:
        raise OutOfReach("clock's formula needs the known cards to be the first that are turned")
    win = chances.get(size, Fraction(0))
    return Odds(won_or_lost(win), _METHOD, {"cards_turned": chances}, {"cards_turned": {size: win}})
