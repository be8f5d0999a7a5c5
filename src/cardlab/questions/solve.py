"""Finding a game's exact odds: by a quick method if one fits, or else by playing every deal."""

from cardlab.basics import limits
from cardlab.basics.errors import InputError
from cardlab.basics.numbers import read_count
from cardlab.exact import solvers
from cardlab.exact.odds import NeedsCompiling, OutOfReach
from cardlab.loading.description import description_of
from cardlab.questions import every_deal
from cardlab.results.command_line import command_line
from cardlab.results.solution import SolutionData
from cardlab.rules.dealing import Dealing
from cardlab.rules.ruleset import Ruleset
from cardlab.runs.pools import Workers

_MAX_DEALS = 10**9


def read_max_deals(value: object) -> int:
    return _MAX_DEALS if value is None else read_count(value, "max-deals", 1, limits.GAMES)


def solve(rules: Ruleset, dealing: Dealing, workers: Workers, max_deals: int) -> SolutionData:
    about, lack = description_of(rules), ""
    try:
        return SolutionData(solvers.solve(rules, dealing.given, workers.count), about, dealing)
    except OutOfReach as reason:
        if isinstance(reason, NeedsCompiling):
            lack = f"{reason}, and "
    try:
        return SolutionData(every_deal.solve(rules, dealing, workers, max_deals), about, dealing)
    except OutOfReach as reason:
        raise InputError(
            f"exact odds are out of reach: {lack}{reason}. Estimate them instead:\n"
            f"{command_line('simulate', about, dealing)}"
        ) from None
