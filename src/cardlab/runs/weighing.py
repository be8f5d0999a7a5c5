"""Playing the deals of `solve`, for a tally in which each counts by its weight."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cardlab.basics.errors import InputError
from cardlab.basics.threads import setting_up
from cardlab.exact.dealer import TooCoarse
from cardlab.exact.odds import OutOfReach
from cardlab.exact.orders import DistinctDeals
from cardlab.exact.tree import TooMany
from cardlab.loading.claims import try_claim
from cardlab.results.tally import Counting, Tally
from cardlab.rules.cells import amount_in
from cardlab.runs.choosing import quickest
from cardlab.runs.determinism import follows_its_seed
from cardlab.runs.engine import Engine, Logbook, Mistake, ReadableEngine
from cardlab.runs.explorer import Explorer, Unsettled
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool
from cardlab.runs.scheduler import Scheduler

_BEFORE_LOADING = 100  # So many deals are played before compiled code could even be loaded.
_RELABELLED = 4096  # Deals, to test a claim that a fraction is to rest on.


class Weighed(NamedTuple):
    tally: Tally
    deals: int

    def plus(self, other: "Weighed") -> "Weighed":
        return Weighed(self.tally.plus(other.tally).within_limit(), self.deals + other.deals)


def pool_for(pool: Pool, plan: Plan, deals: float) -> Pool:
    """The quickest for about so many deals like the plan's."""
    if plan.built_in and deals <= _BEFORE_LOADING and pool.engine == "auto":
        return pool.in_python()
    return quickest(pool, plan, deals, begin_weighing)


def begin_weighing(engine: Engine) -> None:
    if isinstance(engine.plan.deals, DistinctDeals):
        engine.tally(range(1, 2))
        return
    with suppress(InputError, OutOfReach, TooCoarse, Unsettled):  # The count will meet it again.
        new_explorer(engine.plan, "compiled", engine.stop, engine.log).fork_at(())


def add_up(
    plan: Plan,
    pool: Pool,
    by: str | None,
    batches: Iterable[tuple[DistinctDeals | None, int]],
    total: int,
    max_deals: int,
) -> Weighed:
    """A batch is some deals, or None for the plan's own, and how many numbers they have."""
    if not follows_its_seed(plan):
        raise plan.unsettled()
    if plan.rules.unproved:
        try_claim(plan.rules, plan.dealing.given, _RELABELLED)
    weighed, unit = Weighed(Counting(plan.game, by).tally(), 0), "parts" if plan.deals else "deals"
    with Scheduler(plan, pool, total, unit=unit, repeatable=True) as scheduler:
        for deals, numbers in batches:
            for more in scheduler.answers(partial(_weigh, by=by), range(1, numbers + 1), deals):
                if not scheduler.audit.repeatable:
                    raise Unsettled
                if (weighed := weighed.plus(more)).deals > max_deals:
                    raise TooMany(0)
    return weighed


def _weigh(engine: Engine, numbers: range, by: str | None) -> Weighed:
    plan, counting = engine.plan, Counting(engine.plan.game, by)
    if isinstance(plan.deals, DistinctDeals):
        tally = counting.tally()
        for weight, alike in plan.deals.by_weight(numbers):
            tally = tally.plus(engine.tally(alike, by), weight)
        return Weighed(tally, len(numbers))

    name = "readable" if isinstance(engine, ReadableEngine) else "compiled"
    explorer = new_explorer(plan, name, engine.stop, engine.log)
    try:
        for number in numbers:
            explorer.explore(number)
    except (InputError, OutOfReach, TooCoarse, TooMany, Unsettled) as error:
        raise Mistake(numbers.start, error) from None
    for (outcome, *cells), weight in explorer.weights().items():
        for measure, cell in enumerate(cells or [0]):
            counting.add(measure, outcome, {amount_in(cell): weight}, [numbers.start])
    return Weighed(counting.tally(), explorer.deals)


def new_explorer(plan: Plan, engine: str, stop: bytearray, log: Logbook) -> Explorer:
    if engine == "readable":
        return Explorer(plan, stop, log)
    with setting_up():  # Only now, since it brings NumPy and LLVM.
        from cardlab.runs.compiled_explorer import CompiledExplorer
    return CompiledExplorer(plan, stop, log)
