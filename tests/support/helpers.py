import json
import math
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

import cardlab

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
CASES = json.loads((DATA / "cases.json").read_text())
ELEVENS = f"{ROOT / 'examples' / 'elevens.py'}:Elevens"
GAMES = [
    "solitaire",
    "negotiation",
    "one-handed",
    "war",
    "beggar-my-neighbour",
    "clock",
    "frustration",
    "accordion",
    "mousetrap",
    "ten-twenty-thirty",
]
METHODS = ["riffle", "cut-merge", "overhand", "cut", "faro-out", "faro-in"]
CARDLAB = [sys.executable, "-m", "cardlab"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def game_of(case):
    return cardlab.load_game(case["game"], **case.get("set", {}))


def untimed(result):
    data = result if isinstance(result, dict) else result.to_dict()
    return {name: part for name, part in data.items() if name not in ("timing", "state")}


def assert_follows(observed, chances):
    """A chi-squared test that a right answer fails about once in 30,000 seeds."""
    assert set(observed) <= set(chances)
    total, freedom = sum(observed.values()), len(chances) - 1
    chi = sum((observed.get(k, 0) - total * p) ** 2 / (total * p) for k, p in chances.items())
    if freedom:
        assert chi < freedom * (1 - 2 / (9 * freedom) + 4 * math.sqrt(2 / (9 * freedom))) ** 3


def assert_refused(outcome, *words):
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.count("cardlab: ") == 1
    for word in words:
        assert word in outcome.err


def random_row_rules(rng, features=("suit", "rank", "colour"), largest=8):
    window = rng.randint(2, largest)

    def positions(least, most):
        return rng.sample(range(1, window + 1), rng.randint(least, min(most, window)))

    moves = [
        {"same": rng.choice(features), "cards": positions(2, 3), "discard": positions(1, window)}
        for _ in range(rng.randint(1, 3))
    ]
    return {"window": window, "repeat": rng.random() < 0.7, "moves": moves}


def python(*arguments, **options):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120} | options
    return subprocess.run([sys.executable, *map(str, arguments)], check=False, **options)


def command(words, *more, **options):
    """Run cardlab as a process of its own."""
    return python("-m", "cardlab", *words.split(), *more, **options)


def as_script(text):
    Path("script.py").write_text(text)
    return python("script.py")


def as_cell(text):
    """In a process of its own, which has the text only as a notebook would."""
    keep = f"import linecache as c; c.cache['cell'] = 0, None, {text.splitlines(True)}, 'cell'"
    return python("-c", f"{keep}; exec(compile({text!r}, 'cell', 'exec'))")


@contextmanager
def running(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    with subprocess.Popen(list(map(str, arguments)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


def games_saved(path="run.json"):
    return json.loads(Path(path).read_text())["games"] if Path(path).exists() else -1
