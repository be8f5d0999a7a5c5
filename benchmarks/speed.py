"""Games a second on one core: baseline.c, plain Python and cardlab, side by side."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import plain
from measuring import ENOUGH_TO_COMPILE, in_turn, ratio, row, seconds, table

import cardlab

Speed = Callable[[], float]

ROUNDS, SPELL = 7, 0.6  # Each figure is the median of so many spells of so many seconds.
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi,+bmi2,+fma,+lzcnt,+popcnt"}

# The label, the game, the riffles, and the plain loop.
WORK: list[tuple[str, str, int | None, Callable[[int], int] | None]] = [
    ("solitaire", "solitaire", None, plain.solitaire),
    ("solitaire, 7 riffles", "solitaire", 7, partial(plain.solitaire, riffles=7)),
    ("one-handed", "one-handed", None, None),
    ("negotiation", "negotiation", None, plain.negotiation),
    ("war", "war", None, None),
    ("beggar-my-neighbour", "beggar-my-neighbour", None, None),
]


class Baseline:
    def __init__(self, name: str = "baseline") -> None:
        compiler = shutil.which("cc") or sys.exit("The speed benchmark needs a C compiler, cc.")
        source, self.program = Path(__file__).with_name(f"{name}.c"), Path(name).resolve()
        processor = os.environ.get("NUMBA_CPU_NAME", "native")
        flags = ["-O3", f"-march={processor}", "-lm"]
        subprocess.run([compiler, source, "-o", self.program, *flags], check=True)

    def speed(self, game: str | None, *shuffling: object, games: int | None = None) -> Speed:
        def measure(games: int) -> float:
            words = map(str, [self.program, *filter(None, [game]), games, *shuffling])
            return float(json.loads(subprocess.check_output(list(words)))["games_per_second"])

        return _sized(measure, games)


def cardlab_speed(game: object, games: int | None = None, **options: object) -> Speed:
    simulate = partial(cardlab.simulate, game, seed=1, workers=1, **options)
    if "engine" not in options:
        simulate(ENOUGH_TO_COMPILE)
    return _sized(lambda games: games / seconds(lambda: simulate(games)), games)


def _sized(measure: Callable[[int], float], games: int | None) -> Speed:
    """With so many games, or else as many as take a spell. The first calls may compile."""
    trial = 16
    measure(trial)
    setting_up = trial / measure(trial)
    while not games and trial / (speed := measure(trial)) < 2 * setting_up + SPELL / 4:
        trial *= 4
    return partial(measure, games or max(trial, int(speed * SPELL)))


def compared(ours: Speed, theirs: Speed, rounds: int = 5) -> tuple[str, str]:
    """Our speed, and how many times theirs it is."""
    mine, others = in_turn(rounds, ours, theirs)
    times = ratio(mine, others)
    return millions(mine), f"{times:.{2 if times < 3 else 1 if times < 30 else 0}f}"


def millions(speeds: list[float]) -> str:
    return f"{median(speeds) / 1e6:.3g} M"


def speed() -> None:
    baseline = Baseline()
    table("Work", "Plain Python", "C", "cardlab", "Times the C")
    for label, game, riffles, loop in WORK:
        in_c = baseline.speed(game, *filter(None, [riffles]))
        theirs, ours = in_turn(ROUNDS, in_c, cardlab_speed(game, shuffles=riffles))
        python = millions([10_000 / seconds(partial(loop, 10_000))]) if loop else ""
        row(label, python, millions(theirs), millions(ours), f"{ratio(ours, theirs):.1f}")


def avx2() -> None:
    """The same, with cardlab and the C both held to AVX2."""
    from llvmlite.binding import get_host_cpu_features

    if not get_host_cpu_features().get("avx512f"):
        print("This processor has no AVX-512 to leave out.")
        return
    parts = [sys.executable, Path(__file__).with_name("run.py"), "speed", "compiled"]
    subprocess.run(parts, env=os.environ | AVX2, check=True)
