"""A file that a user's game or shuffle reads is an input, and no output replaces it."""

import os
import subprocess
import sys
from functools import partial
from hashlib import sha256
from pathlib import Path

import pytest
from helpers import assert_refused, posix_only

import cardlab
from cardlab import InputError
from cardlab.loading.own import load_file
from cardlab.loading.usercode.data_files import data_files_of

DATA = Path("most.svg")  # A name that --plot takes too.
OPENING = """
import functools, pathlib, threading, cardlab

def most():
    return int(pathlib.Path("most.svg").read_text())

class Few(cardlab.Solitaire):
"""
GAMES = {
    "loading": "    pass\nMOST = most()",
    "init": "    def __init__(self): super().__init__(); most()",
    "play": "    def is_won(self, row): return len(row) <= most()",
    "worker": (
        "    def is_won(self, row):\n"
        "        return threading.current_thread() is not threading.main_thread() and most() > 9"
    ),
}
FEW = {"games": 5, "engine": "readable", "seed": 1}
OPTIONS = "--games 5 --engine readable --seed 1"


@pytest.fixture(autouse=True)
def _data():
    DATA.write_bytes(b"2")


def write_game(text):
    Path("few.py").write_text(OPENING + text)
    return "few.py:Few"


def script(text):
    Path("script.py").write_text(text)
    return subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)


@pytest.mark.parametrize("when", ["loading", "init"])
@pytest.mark.parametrize(
    "words",
    [
        "simulate --games 5 --csv",
        "simulate --games 5 --plot",
        "simulate --games 5 --overwrite --save",
        "compare clock --games 5 --csv",
        "solve --set ranks=1 --csv",
        "each --csv",
        "play --html",
    ],
)
def test_a_games_data_is_refused_before_the_work(cli, when, words):
    assert_refused(cli(words, DATA, write_game(GAMES[when])), "most.svg", "also reads it")
    assert DATA.read_bytes() == b"2"


@pytest.mark.slow
@pytest.mark.parametrize("when", ["play", "worker"])
@pytest.mark.parametrize("words", ["simulate --csv", "simulate --overwrite --save", "each --csv"])
def test_data_that_is_read_in_play_is_kept(cli, when, words):
    told = cli(f"{words} {DATA} {OPTIONS}", write_game(GAMES[when]))
    assert told.status == 2
    assert "also reads it" in told.err and DATA.read_bytes() == b"2"
    assert not list(Path().glob(".*"))


@pytest.mark.slow
@pytest.mark.parametrize("words", ["simulate", "each"])
def test_data_that_only_another_process_reads_is_kept(cli, monkeypatch, words):
    monkeypatch.setattr("cardlab.runs.scheduler._WORTH_PROCESSES", 0)
    rule = (
        f"    def is_won(self, row): return os.getpid() != {os.getpid()} and most() < 0\nimport os"
    )
    told = cli(f"{words} --games 1000 --workers 2 --csv {DATA}", write_game(rule))
    assert "also reads it" in told.err and DATA.read_bytes() == b"2"


@pytest.mark.parametrize("when", GAMES)
def test_a_game_that_was_loaded_earlier_keeps_its_data(when):
    game = cardlab.load_game(write_game(GAMES[when]))

    class Variant(type(game)):
        pass

    for each in (game, Variant):
        with pytest.raises(InputError, match="also reads it"):
            cardlab.simulate(each, csv=DATA, **FEW)
    assert DATA.read_bytes() == b"2"
    cardlab.simulate("clock", csv=DATA, **FEW)  # It is no input of this game.


@pytest.mark.parametrize(
    "text",
    [
        "MOST = most()\ndef cut(cards, chance): return cards[MOST:] + cards[:MOST]",
        "def cut(cards, chance): return cards[most():] + cards[:most()]",
    ],
)
def test_a_shuffles_data_is_kept(cli, text):
    write_game(f"    pass\n{text}")
    for words in ("simulate clock", "simulate clock", "mixing"):
        told = cli(f"{words} --games 5 --shuffles 1 --method few.py:cut --csv", DATA)
        assert_refused(told, "also reads it")


def test_a_shuffle_in_a_script_keeps_what_it_reads():
    def cut(cards, chance):
        return cards[::-1] if DATA.read_text() == "2" else cards

    for _ in range(2):
        with pytest.raises(InputError, match="also reads it"):
            cardlab.simulate("clock", shuffles=1, method=cut, csv=DATA, **FEW)


@pytest.mark.parametrize(
    "reading",
    [
        "import numpy; numpy.loadtxt('most.svg')",
        "import os; os.close(os.open(b'most.svg', os.O_RDONLY))",
        "open('most.svg', 'r+').close()",
        "import helper",
        "import sqlite3; sqlite3.connect('most.svg').close()",
        "thread = threading.Thread(target=most); thread.start(); thread.join()",
    ],
)
def test_any_way_of_reading_counts(cli, reading):
    Path("helper.py").write_text("open('most.svg').close()")
    assert_refused(cli("play --html", DATA, write_game(f"    pass\n{reading}")), "also reads it")


@posix_only
def test_another_name_for_the_data_is_refused(cli):
    Path("hard.csv").hardlink_to(DATA)
    Path("soft.csv").symlink_to(DATA)
    for name in ("hard.csv", "soft.csv"):
        assert_refused(cli("each --csv", name, write_game(GAMES["loading"])), "also reads it")


def test_a_file_that_a_game_only_writes_or_looks_for_is_no_data(cli):
    game = write_game(
        "    pass\nopen('most.svg', 'a').close()\ntry: open('new.csv')\nexcept OSError: pass"
    )
    for name in (DATA, "new.csv", "new.csv"):
        assert cli(f"simulate {OPTIONS} --csv", name, game).status == 0


@pytest.mark.slow
@pytest.mark.parametrize("when", GAMES)
def test_a_class_in_a_script_keeps_its_data(when):
    done = script(f"{OPENING}{GAMES[when]}\ncardlab.simulate(Few(), csv='most.svg', **{FEW})")
    assert "InputError: most.svg" in done.stderr and DATA.read_bytes() == b"2"


@pytest.mark.slow
def test_a_script_may_read_its_results_and_write_them_again():
    text = f"""{OPENING}    pass
import json, os, pandas
if os.path.exists("run.json"):
    json.load(open("run.json"))
    pandas.read_csv("clock.csv")
cardlab.simulate("clock", csv="clock.csv", **{FEW})
for game in (Few, Few, "clock"):
    cardlab.simulate(game, csv="few.csv", save="run.json", overwrite=True, **{FEW})
    pandas.read_csv("few.csv")
"""
    for _ in range(2):
        assert script(text).returncode == 0


def test_results_that_a_game_plays_by_are_its_data():
    class Informed(cardlab.Solitaire):
        def is_won(self, row):
            return len(row) < len(Path("table.csv").read_text())

    cardlab.simulate("clock", csv="table.csv", **FEW)
    with pytest.raises(InputError, match="also reads it"):
        cardlab.simulate(Informed, csv="table.csv", **FEW)


def digest(data):
    return sha256(data).hexdigest()


def test_the_digests_are_of_what_was_read_while_loading():
    Path("helper.py").write_text("cardlab = __import__('cardlab'); cardlab.load_game('a.toml')")
    Path("a.toml").write_bytes(b'based_on = "clock"')
    Path("later.txt").write_text("later")
    game = write_game(
        "    def is_won(self, row): return not pathlib.Path('later.txt').read_text()\n"
        "import helper, this, numpy\n"
        "(pathlib.Path(cardlab.__file__).parent / 'py.typed').read_text()\n"
        "pathlib.Path(numpy.__file__).with_suffix('.pyi').read_bytes()\n"
        "def cut(cards, chance, at): return cards\n"
        "halve = functools.partial(cut, at=most())"
    )
    cardlab.play(game)
    things = load_file(Path("few.py"), "game")
    DATA.write_bytes(b"4")
    for name in ("Few", "cut", "halve"):
        assert data_files_of(things[name]) == {
            "most.svg": digest(b"2"),
            "a.toml": digest(b'based_on = "clock"'),
        }
    assert not any(map(data_files_of, [cardlab.Clock, digest, None]))


def test_changed_data_is_read_again():
    game = write_game("    def is_won(self, row): return len(row) <= MOST\nMOST = most()")
    assert cardlab.simulate(game, **FEW).wins < 5
    DATA.write_bytes(b"52")
    assert cardlab.simulate(game, **FEW).wins == 5
    assert data_files_of(type(cardlab.load_game(game))) == {"most.svg": digest(b"52")}


def test_two_files_of_one_name_both_count():
    other = Path("other", DATA)
    other.parent.mkdir()
    game, seen = write_game("    pass\nmost(); open('other/most.svg').close()"), set()
    for first, second in ("11", "12", "22"):
        DATA.write_text(first)
        other.write_text(second)
        seen.add(data_files_of(type(cardlab.load_game(game)))["most.svg"])
    assert len(seen) == 3


def test_the_data_of_a_partial_is_kept_as_its_functions_is():
    write_game(GAMES["loading"] + "\ndef cut(cards, chance, at): return cards[at:] + cards[:at]")
    shuffle = partial(load_file(Path("few.py"), "shuffle")["cut"], at=2)
    with pytest.raises(InputError, match="also reads it"):
        cardlab.simulate("clock", shuffles=1, method=shuffle, csv=DATA, **FEW)
    assert DATA.read_bytes() == b"2"
