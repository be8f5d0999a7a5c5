"""How often is a game won? Tallies are added up in order, so a run is always games 1 to N."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cardlab.basics.errors import InputError, Interrupted, RunError, note
from cardlab.basics.numbers import length_of
from cardlab.basics.threads import playing_time
from cardlab.loading.description import description_of
from cardlab.results.goal import Goal, next_look
from cardlab.results.pairs import pair_sums
from cardlab.results.run import RunData
from cardlab.results.tally import Counting, Tally
from cardlab.rules.dealing import LANES, SITTING
from cardlab.runs import determinism
from cardlab.runs.audit import Disagreement
from cardlab.runs.choosing import choose_engine, quickest
from cardlab.runs.code import DataWatch, files_of, values_of
from cardlab.runs.engine import Engine
from cardlab.runs.job import Question
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool, Workers
from cardlab.runs.scheduler import Scheduler

OnProgress = Callable[[RunData], None]
_WORTH_A_WORD = 10**7  # Games, after which a user should hear that a run may go on for long.


class Partner(NamedTuple):
    """A finished run, for another with the same seed to be set against, game for game."""

    plan: Plan
    run: RunData
    measure: str | None  # One that both games have.


def _tally_of_alike(engine: Engine, numbers: range, by: str | None) -> Tally:
    """If all games are the same, one speaks for them all."""
    one = engine.tally(numbers[:1], by)
    return one.plus(one, length_of(numbers) - 1)


def _paired_tally(engine: Engine, numbers: range, measure: str | None, last: int) -> Tally:
    """The partner plays its games again, up to its `last`, so that none has to be remembered."""
    assert engine.partner
    carried = engine.plan.dealing.carried and engine.partner.plan.dealing.carried
    shared = range(numbers.start, min(numbers.stop, last + 1))
    rest = numbers[len(shared) :]
    tally = engine.tally(rest) if rest else Counting(engine.plan.game).tally()
    for start in range(0, len(shared), LANES * SITTING):
        block, counting = shared[start : start + LANES * SITTING], Counting(engine.plan.game)
        both = engine.series(block, measure, counting), engine.partner.series(block, measure, None)
        pairs = tuple(pair_sums(*each, by_sitting=carried) for each in zip(*both, strict=True))
        tally = tally.plus(replace(counting.tally(), pairs=pairs))
    return tally


def new_run(plan: Plan, goal: Goal, by: str | None = None) -> RunData:
    """A run with no games played yet."""
    nothing = Counting(plan.game, by).tally()
    run = RunData(plan.seed, description_of(plan.rules), plan.dealing, goal, nothing)
    if not plan.built_in:
        run = replace(run, code=files_of(plan), values=values_of(plan))
    determinism.refuse_the_random_module(plan)
    if not determinism.follows_its_seed(plan):
        return replace(run, repeatable=False)
    return replace(run, all_alike=determinism.are_all_alike(plan, goal.games))


def play_run(
    plan: Plan, run: RunData, workers: Workers, watch: OnProgress | None = None
) -> RunData:
    """Play the rest of a run. If it is cut short, the exception holds the run so far."""
    try:
        with workers.pool([plan]) as pool:
            run = play_on(plan, run, pool, watch)
    except KeyboardInterrupt as stop:  # Also while the pool opens or closes.
        raise stop if isinstance(stop, Interrupted) else Interrupted().with_result(run) from None
    return run


def play_on(
    plan: Plan,
    run: RunData,
    pool: Pool,
    watch: OnProgress | None = None,
    partner: Partner | None = None,
) -> RunData:
    """The same, in a pool that is open already."""
    try:
        with closing(runs_so_far(plan, run, pool, watch, partner)) as runs:
            for run in runs:  # noqa: B007 (Ctrl-C finds a whole run here at any moment)
                pass
    except KeyboardInterrupt:
        raise Interrupted().with_result(run) from None
    except (InputError, RunError) as error:
        error.result = run
        raise
    return run


def runs_so_far(
    plan: Plan,
    run: RunData,
    pool: Pool,
    watch: OnProgress | None = None,
    partner: Partner | None = None,
    cut: Callable[[int], int] | None = None,
) -> Generator[RunData, None, None]:
    """The run after each task, and at its end. `cut` is as for `Scheduler.answers`."""
    question: Question[Tally] = partial(
        _tally_of_alike if run.all_alike else Engine.tally, by=run.tally.by
    )
    if partner:
        question = partial(_paired_tally, measure=partner.measure, last=partner.run.games)
    if run.in_python and pool.engine != "readable":
        if run.games:
            note("Playing in plain Python, since compiled code once disagreed with it in this run.")
        pool = pool.in_python()
    try:
        end, data = run.goal.games, DataWatch(plan)
        left = 1 if run.all_alike else end - run.games
        chosen, other = quickest(pool, plan, left, partial(Engine.tally, numbers=range(1, 2))), None
        if partner:
            is_readable = partner.run.in_python or not partner.plan.is_proved
            engine = "readable" if is_readable else choose_engine(partner.plan, chosen.engine)
            other = partner.plan, engine
        scheduler = Scheduler(
            plan, chosen, end, done=run.games, repeatable=run.repeatable, partner=other
        )
        with scheduler:
            tallies = scheduler.answers(
                question,
                range(run.games + 1, end + 1),
                cut=next_look if run.goal.precision else cut,
                meanwhile=lambda: watch(run) if watch else None,
            )
            started = playing_time() - run.seconds
            while not run.complete:
                tally = next(tallies)
                run = replace(
                    run,
                    tally=run.tally.plus(tally).within_limit(),
                    seconds=playing_time() - started,
                    engine=scheduler.engines.most_common(1)[0][0],
                    repeatable=scheduler.audit.repeatable,
                    values=data.added_to(run.values),
                )
                if run.games >= _WORTH_A_WORD > run.games - tally.games and run.may_be_zero:
                    note(run.may_be_zero)
                yield run
            scheduler.audit.catch_up()  # A run that has reached its precision stops early.
            yield replace(run, repeatable=scheduler.audit.repeatable)
    except Disagreement as disagreement:
        note(disagreement.told("the run starts again in plain Python"))
        nothing = Counting(plan.game, run.tally.by).tally()
        yield (afresh := replace(run, tally=nothing, seconds=0.0, in_python=True))
        yield from runs_so_far(plan, afresh, pool, watch, partner, cut)
