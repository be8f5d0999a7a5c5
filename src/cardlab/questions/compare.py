"""Doing several runs one after another, and keeping those that are done whatever stops the rest."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from cardlab.basics.errors import STOPS, Interrupted, RunError, blaming, in_brief
from cardlab.basics.threads import progress, reporting
from cardlab.questions.simulate import new_run, play_on
from cardlab.questions.solve import solve
from cardlab.results.goal import Goal
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Workers

Whole = TypeVar("Whole")


class PlannedRun(NamedTuple):
    plan: Plan
    goal: Goal


def play_all(
    planned: Sequence[PlannedRun], workers: Workers, join: Callable[[tuple[RunData, ...]], Whole]
) -> Whole:
    """`join` makes the result from the runs: all of them, or those so far."""
    fresh = [new_run(each.plan, each.goal) for each in planned]
    done: list[RunData] = []
    report, before, total = progress.get(), 0, sum(each.goal.games for each in planned)
    with (
        _keeping(done, join),
        reporting(lambda games, _, unit: report(before + games, total, unit)),
        workers.pool([each.plan for each in planned]) as pool,
    ):
        for each, run in zip(planned, fresh, strict=True):
            try:
                done.append(play_on(each.plan, run, pool))
            except STOPS as stopped:
                if stopped.result and stopped.result.games:
                    done.append(stopped.result)
                raise
            before += each.goal.games
    return join(tuple(done))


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
