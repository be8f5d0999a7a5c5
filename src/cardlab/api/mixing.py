"""cardlab.mixing"""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from fractions import Fraction

from cardlab.api.delivering import deliver
from cardlab.api.results import Face
from cardlab.basics import limits
from cardlab.basics.files import PathLike
from cardlab.basics.inputs import remembering_inputs
from cardlab.basics.numbers import Count, read_count
from cardlab.loading.given import MethodLike
from cardlab.questions.mixing import measure, read_plans
from cardlab.results.mixing import Mixed
from cardlab.runs.plan import read_seed
from cardlab.runs.pools import read_workers
from cardlab.views.blocks import Block
from cardlab.views.mixing_report import mixing_report
from cardlab.views.outputs import Outputs


class Mixing(Face):
    """`rows` has one for each count of shuffles. `period` is None if the method draws on chance."""

    method: str
    cards: int
    games: int
    seed: int
    period: int | None
    rows: tuple[Mixed, ...]
    complete: bool
    uniform: dict[str, Fraction]

    def _report(self, brief: bool) -> Iterator[Block]:
        return mixing_report(self._data)


@remembering_inputs()
def mixing(
    shuffles: Count | Iterable[Count] | None = None,
    *,
    method: MethodLike | None = None,
    cards: Count | None = None,
    games: Count | None = None,
    seed: Count | None = None,
    workers: Count | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    engine: str | None = None,
    plot: PathLike | None = None,
    csv: PathLike | None = None,
) -> Mixing:
    """Measure how well a shuffle mixes: by default, 1 to 12 riffles of 10,000 decks of 52 cards."""
    counts, size = "1..12" if shuffles is None else shuffles, 52 if cards is None else cards
    plans = read_plans(counts, method, size, read_seed(seed))
    decks = read_count(10_000 if games is None else games, "games", 1, limits.GAMES)
    where = read_workers(workers, executor, scheduler, engine)
    return deliver(lambda: measure(plans, decks, where), Outputs([], plot=plot, csv=csv), Mixing)
