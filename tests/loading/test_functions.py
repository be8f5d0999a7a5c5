"""A game that is written as a function."""

import functools
import math
import pickle
import runpy
from collections import Counter
from fractions import Fraction
from pathlib import Path
from typing import Literal

import pytest
from helpers import ROOT, as_cell, assert_refused, untimed

import cardlab
from cardlab import Card, Move

BACCARAT = f"{ROOT / 'examples' / 'baccarat.py'}:baccarat"
BLACKJACK = f"{ROOT / 'examples' / 'blackjack.py'}:blackjack"


def flush(table, cards=5):
    """All the cards are of one suit."""
    return len(set(table.draw(cards, by=Card.get_suit))) == 1


def first_ace(table):
    for turned, card in enumerate(table.cards, start=1):
        yield Move(f"Turn {card}.")
        if card.rank == 1:
            return turned


def keyed(table, a=1, b=2, c=3, d=4, e=5, f=0.5, g=True, *, h: Literal["x", "yy"] = "x", jokers=2):
    return a + b + c + d + e + f + g + len(h) + len(table.cards)


def test_true_and_false_are_won_and_lost():
    solution = cardlab.solve(cardlab.load_game(flush, cards=2, ranks=2))
    assert solution.outcomes == {"won": Fraction(1, 7), "lost": Fraction(6, 7)}
    data = solution.to_dict()
    assert (data["game"], data["measures"], data["rules"]["cards"]) == ("flush", {}, 2)
    assert flush.__doc__ in data["rules_in_words"]


def test_a_number_is_the_value_of_the_outcome_done():
    solution = cardlab.solve(cardlab.load_game(first_ace, ranks=2))
    assert solution.outcomes == {"done": 1}
    assert solution.measures["value"].mean == Fraction(9, 5)
    played = cardlab.play(first_ace, deck="2C 3C AS ...", seed=1)
    assert (played.outcome, played.measures, len(played.steps)) == ("done", {"value": 3}, 4)


@pytest.mark.parametrize("engine", ["compiled", "readable"])
def test_every_parameter_is_a_key(engine):
    def value(**keys):
        return cardlab.each(cardlab.load_game(keyed, **keys), 1, seed=1, engine=engine)["value"]

    assert value() == [71.5]
    assert value(e=10, f=2, g=False, h="yy", jokers=0, copies=2) == [128]
    with pytest.raises(cardlab.InputError, match="Choose from: x, yy"):
        value(h="z")


def test_a_partial_and_a_decorated_function_will_do():
    @functools.wraps(flush)
    def decorated(*given, **named):
        return flush(*given, **named)

    options = {"games": 300, "seed": 1, "engine": "readable"}
    wins = cardlab.simulate(cardlab.load_game(flush, cards=2), **options).wins
    assert cardlab.simulate(functools.partial(flush, cards=2), **options).wins == wins > 0
    assert cardlab.simulate(cardlab.load_game(decorated, cards=2), **options).wins == wins


@pytest.mark.parametrize("game", [BACCARAT, BLACKJACK])
@pytest.mark.parametrize("options", [{}, pytest.param({"shuffles": 1}, marks=pytest.mark.slow)])
def test_the_examples_compile_and_play_as_python_does(game, options):
    compiled, readable = (
        cardlab.simulate(game, 1100, seed=1, engine=engine, **options)
        for engine in ("compiled", "readable")
    )
    assert untimed(compiled) == untimed(readable)
    assert compiled.to_dict()["timing"]["engine"] == "compiled"


def test_the_baccarat_example_has_the_known_odds():
    """Every path through the function, with a table of this test's own."""
    baccarat = runpy.run_path(BACCARAT.rpartition(":")[0])["baccarat"]

    class Script:
        def __init__(self, points):
            self.points = list(points)

        def draw(self, n, by):
            return [self.points.pop(0) for _ in range(n)]

    totals, ways = Counter(), Counter({(): 1})
    for dealt in range(7):
        longer = Counter()
        for points, count in ways.items():
            try:
                totals[baccarat(Script(points))] += Fraction(count, math.perm(416, dealt))
            except IndexError:
                for point in range(1, 11):
                    # Only the sum of a player's first two counts, so one order stands for both.
                    drawn = (*points, point)
                    if dealt in (1, 3):
                        drawn = (*points[:-1], *sorted(drawn[-2:]))
                    longer[drawn] += count * ((128 if point == 10 else 32) - points.count(point))
        ways = longer
    assert totals[0.95] == Fraction(2292252566437888, 4998398275503360)


def test_a_function_from_a_file_is_saved_resumed_and_sent(cli):
    Path("mine.py").write_text("TOP = 7\ndef low(t, n=2):\n    return t.draw(n)[0].rank / TOP")
    start = "simulate mine.py:low --set n=3 --seed 1 --shuffles 1 --engine readable --json --games"
    assert cli(f"{start} 1100 --save run.json").status == 0
    assert_refused(cli("resume run.json --games 2100"), "--game mine.py:low")
    resumed = cli("resume run.json --games 2100 --game mine.py:low --engine readable --json")
    assert untimed(resumed.json) == untimed(cli(f"{start} 2100").json)
    assert "cardlab play mine.py:low --set n=3 --seed 1" in cli("show run.json").out

    game = cardlab.load_game("mine.py:low", n=3)
    copy = pickle.loads(pickle.dumps(game))
    assert cardlab.play(copy, seed=1).measures == cardlab.play(game, seed=1).measures

    Path("mine.py").write_text(Path("mine.py").read_text().replace("7", "8"))
    assert_refused(cli("resume run.json --games 3000 --game mine.py:low"), "mine.py changed")


@pytest.mark.slow
def test_a_function_in_a_notebook_is_compiled_and_is_known_again():
    done = as_cell("""
import cardlab
TOP = 7
def low(table):
    return table.draw()[0].rank < TOP
cardlab.simulate(low, 100, seed=1, engine="compiled", save="run.json")
print(cardlab.resume("run.json", 200, game=low).games)
TOP = 8
cardlab.resume("run.json", 300, game=low)
""")
    assert done.stdout == "200\n"
    assert "TOP changed after the run was saved" in done.stderr


RARE = "def f(table):\n    if table.cards[0].rank == table.cards[1].rank == 1:\n        return {}\n"


@pytest.mark.parametrize("engine", ["auto", "readable"])
@pytest.mark.parametrize(
    ("rare", "usual", "words"),
    [
        ("3", "False", ["f returned 3", "class F(cardlab.Game):"]),
        ("True", "1", ["f returned True", "class F(cardlab.Game):"]),
        ("None", "1", ["f returned None"]),
        ("float('nan')", "1", ["value at nan"]),
        ("1e9 + 0.5", "1", ["below 10^9"]),
        ("10**18", "1", ["below 10^18"]),
        ("len(table.draw(53))", "1", ["table.draw(53) goes past the end", "52 cards left"]),
    ],
)
def test_a_mistake_has_its_line_and_keeps_the_games_before_it(cli, engine, rare, usual, words):
    Path("mine.py").write_text(RARE.format(rare) + f"    return {usual}")
    told = cli(f"simulate mine.py:f --games 999 --seed 1 --json --engine {engine}")
    assert (told.status, told.json["games"]) == (2, 280)
    for word in ("game 281 of seed 1: mine.py, line 3: ", *words):
        assert word in told.err


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ("table, n", "f has no default for n"),
        ("", "f takes no table"),
        ("table, name='x'", "f has a parameter name"),
        ("table, hand=()", "f has () for hand"),
    ],
)
def test_a_bad_parameter_is_named(cli, parameters, words):
    Path("mine.py").write_text(f"\ndef f({parameters}):\n    return True")
    assert_refused(cli("play mine.py:f"), f"mine.py, line 2: {words}")
    assert_refused(cli("play mine.py:g"), "Choose from: f")


def test_what_a_function_gives_is_judged_with_its_keys():
    def sixty(table):
        return len(table.draw(60))

    assert cardlab.play(cardlab.load_game(sixty, copies=2)).measures == {"value": 60}
    with pytest.raises(cardlab.InputError, match="past the end"):
        cardlab.play(sixty)
