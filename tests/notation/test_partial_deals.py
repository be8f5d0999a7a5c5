"""Deals that are partly known: ?, ..., braces and counts."""

from collections import Counter
from itertools import permutations

import pytest
from helpers import GAMES, assert_follows, assert_refused

import cardlab
from cardlab.cards.card import spaced
from cardlab.loading.finding import load
from cardlab.loading.given import read_given


def read(text, name="war", **keys):
    game = cardlab.load_game(name, **keys)
    option = "hands" if "/" in text else "deck"
    deal = read_given(load(game), **{option: text})
    assert read_given(load(game), **{option: str(deal)}) == deal
    return deal


def test_the_parts_of_a_deal():
    deal = read("# mine\nMy deck\n2d ?, {ace of clubs\n2 * ?}", suits=2, ranks=3)
    assert spaced(deal.places) == "2-D None A-C None None"
    assert spaced(deal.pool) == "2-C 3-C A-D 3-D"
    assert (deal.sizes, deal.braces, deal.pattern) == ((), ((2, 5),), "2-D ? {A-C 2*?}")


@pytest.mark.parametrize(
    ("text", "name", "pattern"),
    [
        ("s??s …", "solitaire", "S ? ? S ..."),
        ("S H C { 4*S 5×hearts }", "solitaire", "S H C {4*S 5*H}"),
        ("{ace of hearts}\n...", "war", "{A-H} ..."),
        ("FFJ? / 1...", "beggar-my-neighbour", "- - J ? / A ..."),
        ("{5*10} 11", "ten-twenty-thirty", "{5*10} J"),
    ],
)
def test_the_pattern_is_tidy(text, name, pattern):
    assert read(text, name).pattern == pattern


@pytest.mark.parametrize("text", ["A 2", "2*A", "{A} 2 0*?", "2*A 2*2 ..."])
def test_a_deal_that_leaves_nothing_to_chance_is_known(text):
    deal = read(text, suits=2, ranks=2)
    assert (deal.known, deal.pattern, deal.pool, deal.braces) == (True, None, (), ())


def test_braces_alone_need_no_pool():
    assert read("{A K}").pool == ()


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("{A A A A} / ...", (4, 48)),
        ("{A A A A ...} / ...", (26, 26)),
        ("... / ... / ...", (18, 17, 17)),
        ("30*? ... / ... / K", (30, 21, 1)),
        ("A / ... / ...", (1, 26, 25)),
        ("? ? / ?", (2, 1)),
    ],
)
def test_the_other_cards_go_to_the_smallest_hand(text, sizes):
    assert read(text, players=len(sizes)).sizes == sizes


@pytest.mark.parametrize("name", GAMES)
def test_dots_alone_give_the_games_of_no_deck(name):
    game = cardlab.load_game(name, ranks=3, copies=2)
    one, other = (cardlab.play(game, seed=5, number=9, deck=deck) for deck in (None, "..."))
    assert (one.deck, one.steps) == (other.deck, other.steps)


# Each deck has six cards. A card is seen as its rank and suit, less what the game ignores.
@pytest.mark.parametrize(
    ("text", "name", "keys", "size", "fits"),
    [
        ("? 2C ?", "accordion", {}, 3, lambda d: d[1] == "2C"),
        ("{AC ?} ... 3D", "accordion", {}, 6, lambda d: "AC" in d[:2] and d[5] == "3D"),
        ("{AC 2C} {? 3C ?}", "accordion", {}, 5, lambda d: {*d[:2]} == {"AC", "2C"} and "3C" in d),
        ("C ? ? C ...", "solitaire", {}, 6, lambda d: d[0] == d[3] == "C"),
        ("{2*C D} ?", "solitaire", {}, 4, lambda d: d[:3].count("C") == 2),
        ("{A A ...} / ...", "war", {}, 6, lambda d: d[:3].count("A") == 2),
        ("AC ? ?", "accordion", {"suits": 1, "copies": 2}, 3, lambda d: d[0] == "AC"),
    ],
)
def test_draws_are_uniform_among_the_deals_that_fit(text, name, keys, size, fits):
    keys = {"suits": 2, "ranks": 3} | keys
    part = {"solitaire": slice(1, 2), "war": slice(0, 1)}.get(name, slice(None))

    def seen(cards):
        return tuple(str(card).replace("-", "")[part] for card in cards)

    deck = load(name, **keys).new_deck
    listed = Counter(filter(fits, map(seen, permutations(deck, size))))
    deal = read(text, name, **keys)
    drawn = Counter(seen(deal.draw(1, number)) for number in range(1, 4001))
    assert_follows(drawn, {cards: ways / listed.total() for cards, ways in listed.items()})


@pytest.mark.parametrize(
    ("words", "text", "causes"),
    [
        ("war --deck", "{A A A A A} ...", ["rank A appears too often", "place 6"]),
        ("war --deck", "... A ...", ["twice", "place 3"]),
        ("war --deck", "K\n{A ?", ["not closed", "line 2, place 1"]),
        ("war --hands", "{A / K}", ["not closed", "place 1"]),
        ("war --deck", "A K}", ["closes no brace", "place 3"]),
        ("war --deck", "{A {K}}", ["do not nest", "place 3"]),
        ("war --deck", "A 1000*?", ["'1000*?'", "place 2", "limit is 416"]),
        ("war --deck", "999999999*A", ["limit is 416"]),
        ("war --deck", "A 52*?", ["'52*?'", "only 52"]),
        ("war --deck", "2*AK", ["must count one"]),
        ("war --deck", "2*...", ["must count one"]),
        ("war --deck", "2*{A K}", ["a count and one card"]),
        ("war --deck", "A? K", ["half known, or two cards"]),
        ("war --deck", "2...10", ["a run of cards, or two cards"]),
        ("war --deck", "S ...", ["no rank"]),
        ("war --hands", "52*? / ...", ["second hand is empty"]),
        ("clock --deck", "? ? ?", ["whole deck"]),
        ("war --shuffles 1 --deck", "A ...", ["wholly known"]),
    ],
)
def test_patterns_that_cannot_be_met(cli, words, text, causes):
    assert_refused(cli(f"play {words}", text), *causes)
