"""Many deals, from a file or a list."""

import random
from pathlib import Path

import pytest
from helpers import GAMES

import cardlab
from cardlab import InputError, parse_cards
from cardlab.loading.finding import load
from cardlab.loading.given import read_given
from cardlab.loading.listed import deals_in_file, deals_in_list

WAR = cardlab.load_game("war", suits=1, ranks=4)


def in_file(text, game=WAR):
    Path("deals.txt").write_text(text, encoding="utf-8")
    return [str(deal).replace("-C", "") for deal in deals_in_file(load(game), "deals.txt")]


@pytest.mark.parametrize(
    ("text", "deals"),
    [
        ("1234\n\n# next\n4 3 2 A\nA | 2 3\n", ["A 2 3 4", "4 3 2 A", "A / 2 3"]),
        ("My deals\n('A2', '34')\n[1, 2, 4, 3]", ["A 2 / 3 4", "A 2 4 3"]),
        (
            '["A", "2", "3", "4"]\n["A 2", "3 4"]\n[[1], [2, 3]]',
            ["A 2 3 4", "A 2 / 3 4", "A / 2 3"],
        ),
        ("Deal 1: 1 2 3 4\nDeal 2: 4 3 2 1", ["A 2 3 4", "4 3 2 A"]),
        ("A 2 3\nA 2 4\n2 3\n4 A", ["A 2 3", "A 2 4", "2 3", "4 A"]),
        ("A 2\n2 3\n", ["A 2", "2 3"]),
        ("number,outcome,deal\n1,#1,A-C 2-C\n2,first,3-C 4-C\n", ["A 2", "3 4"]),
        ("deal\nA-C / 2-C\n", ["A / 2"]),
        ("sep=;\nnumber;deal;rounds\n1;'A-C / 2-C;3\n", ["A / 2"]),
    ],
)
def test_a_deal_for_each_line_or_cell(caplog, text, deals):
    assert in_file(text) == deals
    assert "Joined" not in caplog.text


@pytest.mark.parametrize("text", ["A 2\n3 4\n\n4 3 2\nA\n", "\n".join("A234432A")])
def test_short_lines_that_add_up_are_joined(caplog, text):
    assert in_file(text) == ["A 2 3 4", "4 3 2 A"]
    assert caplog.text.count("Joined") == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1234\n\n1 2 3 3", "deals.txt: line 3: the rank 3 appears too often"),
        ("1234\n1 2 X", "line 2.*'X'"),
        ("1234\nA ...", "line 2.*must be named"),
        ("1234\nA / 2 / 3", "line 2.*3 hands"),
        ("1234\nA", "line 2.*a card each"),
        ("A 2\n3 4\nA 2\n3 2", "lines 3 to 4.*too often"),
        ("A 2\n3 4\nA 2\n", "line 3: that is 2 cards"),
        ("Player 1: A 2\nPlayer 2: 3 4", "line 1 could be a short deck or one hand"),
        ("number,deal\n1,A 2\n2,A 5", "line 3.*not in the deck"),
        ("# none\n", "no deals"),
    ],
)
def test_a_bad_deal_names_its_line(text, message):
    with pytest.raises(InputError, match=message):
        in_file(text)


def test_a_file_may_be_longer_than_a_deck_file():
    assert len(in_file(f"A 2 3 4 # {'x' * 1000}\n" * 1100)) == 1100


def test_a_first_line_of_characters_is_no_title():
    assert len(in_file("FFJ/FAQ\nFJ/QF", cardlab.load_game("beggar-my-neighbour"))) == 2


def test_deals_in_a_list():
    cards = parse_cards("AC 2C 3C")
    decks = ["A 2 3", cards, [1, 2, 3], iter("A23"), [("A", "C"), ("2", "C"), ("3", "C")]]
    assert {str(deal) for deal in deals_in_list(load(WAR), decks)} == {"A-C 2-C 3-C"}
    hands = ["A 2 / 3", ("A2", "3"), (cards[:2], cards[2:]), [[1, 2], [3]]]
    assert {str(deal) for deal in deals_in_list(load(WAR), hands)} == {"A-C 2-C / 3-C"}


@pytest.mark.parametrize(
    ("items", "message"),
    [
        (["A 2", "A A"], "given: deal 2: .*too often"),
        (["A ?"], "must be named"),
        ([None], "deal 1: cards are given as"),
        ("A 2", "a list of deals"),
        ([], "no deals"),
    ],
)
def test_a_bad_list(items, message):
    with pytest.raises(InputError, match=message):
        list(deals_in_list(load(WAR), items))


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_listed_deal_is_read_as_a_single_one_is(name):
    rng, game = random.Random(name), cardlab.load_game(name)
    words = [
        "AH",
        "a-h",
        "TD",
        "10",
        "T",
        "1",
        "11",
        "K",
        "S",
        "H",
        "-",
        "2",
        "22",
        "10-c",
        "0",
        "/",
    ]
    for _ in range(400):
        text = " ".join(rng.choices(words, k=rng.randint(1, 3)))
        try:
            alone = read_given(load(game), **{"hands" if "/" in text else "deck": text + ";"})
        except InputError:
            with pytest.raises(InputError):
                list(deals_in_list(load(game), [text]))
        else:
            assert list(deals_in_list(load(game), [text])) == [alone]
