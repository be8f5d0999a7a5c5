"""How long a user waits: whole commands, against the C and against Python's own start."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from measuring import CARDLAB, ENOUGH_TO_COMPILE, command, in_turn, ratio, row, table, wall_time
from speed import Baseline

ROOT = Path(__file__).parent.parent
RELEASE = "fde3e91"  # The commit whose compiles and long replay are the ones to beat.
LONG_WAR = "play war --set pickup=as-laid --set down=0 --seed 1"
FIRST_COMPILES = (
    "solitaire",
    "one-handed --shuffles 7",
    "negotiation",
    "war",
    "war --set players=3 --shuffles 7",
    "beggar-my-neighbour",
    "elevens.py:Elevens",
)

Timer = Callable[[], float]


def _cardlab(words: str, **settings: str) -> Timer:
    return partial(wall_time, [*CARDLAB, *words.split()], settings)


def _importing(modules: str) -> Timer:
    # cardlab keeps NumPy from starting threads, so its rival does too.
    return partial(
        wall_time, [sys.executable, "-c", f"import {modules}"], {"OPENBLAS_NUM_THREADS": "1"}
    )


def _with_no_cache(words: str, **settings: str) -> float:
    with tempfile.TemporaryDirectory() as empty:
        return _cardlab(words, NUMBA_CACHE_DIR=empty, **settings)()


def _compare(label: str, ours: Timer, against: str, theirs: Timer, rounds: int = 21) -> None:
    mine, others = in_turn(rounds, ours, theirs)
    row(label, f"{median(mine):.2f}", against, f"{ratio(mine, others):.2f}")


def whole_commands() -> None:
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)
    table("Command", "Seconds", "Against", "Times as long")
    in_c = partial(wall_time, [Baseline().program, "solitaire", "1000000"])
    (ours := _cardlab("simulate solitaire"))()
    _compare("`simulate solitaire`", ours, "`baseline solitaire 1000000`", in_c)

    imports = _importing("numpy, llvmlite.binding, click")
    for game in (*FIRST_COMPILES, "two_left.py:TwoLeft", "baccarat.py:baccarat"):
        _cardlab(f"simulate {game} --games {ENOUGH_TO_COMPILE}")()
        later = _cardlab(f"simulate {game} --games 1000")
        _compare(f"1,000 games of `{game}`", later, "three imports", imports)

    words = "simulate solitaire --shuffles 7 --games 1000"
    first, readable = (partial(_with_no_cache, words + e) for e in ("", " --engine readable"))
    _compare("1,000 games with 7 riffles, a first run", first, "`--engine readable`", readable, 11)

    for words in ("--help", "play solitaire"):
        _compare(f"`{words}`", _cardlab(words), "importing Click", _importing("click"), 41)


def _release() -> str:
    """A folder with its source, for PYTHONPATH."""
    if not find_spec("charset_normalizer"):
        sys.exit(f"{RELEASE} needs one more package. Use: uv run --with charset-normalizer ...")
    subprocess.run(
        ["git", "-C", ROOT, "archive", "-o", Path.cwd() / "old.tar", RELEASE], check=True
    )
    shutil.unpack_archive("old.tar", "release")
    return str(Path("release", "src").resolve())


def _first_and_later(words: str, **settings: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as empty:
        run = _cardlab(words, NUMBA_CACHE_DIR=empty, **settings)
        return run(), run()


def compiling() -> None:
    """A compile's time is what a first run takes beyond a second one."""
    shutil.copy(ROOT / "examples" / "elevens.py", ".")
    release = _release()
    table("Game", "Compile, seconds", "MB", f"Against {RELEASE}", "The whole first run against it")
    for game in FIRST_COMPILES:
        words = f"simulate {game} --games {ENOUGH_TO_COMPILE}"
        with tempfile.TemporaryDirectory() as empty:
            megabytes = command(words, {"NUMBA_CACHE_DIR": empty}).megabytes
        timer = partial(_first_and_later, words)
        both = in_turn(5, timer, partial(timer, PYTHONPATH=release))
        compiles = [[first - later for first, later in runs] for runs in both]
        firsts = [[first for first, _ in runs] for runs in both]
        ratios = (f"{ratio(*times):.2f}" for times in (compiles, firsts))
        row(f"`{game}`", f"{median(compiles[0]):.1f}", f"{megabytes:.0f}", *ratios)


def long_replay() -> None:
    command(LONG_WAR)
    now, before = command(LONG_WAR), command(LONG_WAR, {"PYTHONPATH": _release()})
    table("Command", "Seconds", "MB", f"Times as long as in {RELEASE}")
    times = now.seconds / before.seconds
    row(f"`{LONG_WAR}`", f"{now.seconds:.1f}", f"{now.megabytes:.0f}", f"{times:.2f}")
