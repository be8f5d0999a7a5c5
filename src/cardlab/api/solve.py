"""cardlab.solve"""

from collections.abc import Iterator
from fractions import Fraction

from cardlab.api.delivering import deliver
from cardlab.api.results import Face
from cardlab.basics.amounts import Amount
from cardlab.basics.errors import InputError
from cardlab.basics.files import PathLike
from cardlab.basics.inputs import remembering_inputs
from cardlab.basics.numbers import Count
from cardlab.loading.finding import GameLike, file_of, load
from cardlab.loading.given import TypedHands, read_given
from cardlab.notation.deal import Cards
from cardlab.questions import solve as solving
from cardlab.results.solution import Distribution, ExactGroup, SolutionData
from cardlab.results.tally import read_by
from cardlab.rules.dealing import Dealing
from cardlab.runs.pools import read_workers
from cardlab.views.blocks import Block
from cardlab.views.outputs import Outputs
from cardlab.views.solution_report import solution_report


class Solution(Face):
    """The exact `win_probability`, `outcomes` and `measures`, and the `method` that gave them."""

    win_probability: Fraction
    outcomes: dict[str, Fraction]
    measures: dict[str, Distribution]
    by: dict[Amount, ExactGroup] | None
    method: str

    def _report(self, brief: bool) -> Iterator[Block]:
        return solution_report(self._data, brief)


@remembering_inputs()
def solve(
    game: GameLike,
    *,
    deck: Cards | None = None,
    deck_file: PathLike | None = None,
    hands: TypedHands | None = None,
    by: str | None = None,
    workers: Count | None = None,
    engine: str | None = None,
    max_deals: Count | None = None,
    plot: PathLike | None = None,
    csv: PathLike | None = None,
    measure: str | None = None,
) -> Solution:
    """The exact odds, on a random deck or the cards given. An InputError if out of reach.

    Where no quicker method fits, `engine` plays each deal that the game tells apart, up to
    `max_deals` of them.
    """
    rules = load(game)
    dealing = Dealing(given=read_given(rules, deck, deck_file, hands))
    grouped_by = read_by(rules.game, by)
    where, most = read_workers(workers, engine=engine), solving.read_max_deals(max_deals)
    outputs = Outputs(
        [rules.game.measures], plot=plot, csv=csv, measure=measure, keep=[file_of(rules)]
    )

    def work() -> SolutionData:
        solution = solving.solve(rules, dealing, where, most, grouped_by)
        if measure is not None and not solution.measures:
            raise InputError(
                "these odds come from a method that gives only outcomes. Leave out --measure."
            )
        return solution

    return deliver(work, outputs, Solution)
