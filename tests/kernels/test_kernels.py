"""Tuned kernels, compiled rules and the readable game agree, game for game."""

import itertools
import os
import random
import subprocess
import sys
from collections import Counter

import pytest
from both_ways import player_for
from helpers import GAMES, METHODS, ROOT, random_row_rules

import cardlab
from cardlab.api.results import data_behind
from cardlab.kernels.block import UNSETTLED, in_order
from cardlab.kernels.block_setup import decode
from cardlab.loading.finding import load
from cardlab.loading.given import read_dealing, read_given
from cardlab.rules.dealing import LANES, SITTING
from cardlab.rules.game_base import keys_of
from cardlab.runs.job import new_engine
from cardlab.runs.plan import Plan

ENGINES = ("auto", "compiled")
MODES = [
    (None, None, False),
    (0, None, False),
    (3, None, False),
    (2, None, True),
    (1, "cut+overhand", False),
]
DECKS = [
    {"ranks": 1, "suits": 2},
    {"ranks": 3, "suits": 3},
    {"ranks": ["K", "7", "A"], "suits": 1, "copies": 5},
    {"ranks": 7, "suits": 3, "copies": 3},
    {"ranks": 8, "copies": 2},
    {"ranks": 13, "suits": 1, "copies": 5},
    {"ranks": 60, "suits": 2},
    {"ranks": ["2", "J", "16", "47"]},
    {"copies": 8},
]


def rows_of(plan, engine, first, games, real_cards=False):
    player = player_for(plan, engine, real_cards=real_cards)
    block = player.play(first, games)
    assert not player.left_to_python
    columns = [in_order(block, column).tolist() for column in range(len(plan.game.measures) + 2)]
    return block, list(map(list, zip(*columns, strict=True)))


def assert_agree(game, mode=MODES[0], games=40, first=5 * SITTING + 1, engines=ENGINES, **given):
    plan = Plan(load(game), read_dealing(*mode, read_given(load(game), **given)), 2**64 - 1)
    played = list(itertools.islice(plan.games_from(first), games))
    for engine in engines:
        assert rows_of(plan, engine, first, games)[1] == [plan.cells(each)[:-1] for each in played]
        if plan.dealing.carried and games <= SITTING:
            block, _ = rows_of(plan, engine, first, games, real_cards=True)
            assert decode(block.decks[: block.size, 0]) == played[-1].gathered


def limited(name, **keys):
    limit = {"limit": 150} if "limit" in keys_of(cardlab.load_game(name)) else {}
    return cardlab.load_game(name, **limit | keys)


@pytest.mark.parametrize("mode", MODES, ids=str)
@pytest.mark.parametrize("name", GAMES)
def test_usual_rules(name, mode):
    assert_agree(cardlab.load_game(name), mode, games=70)


@pytest.mark.slow
@pytest.mark.parametrize("deck", DECKS, ids=str)
@pytest.mark.parametrize("name", GAMES)
def test_odd_decks(name, deck):
    for mode in MODES:
        assert_agree(limited(name, **deck), mode, games=8)


@pytest.mark.slow
@pytest.mark.parametrize("suits", [1, 2, 3, 4])
def test_the_solitaires_own_kernel_on_every_deck(suits):
    for ranks, mode in itertools.product(range(1, 14), MODES[:4]):
        assert_agree(cardlab.load_game("solitaire", suits=suits, ranks=ranks), mode, games=35)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_across_sittings_and_far_into_a_run(name):
    game = limited(name, ranks=["2", "3", "J"])
    assert_agree(game, (1, None, False), games=2 * SITTING + 9, first=10**15 - 4 * SITTING + 1)
    assert_agree(game, games=200, first=10**15 - 199)


def test_every_lane_of_a_block():
    game = cardlab.load_game("solitaire", ranks=2, suits=2)
    plan = Plan(load(game), read_dealing(1, None, False, read_given(load(game))), 5)
    blocks = [rows_of(plan, engine, 1, LANES * SITTING)[1] for engine in ENGINES]
    assert blocks[0] == blocks[1]
    for lane in range(LANES):
        start, games = lane * SITTING, SITTING if lane == LANES - 1 else 20
        played = itertools.islice(plan.games_from(start + 1), games)
        assert blocks[0][start : start + games] == [plan.cells(each)[:-1] for each in played]


@pytest.mark.slow
@pytest.mark.parametrize(
    "method",
    [*METHODS, "mongean", "pile-2", "pile-13", "cut-merge+cut+riffle+faro-in", "riffle+riffle"],
)
def test_shuffles(method):
    for deck, new in itertools.product([{}, {"ranks": 1, "suits": 1}, *DECKS], (False, True)):
        assert_agree(cardlab.load_game("frustration", **deck), (2, method, new), games=6)
    assert_agree(cardlab.load_game("solitaire"), (2, method, False))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_random_row_rules(seed):
    rng = random.Random(seed)
    game = cardlab.load_game("solitaire", **random_row_rules(rng), **rng.choice([{}, *DECKS[:-1]]))
    assert_agree(game, engines=ENGINES if seed < 8 else ["auto"])
    assert_agree(game, rng.choice(MODES[1:]), games=15, engines=["auto"])


@pytest.mark.slow
@pytest.mark.parametrize("heads", [0, 0.3, 0.5, 1])
@pytest.mark.parametrize("stake", [1, 2, 7, 416])
def test_negotiation_keys(stake, heads):
    for deck, limit in (
        ({"ranks": 2, "copies": 3}, 10**6),
        ({}, 64),
        ({"ranks": 3, "suits": 3}, 1),
    ):
        game = cardlab.load_game("negotiation", stake=stake, heads=heads, limit=limit, **deck)
        assert_agree(game)
        assert_agree(game, MODES[2], games=10)


@pytest.mark.slow
@pytest.mark.parametrize("stake", [1, 2, 3, 4, 416])
@pytest.mark.parametrize("ranks", [1, 2, 3, 5])
def test_negotiation_in_lanes_with_many_last_cards(ranks, stake):
    for limit in (5, 10**6):
        game = cardlab.load_game("negotiation", ranks=ranks, stake=stake, limit=limit)
        assert_agree(game, games=2 * LANES + 3)


@pytest.mark.parametrize("keys", [{}, {"copies": 2}, {"limit": 300}, {"stake": 25}], ids=str)
def test_negotiation_in_lanes_leaves_only_unfinished_games(keys):
    plan = Plan(load("negotiation", **keys), read_dealing(), 3)
    block, expected = rows_of(plan, "compiled", 1, 40 * LANES)
    assert rows_of(plan, "auto", 1, 40 * LANES)[1] == expected
    in_lanes, _ = player_for(plan, "auto").tuned
    in_lanes(block)
    assert (in_order(block, 0) == UNSETTLED).tolist() == [row[0] == 2 for row in expected]


@pytest.mark.slow
@pytest.mark.parametrize("ranks", [1, 2, 13])
def test_long_negotiations_on_the_largest_deck(ranks):
    for stake in (3, 416):
        game = cardlab.load_game(
            "negotiation", ranks=ranks, copies=104 // ranks, stake=stake, limit=2000
        )
        assert_agree(game, MODES[2], games=4)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pickup", "short", "ace", "players"),
    [
        ("side-pile", "lose", "high", 2),
        ("side-pile", "last-card", "low", 2),
        ("shuffled", "lose", "low", 2),
        ("shuffled", "last-card", "high", 2),
        ("side-pile", "draw", "high", 2),
        ("as-laid", "lose", "high", 2),
        ("winner-first", "last-card", "low", 2),
        ("side-pile", "lose", "high", 3),
        ("seat-blocks", "lose", "low", 4),
        ("winner-block", "draw", "high", 5),
        ("winner-first", "last-card", "high", 6),
    ],
)
def test_war_keys(pickup, short, ace, players):
    decks = [
        {"ranks": 3},
        {"ranks": 10, "suits": 1, "jokers": 3},
        {"ranks": 5, "suits": 2, "limit": 11},
    ]
    for down, deck in itertools.product((0, 1, 3, 416), decks):
        game = limited(
            "war", pickup=pickup, short=short, ace=ace, down=down, players=players, **deck
        )
        assert_agree(game, MODES[2], games=25)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_beggar_my_neighbour_for_more_and_with_jokers(players):
    for jokers, penalties in ((0, {"J": 1, "A": 4}), (8, {"J": 1}), (2, {"Joker": 5, "Q": 2})):
        game = limited("beggar-my-neighbour", players=players, jokers=jokers, penalties=penalties)
        assert_agree(game, games=20)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["solitaire", "one-handed"])
def test_wrapping_round(name):
    game = cardlab.load_game(name, wrap=True)
    assert_agree(game, MODES[2])
    assert cardlab.simulate(game, 10).to_dict()["timing"]["engine"] == "compiled"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "keys", "given"),
    [
        ("solitaire", {}, {"deck": "S ? ? S ..."}),
        ("solitaire", {}, {"deck": "S H C {4*S 5*H 5*C 5*D}"}),
        ("one-handed", {"copies": 2}, {"deck": "{AS ? ?} KH 5*? {2C ...}"}),
        ("frustration", {}, {"deck": "? ? ?"}),
        ("war", {}, {"hands": "{A A A A ...} / ..."}),
        ("negotiation", {}, {"hands": "? ? / ..."}),
        ("beggar-my-neighbour", {"players": 3}, {"hands": "J ... / {A ?} / ..."}),
    ],
)
def test_deals_that_are_partly_known(name, keys, given):
    assert_agree(limited(name, **keys), games=150, **given)


@pytest.mark.parametrize("method", ["riffle", "cut-merge"])
def test_a_starting_order(method):
    assert_agree(cardlab.load_game("solitaire"), (2, method, False), deck="13*S 13*H 13*C 12*D")


@pytest.mark.slow
@pytest.mark.parametrize(
    "penalties",
    [{}, {"J": 1}, {"J": 1, "Q": 1}, {"2": 7, "J": 5, "A": 6}, {"J": 8, "2": 416}],
    ids=str,
)
def test_beggar_my_neighbour_keys(penalties):
    for ranks, limit in itertools.product((13, ["2", "J"], ["2", "3", "J", "Q"]), (1, 7, 500)):
        game = limited(
            "beggar-my-neighbour", penalties=penalties, ranks=ranks, suits=3, limit=limit
        )
        assert_agree(game, games=70)
        assert_agree(game, MODES[2], games=20)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("war", {"pickup": "as-laid", "ranks": 6, "suits": 1}),
        ("war", {"pickup": "winner-first", "ranks": 7, "suits": 1}),
        ("beggar-my-neighbour", {"penalties": {"J": 1}, "ranks": [2, 3, 4, 11], "suits": 3}),
    ],
)
def test_loops_at_every_limit(name, keys):
    game = cardlab.load_game(name, **keys)
    assert cardlab.simulate(game, 500, seed=1).to_dict()["outcomes"]["loop"] > 30
    for limit in (*range(1, 30), 10**7):
        assert_agree(cardlab.load_game(game, limit=limit), games=30)
        assert_agree(cardlab.load_game(game, limit=limit), MODES[2], games=15)


@pytest.mark.parametrize("calls", [1, 3, 14, 416])
def test_frustration_keys(calls):
    assert_agree(cardlab.load_game("frustration", calls=calls))


@pytest.mark.parametrize("name", ["negotiation", "war", "beggar-my-neighbour"])
@pytest.mark.parametrize("hands", ["5 / 5 J 3 K 5", "J 2 3 4 A 9 9 / 9 Q", "5 9 / 3 9 5 J 9 2"])
def test_given_hands(name, hands):
    assert_agree(limited(name), hands=hands)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "keys", "games"),
    [
        ("negotiation", {"ranks": 2, "limit": 9}, 2500),
        ("war", {"ranks": 6, "suits": 1, "pickup": "as-laid"}, 1500),
        ("negotiation", {"copies": 4, "limit": 6000}, 12),
    ],
)
@pytest.mark.parametrize("mode", [MODES[0], MODES[2]], ids=str)
def test_the_two_ways_of_counting(name, keys, games, mode):
    plan = Plan(load(name, **keys), read_dealing(*mode), 5)
    ours, theirs = (new_engine(plan, kind, bytearray(1)) for kind in ("auto", "readable"))
    assert ours.tally(range(1, games + 1)) == theirs.tally(range(1, games + 1))


@pytest.mark.slow
def test_counting_more_different_values_than_the_table_holds():
    class Spread(cardlab.Game):
        measures = ("wide", "narrow")

        def play(self, table):
            wide = table.chance.below(10**6) / 4 - 1000
            return cardlab.Ending("won" if wide > 9 else "lost", {"wide": wide, "narrow": 1})

    run, rows = (ask(Spread, 300_000, seed=1) for ask in (cardlab.simulate, cardlab.each))
    most = data_behind(run).tally.measures["wide"].most
    assert run.measures["wide"].counts == Counter(rows["wide"])
    assert most.number == 1 + rows["wide"].index(max(rows["wide"]))
    assert run.outcomes == Counter(rows["outcome"])


@pytest.mark.slow
def test_on_a_processor_with_no_extensions(tmp_path):
    settings = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_DIR": str(tmp_path),
    }
    checks = "(test_golden_runs and native) or (test_known_answers and test_exact and ranks)"
    options = ["-q", "-n0", "-m", "", "-p", "no:cacheprovider", "-k", checks]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=ROOT,
        env=os.environ | settings,
        capture_output=True,
        text=True,
        timeout=400,
    )
    assert done.returncode == 0, done.stdout
