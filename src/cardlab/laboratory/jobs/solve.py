"""Find the exact odds for a run: `quickly` or not at all, or else however long that takes."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from cardlab.basics.errors import InputError
from cardlab.cards.card import codes_of
from cardlab.exact import row
from cardlab.exact.bags import fresh
from cardlab.exact.odds import NeedsCompiling, OutOfReach
from cardlab.exact.row_rules import of_variant
from cardlab.laboratory.asked import Asked
from cardlab.laboratory.odds import exact_odds, known_odds, problem_of
from cardlab.laboratory.sheets import Data
from cardlab.loading.description import description_of
from cardlab.loading.finding import load
from cardlab.questions.solve import solve_quickly, try_to_solve
from cardlab.results.command_line import command_line
from cardlab.results.solution import SolutionData
from cardlab.rules.dealing import Dealing
from cardlab.rules.game_base import keys_of
from cardlab.rules.ruleset import Ruleset
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Workers

_FEW_DEALS, _MOST_DEALS = 10**4, 10**6


def replies(asked: Asked) -> Iterator[Data]:
    rules, dealing = asked.rules, Dealing(given=asked.dealing.given)
    solution = None if dealing.given else _from_the_usual_rows(rules, asked.solved)
    if not solution and asked.form["quickly"]:
        solution = solve_quickly(Plan(rules, dealing, 0), Workers(), _FEW_DEALS)
    elif not solution:
        solution = _at_length(rules, dealing)
    if solution:
        problem = problem_of(asked.form["code"], asked.name, rules, dealing.given)
        asked.solved[problem] = exact_odds(solution)
    yield {"exact": known_odds(asked, asked.form["histograms"])}


def _from_the_usual_rows(rules: Ruleset, solved: dict[str, Data]) -> SolutionData | None:
    """A variant that changes only which rows win ends on the solitaire's rows, which are known."""
    usual = load("solitaire")
    has_its_keys = keys_of(usual.game).items() <= keys_of(rules.game).items()
    if rules.built_in or not has_its_keys or codes_of(rules.new_deck) != codes_of(usual.new_deck):
        return None
    with suppress(OutOfReach):
        variant = of_variant(rules, fresh(rules.new_deck))
        known = solved[problem_of(None, "solitaire", usual)]
        if known and not variant.has_own_moves:
            chances = {left: Fraction(chance) for left, chance in known["shares"]["cards_left"]}
            odds = row.odds_of(variant, chances, known["method"])
            return SolutionData(odds, description_of(rules), Dealing())
    return None


def _at_length(rules: Ruleset, dealing: Dealing) -> SolutionData:
    try:
        return try_to_solve(rules, dealing, Workers(), _MOST_DEALS)
    except OutOfReach as reason:
        if not (isinstance(reason, NeedsCompiling) or "--max-deals" in str(reason)):
            raise InputError(f"The exact odds are out of reach: {reason}.") from None
    command = command_line("solve", description_of(rules), dealing)
    raise InputError(f"The exact odds are too much for a browser. This may find them:\n{command}")
