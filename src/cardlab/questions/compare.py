"""Doing several runs one after another, and keeping those that are done whatever stops the rest."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from cardlab.basics.errors import InputError, Interrupted, RunError, blaming
from cardlab.basics.threads import Progress, progress
from cardlab.questions import solve as solving
from cardlab.questions.simulate import drive, new_run
from cardlab.results.goal import Goal
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Workers

Whole = TypeVar("Whole")


class Job(NamedTuple):
    plan: Plan
    goal: Goal


def play_all(
    jobs: Sequence[Job], workers: Workers, join: Callable[[tuple[RunData, ...]], Whole]
) -> Whole:
    """`join` makes the result from the runs: all of them, or those so far."""
    fresh = [new_run(job.plan, job.goal) for job in jobs]
    done: list[RunData] = []
    report, before, total = progress.get(), 0, sum(job.goal.games for job in jobs)
    with (
        _keeping(done, join),
        _reporting(lambda games, _, unit: report(before + games, total, unit)),
        workers.pool([job.plan for job in jobs]) as pool,
    ):
        for job, run in zip(jobs, fresh, strict=True):
            try:
                done.append(drive(job.plan, run, pool))
            except (Interrupted, InputError, RunError) as stopped:
                if stopped.result and stopped.result.games:
                    done.append(stopped.result)
                raise
            before += job.goal.games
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
    with _keeping(done, join), _reporting(lambda *_: report(len(done), len(plans), "solved")):
        for label, plan in plans:
            report(len(done), len(plans), "solved")
            with blaming(label):
                done.append(solving.solve(plan.game, plan.dealing, workers, max_deals))
    return join(tuple(done))


@contextmanager
def _keeping(done: list[Any], join: Callable[[tuple[Any, ...]], object]) -> Iterator[None]:
    """Whatever is raised inside leaves with the result so far, or None if there is none."""

    def so_far() -> object:
        return join(tuple(done)) if done else None

    try:
        yield
    except (Interrupted, InputError, RunError) as stopped:
        stopped.result = so_far()
        raise
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".splitlines()[0][:300]
        raise RunError(f"run {len(done) + 1} failed ({cause}). Try it alone.", so_far()) from error


@contextmanager
def _reporting(overall: Progress) -> Iterator[None]:
    token = progress.set(overall)
    try:
        yield
    finally:
        progress.reset(token)
