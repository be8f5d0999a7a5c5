"""Exact odds by playing each deal that a game can tell apart, and weighing the results.

The cards are dealt face down, and opened as the game looks at them. If that would save little,
they are dealt face up in each of their orders instead, which is quicker for each deal.
"""

from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import chain

from cardlab.basics import limits
from cardlab.basics.errors import note
from cardlab.basics.numbers import counted
from cardlab.exact.bags import fresh
from cardlab.exact.odds import Odds, OutOfReach
from cardlab.exact.orders import DealCount, count_deals, distinct_deals
from cardlab.exact.tree import BEYOND_COUNTING, TooMany
from cardlab.questions.face_down import dealt_face_down, obstacle_to, weigh_face_down
from cardlab.rules.dealing import Dealing
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.traits import BUILT_IN
from cardlab.runs.audit import Disagreement
from cardlab.runs.explorer import Unsettled
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool, Workers
from cardlab.runs.weighing import Weighed, add_up, pool_for

_FEW, _FEW_BUILT_IN = 10**4, 10**6  # So many orders are played sooner than an estimate is made.
_WORTH_OPENING = 8  # Times fewer deals.


def play_every_deal(
    rules: Ruleset,
    dealing: Dealing,
    workers: Workers,
    max_deals: int,
    by: str | None = None,
    *,
    quickly: bool = False,
) -> Odds:
    """With `quickly`, nothing is compiled only to find that there are too many deals."""
    if rules.built_in and rules.traits.draws(rules.game):
        raise OutOfReach(f"{rules.game.name} draws on chance in its play")
    face_up, deal = Plan(rules, dealing, seed=0), dealing.given or fresh(rules.new_deck)
    orders = count_deals(deal, rules.kinds, max_deals)
    are_few = orders.deals <= min(max_deals, _FEW_BUILT_IN if rules.built_in else _FEW)
    plan = face_up if are_few else dealt_face_down(face_up, deal, max_deals)
    obstacle = None if are_few else obstacle_to(plan)
    if obstacle and orders.deals > max_deals:
        raise OutOfReach(obstacle)

    def odds_from(pool: Pool) -> Odds:
        if orders.deals > max_deals:
            return _by_opening(plan, pool, by, max_deals if quickly else None)
        if not (are_few or obstacle) and (plan.is_proved or not face_up.is_proved):
            with suppress(TooMany, Unsettled):
                return _by_opening(plan, pool, by, orders.deals / _WORTH_OPENING)
        first = next(later := iter(distinct_deals(deal, rules.kinds)))
        batches = ((some, some.deals) for some in chain([first], later))
        pool = pool_for(pool, replace(face_up, deals=first), orders.deals)
        weighed = add_up(face_up, pool, by, batches, orders.deals, max_deals)
        played = counted(weighed.deals, "deal")
        return _odds(rules, weighed, f"Every distinct deal was played: {played}.")

    try:
        with workers.pool([plan]) as pool:
            try:
                return odds_from(pool)
            except Disagreement as disagreement:
                note(disagreement.told("the count starts again in plain Python"))
                return odds_from(pool.in_python())
    except Unsettled:
        raise plan.unsettled() from None
    except TooMany as many:
        raise OutOfReach(_too_many(plan, many.likely, orders, max_deals)) from None


def _by_opening(plan: Plan, pool: Pool, by: str | None, worth: float | None) -> Odds:
    weighed = weigh_face_down(plan, pool, by, worth)
    method = "Each card was opened when the game looked at it, in every way that it could fall."
    return replace(_odds(plan.rules, weighed, method), deals=weighed.deals)


def _odds(rules: Ruleset, weighed: Weighed, method: str) -> Odds:
    if rules.unproved:
        method += (
            f" This rests on the claim that {rules.game.name} ignores {rules.ignored}, which "
            "was tested on relabelled deals but not proved."
        )
    tally, won = weighed.tally, rules.game.outcomes[0]
    measures = {name: each.counts for name, each in tally.measures.items()}
    wins = {value: n for (value, outcome), n in tally.groups.items() if outcome == won}
    return Odds.from_weights(tally.outcomes, method, measures, {tally.by: wins} if tally.by else {})


def _too_many(plan: Plan, likely: float, orders: DealCount, max_deals: int) -> str:
    if orders.exact and 10 * likely > orders.deals > max_deals:
        how_many = _spelled(orders.deals, 3)
    elif likely <= max_deals:
        how_many = f"over {max_deals:,}"
    elif likely >= BEYOND_COUNTING:
        how_many = "over 10^70"
    else:
        how_many = f"about {_spelled(int(float(f'{likely:.2g}')), 2)}"
    told = f"there are {how_many} distinct deals"
    if likely <= limits.GAMES:
        told += ", which is above --max-deals"
    if not (isinstance(plan.game, tuple(BUILT_IN)) or (plan.sight and plan.sight.only_by)):
        told += (
            ". If the game has no use for the order of some cards, or for all that is on them, "
            "take them with table.draw(n, by=...), which leaves far fewer"
        )
    return told


def _spelled(deals: int, figures: int) -> str:
    if deals < 10**15:
        return f"{deals:,}"
    return f"{Decimal(deals):.{figures - 1}e}".replace("e+", " x 10^")
