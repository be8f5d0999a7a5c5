"""Whole games, compiled: written freely, written at random, edited, mistaken or endless."""

import threading
from collections import Counter
from dataclasses import replace

import free_games
import more_free_games
import pytest
import random_classes
import random_games
import random_phrases
from both_ways import PRELUDE, faults_of, game_of, player_for, run_cell

import cardlab
from cardlab.basics.errors import InputError
from cardlab.compiler.program import NotCompiled
from cardlab.kernels.block import in_order
from cardlab.loading.finding import load
from cardlab.rules.dealing import Dealing
from cardlab.runs.engine import Mistake
from cardlab.runs.plan import Plan


@pytest.mark.slow
@pytest.mark.newest
@pytest.mark.parametrize(
    ("game", "carried"),
    [(game, False) for game in free_games.GAMES]
    + [(game, True) for game in free_games.GAMES + more_free_games.GAMES],
)
def test_a_freely_written_game_compiles(game, carried):
    assert faults_of(game(), 12, carried) == set()


@pytest.mark.slow
@pytest.mark.newest
@pytest.mark.parametrize("seed", range(40))
def test_a_game_written_at_random_compiles(seed):
    assert faults_of(game_of(random_games.random_body(seed), random_games.ABOVE)) == set()


@pytest.mark.parametrize("topic", random_phrases.TOPICS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_phrases_written_at_random_compile(topic, seed):
    game = game_of(random_phrases.random_body(topic, seed), random_phrases.ABOVE)
    assert faults_of(game, 100) == set()


@pytest.mark.slow
@pytest.mark.parametrize("start", range(0, 300, 20))
def test_classes_written_at_random_play_as_in_python_or_are_left_to_it(start):
    compiled = 0
    for seed in range(start, start + 20):
        try:
            compiled += not faults_of(game_of(*random_classes.random_parts(seed)), 60)
        except NotCompiled as refusal:
            assert "has failed" not in str(refusal)
    assert compiled >= 5


def test_a_position_that_leaves_things_out_repeats_as_in_python():
    game = game_of("""
        for i in range(49):
            if table.repeats(r[i : i + 4]):
                return Ending("loop", {"n": i})""")
    outcomes = cardlab.each(game, 3000, seed=1, engine="compiled")["outcome"]
    assert (outcomes.count("loop"), outcomes[172]) == (36, "loop")


@pytest.mark.slow
def test_room_is_made_for_many_positions(caplog):
    game = game_of("""
        while not table.repeats(n, cards[:9]):
            n = (n + 1) % (r[0] * 3000)
        return Ending("won", {"n": r[0]})""")
    run = cardlab.simulate(game, 40, seed=1, engine="compiled")
    assert run.measures["n"].counts == Counter(cardlab.each(game_of("n = r[0]"), 40, seed=1)["n"])
    assert not caplog.text


CELL = f"""{PRELUDE}
LIMIT, WORTH = 7, {{1: 5}}

def bonus(rank, extra=3):
    return WORTH.get(rank, extra)

class Rule:
    step = 2

@dataclass(frozen=True)
class Edited(cardlab.Game):
    stake: int = 1
    doubled: bool = False
    measures = ("n",)

    def play(self, table):
        rank = table.cards[0].get_rank()
        yield Move("Turn.")
        n = self.stake * (1 + self.doubled) + Rule.step * bonus(rank) + (rank > LIMIT) + 100
        return Ending("won", {{"n": n}})
"""


@pytest.mark.parametrize(
    "edit",
    [
        "LIMIT = 3",
        "WORTH[2] = 9",
        "Rule.step = 4",
        "def bonus(rank, extra=4):\n    return WORTH.get(rank, extra)",
        "bonus.__defaults__ = (8,)",
        "Edited = functools.partial(Edited, doubled=True)",
        CELL.replace("+ 100", "+ 200"),
    ],
    ids=range(7),
)
def test_an_edited_notebook_never_meets_its_old_program(edit):
    space = run_cell(CELL)
    assert faults_of(space["Edited"]()) == set()
    assert faults_of(run_cell(edit, space)["Edited"]()) == set()


def test_a_numeric_key_is_translated_once(monkeypatch):
    game = run_cell(CELL)["Edited"]()
    assert faults_of(game) == set()
    monkeypatch.setattr("cardlab.compiler.translate.translate", None)
    assert faults_of(replace(game, stake=40, ranks=9)) == set()


def test_a_game_with_no_source_is_played_in_python(caplog):
    space = {"__name__": "__main__"}
    exec(CELL, space)
    with pytest.raises(NotCompiled, match=r"source of play cannot be had.*Put it in a file"):
        faults_of(space["Edited"]())
    assert cardlab.simulate(space["Edited"](), games=20, seed=1).games == 20
    assert "plain Python" in caplog.text


def test_a_refusal_has_the_line_the_cause_and_the_cure():
    game = game_of("n = 1\nopen('log', 'w')")
    code = game.play.__code__
    wanted = f"{code.co_filename}, line {code.co_firstlineno + 4}: open is not compiled. Write it"
    with pytest.raises(InputError, match=wanted):
        cardlab.simulate(game, games=5, engine="compiled")


def test_an_error_has_its_line_and_its_game_and_earlier_games_are_kept():
    game = game_of("n = r[0]\nif r[0] == r[1] == 1:\n    r[99] = 0")
    plan, tops = Plan(load(game), Dealing(), 1), []
    while (ranks := [card.get_rank() for card in plan.deck(len(tops) + 1)[:2]]) != [1, 1]:
        tops.append(ranks[0])
    engine, line = player_for(plan, "compiled"), game.play.__code__.co_firstlineno + 5
    with pytest.raises(Mistake) as caught:
        engine.play(1, 4000)
    assert caught.value.number == len(tops) + 1
    assert f"game {len(tops) + 1} " in str(caught.value.error)
    assert f"line {line}" in str(caught.value.error)
    assert in_order(engine.block._replace(games=len(tops)), 1).tolist() == tops


@pytest.mark.parametrize(
    "body",
    [
        "while True:\n    pass",
        "for n in itertools.count():\n    pass",
        "for k in range(10**18):\n    n = (n * 3 + k) % 7",
        "n = next(k for k, _ in enumerate(itertools.cycle(r)) if k < 0)",
        "n = sum(k * r[0] % 7 == 9 + k % 2 or k % 3 for k in range(10**17))",
    ],
)
def test_a_game_that_never_ends_can_be_stopped(body):
    stop = bytearray(1)
    engine = player_for(Plan(load(game_of(body)), Dealing(), 1), "compiled", stop)
    assert engine._rules.workplace  # So that the time that follows is spent in play.
    worker = threading.Thread(target=engine.play, args=(1, 1), daemon=True)
    worker.start()
    worker.join(0.3)
    assert worker.is_alive()
    stop[0] = 1
    worker.join(60)
    assert not worker.is_alive()
