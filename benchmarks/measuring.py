"""Timing things fairly on a machine that may be doing other work."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import psutil

Figure = TypeVar("Figure")

CARDLAB = [sys.executable, "-m", "cardlab"]
ENOUGH_TO_COMPILE = 101_000  # Games. `auto` may leave fewer to Python.
# An installed package has its bytecode. A checkout gets it only if Python may write it.
SETTINGS = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def in_turn(rounds: int, *measures: Callable[[], Figure]) -> list[list[Figure]]:
    """Each measure's figures. They take turns, so that a busy spell hits them all alike."""
    figures = [[measure() for measure in measures] for _ in range(rounds)]
    return [list(column) for column in zip(*figures, strict=True)]


def ratio(tops: list[float], bottoms: list[float]) -> float:
    """The median of the ratios within each round."""
    return statistics.median(top / bottom for top, bottom in zip(tops, bottoms, strict=True))


def wall_time(arguments: Sequence[object], settings: Mapping[str, str] | None = None) -> float:
    """Of a whole process, with nothing watching it."""
    words, variables = list(map(str, arguments)), {**SETTINGS, **(settings or {})}
    return seconds(lambda: subprocess.run(words, env=variables, capture_output=True, check=True))


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def command(words: str, settings: Mapping[str, str] | None = None) -> Cost:
    """A whole command's time and peak memory."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [*CARDLAB, *words.split()],
        env={**SETTINGS, **(settings or {})},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None:
        try:
            peak = max(peak, process.memory_info().rss)
        except psutil.NoSuchProcess:
            break
        time.sleep(0.005)
    if process.wait():
        raise SystemExit(f"cardlab {words} failed")
    return Cost(time.perf_counter() - started, peak / 10**6)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    row(*["---"] * len(headings))
