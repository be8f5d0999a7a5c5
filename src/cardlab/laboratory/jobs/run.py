"""Play many games, and give the figures after each task."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from cardlab.laboratory.asked import Asked
from cardlab.laboratory.figures import figures_of
from cardlab.laboratory.jobs.check import sheets
from cardlab.laboratory.odds import known_odds
from cardlab.laboratory.sheets import Data
from cardlab.questions.simulate import new_run, runs_so_far
from cardlab.results.goal import Goal
from cardlab.rules.dealing import SITTING
from cardlab.runs.plan import Plan, read_seed
from cardlab.runs.pools import read_workers

_FEW_GAMES = 128
_TASK = 0.35  # Seconds. The figures take some hundredths, and Stop waits for a task.


def replies(asked: Asked) -> Iterator[Data]:
    yield from sheets(asked)
    plan = Plan(asked.rules, asked.dealing, read_seed(asked.seed))
    start, unit = new_run(plan, Goal(asked.games)), SITTING if plan.dealing.carried else _FEW_GAMES
    cut = None if start.all_alike else partial(_half_as_many_again, unit=unit)
    with read_workers(1, engine=asked.form.get("engine")).pool([plan]) as pool:
        for run in runs_so_far(plan, start, replace(pool, task_seconds=_TASK), cut=cut):
            if run.games:
                figures = figures_of(run)
                yield {"figures": figures, "exact": known_odds(asked, figures["histograms"])}


def _half_as_many_again(games: int, unit: int) -> int:
    """So that the chart has the early games too, in which the estimate moves most."""
    return (games * 3 // 2 // unit + 1) * unit
