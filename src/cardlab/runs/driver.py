"""Driving a run: its tallies are added up in order, so it is always games 1 to N."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from cardlab.basics.errors import InputError, Interrupted, RunError, note
from cardlab.basics.threads import playing_time, progress
from cardlab.loading.description import description_of
from cardlab.loading.digests import code_digests
from cardlab.results.goal import Goal, next_look
from cardlab.results.run import Run
from cardlab.results.tally import Counting
from cardlab.runs import repeating
from cardlab.runs.engines import choose_engine
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool
from cardlab.runs.sending import Tasks
from cardlab.runs.task import CountRange

_OFTEN = 0.002  # A share of games given up to Python that is enough to slow a run.


def new_run(plan: Plan, goal: Goal) -> Run:
    """A run with no games played yet."""
    game = plan.game
    empty = Counting(game.outcomes, game.measures).tally()
    run = Run(plan.seed, description_of(game), plan.dealing, goal, empty, _code=code_of(plan))
    if game._built_in:
        return replace(run, _all_alike=plan.dealing.fixed and not game._uses_chance)
    repeating.refuse_the_random_module(plan)
    if not repeating.is_repeatable(plan):
        return replace(run, _repeatable=False)
    if not (plan.dealing.fixed and repeating.draws_no_chance(plan)):
        return run
    alike = not repeating.hides_a_difference(plan, goal.games)
    return replace(run, _all_alike=alike, _repeatable=alike)


def code_of(plan: Plan) -> dict[str, dict[str, str]]:
    """Digests of the user's code behind the game, and behind each step of the shuffle."""
    own: dict[str, object] = {} if plan.game._built_in else {"game": plan.game}
    own |= {f"step {n}": s for n, s in enumerate(plan.dealing.steps, 1) if not s.built_in}
    return {name: digests for name, part in own.items() if (digests := code_digests(part))}


def drive(plan: Plan, run: Run, pool: Pool, watch: Callable[[Run], None] = lambda run: None) -> Run:
    """Play the rest of a run. If it is cut short, the exception holds the result so far."""
    engines, faults, tasks, said = Counter[str](), Counter[str](), None, False
    try:
        engine = choose_engine(plan, pool.engine, run._repeatable)
        job, cut = (
            CountRange(plan, engine, run._all_alike),
            next_look if run._goal.precision else None,
        )
        tasks = Tasks(
            job, run.games, run._goal.games, pool, cut=cut, one_by_one=not run._repeatable
        )
        origin = playing_time() - run._seconds
        while not run.complete:
            progress.get()(run.games, run._goal.games, "games")
            watch(run)
            if counted := tasks.next_result():
                engines, faults = engines + counted.engines, faults + counted.faults
                mostly = max(engines, key=engines.__getitem__, default=None)
                # One assignment, so that Ctrl-C finds a whole result at any moment.
                total, seconds = run._tally.plus(counted.tally).within_limit(), playing_time() - origin
                run = replace(run, _tally=total, _seconds=seconds, _engine=mostly)
                if counted.mistake:
                    raise InputError(str(counted.mistake)) from counted.mistake.__cause__
                if not said and (said := faults.total() > max(10, _OFTEN * engines.total())):
                    cause = faults.most_common(1)[0][0]
                    note(f"Some games are played again in plain Python, which is slow: {cause}.")
        if engines["readable"] and not plan.game._built_in and run._repeatable:
            run = replace(run, _repeatable=repeating.records_replay(plan, run, most_earlier=64))
    except KeyboardInterrupt:
        raise Interrupted(run) from None
    except (InputError, RunError) as error:
        error.result = run
        raise
    finally:
        if tasks:
            tasks.abandon()
    return run
