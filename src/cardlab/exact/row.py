"""Exact odds for row games: by series if cards are of few kinds, otherwise by merging states."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from cardlab.exact import merging, series
from cardlab.exact.bags import is_fresh
from cardlab.exact.odds import NeedsCompiling, Odds, OutOfReach
from cardlab.exact.row_rules import RowRules
from cardlab.kernels.available import lacking
from cardlab.notation.deal import Deal

_BY_SERIES = "Every deal was counted, by power series."
_BY_MERGING = "Every deal was counted, by merging equal states."


def solve(
    rules: RowRules, deal: Deal, workers: int | None = None, *, quickly: bool = False
) -> Odds:
    with suppress(OutOfReach):  # A small case is done before compiled code could even be loaded.
        return odds_of(rules, merging.count(rules, deal, merging.LITTLE_WORK), _BY_MERGING)

    problem = None
    with suppress(OutOfReach):
        problem = series.pose(rules, deal)
    if quickly and (not problem or problem.work > series.QUICK_WORK or lacking()):
        raise OutOfReach("these rules would take more than a moment")
    if problem and not lacking():
        return odds_of(rules, series.count(problem, workers), _BY_SERIES)

    # Known cards leave few states to merge, and playing every deal is then the better way on.
    has_hope = problem or (is_fresh(deal) and not rules.has_own_moves)
    work = merging.MOST_WORK if has_hope else merging.SOME_WORK
    try:
        return odds_of(rules, merging.count(rules, deal, work), _BY_MERGING)
    except OutOfReach:
        if problem:
            raise NeedsCompiling(f"power series need compiled code, but {lacking()}") from None
        raise


def odds_of(rules: RowRules, ways: Mapping[int, Any], method: str) -> Odds:
    """`ways` are in proportion to the chance of each number of cards left."""
    won = {left: count for left, count in ways.items() if left in rules.winning}
    outcomes = {"won": sum(won.values()), "lost": sum(ways.values()) - sum(won.values())}
    return Odds.from_weights(outcomes, method, {"cards_left": ways}, {"cards_left": won})
