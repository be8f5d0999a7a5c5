"""A row for each game: which games get one, and what is in it."""

from dataclasses import dataclass
from typing import Any

from cardlab.basics.errors import InputError, choose, fold, note
from cardlab.basics.numbers import read_count
from cardlab.rules.game import Game
from cardlab.rules.moves import ENDLESS

MOST_ROWS = 10**7  # Anywhere but in a CSV file.

# Some rows, as a list for each column. None is an empty cell.
Columns = list[list[Any]]


@dataclass(frozen=True)
class Wanted:
    names: tuple[str, ...]  # Of the columns.
    allowed: tuple[bool, ...]  # For each outcome, whether its games get a row.
    deals: bool
    coins: bool
    top: int | None = None
    by: int = 0  # The column that `top` goes by.
    sign: int = 1  # With -1, the least are at the top.

    @property
    def figures(self) -> int:
        """How many columns are measures, or the period."""
        return len(self.names) - 2 - self.deals - self.coins

    def no_rows(self) -> Columns:
        return [[] for _ in self.names]

    def joined(self, earlier: Columns, later: Columns) -> Columns:
        """The wanted rows of two ranges of games. The sort is stable, so ties go by number."""
        if not later[0]:
            return earlier
        both = later
        if earlier[0]:
            both = [one + other for one, other in zip(earlier, later, strict=True)]
        if not self.top:
            return both
        values = both[self.by]
        order = sorted(range(len(values)), key=values.__getitem__, reverse=self.sign > 0)
        return [[column[place] for place in order[: self.top]] for column in both]


def read_wanted(
    game: Game,
    deals: bool,
    coins: bool,
    outcome: object,
    top: object,
    bottom: object,
    measure: object,
) -> Wanted:
    for name in game.measures:
        if fold(name) in ("number", "outcome", "period", "deal", *["coin"] * coins):
            raise InputError(
                f"{game.name} has a measure called {name}, and `each` keeps that name for a "
                "column of its own. Rename the measure."
            )
    names = ("number", "outcome", *game.measures)
    names += ("period",) * ("loop" in game.outcomes) + ("deal",) * deals + ("coin",) * coins
    outcomes = game.outcomes if outcome is None else [choose(outcome, game.outcomes, "outcome")]
    if top is None and bottom is None:
        if measure is not None:
            raise InputError("--measure chooses what --top goes by. Add one, such as --top 10.")
        return Wanted(names, tuple(name in outcomes for name in game.outcomes), deals, coins)

    if top is not None and bottom is not None:
        raise InputError("--top and --bottom each choose the rows. Leave one out.")
    end, count, sign = ("top", top, 1) if bottom is None else ("bottom", bottom, -1)
    rows = read_count(count, end, 1, MOST_ROWS)
    if not game.measures:
        raise InputError(f"--{end} goes by a measure, and {game.name} has none. Leave out --{end}.")
    by = game.measures[0] if measure is None else choose(measure, game.measures, "measure")
    allowed = tuple(name in outcomes and name not in ENDLESS for name in game.outcomes)
    if not any(allowed):
        note(f"--{end} takes only games that ended. Leave it out to list the {outcomes[0]} games.")
    return Wanted(names, allowed, deals, coins, rows, names.index(by), sign)
