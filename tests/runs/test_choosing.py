"""`auto` waits for a compile only if that pays, and a later run needs no Numba."""

import json
import os
from pathlib import Path

import pytest
from helpers import ROOT, python, untimed

import cardlab
from cardlab.basics import cache
from cardlab.runs import choosing

BACCARAT = f"{ROOT / 'examples' / 'baccarat.py'}:baccarat"
AND_WHAT_IT_IMPORTED = """
import sys
from cardlab.cli import run
status = run(sys.argv[1:])
print("numba" in sys.modules, file=sys.stderr)
sys.exit(status)
"""


@pytest.fixture
def _always_compiling():
    """Here `auto` chooses as it does for a user."""


def afresh(words, *more, **variables):
    """The result, and whether Numba was imported. The cache is this test's own."""
    settings = os.environ | {"NUMBA_CACHE_DIR": "cache"} | variables
    done = python("-c", AND_WHAT_IT_IMPORTED, *words.split(), "--json", *more, env=settings)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), done.stderr.endswith("True\n")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "fastest"), [("solitaire", "tuned"), (BACCARAT, "compiled")])
def test_a_short_run_compiles_nothing_but_uses_what_a_long_one_left(game, fastest):
    first, imported = afresh("simulate --games 100 --seed 1", game)
    assert (first["timing"]["engine"], imported) == ("readable", False)
    long, imported = afresh("simulate --games 200k --seed 1", game)
    assert (long["timing"]["engine"], imported) == (fastest, True)
    later, imported = afresh("simulate --games 100 --seed 1", game)
    assert (later["timing"]["engine"], imported) == (fastest, False)
    assert untimed(later) == untimed(first)

    foreign, _ = afresh("simulate --games 100 --seed 1", game, NUMBA_CPU_NAME="generic")
    assert foreign["timing"]["engine"] == "readable"


@pytest.fixture
def nothing_kept(monkeypatch):
    monkeypatch.setattr(choosing, "_is_kept", lambda *arguments: False)
    monkeypatch.setattr(choosing, "_spent_in_python", 0.0)


def engine_for(game, games, **options):
    return cardlab.simulate(game, games, seed=1, **options).to_dict()["timing"]["engine"]


def test_many_short_runs_earn_a_compile(nothing_kept, monkeypatch):
    monkeypatch.setattr(choosing, "_seconds_for_a_game", lambda plan: 1 / 100)
    monkeypatch.setattr("timeit.repeat", lambda *given, **named: [2.5 / choosing._A_COMPILE])
    assert [engine_for("clock", 100) for _ in range(3)] == ["readable", "readable", "compiled"]


def test_an_engine_that_is_asked_for_is_used(nothing_kept):
    assert engine_for("clock", 5) == "readable"
    assert engine_for("clock", 5, engine="compiled") == "compiled"


def test_one_game_that_does_not_end_in_a_moment_is_worth_a_compile(nothing_kept, monkeypatch):
    monkeypatch.setattr(choosing, "_TRIAL", 0)
    assert engine_for("clock", 1) == "compiled"


@pytest.mark.slow
def test_python_and_compiled_code_give_each_question_one_answer(nothing_kept, monkeypatch):
    def answers():
        solved = cardlab.solve(f"{ROOT / 'examples' / 'hands.py'}:first_ace")
        rows = cardlab.each("clock", 50, seed=1)
        compared = cardlab.compare("clock", vary="shuffles=1,2", games=50, seed=1)
        return solved.measures["value"].probabilities, rows, list(map(untimed, compared.runs))

    in_python = answers()
    monkeypatch.setattr(choosing, "_A_COMPILE", 0)
    assert answers() == in_python


def test_only_the_shuffle_that_is_asked_for_is_compiled(monkeypatch):
    from cardlab.kernels import jit

    wanted, code_for = set(), jit._Kernel.code_for

    def noting(kernel, *arguments):
        wanted.add((Path(kernel.function.__code__.co_filename).stem, kernel.function.__name__))
        return code_for(kernel, *arguments)

    monkeypatch.setattr(jit._Kernel, "code_for", noting)
    engine_for("clock", 5, shuffles=2, method="overhand", engine="compiled")
    assert {name for file, name in wanted if file == "shuffles"} == {"shuffle_batch", "overhand"}


def test_looking_in_the_cache_compiles_nothing():
    from cardlab.kernels import machine

    with pytest.raises(cache.NotKept), cache.only_what_is_kept():
        machine.load("code that was never made", pytest.fail)
