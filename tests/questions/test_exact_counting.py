"""Solving by playing every distinct deal."""

import json
import os
import random
import shlex
import subprocess
import sys
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import count, permutations

import pytest
from helpers import DATA, ROOT, assert_refused, game_of

import cardlab
from cardlab import Ending, Game, InputError, Move, load_game
from cardlab.basics.progress import progress
from cardlab.exact import bags, orders, solvers
from cardlab.kernels.block_setup import decode
from cardlab.kernels.permutations import empty_decks, fill
from cardlab.loading.finding import load
from cardlab.loading.given import read_given
from cardlab.questions.every_deal import play_every_deal
from cardlab.rules.dealing import Dealing
from cardlab.runs.pools import read_workers

MORE = json.loads((DATA / "more-cases.json").read_text())
YARBOROUGH = f"{ROOT}/examples/hands.py:yarborough"
ENGINES = ["compiled", "readable"]


def count_by(engine, game, deck=None):
    dealing = Dealing(given=read_given(load(game), deck))
    return play_every_deal(load(game), dealing, read_workers(None, None, None, engine), 10**9)


def assert_is_the_share_of(solution, game, decks):
    played = [cardlab.play(game, deck=deck, seed=1) for deck in decks]
    outcomes, measures = Counter(), defaultdict(Counter)
    for one in played:
        outcomes[one.outcome] += Fraction(1, len(played))
        for name, value in (
            one.measures.items() if one.outcome not in ("loop", "unfinished") else ()
        ):
            measures[name][value] += Fraction(1, len(played))
    assert +Counter(solution.outcomes) == outcomes
    assert {name: each.probabilities for name, each in solution.measures.items()} == measures


@pytest.mark.parametrize("case", MORE["exact"], ids=lambda case: case["game"])
def test_known_answers(case):
    solved = cardlab.solve(game_of(case), deck=case.get("deck")).to_dict()
    assert solved["win_probability"] == case.get("win_probability") or "outcomes" in case
    assert solved["outcomes"].items() >= case.get("outcomes", {}).items()


def test_four_aces_against_the_rest():
    (case,) = (case for case in MORE["simulated"] if "hands" in case)
    run = cardlab.simulate(game_of(case), 40_000, hands=case["hands"], seed=1)
    assert run.wins / run.games == pytest.approx(case["wins"] / case["games"], abs=0.008)
    assert run.measures["rounds"].mean == pytest.approx(case["mean"], abs=4 * case["sd"] / 200)


@pytest.mark.parametrize(
    ("name", "keys", "deck"),
    [
        ("solitaire", {"ranks": 3}, None),
        ("solitaire", {}, "8*?"),
        ("solitaire", {}, "S {H ? ?} ? {C C ?}"),
        ("one-handed", {"ranks": 2}, None),
        ("one-handed", {"ranks": 3}, "{A-S 2-S} ? ? 3-H ? ?"),
        ("one-handed", {"ranks": 2, "copies": 2}, "5*?"),
        ("frustration", {"ranks": 3}, None),
        ("frustration", {"copies": 8, "ranks": 2}, "14*?"),  # Its weights pass 64 bits.
    ],
)
@pytest.mark.parametrize("engine", ["auto", "compiled"])
def test_counting_agrees_with_the_other_methods(name, keys, deck, engine):
    game = load_game(name, **keys)
    counted, other = (
        count_by(engine, game, deck),
        solvers.solve(load(game), read_given(load(game), deck)),
    )
    assert counted.measures == other.measures
    assert +Counter(counted.outcomes) == +Counter(other.outcomes)


def test_counting_agrees_with_clocks_formula():
    game = load_game("clock", ranks=3, suits=2)
    assert count_by("readable", game).measures == solvers.solve(load(game), None).measures


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "deck"),
    [
        ("war", "{A A 2 3} K {2 2 3 ?}"),
        ("beggar-my-neighbour", "{J 2 3 4 5 Q} ?"),
        ("mousetrap", "{A-C 2-C} ? 3-C ? ?"),
        ("mousetrap", "A-C ? 3-C"),
    ],
)
def test_the_kernel_steps_through_the_numbered_deals(name, deck):
    game = load_game(name, **({"ranks": 8} if name == "mousetrap" else {}))
    for case in orders.cases(read_given(load(game), deck), load(game).kinds):
        size = len(case.cards) - case.spare
        for first in (0, case.size // 3):
            decks = empty_decks(case.size - first, size)
            start = orders.cards_at(case, load(game).kinds, first)
            fill(decks, start, case.groups, case.spare, load(game).kinds)
            wanted = [orders.deal_at(case, load(game).kinds, n) for n in range(first, case.size)]
            assert [decode(row[:size]) for row in decks] == wanted


def test_cases_are_taken_a_few_at_a_time(monkeypatch):
    game = load_game("frustration", ranks=5)
    monkeypatch.setattr(orders, "_CASES_AT_ONCE", 4)
    deal = read_given(load(game), "4*?")
    assert count_by("readable", game, "4*?").measures == solvers.solve(load(game), deal).measures
    deck = load("accordion").new_deck
    assert next(orders.distinct_deals(bags.fresh(deck), bytes(range(256)))).deals > 10**67


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["auto", "readable"])
def test_loops_and_unfinished_deals_are_counted_as_that(engine):
    game = load_game("war", suits=1, ranks=5, pickup="winner-first", limit=6)
    solution = cardlab.solve(game, engine=engine, workers=2)
    assert solution.outcomes["loop"] > 0 < solution.outcomes["unfinished"]
    assert_is_the_share_of(solution, game, permutations(load(game).new_deck))


@pytest.mark.parametrize("hands", ["{J 2 3 4} ? / {Q 5 6 ?}", "J 2 3 / 4 Q"])
def test_every_engine_gives_the_same_solution(hands):
    auto, *others = (
        cardlab.solve("beggar-my-neighbour", hands=hands, engine=engine).to_dict()
        for engine in ("auto", *ENGINES)
    )
    assert others == [auto, auto]


def test_a_coin_that_cannot_vary_is_no_chance():
    game = load_game("negotiation", suits=2, ranks=2, heads=1)
    assert_is_the_share_of(cardlab.solve(game), game, permutations(load(game).new_deck))


class Rising(Game):
    """Won if the deck starts by rising."""

    suits, ranks = 1, 7
    outcomes = ("won", "lost", "unfinished")

    def play(self, table):
        yield Move("Look.")
        return Ending("won" if self.wins(table) else "lost", {})

    def wins(self, table):
        return table.cards[0].get_rank() < table.cards[1].get_rank()


def is_rare(table):
    return [card.get_rank() for card in table.cards] == [6, 2, 7, 1, 4, 3, 5]


class Stuck(Rising):
    max_moves = 20

    def play(self, table):
        while table.cards[0].get_rank() == 1:
            yield Move("Wait.")
        return Ending("won", {})


class RareCoin(Rising):
    def wins(self, table):
        return is_rare(table) and table.coin().flip() == "Heads"


class RareMistake(Rising):
    def wins(self, table):
        return table.cards[9 * is_rare(table)].is_red()


@pytest.mark.parametrize("engine", ENGINES)
def test_games_of_ones_own(engine):
    solution = cardlab.solve(Stuck, engine=engine)
    assert solution.outcomes == {"won": Fraction(6, 7), "lost": 0, "unfinished": Fraction(1, 7)}
    assert solution.method == "Every distinct deal was played: 5,040 deals."
    with pytest.raises(InputError, match="chance in playing the deal 6-C 2-C 7-C A-C 4-C 3-C 5-C"):
        cardlab.solve(RareCoin, engine=engine)
    with pytest.raises(InputError, match=r"(?s)deal 6-C 2-C 7-C A-C 4-C 3-C 5-C: .*IndexError"):
        cardlab.solve(RareMistake, engine=engine)


class Counts(Rising):
    games = count()

    def wins(self, table):
        return next(self.games) % 2


class Tires(Counts):
    def wins(self, table):
        return next(self.games) > 4000


class OwnChance(Rising):
    source = random.Random(1)

    def wins(self, table):
        return self.source.random() < 0.5


class RarelyRandom(Counts):
    def wins(self, table):
        return is_rare(table) and next(self.games) >= 0 and random.random() < 2


@pytest.mark.parametrize("engine", ["auto", "readable"])
@pytest.mark.parametrize("game", [Counts, Tires, OwnChance, RarelyRandom])
def test_outside_chance_and_memory_are_refused(game, engine, monkeypatch):
    monkeypatch.setattr(Counts, "games", count())
    with pytest.raises(InputError, match="the deal alone does not settle"):
        cardlab.solve(game, workers=1, engine=engine)


def test_a_game_that_changes_between_two_short_tasks_is_refused(monkeypatch):
    monkeypatch.setattr(Counts, "games", count())
    monkeypatch.setattr("cardlab.runs.task_sizes.TaskSizes.next_task", lambda _, left, *a: left[:1])
    with pytest.raises(InputError, match="the deal alone does not settle"):
        cardlab.solve(Tires, workers=1, engine="readable")


def test_a_steady_game_is_counted_though_it_cannot_be_compiled():
    class Printing(Rising):
        def wins(self, table):
            hex(0)[:0]
            return super().wins(table)

    assert cardlab.solve(Printing, deck="? ? ?").win_probability == Fraction(1, 2)


class Honest(Rising):
    suits, ranks, ignores = 4, 3, "suits"


class RarelyFalse(Honest):
    def wins(self, table):
        return [card.get_suit() for card in table.cards[:7]] == [3, 3, 3, 1, 1, 1, 2]


def in_python(game):
    """The same game with a `print`, so that it does not compile."""
    return type("Printing", (game,), {"wins": lambda _, table: hex(0)[:0] or game.wins(_, table)})


@pytest.mark.slow
@pytest.mark.parametrize("game", [Honest, in_python(Honest)])
def test_a_result_says_if_it_rests_on_a_claim(game):
    solution = cardlab.solve(game)
    assert solution.win_probability == Fraction(4, 11)
    assert ("claim that Printing ignores suits" in solution.method) == (game is not Honest)


def test_a_claim_that_is_false_once_in_36_960_deals_is_not_believed():
    solution = cardlab.solve(RarelyFalse, deck="? ? ? ? ? ? ?")
    assert solution.win_probability == Fraction(1, 36_960)


def test_in_a_game_that_does_not_compile_a_rarely_false_claim_is_refused():
    class Sometimes(Honest):
        def wins(self, table):
            return [card.get_suit() for card in table.cards[:4]] == [3, 3, 3, 1]

    game = load_game(in_python(Sometimes))
    with pytest.raises(InputError, match='ignores = "suits"') as refusal:
        cardlab.solve(game)
    deals = str(refusal.value).splitlines()[1:]
    assert {cardlab.play(game, deck=deck).outcome for deck in deals} == {"won", "lost"}


class OneMoreWin(cardlab.Solitaire):
    suits, ranks = 1, 6

    def is_won(self, row):
        return [card.get_rank() for card in row] == [6, 2]


@pytest.mark.parametrize("engine", ENGINES)
def test_an_inherited_claim_is_dropped(engine):
    game = OneMoreWin()
    solution = cardlab.solve(game, engine=engine)
    assert solution.win_probability == Fraction(1, 30)
    assert solution.method == "Every distinct deal was played: 720 deals."
    with pytest.raises(InputError, match="rank"):
        cardlab.solve(game, deck="C ...", engine=engine)


def test_the_limit_on_deals(cli):
    words = "mousetrap --set ranks=4"
    assert cli(f"solve {words} --max-deals 24").status == 0
    refusal = cli(f"solve {words} --max-deals 23")
    assert_refused(refusal, "24 distinct deals", "--max-deals", f"cardlab simulate {words}")
    assert cli("", *shlex.split(refusal.err.splitlines()[-1])[1:], "--games", "9").status == 0
    assert_refused(cli(f"solve {words} --max-deals 0"), "max-deals must be")
    assert_refused(cli(f"compare {words} clock --max-deals 9"), "needs --exact")
    varied = "compare mousetrap --vary ranks=3,4 --exact --engine readable --json"
    assert [run["win_probability"] for run in cli(varied).json["runs"]] == ["1/3", "1/4"]
    assert "24 distinct deals" in cli(f"{varied} --max-deals 6").err


def run_python(code, **environment):
    command, env = [sys.executable, "-c", code], os.environ | environment
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def test_too_many_deals_are_refused_before_numba_is_imported():
    done = run_python(
        "import sys; from cardlab.cli import run\n"
        "for game in ('one-handed', 'accordion'): run(['solve', game])\n"
        "print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert (done.stdout, done.stderr.count("8.07 x 10^67 distinct")) == ("set()\n", 2)


def test_counting_needs_no_numba_numpy_or_threads():
    done = run_python(
        "import sys, threading; sys.modules.update(numba=None, numpy=None)\n"
        "def refuse(self): raise RuntimeError\n"
        "threading.Thread.start = refuse\n"
        "import cardlab\n"
        "print(cardlab.solve(cardlab.Mousetrap(ranks=6)).win_probability)\n"
        f"print(cardlab.solve({YARBOROUGH!r}).win_probability)\n"
        "cardlab.solve('solitaire')"
    )
    assert (
        done.stdout == "7/60\n5394/9860459\n" and "power series need compiled code" in done.stderr
    )


def test_ctrl_c_gives_no_fraction():
    def interrupt(done, total, unit):
        assert (total, unit) == (362_880, "deals")
        if done:
            raise KeyboardInterrupt

    token = progress.set(interrupt)
    try:
        with pytest.raises(KeyboardInterrupt) as stopped:
            cardlab.solve(cardlab.Mousetrap(ranks=9), engine="readable")
    finally:
        progress.reset(token)
    assert getattr(stopped.value, "result", None) is None
