"""A game that has been patched or edited, or whose data has, is never taken for what it was."""

import os
import sys
from pathlib import Path

import pytest
from both_ways import PRELUDE, faults_of, run_cell
from helpers import as_cell, as_script, command, python

import cardlab
from cardlab.compiler import study


def wins(game, **options):
    found = {
        cardlab.each(game, 2000, seed=1, engine=engine, **options)["outcome"].count("won")
        for engine in ("auto", "readable")
    }
    assert len(found) == 1
    return found.pop()


def red_matches(self, card, call):
    return card.get_rank() == call and card.is_red()


@pytest.mark.slow
def test_a_patch_holds_while_it_lasts_and_no_longer(monkeypatch):
    for _ in range(2):
        with monkeypatch.context() as patch:
            patch.setattr(cardlab.Frustration, "matches", red_matches)
            assert wins("frustration") == 239
            assert "Frustration.matches" in str(cardlab.simulate("frustration", 9, seed=1))
        study._recent.clear()
        assert wins("frustration") == 27


def test_a_game_that_was_loaded_before_a_patch_follows_it(monkeypatch):
    game = cardlab.load_game("frustration")
    assert wins(game) == 27
    monkeypatch.setattr(cardlab.Frustration, "matches", red_matches)
    assert wins(game) == 239


@pytest.mark.slow
@pytest.mark.parametrize(
    ("owner", "name", "patch"),
    [
        (cardlab.Solitaire, "is_won", lambda self, row: len(row) <= 4),
        (cardlab.Card, "get_suit", lambda self: 0),
    ],
)
def test_no_kernel_or_solver_stands_in_for_a_patched_game(monkeypatch, caplog, owner, name, patch):
    small = {"ranks": 4, "suits": 2}
    before = wins("solitaire"), cardlab.solve(cardlab.load_game("solitaire", **small))
    monkeypatch.setattr(owner, name, patch)
    assert wins("solitaire") > before[0]
    solved = cardlab.solve(cardlab.load_game("solitaire", **small))
    assert solved.win_probability > before[1].win_probability
    assert "No seed" not in caplog.text


WILD = """
import sys
from cardlab import Card, Ending, Game, Move

Card.is_wild = lambda self: self.get_rank() < 2

def limit():
    return limit.most
limit.most = 3

class G(Game):
    measures = ("n",)

    def play(self, table):
        yield Move("Turn.")
        n = sum(card.is_wild() for card in table.cards) + 100 * limit() + 1000 * len(sys.argv)
        return Ending("won", {"n": n})

import cardlab
print(*cardlab.simulate(G, 100_000, seed=1, engine="compiled").measures["n"].counts)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "arguments", "n"),
    [("< 2", "< 3", [], 1308), ("most = 3", "most = 4", [], 1404), ("", "", ["more"], 2304)],
)
def test_a_later_process_never_runs_stale_code(old, new, arguments, n):
    Path("g.py").write_text(WILD)
    first = python("g.py")
    assert (first.stdout, "disagree" in first.stderr) == ("1304\n", False)
    Path("g.py").write_text(WILD.replace(old, new))
    later = python("g.py", *arguments)
    assert (later.stdout, "disagree" in later.stderr) == (f"{n}\n", False)


FEW = """
import pathlib, cardlab
MOST = int(pathlib.Path("most.txt").read_text())

class Few(cardlab.Solitaire):
    def is_won(self, row):
        return len(row) <= MOST

"""
SAVE = "cardlab.simulate(Few, 5, seed=1, save='run.json')\n"
RESUME = "print('games:', cardlab.resume('run.json', 9, game=Few).games)\n"


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["", "hex(0)[:0] or "])
def test_a_run_does_not_resume_with_other_data(rule):
    Path("g.py").write_text(FEW.replace("return ", f"return {rule}"))
    Path("most.txt").write_text("0")
    assert command("simulate g.py:Few --games 5 --seed 1 --save run.json").returncode == 0
    saved, words = Path("run.json").read_text(), "resume run.json --game g.py:Few --games 9"
    Path("most.txt").write_text("1")  # No game leaves one card, so no replay could tell.
    refused = command(words)
    assert refused.returncode == 2 and ("most.txt" if rule else "MOST") in refused.stderr
    assert Path("run.json").read_text() == saved
    Path("most.txt").write_text("0")
    assert command(words).returncode == 0


LATE = """
import functools, os, pathlib, cardlab
def read():
    return int(pathlib.Path("most.txt").read_text())
class Limit:
    def __init__(self):
        self.most = read()
{}
class Few(cardlab.Solitaire):
    def is_won(self, row):
        return {}
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("above", "rule", "name"),
    [
        ("", "len(row) <= read()", "most.txt"),
        ("read = functools.cache(read)", "len(row) <= read()", "most.txt"),
        ("", "len(row) == 14 and read() > 1", "most.txt"),
        ("MOST = read()", "hex(0)[:0] or len(row) <= MOST", "MOST"),
        ("LIMITS = {Limit(): 1}", "any(len(row) <= each.most for each in LIMITS)", "most"),
    ],
)
def test_data_is_checked_however_it_is_reached(above, rule, name):
    game, more = LATE.format(above, rule), RESUME.replace("9", "300")
    Path("most.txt").write_text("0")
    assert as_script(game + SAVE.replace("5", "100")).returncode == 0
    Path("most.txt").write_text("1")
    assert f"{name} changed after" in as_script(game + more).stderr
    Path("most.txt").write_text("0")
    assert "games: 300" in as_script(game + more).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "resumes"), [("len(row) <= MOST[1]", True), ("len(row) <= list(MOST)[0]", False)]
)
def test_the_order_of_a_dict_counts_only_for_rules_that_loop_over_it(rule, resumes):
    game = LATE.format("MOST = {k: k for k in (read(), 1 - read())}", rule)
    Path("most.txt").write_text("0")
    assert as_script(game + SAVE).returncode == 0
    Path("most.txt").write_text("1")
    later = as_script(game + RESUME)
    assert "games: 9" in later.stdout if resumes else "MOST in its order changed" in later.stderr


@pytest.mark.slow
def test_notes_that_a_game_keeps_do_not_stop_it_resuming():
    rule = "count(row) and len(row) == 0"
    above = "calls, seen = 0, []\ndef count(row):\n    global calls\n    calls += 1\n"
    above += "    seen.append(len(row))\n    return True"
    assert "games: 9" in as_script(LATE.format(above, rule) + SAVE + RESUME).stdout


def test_jokers_that_are_patched_in_make_another_game(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(cardlab.Frustration, "jokers", 2)
        assert "54 cards" in str(cardlab.simulate("frustration", 5, seed=1, save="run.json"))
    with pytest.raises(cardlab.InputError, match="own"):
        cardlab.resume("run.json", 9)


def _at_the_prompt(text):
    return python("-i", input=text, env=os.environ | {"PYTHON_HISTORY": "history"})


has_source_at_the_prompt = pytest.mark.skipif(
    sys.version_info < (3, 13), reason="Python keeps nothing that is typed at its prompt"
)


@pytest.mark.slow
@pytest.mark.newest
@pytest.mark.parametrize(
    "run", [as_script, as_cell, pytest.param(_at_the_prompt, marks=has_source_at_the_prompt)]
)
def test_a_class_with_no_file_of_its_own_resumes_only_unchanged(run):
    Path("most.txt").write_text("0")
    assert "plain Python" not in run(FEW + SAVE).stderr
    assert "changed after" in run(FEW.replace("<= MOST", "<= MOST + 1") + RESUME).stderr
    Path("most.txt").write_text("1")
    assert "MOST changed after" in run(FEW + RESUME).stderr
    Path("most.txt").write_text("0")
    assert "games: 9" in run(FEW + RESUME).stdout


def test_a_class_with_annotations_is_translated_once(monkeypatch):
    text = f"""{PRELUDE}
class Hand(NamedTuple):
    top: Card

@dataclass(frozen=True)
class G(cardlab.Solitaire):
    most: int = 2
    def is_won(self, row: CardPile) -> bool:
        return len(row) <= self.most or Hand(row.card_at(1)).top.is_red()
"""
    game = run_cell(text)["G"]()
    assert faults_of(game) == set()
    monkeypatch.setattr("cardlab.compiler.translate.translate", None)
    study._recent.clear()
    assert type(game).__annotations__ and cardlab.simulate(game, 9, engine="compiled").games == 9
