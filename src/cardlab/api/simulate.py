"""cardlab.simulate, cardlab.resume and cardlab.show"""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

from cardlab.api.delivering import deliver
from cardlab.api.results import Face
from cardlab.basics.amounts import Amount
from cardlab.basics.errors import InputError
from cardlab.basics.files import PathLike, as_path
from cardlab.basics.inputs import remembering_inputs
from cardlab.basics.numbers import Count
from cardlab.loading.finding import GameLike, file_of, load
from cardlab.loading.given import MethodLike, TypedHands, read_dealing, read_given
from cardlab.notation.deal import Cards
from cardlab.questions.simulate import new_run, play_run
from cardlab.results.figures import Group, Measure, Rate
from cardlab.results.goal import leading_measure, read_goal
from cardlab.results.run import RunData
from cardlab.results.tally import read_by
from cardlab.runs.plan import Plan, read_seed
from cardlab.runs.pools import read_workers
from cardlab.storage.format import read_run
from cardlab.storage.resuming import reopened
from cardlab.storage.saver import Saver
from cardlab.views.blocks import Block
from cardlab.views.outputs import Outputs
from cardlab.views.run_report import run_report


class Run(Face):
    """Games 1 to `games` of a seed. `wins` had the first outcome."""

    seed: int
    games: int
    wins: int
    complete: bool  # False if the run was stopped early.
    outcomes: dict[str, int]
    win_rate: Rate
    rates: dict[str, Rate]
    measures: dict[str, Measure]
    by: dict[Amount, Group] | None

    def _report(self, brief: bool) -> Iterator[Block]:
        return run_report(self._data, brief)


@remembering_inputs()
def simulate(
    game: GameLike,
    games: Count | None = None,
    *,
    seed: Count | None = None,
    shuffles: Count | None = None,
    method: MethodLike | None = None,
    new_deck: bool = False,
    deck: Cards | None = None,
    deck_file: PathLike | None = None,
    hands: TypedHands | None = None,
    precision: float | str | None = None,
    by: str | None = None,
    workers: Count | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    engine: str | None = None,
    save: PathLike | None = None,
    overwrite: bool = False,
    plot: PathLike | None = None,
    csv: PathLike | None = None,
    measure: str | None = None,
) -> Run:
    """Play many games: a million, unless `games` or `precision` says otherwise."""
    rules = load(game)
    dealing = read_dealing(
        shuffles, method, new_deck, read_given(rules, deck, deck_file, hands), rules=rules
    )
    plan, grouped_by = Plan(rules, dealing, read_seed(seed)), read_by(rules.game, by)
    goal = read_goal(games, precision, leading_measure(rules.game))
    where = read_workers(workers, executor, scheduler, engine)
    if overwrite and save is None:
        raise InputError("--overwrite needs --save. Add it, with the file to replace.")
    path = None if save is None else as_path(save)
    in_use = [path, file_of(rules)]
    outputs = Outputs([rules.game.measures], plot=plot, csv=csv, measure=measure, keep=in_use)

    def work() -> RunData:
        play = partial(play_run, plan, new_run(plan, goal, grouped_by), where)
        if path is None:
            return play()
        with Saver(path, overwrite=overwrite) as saver:
            return saver.keeping(play)

    return deliver(work, outputs, Run)


@remembering_inputs()
def resume(
    file: PathLike,
    games: Count | None = None,
    *,
    game: GameLike | None = None,
    method: MethodLike | None = None,
    precision: float | str | None = None,
    workers: Count | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    engine: str | None = None,
    plot: PathLike | None = None,
    csv: PathLike | None = None,
    measure: str | None = None,
) -> Run:
    """Finish a saved run, or extend it to a new total of `games` or a finer `precision`."""
    path, where = as_path(file), read_workers(workers, executor, scheduler, engine)
    measures = read_run(path).about.measures  # And no lock is made beside what is not a run.
    rules = None if game is None else load(game)
    in_use = [path, file_of(rules) if rules else None]
    outputs = Outputs([measures], plot=plot, csv=csv, measure=measure, keep=in_use)

    def work() -> RunData:
        with Saver(path, overwrite=True) as saver:
            saved = read_run(path)  # Under the lock, so that no other process's games are lost.
            plan, run = reopened(saved, rules, method, games, precision)
            if run.complete and run.goal == saved.goal:
                return run
            return saver.keeping(partial(play_run, plan, run, where))

    return deliver(work, outputs, Run)


@remembering_inputs()
def show(
    file: PathLike,
    *,
    plot: PathLike | None = None,
    csv: PathLike | None = None,
    measure: str | None = None,
) -> Run:
    """Open a saved run as it stands."""
    run = read_run(as_path(file))
    outputs = Outputs([run.about.measures], plot=plot, csv=csv, measure=measure, keep=[file])
    return deliver(lambda: run, outputs, Run)
