"""The engine never changes a result, and a game that does not follow its seed is found out."""

import gc
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import ELEVENS, ROOT, command, posix_only, running, untimed, wait_for

import cardlab

HIGHER_CARD = f"{ROOT / 'examples' / 'higher_card.py'}:HigherCard"


def write_game(*body, before=""):
    lines = ["from cardlab import *", before, "class Mine(Game):", "    measures = ('n',)"]
    lines += ["    players = 2", "    def play(self, table):", "        yield Move('Go.')"]
    Path("mine.py").write_text("\n".join(lines + [f"        {line}" for line in body]))
    return "mine.py:Mine"


def python(code, **options):
    Path("script.py").write_text(code)
    options = {"capture_output": True, "text": True, "timeout": 120} | options
    return subprocess.run([sys.executable, "script.py"], check=False, **options)


@pytest.mark.slow
@pytest.mark.parametrize("mode", [{}, {"shuffles": 1, "method": "overhand"}], ids=str)
@pytest.mark.parametrize(
    ("game", "keys", "fastest"),
    [
        ("solitaire", {}, "tuned"),
        (ELEVENS, {}, "compiled"),
        (HIGHER_CARD, {"ranks": 3, "suits": 2}, "compiled"),
    ],
    ids=["built-in", "own", "variant"],
)
def test_all_engines_give_equal_json_also_through_a_saved_run(game, keys, fastest, mode):
    game, options = cardlab.load_game(game, **keys), {"seed": 2, **mode}
    whole = cardlab.simulate(game, 1100, **options).to_dict()
    cardlab.simulate(game, 300, engine="readable", save="run.json", **options)
    resumed = cardlab.resume("run.json", 1100, game=game, engine="compiled", workers=1).to_dict()
    assert untimed(resumed) == untimed(whole)
    assert [run["timing"]["engine"] for run in (whole, resumed)] == [fastest, "compiled"]


def test_the_first_loop_has_a_replay_command(cli):
    told = cli("simulate --set ranks=4 --set suits=2 --games 200 --seed 1", HIGHER_CARD).out
    words = told.split('The first "loop":\n')[1].split("\n")[0].split()
    assert cli("", *words[1:], "--json").json["outcome"] == "loop"


@pytest.mark.parametrize("mode", [{}, {"shuffles": 1}], ids=str)
def test_measures_that_are_negative_or_huge(mode):
    game = write_game(
        "n = (table.cards[0].get_rank() - 7) * 10**17",
        "return Ending('won', {'n': n}, gathered=table.cards)",
    )
    ours, theirs = (
        cardlab.simulate(game, 1500, seed=1, engine=engine, **mode)
        for engine in ("compiled", "readable")
    )
    assert untimed(ours) == untimed(theirs) and min(ours.measures["n"].counts) == -6 * 10**17


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "won"),
    [
        ("import random; private = random.Random()", "private.random() < 0.5"),
        ("import random; private = random.Random()", "private.random() < 0.995"),
        ("import itertools; games = itertools.count()", "next(games) % 2"),
        ("import itertools; games = itertools.count()", "next(games) % 500 != 499"),
    ],
)
@pytest.mark.parametrize("hands", ["--hands AS/KS", ""])
def test_outside_chance_and_memory_are_really_played(cli, before, won, hands):
    game = write_game(f"return Ending('won' if {won} else 'lost', {{'n': 0}})", before=before)
    told = cli(f"simulate {game} --games 4000 --seed 1 {hands} --save run.json")
    run = cardlab.show("run.json").to_dict()
    assert 0 < run["outcomes"]["lost"] < 2300 and run["win_rate"]["low"] is not None
    assert "No seed can repeat" in run["notes"][-1] and "cardlab play" not in told.out


def test_a_played_game_that_shuffles_for_itself_says_so(cli):
    game = write_game("return Ending('won', {'n': Deck(table.cards).shuffle()[0].get_rank()})")
    assert "No seed can repeat this game" in cli(f"play {game} --seed 1").err
    assert "No seed" not in cli("play --seed 1", ELEVENS).err


def test_a_game_that_keeps_its_deck_on_itself_has_one_result():
    class Forgetful(cardlab.Game):
        def play(self, table):
            self.deck = list(table.cards)
            while len(self.deck) > 1:
                yield cardlab.Move(f"Turn {self.deck.pop()}.")
            return cardlab.Ending("won" if self.deck[0].is_red() else "lost", {})

    alone = cardlab.simulate(Forgetful, 1500, seed=1, workers=1)
    with ThreadPoolExecutor(4) as executor:
        shared = cardlab.simulate(Forgetful, 1500, seed=1, executor=executor, workers=4)
    assert untimed(shared) == untimed(alone) and not alone.to_dict()["notes"]


def test_a_variant_is_not_solved_or_played_as_its_parent():
    class FourLeft(cardlab.Solitaire):
        def is_won(self, row):
            return len(row) <= 4

    counts = cardlab.simulate("solitaire", 50_000, seed=1).measures["cards_left"].counts
    wins = cardlab.simulate(FourLeft, 50_000, seed=1).win_rate.estimate
    assert wins == (counts[0] + counts[2] + counts[4]) / 50_000
    odds = cardlab.solve("solitaire").measures["cards_left"].probabilities
    assert cardlab.solve(FourLeft).win_probability == odds[0] + odds[2] + odds[4]


@pytest.mark.slow
def test_a_long_readable_run_moves_to_other_processes_from_a_script_with_no_guard():
    done = python(
        "import os, time, cardlab\n"
        "print('started')\n"
        "class Slow(cardlab.Game):\n"
        "    measures = ('rank',)\n"
        "    def play(self, table):\n"
        "        time.sleep(0.004)\n"
        "        open(f'process {os.getpid()}', 'w').close()\n"
        "        yield cardlab.Move('Wait.')\n"
        "        return cardlab.Ending('won', {'rank': table.cards[0].get_rank()})\n"
        "print(cardlab.simulate(Slow, 1000, seed=1).measures['rank'].counts)\n"
    )
    tops = [
        cardlab.play("frustration", seed=1, number=n).deck[0].get_rank() for n in range(1, 1001)
    ]
    assert done.stdout.splitlines() == ["started", str({r: tops.count(r) for r in range(1, 14)})]
    assert done.stderr.count("\n") == 1 and "script.py, line 6" in done.stderr
    assert len(list(Path().glob("process *"))) > 1 or os.cpu_count() == 1


@posix_only
def test_python_exits_after_ctrl_c_in_a_game_that_never_yields():
    write_game(
        "while table.cards[0] == Card(0, 1) and table.cards[1].get_rank() == 2: open('stuck', 'w')",
        "return Ending('won', {'n': 0})",
    )
    code = "import cardlab; cardlab.simulate('mine.py:Mine', seed=1, workers=1)"
    with running(sys.executable, "-c", code) as process:
        wait_for(Path("stuck").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) != 0


@pytest.mark.slow
def test_a_damaged_cache_costs_only_a_compile(tmp_path):
    settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}

    def simulate():
        done = command("simulate solitaire --games 200k --seed 1 --json", env=settings)
        return json.loads(done.stdout)["wins"], "Compiling" in done.stderr

    wins, _ = simulate()
    for number, file in enumerate(sorted(tmp_path.rglob("*.nbc"))):
        data = file.read_bytes()
        file.write_bytes(data[:999] + bytes(999) + data[1998:] if number else b"")
    assert [simulate(), simulate()] == [(wins, True), (wins, False)]


def test_numba_still_serves_other_code():
    import numba

    cardlab.simulate("clock", 10)
    names = {}
    exec("def double(x): return 2 * x", names)
    assert numba.njit(names["double"])(4) == 8


WITHOUT = """
import sys, threading
sys.modules.update(dict.fromkeys(["numba", "numpy", "llvmlite", "loky"]))
def refuse(self): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
from cardlab.cli import run
for line in open("commands"):
    print("status", run(line.split()), flush=True)
"""
COMMANDS = [
    "simulate solitaire --games 1100 --shuffles 2 --seed 1 --json",
    f"compare clock {ELEVENS} --games 50 --seed 1 --json",
    "each war --games 3 --seed 1 --json",
    "mixing --shuffles 2,3 --games 50 --seed 1 --json",
    "play negotiation --set ranks=5 --seed 1 --shuffles 9 --number 1024 --json",
    "solve mousetrap --set ranks=5 --json",
    "solve frustration --json",
]


def without_timing(data):
    if isinstance(data, dict):
        return {name: without_timing(part) for name, part in data.items() if name != "timing"}
    return list(map(without_timing, data)) if isinstance(data, list) else data


@pytest.mark.slow
def test_without_numba_numpy_or_threads(cli):
    Path("commands").write_text("\n".join([*COMMANDS, "solve solitaire"]))
    done = python(WITHOUT)
    *answers, last = done.stdout.split("status 0\n")
    assert last == "status 2\n"
    for words, answer in zip(COMMANDS, answers, strict=True):
        assert without_timing(json.loads(answer)) == without_timing(cli(words).json)
    assert "Traceback" not in done.stderr and "no threads" in done.stderr.split("cardlab:")[-1]


def test_with_the_compiler_turned_off(cli):
    words, settings = "simulate clock --games 200 --seed 1 --json", {"NUMBA_DISABLE_JIT": "1"}
    done = command(words, env=os.environ | settings)
    assert untimed(json.loads(done.stdout)) == untimed(cli(words).json)
    assert done.stderr.count("\n") == 1 and "NUMBA_DISABLE_JIT" in done.stderr


def test_a_runs_buffers_do_not_wait_for_the_garbage_collector():
    def engines():
        return sum(type(each).__name__ == "BlockPlayer" for each in gc.get_objects())

    gc.collect()
    before = engines()
    gc.disable()
    try:
        cardlab.compare("clock", vary="ranks=2..9", games=200, workers=1)
        wait_for(lambda: engines() <= before, 20)
    finally:
        gc.enable()
