"""What long commands cost, and how runs scale."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from measuring import ENOUGH_TO_COMPILE, command, in_turn, ratio, row, seconds, table

import cardlab

# A window that loses either end leaves the most remainders, and so the most equations.
HARD_RULES = """based_on = "solitaire"
moves = [{same = "suit", cards = [1, 2, 4], discard = [1, 3, 4]},
         {same = "suit", cards = [1, 4], discard = [1]},
         {same = "suit", cards = [2, 4], discard = [4]}]"""


def timer(game: str, games: int, **options: object) -> Callable[[], float]:
    simulate = partial(cardlab.simulate, game, seed=1, **options)
    simulate(ENOUGH_TO_COMPILE)
    return partial(seconds, partial(simulate, games))


def commands() -> None:
    Path("hard.toml").write_text(HARD_RULES)
    table("Command", "Seconds", "MB")
    for words, rounds in [
        ("play negotiation --seed 1", 7),
        ("play solitaire --seed 1 --shuffles 10 --number 1024000000", 3),
        ("play negotiation --seed 1 --shuffles 10 --number 1024000000", 3),
        ("simulate solitaire --games 100M --shuffles 7", 1),
        ("solve solitaire", 3),
        ("solve mousetrap --set ranks=11", 1),
    ]:
        if rounds > 1:  # A long command has been compiled for by a short one.
            command(words)
        costs = [command(words) for _ in range(rounds)]
        row(f"`{words}`", f"{median(c.seconds for c in costs):.2f}", f"{costs[0].megabytes:.0f}")
    cost = command("solve hard.toml")
    row("`solve`, hard house rules", f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}")
    in_python = median(seconds(lambda: cardlab.solve("solitaire")) for _ in range(4))
    row('`cardlab.solve("solitaire")`, called again', f"{in_python:.2f}", "")


def scaling() -> None:
    table("Ratio", "Measured")
    for label, game, games, riffles in [
        ("solitaire", "solitaire", 2 * 10**7, None),
        ("solitaire, 7 riffles", "solitaire", 6 * 10**6, 7),
        ("negotiation", "negotiation", 2 * 10**6, None),
    ]:
        timers = (timer(game, games, shuffles=riffles, workers=workers) for workers in (1, 2))
        row(f"Speed of two cores to one: {label}", f"{ratio(*in_turn(5, *timers)):.2f}")

    singles = [timer("solitaire", 3 * 10**6, shuffles=riffles) for riffles in range(1, 11)]
    compare = partial(cardlab.compare, "solitaire", vary="shuffles=1..10", games="3M", seed=1)
    times = in_turn(3, partial(seconds, compare), lambda: sum(single() for single in singles))
    row("Time of `compare` over ten riffle counts to the ten single runs", f"{ratio(*times):.2f}")

    saving = timer("solitaire", 10**8, save="run.json", overwrite=True)
    times = in_turn(3, saving, timer("solitaire", 10**8))
    row("Time with `--save` to time without", f"{ratio(*times):.2f}")

    times = in_turn(3, timer("solitaire", 2 * 10**8), timer("solitaire", 2 * 10**7))
    row("Time of 200M games to 20M", f"{ratio(*times):.1f}")
    small, large = (command(f"simulate solitaire --games {games}") for games in ("20M", "200M"))
    row("Memory of 200M games to 20M", f"{large.megabytes / small.megabytes:.2f}")


def cluster() -> None:
    from distributed import LocalCluster

    games = int(10 * 10**8 / timer("solitaire", 10**8, workers=2)())
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as dask:
        remote = timer("solitaire", games, scheduler=dask.scheduler_address)
        times = in_turn(3, timer("solitaire", games, workers=2), remote)
    table("Ratio", "Measured")
    row("Speed of two Dask workers to two threads, on a 10 s run", f"{ratio(*times):.2f}")
