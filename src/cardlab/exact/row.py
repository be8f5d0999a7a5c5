"""Exact odds for row games: by series if cards are of few kinds, otherwise by merging states."""

from collections.abc import Mapping
from contextlib import suppress

from cardlab.exact import merging, series
from cardlab.exact.bags import is_fresh
from cardlab.exact.odds import NeedsCompiling, Odds, OutOfReach
from cardlab.games.solitaire import Solitaire
from cardlab.kernels.available import lacking
from cardlab.notation.deal import Deal

_BY_SERIES = "Every deal was counted, by power series."
_BY_MERGING = "Every deal was counted, by merging equal states."


def solve(
    game: Solitaire, deal: Deal, workers: int | None = None, *, quickly: bool = False
) -> Odds:
    with suppress(OutOfReach):  # A small case is done before compiled code could even be loaded.
        return _odds(merging.count(game, deal, merging.LITTLE_WORK), _BY_MERGING)

    problem = None
    with suppress(OutOfReach):
        problem = series.pose(game, deal)
    if quickly and (not problem or problem.work > series.QUICK_WORK or lacking()):
        raise OutOfReach("these rules would take more than a moment")
    if problem and not lacking():
        return _odds(series.count(problem, workers), _BY_SERIES)

    # Known cards leave few states to merge, and playing every deal is then the better way on.
    work = merging.MOST_WORK if problem or is_fresh(deal) else merging.SOME_WORK
    try:
        return _odds(merging.count(game, deal, work), _BY_MERGING)
    except OutOfReach:
        if problem:
            raise NeedsCompiling(f"power series need compiled code, but {lacking()}") from None
        raise


def _odds(ways: Mapping[int, int], method: str) -> Odds:
    won = ways.get(0, 0)
    outcomes = {"won": won, "lost": sum(ways.values()) - won}
    return Odds.from_weights(outcomes, method, {"cards_left": ways}, {"cards_left": {0: won}})
