"""Finding a game's exact odds: by a quick method if one fits, or else by playing its deals."""

from contextlib import suppress

from cardlab.basics import limits
from cardlab.basics.errors import InputError
from cardlab.basics.numbers import read_count
from cardlab.exact import solvers
from cardlab.exact.odds import NeedsCompiling, OutOfReach
from cardlab.loading.description import description_of
from cardlab.questions.every_deal import play_every_deal
from cardlab.results.command_line import command_line
from cardlab.results.solution import SolutionData
from cardlab.rules.dealing import Dealing
from cardlab.rules.ruleset import Ruleset
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Workers

_MAX_DEALS = 10**9


def read_max_deals(value: object) -> int:
    return _MAX_DEALS if value is None else read_count(value, "max-deals", 1, limits.GAMES)


def solve(
    rules: Ruleset, dealing: Dealing, workers: Workers, max_deals: int, by: str | None = None
) -> SolutionData:
    try:
        return try_to_solve(rules, dealing, workers, max_deals, by)
    except OutOfReach as reason:
        raise InputError(
            f"exact odds are out of reach: {reason}. Estimate them instead:\n"
            f"{command_line('simulate', description_of(rules), dealing, by=by)}"
        ) from None


def try_to_solve(
    rules: Ruleset, dealing: Dealing, workers: Workers, max_deals: int, by: str | None = None
) -> SolutionData:
    """It raises OutOfReach, or NeedsCompiling if that was why the quick method failed."""
    about, lack, failure = description_of(rules), "", OutOfReach
    try:
        odds = solvers.solve(rules, dealing.given, workers.count)
        if by is None or by in odds.wins:
            return SolutionData(odds, about, dealing, by)
        lack = f"the formula cannot tell the odds by {by}, and "
    except OutOfReach as reason:
        if isinstance(reason, NeedsCompiling):
            lack, failure = f"{reason}, and ", NeedsCompiling
    try:
        odds = play_every_deal(rules, dealing, workers, max_deals, by)
    except OutOfReach as reason:
        raise failure(f"{lack}{reason}") from None
    return SolutionData(odds, about, dealing, by)


def solve_quickly(plan: Plan, workers: Workers, max_deals: int) -> SolutionData | None:
    """The odds that a run on this plan estimates, if they take only a moment to find."""
    rules, dealing, odds = plan.rules, plan.dealing, None
    if dealing.shuffles is None:
        with suppress(OutOfReach):
            odds = solvers.solve(rules, dealing.given, workers.count, quickly=True)
        with suppress(OutOfReach, InputError):
            odds = odds or play_every_deal(rules, dealing, workers, max_deals, quickly=True)
    return SolutionData(odds, description_of(rules), dealing) if odds else None
