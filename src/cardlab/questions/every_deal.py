"""Exact odds by playing every distinct deal."""

from cardlab.basics import limits
from cardlab.basics.errors import note
from cardlab.basics.numbers import counted
from cardlab.basics.threads import progress
from cardlab.exact.bags import fresh
from cardlab.exact.odds import Odds, OutOfReach
from cardlab.exact.orders import count_deals, listings
from cardlab.loading.claims import try_claim
from cardlab.results.tally import Counting, Tally
from cardlab.rules.dealing import Dealing
from cardlab.rules.game import Game
from cardlab.runs.audit import Audit, Disagreement
from cardlab.runs.determinism import follows_its_seed
from cardlab.runs.engines import choose_engine
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool, Workers
from cardlab.runs.scheduler import Tasks
from cardlab.runs.weighing import ListedPlan, SeedlessPlan, WeighRange, unsteady

_FEW_DEALS = 100  # They are played before compiled code could even be loaded.
_RELABELLED = 4096  # Deals, to test a claim that a fraction is to rest on.


def solve(game: Game, dealing: Dealing, workers: Workers, max_deals: int) -> Odds:
    if game._built_in and game._uses_chance:
        raise OutOfReach(f"{game.name} draws on chance in its play")
    plan, deal = SeedlessPlan(game, dealing, seed=0), dealing.given or fresh(game._new_deck)
    deals, exact = count_deals(deal, game._kinds, max_deals)
    if deals > max_deals:
        cure = ", which is above --max-deals" if deals <= limits.GAMES else ""
        raise OutOfReach(
            f"there are {'' if exact else 'at least '}{_spelled(deals)} distinct deals{cure}"
        )

    quick = game._built_in and deals <= _FEW_DEALS and workers.engine == "auto"
    engine = "readable" if quick else choose_engine(plan, workers.engine)
    if not follows_its_seed(plan):
        raise unsteady(plan)
    if game._known.unproved:
        try_claim(game, dealing.given, _RELABELLED)

    with workers.pool([plan]) as pool:
        try:
            tally = _weigh_all(plan, engine, pool, deals)
        except Disagreement as disagreement:
            note(disagreement.told("the count starts again in plain Python"))
            tally = _weigh_all(plan, "readable", pool, deals)
    measures = {name: each.counts for name, each in tally.measures.items()}
    return Odds.from_weights(tally.outcomes, _method(game, deals), measures)


def _weigh_all(plan: Plan, engine: str, pool: Pool, deals: int) -> Tally:
    game, dealing, done = plan.game, plan.dealing, 0
    total, audit = Counting(game.outcomes, game.measures).tally(), Audit(plan, engine)
    for listing in listings(dealing.given or fresh(game._new_deck), game._kinds):
        job = WeighRange(ListedPlan(game, dealing, plan.seed, listing), engine)
        tasks, end = Tasks(job, 0, listing.deals, pool, audit), done + listing.deals
        try:
            while done < end:
                progress.get()(done, deals, "deals")
                if isinstance(result := tasks.next_result(), Exception):
                    raise result
                if not audit.repeatable:
                    raise unsteady(plan)
                if result:
                    done, total = done + result[0], total.plus(result[1]).within_limit()
        finally:
            tasks.abandon()
    return total


def _method(game: Game, deals: int) -> str:
    method = f"Every distinct deal was played: {counted(deals, 'deal')}."
    if not game._known.unproved:
        return method
    return (
        f"{method} This rests on the claim that {game.name} ignores {game._ignored}, which was "
        "tested on relabelled deals but not proved."
    )


def _spelled(deals: int) -> str:
    digits = str(deals)
    if len(digits) <= 21:
        return f"{deals:,}"
    return f"{digits[0]}.{digits[1:3]} x 10^{len(digits) - 1}"
