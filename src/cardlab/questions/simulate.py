"""Driving a run: its tallies are added up in order, so it is always games 1 to N."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from cardlab.basics.errors import InputError, Interrupted, RunError, note
from cardlab.basics.threads import playing_time, progress
from cardlab.loading.description import description_of
from cardlab.results.goal import Goal, next_look
from cardlab.results.run import RunData
from cardlab.results.tally import Counting, Tally
from cardlab.runs import determinism
from cardlab.runs.audit import Audit, Disagreement
from cardlab.runs.code import files_of, values_of
from cardlab.runs.data_watch import DataWatch
from cardlab.runs.engines import choose_engine
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool
from cardlab.runs.scheduler import Tasks
from cardlab.runs.task import CountRange

_OFTEN = 0.002  # A share of games given up to Python that is enough to slow a run.


def new_run(plan: Plan, goal: Goal) -> RunData:
    """A run with no games played yet."""
    run = RunData(plan.seed, description_of(plan.game), plan.dealing, goal, _no_games(plan))
    if not plan.built_in:
        run = replace(run, code=files_of(plan), values=values_of(plan))
    determinism.refuse_the_random_module(plan)
    if not determinism.follows_its_seed(plan):
        return replace(run, repeatable=False)
    return replace(run, all_alike=determinism.are_all_alike(plan, goal.games))


def _no_games(plan: Plan) -> Tally:
    return Counting(plan.game.outcomes, plan.game.measures).tally()


def drive(
    plan: Plan, run: RunData, pool: Pool, watch: Callable[[RunData], None] = lambda run: None
) -> RunData:
    """Play the rest of a run. If it is cut short, the exception holds the result so far."""
    engines, faults, tasks, said = Counter[str](), Counter[str](), None, False
    try:
        if run.in_python and pool.engine != "readable" and run.games:
            note("Playing in plain Python, since compiled code once disagreed with it in this run.")
        engine = "readable" if run.in_python else choose_engine(plan, pool.engine)
        audit, data = Audit(plan, engine, run.repeatable), DataWatch(plan)
        cut = next_look if run.goal.precision else None
        job = CountRange(plan, engine, run.all_alike)
        tasks = Tasks(job, run.games, run.goal.games, pool, audit, cut=cut)
        origin = playing_time() - run.seconds
        while not run.complete:
            progress.get()(run.games, run.goal.games, "games")
            watch(run)
            if counted := tasks.next_result():
                engines, faults = engines + counted.engines, faults + counted.faults
                # One assignment, so that Ctrl-C finds a whole result at any moment.
                run = replace(
                    run,
                    tally=run.tally.plus(counted.tally).within_limit(),
                    seconds=playing_time() - origin,
                    engine=max(engines, key=engines.__getitem__, default=None),
                    repeatable=audit.repeatable,
                    values=data.added_to(run.values),
                )
                if counted.mistake:
                    raise InputError(str(counted.mistake)) from counted.mistake.__cause__
                if not said and (said := faults.total() > max(10, _OFTEN * engines.total())):
                    cause = faults.most_common(1)[0][0]
                    note(f"Some games are played again in plain Python, which is slow: {cause}.")
        audit.catch_up()
        return replace(run, repeatable=audit.repeatable)
    except Disagreement as disagreement:
        note(disagreement.told("the run starts again in plain Python"))
    except KeyboardInterrupt:
        raise Interrupted(run) from None
    except (InputError, RunError) as error:
        error.result = run
        raise
    finally:
        if tasks:
            tasks.abandon()
    afresh = replace(run, tally=_no_games(plan), seconds=0.0, in_python=True)
    return drive(plan, afresh, pool, watch)
