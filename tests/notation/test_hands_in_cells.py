"""A row with a cell for each player holds hands, and is not dealt again."""

from pathlib import Path

import pytest

import cardlab
from cardlab import InputError
from cardlab.loading.finding import load
from cardlab.loading.given import read_given
from cardlab.loading.listed import deals_in_file, deals_in_list

WAR = cardlab.load_game("war", suits=1, ranks=6)
HANDS = "A 2 3 / 4 5 6"


def short(deal):
    return str(deal).replace("-C", "")


def in_file(text, game=WAR):
    Path("deals.csv").write_text(text, encoding="utf-8")
    return list(map(short, deals_in_file(load(game), "deals.csv")))


@pytest.mark.parametrize("gap", [",", ", ", "\t", ";"])
@pytest.mark.parametrize(
    "row",
    [
        "AC 2C 3C@4C 5C 6C",
        "A♣ 2♣ 3♣@4♣ 5♣ 6♣",
        "A23@456",
        "Ac2c3c@4c5c6c@@",
        "@A 2 3@@4 5 6",
        '"A 2 3"@4 5 6',
        '"A,2,3"@4 5 6',
        "'A 2 3@'4 5 6",
        "Deal 1:@A 2 3@4 5 6",
        "Ace of Clubs 2 3@4 5 6 # A close one, this",
        "Ann@Bob\nA 2 3@4 5 6",
        "Team 1@Team 2\nA 2 3@4 5 6",
        "My deals\nHand 1@Hand 2\nA 2 3@4 5 6",
        "first@second\nA 2 3@4 5 6",
        "player_2@player_1\n4 5 6@A 2 3",
        "@P1@P2@winner\n0@A 2 3@4 5 6@Bob",
    ],
)
def test_a_cell_for_each_player_is_hands(row, gap):
    text = row.replace("@", gap)
    assert in_file(text) == [HANDS]
    assert list(map(short, deals_in_list(load(WAR), [text]))) == [HANDS]
    assert short(read_given(load(WAR), hands=text)) == HANDS


def test_the_hands_are_played_as_they_are(cli):
    Path("deals.csv").write_text("AC AD AH AS,2C 2D 2H 2S\n2C 2D 2H 2S\tAC AD AH AS\n")
    rows = cli("each war --set ranks=2 --from-file deals.csv --engine readable --json").json["rows"]
    assert [(row["outcome"], row["rounds"]) for row in rows] == [("first", 4), ("second", 4)]


def test_more_players_dashes_and_commas_within_cells():
    assert in_file("A 2,3 4,5 6", cardlab.load_game(WAR, players=3)) == ["A 2 / 3 4 / 5 6"]
    assert in_file("A,2,3;4,5,6\nA, 2, 3\t4, 5, 6") == [HANDS] * 2
    beggar = cardlab.load_game("beggar-my-neighbour")
    rows = "--J-Q,-A--K\nFFJFQ\tFAFFK\n- - J - Q;- A - - K"
    assert in_file(rows, beggar) == in_file("--J-Q/-A--K", beggar) * 3


@pytest.mark.parametrize("text", ["A 2 / 3 4, 5 6", "A 2 | 3 4, 5 6", "Ann: A 2 Bob: 3 4, 5 6"])
def test_other_dividers_come_first(text):
    assert in_file(text) == ["A 2 / 3 4 5 6"]


def test_a_header_may_name_the_buyer_and_the_seller():
    game = cardlab.Negotiation()
    assert in_file("Seller,Buyer\nA 2,3 4", game) == in_file("3 4 / A 2", game)


def test_a_hand_of_one_card_needs_a_header_quotes_or_the_option():
    assert in_file("hand 1,hand 2\nA 2,3") == in_file('"A 2","3"') == ["A 2 / 3"]
    assert short(read_given(load(WAR), hands="A 2,3")) == "A 2 / 3"


@pytest.mark.parametrize(
    "text",
    [
        "A,2,3,4,5,6",
        "AC\t2C\t3C\t4C\t5C\t6C\t\t",
        "A 2 3 4 5 6,,",
        "A,2,3,4,5,6;;",
        "Ace of Clubs,2 of clubs,3♣,4,5,6",
        "1*A,2,3,4,5,6",
        "[('A', 'C'), ('2', 'C'), ('3', 'C'), ('4', 'C'), ('5', 'C'), ('6', 'C')]",
        "A,2,3\n4,5,6",
        "deck\nA 2 3, 4 5 6",
        'number,deal\n1,"A 2 3, 4 5 6"',
        "card 1,card 2,card 3,card 4,card 5,card 6\nA,2,3,4,5,6",
    ],
)
def test_a_deck_stays_a_deck(text):
    assert in_file(text) == ["A 2 3 4 5 6"]


def test_cells_divide_nothing_for_one_player_or_in_a_deck():
    assert in_file("A 2 3,4 5 6", cardlab.Mousetrap(ranks=6)) == ["A 2 3 4 5 6"]
    assert short(read_given(load(WAR), deck="A 2 3,4 5 6")) == "A 2 3 4 5 6"
    assert in_file("2*A,10,11", cardlab.War()) == ["A A-D 10 J"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A 2,3 4,5 6", "line 1: its 3 cells could be one deck, or hands for 2 players"),
        ("A 2,3 4\nA♣ 2♣ 3♣\t4♣", "line 2: its 2 cells could be one deck, or hands"),
        ("id,Ann,Bob\n1,2 3,4 5", "line 2: its 3 cells could be"),
        ("hand 1,hand 2,hand 3\nA,2,3", "3 hands for 2 players"),
        ("hand 1,hand 2\nA 2,", "line 2 lacks a hand"),
        ("AC 2X,3C 4X\nA 2,3 4", "line 1.*'2X'"),
        ("A 2,2 3", "line 1.*too often"),
    ],
)
def test_a_row_that_is_unclear_or_wrong_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        in_file(text)
