"""cardlab.simulate, cardlab.resume and cardlab.show"""

from concurrent.futures import Executor

from cardlab.basics.errors import InputError
from cardlab.basics.files import PathLike, as_path
from cardlab.basics.inputs import remembering_inputs
from cardlab.basics.numbers import Count
from cardlab.loading.finding import GameLike, file_of, load_game
from cardlab.loading.given import MethodLike, TypedHands, read_dealing, read_given
from cardlab.notation.reader import Cards
from cardlab.results.goal import read_goal
from cardlab.results.run import Run
from cardlab.runs.plan import Plan, read_seed
from cardlab.runs.pools import read_workers
from cardlab.storage import resuming
from cardlab.storage.format import read_run
from cardlab.views.outputs import Outputs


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
    loaded = load_game(game)
    dealing = read_dealing(
        shuffles, method, new_deck, read_given(loaded, deck, deck_file, hands), game=loaded
    )
    plan, goal = Plan(loaded, dealing, read_seed(seed)), read_goal(games, precision)
    pool = read_workers(workers, executor, scheduler, engine)
    if overwrite and save is None:
        raise InputError("--overwrite needs --save. Add it, with the file to replace.")
    path = None if save is None else as_path(save)
    in_use = [path, file_of(loaded)]
    outputs = Outputs([loaded.measures], plot=plot, csv=csv, measure=measure, keep=in_use)
    return outputs.write(lambda: resuming.start(plan, goal, pool, path, overwrite))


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
    path, pool = as_path(file), read_workers(workers, executor, scheduler, engine)
    measures = read_run(path)._about.measures  # And no lock is made beside what is not a run.
    loaded = None if game is None else load_game(game)
    in_use = [path, file_of(loaded) if loaded else None]
    outputs = Outputs([measures], plot=plot, csv=csv, measure=measure, keep=in_use)
    return outputs.write(lambda: resuming.resume(path, games, precision, pool, loaded, method))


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
    outputs = Outputs([run._about.measures], plot=plot, csv=csv, measure=measure, keep=[file])
    return outputs.write(lambda: run)
