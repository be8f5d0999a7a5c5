import random
import shlex
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from helpers import assert_follows, assert_refused, random_row_rules
from row_model import cards_left, orders, shares

import cardlab
from cardlab.api.results import data_behind
from cardlab.exact import bags, merging, series
from cardlab.exact.row_rules import RowRules
from cardlab.loading.finding import load


def solved(game):
    (measure,) = cardlab.solve(game).to_dict()["measures"].values()
    return {int(value): Fraction(p) for value, p in measure["probabilities"].items()}


@pytest.mark.parametrize("seed", range(40))
def test_suit_and_colour_rules_equal_brute_force(seed):
    rng = random.Random(seed)
    rules = random_row_rules(rng, rng.choice([["suit"], ["colour"], ["suit", "colour"]]), 4)
    suits, ranks = rng.choice([(4, 2), (3, 3), (2, 6), (4, 1), (1, 7)])
    decks = orders(Counter({(suit, 1): ranks for suit in range(suits)}))
    expected = shares(Counter(cards_left(deck, **rules) for deck in decks))
    game = cardlab.load_game("solitaire", suits=suits, ranks=ranks, **rules)
    deal = bags.fresh(load(game).new_deck)
    assert shares(series.count(series.pose(RowRules.of(game), deal))) == expected
    assert shares(merging.count(RowRules.of(game), deal)) == expected


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_any_rules_equal_brute_force(seed):
    rng = random.Random(seed)
    rules = random_row_rules(rng, largest=5)
    suits, ranks, copies = rng.choice([(2, 3, 1), (3, 2, 1), (1, 7, 1), (2, 2, 2)])
    deck = Counter({(suit, rank): copies for suit in range(suits) for rank in range(ranks)})
    expected = shares(Counter(cards_left(order, **rules) for order in orders(deck)))
    game = cardlab.load_game("solitaire", suits=suits, ranks=ranks, copies=copies, **rules)
    assert solved(game) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("solitaire", {}),
        ("solitaire", {"repeat": False}),
        ("solitaire", {"window": 3, "moves": [{"same": "suit", "cards": [1, 3], "discard": [1]}]}),
        ("solitaire", {"moves": [{"same": "colour", "cards": [1, 4], "discard": [1, 4]}]}),
        ("one-handed", {"ranks": 3}),
        ("clock", {"copies": 8}),
        ("frustration", {"copies": 8, "calls": 20}),
    ],
)
def test_larger_decks_agree_with_simulation(name, keys):
    game = cardlab.load_game(name, **keys)
    exact = solved(game)
    assert sum(exact.values()) == 1
    (histogram,) = data_behind(cardlab.simulate(game, 300_000, seed=1)).tally.measures.values()
    seen, chances = Counter(), Counter()
    for value, chance in exact.items():
        group = value if chance > 1e-4 else max(exact, key=exact.get)
        seen[group] += histogram.counts[value]
        chances[group] += float(chance)
    assert seen.total() == 300_000
    assert_follows(seen, chances)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("clock", {"ranks": 3, "suits": 2}),
        ("clock", {"ranks": ["4", "9"], "suits": 1, "copies": 3}),
        ("clock", {"ranks": 1}),
        ("frustration", {"ranks": 3, "suits": 2, "calls": 2}),
        ("frustration", {"ranks": ["2", "5", "K"], "suits": 2, "calls": 416}),
        ("frustration", {"ranks": 1, "calls": 1}),
    ],
)
def test_clock_and_frustration_equal_brute_force(name, keys):
    game = cardlab.load_game(name, **keys)
    games = [cardlab.play(game, deck=deck) for deck in set(permutations(load(game).new_deck))]
    assert solved(game) == shares(Counter(each.measures["cards_turned"] for each in games))
    wins = sum(each.outcome == "won" for each in games)
    assert cardlab.solve(game).win_probability == Fraction(wins, len(games))


def test_negotiation_is_a_fair_bet(cli):
    hands = "2 5 / 2 5 9 K 3"
    assert cardlab.solve("negotiation", hands=hands).win_probability == Fraction(2, 7)
    run = cardlab.simulate("negotiation", 200_000, hands=hands, seed=1)
    assert run.wins / run.games == pytest.approx(2 / 7, abs=0.004)
    assert (
        cli("solve negotiation --set ranks=3 --set suits=3 --json").json["win_probability"] == "5/9"
    )
    told = " ".join(cli("solve negotiation").out.split())
    assert "fair bet" in told and "limit on rounds is ignored" in told


@pytest.mark.parametrize(
    "words",
    [
        "one-handed",
        "solitaire --set copies=8",
        "solitaire --set window=8",
        "war",
        "negotiation --set heads=0.6",
    ],
)
def test_what_is_out_of_reach_names_a_command_that_works(cli, words):
    refusal = cli(f"solve {words}")
    assert_refused(refusal, "out of reach", f"cardlab simulate {words}")
    assert cli("", *shlex.split(refusal.err.splitlines()[-1])[1:], "--games", "10").status == 0
