"""Every engine gives the same rows, and any fold of them can be shared out."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from both_ways import game_of
from helpers import GAMES

import cardlab
from cardlab.basics.silence import silence
from cardlab.loading.finding import load
from cardlab.loading.given import read_dealing
from cardlab.runs.engine import alone
from cardlab.runs.job import new_engine
from cardlab.runs.plan import Plan
from cardlab.runs.pools import ENGINES, read_workers
from cardlab.runs.scheduler import Scheduler


@pytest.mark.parametrize("shuffles", [None, 2])
@pytest.mark.parametrize("name", GAMES)
def test_every_engine_gives_the_same_rows_from_the_middle_of_a_sitting(name, shuffles):
    plan = Plan(load(name, ranks=4), read_dealing(shuffles), 7)
    numbers = range(1030, 1050)
    tuned, compiled, readable = (
        list(new_engine(plan, kind, bytearray(1)).rows(numbers, decks=True)) for kind in ENGINES
    )
    assert compiled == readable and [row.number for row in tuned] == list(numbers)
    assert tuned == [row._replace(remarks=0) for row in readable]  # A tuned kernel writes none.


def winners(engine, numbers):
    return [row.number for row in engine.rows(numbers) if row.outcome == 0]


def answers(plan, games, workers):
    with workers.pool([plan]) as pool, Scheduler(plan, pool, games) as scheduler:
        yield from scheduler.answers(winners, range(1, games + 1), most=256)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_new_question_is_only_a_fold(engine):
    game = cardlab.load_game("clock", ranks=3)
    with ThreadPoolExecutor(3) as executor:
        workers = read_workers(3, executor, None, engine)
        parts = list(answers(Plan(load(game), read_dealing(), 1), 2000, workers))
    expected = cardlab.each(game, 2000, seed=1, outcome="won")["number"]
    assert len(parts) > 7 and [number for part in parts for number in part] == expected


@pytest.mark.parametrize("engine", ["compiled", "readable"])
def test_a_mistake_comes_after_the_answers_for_all_earlier_games(engine):
    plan = Plan(load(game_of("if r[0] == r[1] == 1:\n    r[99] = 0")), read_dealing(), 1)
    first = next(n for n in range(1, 9999) if {c.get_rank() for c in plan.deck(n)[:2]} == {1})
    seen = []
    with pytest.raises(cardlab.InputError, match=f"game {first} "):
        for part in answers(plan, 9999, read_workers(None, None, None, engine)):
            seen += part
    assert seen == list(range(1, first))


def test_a_question_that_is_left_early_does_not_answer_the_next():
    plan = Plan(load("clock", ranks=3), read_dealing(), 1)
    with read_workers(2).pool([plan]) as pool, Scheduler(plan, pool, 1000) as scheduler:
        next(scheduler.answers(winners, range(1, 10**6), most=128))
        parts = scheduler.answers(lambda engine, numbers: list(numbers), range(1, 1001))
        assert [number for part in parts for number in part] == list(range(1, 1001))


def test_a_game_that_is_stuck_holds_up_no_other_class():
    stuck, other = (Plan(load(game_of("n = 1")), read_dealing(), 1) for _ in range(2))

    def play(plan):
        with alone(plan):
            return True

    with ThreadPoolExecutor(2) as executor:
        with alone(stuck):
            waiting = executor.submit(play, stuck)
            assert executor.submit(play, other).result(timeout=30)
            assert not waiting.done()
        assert waiting.result(timeout=30)


def test_silences_on_two_threads_leave_standard_output_as_it_was():
    before = sys.stdout

    def hush(seconds):
        with silence():
            time.sleep(seconds)

    with ThreadPoolExecutor(2) as executor:
        list(executor.map(hush, [0.05, 0.1]))
    assert sys.stdout is before


def test_a_long_readable_run_asks_for_every_core_however_soon_it_knows(monkeypatch):
    def spread(plans, size):
        raise cardlab.RunError(f"{size} processes")

    monkeypatch.delitem(sys.modules, "loky", raising=False)
    monkeypatch.setattr("cardlab.runs.pools._TO_COUNT", 1000)
    monkeypatch.setattr("cardlab.runs.pools.cores", lambda: 8)
    monkeypatch.setattr("cardlab.runs.scheduler.process_pool", spread)
    with pytest.raises(cardlab.RunError, match="8 processes"):
        cardlab.simulate("solitaire", 30_000, engine="readable")
