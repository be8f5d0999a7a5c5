"""Finding a game's exact odds: by a quick method if one fits, or else by playing every deal."""

from contextlib import suppress
from functools import partial

from cardlab.basics import limits
from cardlab.basics.errors import InputError, note
from cardlab.basics.numbers import counted, read_count
from cardlab.exact import solvers
from cardlab.exact.bags import fresh
from cardlab.exact.odds import NeedsCompiling, Odds, OutOfReach
from cardlab.exact.orders import DistinctDeals, count_deals, distinct_deals
from cardlab.loading.claims import try_claim
from cardlab.loading.description import description_of
from cardlab.notation.deal import Deal
from cardlab.results.command_line import command_line
from cardlab.results.solution import SolutionData
from cardlab.results.tally import Counting, Tally
from cardlab.rules.dealing import Dealing
from cardlab.rules.game import Game
from cardlab.rules.ruleset import Ruleset
from cardlab.runs.audit import Disagreement
from cardlab.runs.determinism import follows_its_seed
from cardlab.runs.engine import Engine
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool, Workers
from cardlab.runs.scheduler import Scheduler

_MAX_DEALS = 10**9
_FEW_DEALS = 100  # They are played before compiled code could even be loaded.
_RELABELLED = 4096  # Deals, to test a claim that a fraction is to rest on.


def read_max_deals(value: object) -> int:
    return _MAX_DEALS if value is None else read_count(value, "max-deals", 1, limits.GAMES)


def solve(
    rules: Ruleset, dealing: Dealing, workers: Workers, max_deals: int, by: str | None = None
) -> SolutionData:
    about, lack = description_of(rules), ""
    try:
        odds = solvers.solve(rules, dealing.given, workers.count)
        if by is None or by in odds.wins:
            return SolutionData(odds, about, dealing, by)
        lack = f"the formula cannot tell the odds by {by}, and "
    except OutOfReach as reason:
        if isinstance(reason, NeedsCompiling):
            lack = f"{reason}, and "
    try:
        odds = play_every_deal(rules, dealing, workers, max_deals, by)
    except OutOfReach as reason:
        raise InputError(
            f"exact odds are out of reach: {lack}{reason}. Estimate them instead:\n"
            f"{command_line('simulate', about, dealing, by=by)}"
        ) from None
    return SolutionData(odds, about, dealing, by)


def solve_quickly(plan: Plan, workers: Workers, max_deals: int) -> SolutionData | None:
    """The odds that a run on this plan estimates, if they take only a moment to find."""
    rules, dealing, odds = plan.rules, plan.dealing, None
    if dealing.shuffles is None:
        with suppress(OutOfReach):
            odds = solvers.solve(rules, dealing.given, workers.count, quickly=True)
        with suppress(OutOfReach, InputError):
            odds = odds or play_every_deal(rules, dealing, workers, max_deals)
    return SolutionData(odds, description_of(rules), dealing) if odds else None


def play_every_deal(
    rules: Ruleset, dealing: Dealing, workers: Workers, max_deals: int, by: str | None = None
) -> Odds:
    game = rules.game
    if rules.built_in and rules.traits.draws(game):
        raise OutOfReach(f"{game.name} draws on chance in its play")
    plan, deal = Plan(rules, dealing, seed=0), dealing.given or fresh(rules.new_deck)
    deals, exact = count_deals(deal, rules.kinds, max_deals)
    if deals > max_deals:
        cure = ", which is above --max-deals" if deals <= limits.GAMES else ""
        raise OutOfReach(
            f"there are {'' if exact else 'at least '}{_spelled(deals)} distinct deals{cure}"
        )

    if not follows_its_seed(plan):
        raise _unsteady(game)
    if rules.unproved:
        try_claim(rules, dealing.given, _RELABELLED)

    quick = rules.built_in and deals <= _FEW_DEALS and workers.engine == "auto"
    with workers.pool([plan]) as pool:
        try:
            tally = _weigh_all(plan, deal, deals, pool.in_python() if quick else pool, by)
        except Disagreement as disagreement:
            note(disagreement.told("the count starts again in plain Python"))
            tally = _weigh_all(plan, deal, deals, pool.in_python(), by)
    measures = {name: each.counts for name, each in tally.measures.items()}
    wins = {value: n for (value, outcome), n in tally.groups.items() if outcome == game.outcomes[0]}
    return Odds.from_weights(
        tally.outcomes, _method(rules, deals), measures, {by: wins} if by else {}
    )


def _weigh_all(plan: Plan, deal: Deal, total: int, pool: Pool, by: str | None) -> Tally:
    tally = Counting(plan.game, by).tally()
    with Scheduler(plan, pool, total, unit="deals", repeatable=True) as scheduler:
        for some in distinct_deals(deal, plan.rules.kinds):
            for more in scheduler.answers(partial(_weigh, by=by), range(1, some.deals + 1), some):
                if not scheduler.audit.repeatable:
                    raise _unsteady(plan.game)
                tally = tally.plus(more).within_limit()
    return tally


def _weigh(engine: Engine, numbers: range, by: str | None) -> Tally:
    """A tally in which each deal counts as often as its weight."""
    deals, tally = engine.plan.deals, Counting(engine.plan.game, by).tally()
    assert isinstance(deals, DistinctDeals)
    for weight, alike in deals.by_weight(numbers):
        tally = tally.plus(engine.tally(alike, by), weight)
    return tally


def _unsteady(game: Game) -> InputError:
    return InputError(
        f"{game.name} has no exact odds, since the deal alone does not settle its result. "
        "Keep nothing from one game to the next, and use no outside chance such as `random`."
    )


def _method(rules: Ruleset, deals: int) -> str:
    method = f"Every distinct deal was played: {counted(deals, 'deal')}."
    if not rules.unproved:
        return method
    return (
        f"{method} This rests on the claim that {rules.game.name} ignores {rules.ignored}, which "
        "was tested on relabelled deals but not proved."
    )


def _spelled(deals: int) -> str:
    digits = str(deals)
    if len(digits) <= 21:
        return f"{deals:,}"
    return f"{digits[0]}.{digits[1:3]} x 10^{len(digits) - 1}"
