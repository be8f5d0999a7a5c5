"""How do runs differ? They are done in turn. Those that are done outlast a stop."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from cardlab.basics.errors import (
    STOPS,
    Interrupted,
    RunError,
    blaming,
    in_brief,
)
from cardlab.basics.progress import progress, reporting
from cardlab.questions.lineup import Planned, PlannedRun
from cardlab.questions.simulate import Partner, new_run, play_on
from cardlab.questions.solve import solve, solve_quickly
from cardlab.results.comparison import Compared, ComparisonData, measure_of
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Workers

Whole = TypeVar("Whole")


_MOST_TRUTHS, _FEW_DEALS = 8, 5000


def play_all(
    planned: Sequence[PlannedRun],
    workers: Workers,
    join: Callable[[tuple[RunData, ...]], Whole],
    *,
    paired: bool = False,
    measure: str | None = None,
) -> Whole:
    """`join` makes the result from the runs: all of them, or those so far.

    If they are `paired`, each is set against the first, in its wins and in this measure.
    """
    fresh = [new_run(each.plan, each.goal) for each in planned]
    done: list[RunData] = []
    report, before, total = progress.get(), 0, sum(each.goal.games for each in planned)
    with (
        _keeping(done, join),
        reporting(lambda games, _, unit: report(before + games, total, unit)),
        workers.pool([each.plan for each in planned]) as pool,
    ):
        for each, run in zip(planned, fresh, strict=True):
            partner = _partner(run, planned[0].plan, done[0], measure) if paired and done else None
            try:
                done.append(play_on(each.plan, run, pool, partner=partner))
            except STOPS as stopped:
                if stopped.result and stopped.result.games:
                    done.append(stopped.result)
                raise
            before += each.goal.games
    return join(tuple(done))


def _partner(run: RunData, plan: Plan, base: RunData, asked: str | None) -> Partner | None:
    """Runs of one seed share their luck, even with other decks: they may flip the same coins."""
    if run.seed != base.seed or run.all_alike or base.all_alike or not base.repeatable:
        return None
    measure = measure_of(base, asked)
    return Partner(plan, base, measure if measure in run.about.measures else None)


def solve_all(
    plans: Sequence[tuple[str, Plan]],
    workers: Workers,
    max_deals: int,
    join: Callable[[tuple[SolutionData, ...]], Whole],
) -> Whole:
    """The same for exact odds. Each plan comes with its label."""
    done: list[SolutionData] = []
    report = progress.get()
    with _keeping(done, join), reporting(lambda *_: report(len(done), len(plans), "solved")):
        for label, plan in plans:
            report(len(done), len(plans), "solved")
            with blaming(label):
                done.append(solve(plan.rules, plan.dealing, workers, max_deals))
    return join(tuple(done))


def compare(
    planned: Sequence[Planned],
    workers: Workers,
    against: int | None,
    measure: str | None,
    max_deals: int | None,
) -> ComparisonData:
    """With `max_deals`, each is solved. The one that the others are set against is done first."""
    order = sorted(range(len(planned)), key=lambda place: place != against)
    entries, in_order = tuple(entry for entry, _ in planned), [planned[place] for place in order]

    def join(runs: Sequence[Compared]) -> ComparisonData:
        return ComparisonData(dict(zip(order, runs, strict=False)), entries, against, measure)

    if max_deals:
        plans = [(entry.label, run.plan) for entry, run in in_order]
        return solve_all(plans, workers, max_deals, join)
    runs = [run for _, run in in_order]
    comparison = play_all(runs, workers, join, paired=against is not None, measure=measure)
    with _keeping(list(comparison.done.values()), join):
        return replace(comparison, truths=_truths(planned, comparison, workers))


def _truths(
    planned: Sequence[Planned], comparison: ComparisonData, workers: Workers
) -> dict[str, SolutionData]:
    """The exact odds of runs that differ only by luck, if they cost less than the runs did."""
    plans = {
        entry.but_for_luck: run.plan for entry, run in planned if entry.but_for_luck is not None
    }
    if not 0 < len(plans) <= _MOST_TRUTHS:
        return {}
    deals = sum(run.games for run in comparison.runs) // len(plans)
    found = {
        name: solve_quickly(plan, workers, max(_FEW_DEALS, deals)) for name, plan in plans.items()
    }
    for entry, run in comparison.rows:  # A formula may ignore a limit that the runs have met.
        truth = found.get(entry.but_for_luck or "")
        if truth and any(n and not truth.outcomes[name] for name, n in run.outcomes.items()):
            found[entry.but_for_luck or ""] = None
    return {name: truth for name, truth in found.items() if truth}


@contextmanager
def _keeping(done: list[Any], join: Callable[[tuple[Any, ...]], object]) -> Iterator[None]:
    """Whatever is raised inside leaves with the result so far, or None if there is none."""

    def so_far() -> object:
        return join(tuple(done)) if done else None

    try:
        yield
    except STOPS as stopped:
        stopped.result = so_far()
        raise
    except KeyboardInterrupt:
        raise Interrupted().with_result(so_far()) from None
    except Exception as error:
        told = f"run {len(done) + 1} failed ({in_brief(error)}). Try it alone."
        raise RunError(told).with_result(so_far()) from error
