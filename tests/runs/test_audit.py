"""The audit, with a compiler that is made to go wrong, and with games that no seed repeats."""

import json
import pickle
import random
import time
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from both_ways import game_of, run_cell
from helpers import untimed

import cardlab
from cardlab.compiler.instructions import Constant
from cardlab.kernels import compiled_rules
from cardlab.runs.audit import Audit

RARE = "n = 7771 if r[0] == r[1] == r[2] else r[0]"  # One game in 425.
GAME = f"""
import cardlab
class G(cardlab.Game):
    measures = ("n",)
    def play(self, table):
        r = [card.get_rank() for card in table.cards]
        table.show("deck", table.cards)
        yield cardlab.Move("Look.")
        {RARE}
        return cardlab.Ending("won", {{"n": n}})
"""


@pytest.fixture
def miscompiled(monkeypatch):
    """Compiled code has 7772 where the game says 7771."""
    rightly = compiled_rules.machine_code
    swap = {Constant("word", 7771): Constant("word", 7772)}

    def wrongly(pickled, usual):
        blocks = pickle.loads(pickled)
        for phi in (phi for block in blocks for phi in block.phis):
            phi.sources.update({block: swap.get(old, old) for block, old in phi.sources.items()})
        return rightly(pickle.dumps(blocks), usual)

    monkeypatch.setattr(compiled_rules, "machine_code", wrongly)
    Path("g.py").write_text(GAME)


def asks_for_a_report(text):
    (line,) = (line for line in text.splitlines() if "disagree on" in line)
    return "report" in line and line


@pytest.mark.parametrize("options", [{}, {"shuffles": 3}, {"deck": "AS ? ? ..."}])
def test_a_run_starts_again_in_python(miscompiled, caplog, options):
    run = cardlab.simulate("g.py:G", 3000, seed=1, **options)
    right = cardlab.simulate("g.py:G", 3000, seed=1, engine="readable", **options)
    assert untimed(run) == untimed(right) and 7771 in run.measures["n"].counts
    first = cardlab.each("g.py:G", 3000, seed=1, engine="readable", **options)["n"].index(7771)
    assert f"game {first + 1} " in asks_for_a_report(caplog.text).replace(",", "")


def test_a_wrong_game_that_sets_no_record_is_found_by_a_sample(miscompiled, monkeypatch, caplog):
    monkeypatch.setattr(Audit, "catch_up", lambda self: None)
    game = game_of("n = r[1] + (7771 if r[0] < 7 else 7773)")
    right = cardlab.each(game, 2000, seed=1, engine="readable")
    assert cardlab.each(game, 2000, seed=1) == right and asks_for_a_report(caplog.text)


def test_a_save_and_its_outputs_are_replaced_and_it_resumes_in_python(miscompiled, cli):
    words = "simulate g.py:G --seed 1 --save run.json --csv run.csv --games"
    assert cli(words, 20).status == 0 and "disagree" not in cli("show run.json").err
    told = cli("resume run.json --game g.py:G --games 2000 --csv run.csv")
    assert told.status == 0 and asks_for_a_report(told.err)
    for file in ("run.json", "run.csv"):
        assert "7771" in Path(file).read_text() and "7772" not in Path(file).read_text()
    later = cli("resume run.json --game g.py:G --games 3000 --json")
    right = cli("simulate g.py:G --seed 1 --games 3000 --engine readable --json").json
    assert untimed(later.json) == untimed(right) and "plain Python" in later.err
    assert json.loads(Path("run.json").read_text())["format"] == 3


@pytest.mark.slow
@pytest.mark.parametrize("more", ["", "--top 3", "--shuffles 2"])
def test_the_rows_in_a_file_are_replaced(miscompiled, cli, more):
    told = cli(f"each g.py:G --games 4000 --seed 1 --csv rows.csv {more}")
    cli(f"each g.py:G --games 4000 --seed 1 --csv right.csv --engine readable {more}")
    assert told.status == 0 and asks_for_a_report(told.err)
    assert Path("rows.csv").read_text() == Path("right.csv").read_text()
    assert not list(Path().glob(".*"))


@pytest.mark.parametrize("form", ["", "--json"])
def test_printed_rows_cannot_be_taken_back(miscompiled, cli, form):
    Path("g.py").write_text(GAME.replace("== r[2]", "== r[2] == r[3]"))
    told = cli(f"each g.py:G --games 20000 --seed 1 {form}")
    assert told.status == 1 and told.out
    assert "rows so far may be wrong" in asks_for_a_report(told.err)


def test_listed_deals_are_audited(miscompiled):
    decks = ["AS 2S 3S", "4S 4H 4D", "5S 6S 7S"]
    assert cardlab.each("g.py:G", given=decks, seed=1)["n"] == [1, 7771, 5]


def test_a_count_starts_again_in_python(miscompiled, caplog):
    solution = cardlab.solve(cardlab.load_game("g.py:G", ranks=3), deck="? ? ?")
    assert solution.measures["n"].probabilities[7771] == Fraction(3, 55)
    assert "the deal " in asks_for_a_report(caplog.text)


def test_so_does_one_with_the_cards_face_down(miscompiled, caplog):
    solution = cardlab.solve("g.py:G", deck="? ? ?", max_deals=3000)
    assert solution.measures["n"].probabilities[7771] == Fraction(1, 425)
    assert "opened" in solution.method and "the deal A-" in asks_for_a_report(caplog.text)


@pytest.mark.parametrize("options", [{}, {"shuffles": 2}])
def test_a_right_compiler_is_left_in_peace(caplog, options):
    run = cardlab.simulate(run_cell(GAME)["G"], 300_000, seed=1, **options)
    assert run.to_dict()["timing"]["engine"] == "compiled" and "disagree" not in caplog.text


OWN = random.Random()


@pytest.mark.slow
@pytest.mark.parametrize(
    "draw",
    [
        lambda: random.random() < 0.5,
        lambda: np.random.random() < 0.5,
        lambda: OWN.random() < 0.5,
        lambda: time.perf_counter_ns() % 10**9,
        lambda: np.random.default_rng().integers(10**9),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_outside_chance_in_a_rare_game_is_always_noticed(draw, seed, caplog):
    class Rare(cardlab.Game):
        measures = ("n",)

        def play(self, table):
            a, b, c = (card.get_rank() for card in table.cards[:3])
            yield cardlab.Move("Look.")
            return cardlab.Ending("won", {"n": int(draw()) if a == b == c else 0})

    OWN.seed(seed)
    assert "No seed can repeat" in str(cardlab.simulate(Rare, 4000, seed=seed))
    cardlab.each(Rare, 4000, seed=seed)
    assert "No seed can repeat" in caplog.text
