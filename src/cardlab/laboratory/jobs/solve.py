"""Find the exact odds for a run: `quickly` or not at all, or else however long that takes."""

from collections.abc import Iterator

from cardlab.laboratory.asked import Asked
from cardlab.laboratory.odds import exact_odds, known_odds, problem_of
from cardlab.laboratory.sheets import Data
from cardlab.questions.solve import solve, solve_quickly
from cardlab.results.solution import SolutionData
from cardlab.rules.dealing import Dealing
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Workers

_FEW_DEALS, _MOST_DEALS = 2000, 10**6


def replies(asked: Asked) -> Iterator[Data]:
    rules, dealing = asked.rules, Dealing(given=asked.dealing.given)
    solution: SolutionData | None
    if asked.form["quickly"]:
        solution = solve_quickly(Plan(rules, dealing, 0), Workers(), _FEW_DEALS)
    else:
        solution = solve(rules, dealing, Workers(), _MOST_DEALS)
    if solution:
        problem = problem_of(asked.form["code"], asked.name, rules, dealing.given)
        asked.solved[problem] = exact_odds(solution)
    yield {"exact": known_odds(asked, asked.form["histograms"])}
