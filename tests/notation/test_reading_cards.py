import io
import json
from pathlib import Path

import pytest
from helpers import GAMES, assert_refused
from hypothesis import given
from hypothesis import strategies as st

import cardlab
from cardlab import Card, Deck, InputError, parse_cards

CLEAN = [Card(2, 1), Card(1, 10), Card(3, 13)]
ALL = [Card(suit, rank) for suit in range(4) for rank in range(1, 14)]


@pytest.mark.parametrize(
    "text",
    [
        "A-H 10-D K-S",
        "AH,TD;KS",
        "Ah\t10d\r\nks",
        "HA DT S-K",
        "HAD10SK",
        "Ah10dKs",
        "A♥ 10♦ K♠",
        "♥A ♦10 ♠K",
        "A♡ T♢ K♤",
        "A♥\ufe0f10♦\ufe0fK♠\ufe0f",
        "Ace of Hearts, 10 of diamonds KING OF SPADES",
        "Ace\xa0of\xa0Hearts\nten of diamonds\nK of ♠",
        '["A-H", "10-D", "K-S"]',
        json.dumps(["A♥", "10♦", "K♠"], indent=2),
        "\"AH\",'10D',“KS”,,",
        "\ufeff# mine\n\nA–H\xa010—D # 2C\n\nK−S\n",
        "Card\nAH\n10D\nKS",
        '"cards",\nAH,\n10D,\nKS,',
        "Grandma's deal - played at home\nAH 10D KS",
        "Game 52 on 2026-12-25\nAH 10D KS",
        "Моя колода\nAH 10D KS",
        "1H 0D 13-S",
        "H1D0S13",
        "1 of hearts, 10 of diamonds, 13 of spades",
        "🂱 🃊🂮",
        '("A", "H"), ("10", "D"), ("K", "S")',
        json.dumps([["hearts", 1], ["diamonds", 10], ["spades", 13]], indent=1),
        "rank,suit\nA,hearts\n10,diamonds\nK,spades",
        "A,hearts\n10,diamonds\nK,spades",
        "Suit;Rank\nH;1\nD;10\n;\nS;13",
        "sep=;\nrank;suit\nA;H\n10;D\nK;S",
        "sep=|\nrank|suit\nA|H\n10|D\nK|S",
        "Three of my cards\n\nSaved 2 May\ncard\nAH\n10D\nKS",
        "Deck\nrank,suit\nA,H\n10,D\nK,S",
        'n,suit,why,rank\n1,H,"top, #1",A\n2,D,,10\n3,S,,K',
        "position,card\n1,AH\n2,10D\n3,KS",
        'position,card,why\n#N/A,AH\n2,10D,"one\nmore"\n3,KS',
        "Cards, shuffled\nAH, 10D, KS",
        "Seed: 42\nAH 10D KS",
        "Room 12C\nAH 10D KS",
        "Deck: AH 10D KS",
    ],
)
def test_every_form_gives_the_same_cards(text):
    assert parse_cards(text) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_and_standard_input(cli, monkeypatch, encoding):
    data = "deck\r\nA–H\r\n10D\xa0KS\r\n".encode(encoding)
    Path("deck.csv").write_bytes(data)
    for words in ("--deck-file deck.csv", "--deck-file -", "--deck -"):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        played = cli(f"play solitaire --json {words}")
        assert played.json["deck"] == ["A-H", "10-D", "K-S"]
        assert "Skipped line 1" in played.err and "3 cards of 52" in played.err


@pytest.mark.parametrize(
    ("text", "game", "cards"),
    [
        ("H H AH spades", "solitaire", "2H 3H AH AS"),
        ("♥♥c", "solitaire", "AH 2H AC"),
        ("A AC 10 king", "war", "AD AC 10C KC"),
        ("AKT10", "clock", "AC KC 10C 10D"),
        ("--K-", "beggar-my-neighbour", "2C 3C KC 4C"),
        ("- 2 2 2 2", "beggar-my-neighbour", "3C 2C 2D 2H 2S"),
        ("1 11 12 13", "war", "AC JC QC KC"),
        ("2107", "frustration", "2C 10C 7C"),
        ("22", "frustration", "2C 2D"),
        ("2*S AS 0*H", "solitaire", "2S 3S AS"),
        ("10 10 10 10 10 J", "ten-twenty-thirty", "10C 10D 10H 10S QC JC"),
        ("0f1J", "beggar-my-neighbour", "2C 3C AC JC"),
    ],
)
def test_what_a_game_ignores_is_filled_in(text, game, cards):
    assert parse_cards(text, game=game) == parse_cards(cards)


@pytest.mark.parametrize(
    ("text", "game", "message"),
    [
        ("AH KS ah", None, r"A-H appears too often.*line 1, place 3"),
        ("A A A A A", "war", "too often"),
        ("AH\n\nKS 61C", None, r"'61C' \(line 3, place 2\) is not a card"),
        ("AH Joker", None, "joker"),
        ("Joker Joker\nAH", None, "joker"),
        ("AH Kс", None, "U\\+0441 CYRILLIC SMALL LETTER ES"),
        ("Aс Kс\nAH", None, "CYRILLIC"),
        ("AH \u212aS", None, "KELVIN"),
        ("Ace of Hurts\nAH KS", None, "'Ace of Hurts'"),
        ("Shuffled\nAH KS", None, "'Shuffled'"),
        ("AH|2C and more\n5S", None, "two hands"),
        ("14 13 12\n5", "war", "'14'"),
        ("AHX 2CX\n5S", None, "AHX"),
        ("Ace-of-Hurts first\n5S", None, "Hurts"),
        ("AKQJ XT9\n2 3", "war", "XT9"),
        ("# nothing", None, "no cards"),
        ("AH H", None, "no rank"),
        ("AH K", "solitaire", "no suit"),
        ("AH K", "one-handed", "no suit"),
        ("A - K", "war", "stray dash"),
        ("AH / KS", None, "two hands"),
        ("A A A A A", "war", "the rank A appears too often"),
        ("14*S", "solitaire", "the suit S appears too often"),
        ("F" * 37, "beggar-my-neighbour", "a plain card appears too often"),
        ("10 10 10 10 10", "war", "the rank 10 appears too often"),
        ("22 7", "frustration", "'22'.*one card.*or the cards 2 2"),
        ("1112", "war", "could be A A A 2, or J Q"),
        ("F 10 J", "beggar-my-neighbour", "'10'.*one card or.*the cards A -"),
        ("1 AH\n2 KS\n3 QD", "war", "could be cards, or count the lines"),
        ("FFJ", "war", "not a card"),
        ("0 2", "war", "not a card"),
        ("14C", None, "14-C.*not in the deck"),
        ("🂬", None, "KNIGHT"),
        ("rank,suit\n1,2\n12,3", "war", "line 2.*not a card"),
        ("n,card\n1,AH\n2,", None, "line 3 has no card"),
        ("n,card\n1,AH,KS", None, "line 2 has more cells"),
        ('card,why\nAH,"top\nKS,next', None, "line 2 is not CSV"),
        ("rank,suit", None, "no cards"),
        ("AH ?", None, "'\\?'.*must be named"),
        ("AH ...", None, "must be named"),
        ("{AH KS}", None, "must be named"),
        ("AH " * 417, None, "limit is 416"),
        ("AH" * 400_000, None, "limit is 416"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(text, game, message):
    with pytest.raises(InputError, match=message):
        parse_cards(text, game)


@pytest.mark.parametrize(
    ("words", "cards", "cause"),
    [
        ("war --hands", "AH /", "second hand is empty"),
        ("war --hands", "AH KS", "two hands"),
        ("war --hands", "A / K / Q", "two hands"),
        ("war --set players=3 --hands", "A / K", "2 hands for 3 players"),
        ("war --set players=3 --hands", "A / K /", "third hand is empty"),
        ("war --set players=3 --deck", "A K", "3 players need a card each"),
        ("war --set players=7 --hands", "A / K", "2 to 6"),
        ("war --hands", "Joker / K", "the deck has none"),
        ("war --set jokers=1 --hands", "Joker / Joker", "raise jokers"),
        ("war --hands", "Player 2: A\nPlayer 1: K", "out of order"),
        ("war --hands", "Ann: 11 12\nBob: 1\nCy: 5", "3 hands"),
        ("war --hands", "Ann: AH KX Bob: 2C", "'KX'"),
        ("war --hands", "Ann: AH 2C: 3C", "ends no label"),
        ("war --hands", "AH / AH", "too often"),
        ("war --deck", "AH", "a card each"),
        ("solitaire --hands", "AH / KS", "two players"),
        ("solitaire --set ranks=4 --deck", "KS", "not in the deck"),
        ("clock --deck", "AH KS", "whole deck"),
    ],
)
def test_cards_that_do_not_suit_the_game(cli, words, cards, cause):
    assert_refused(cli(f"play {words}", cards), cause)


@given(st.lists(st.sampled_from(ALL), min_size=1, unique=True), st.data())
def test_any_mix_of_spellings_reads_back(cards, data):
    def spelled(card):
        rank, suit = str(card).split("-")
        rank = data.draw(st.sampled_from([rank, rank.lower(), rank.replace("10", "T")]))
        suit = data.draw(st.sampled_from([suit, suit.lower(), "♣♦♥♠"[card.get_suit()]]))
        parts = data.draw(st.permutations([rank, suit]))
        return data.draw(st.sampled_from(["", "-", "–"])).join(parts)

    gap = data.draw(st.sampled_from([" ", ",", "; ", "\t", "\r\n", "\xa0"]))
    assert parse_cards(gap.join(map(spelled, cards))) == cards
    deck = Deck()
    deck.extend(cards)
    assert parse_cards(str(deck)) == cards


@pytest.mark.parametrize("name", GAMES)
def test_whatever_is_printed_reads_back(cli, name):
    game = f"play {name} --set ranks=2,9,J --set copies=2 --seed 3"
    played, told = cli(f"{game} --json").json, cli(game).out
    printed = told.split("\nDeck")[1].split("\nHands")[0].split("\n\n")[0]
    forms = [("--deck", printed), ("--deck", json.dumps(played["deck"]))]
    forms += [("--hands", played["hands"])] if played["hands"] else []
    for form in forms:
        again = cli(f"{game} --json", *form).json
        assert (again["deck"], again["steps"]) == (played["deck"], played["steps"])
    if played["dashes"]:
        loaded = cardlab.load_game(name, ranks=["2", "9", "J"], copies=2)
        assert cardlab.play(loaded, hands=played["dashes"]).measures == played["measures"]


@pytest.mark.parametrize(
    "hands",
    [
        "9 2 13 / 11 1",
        "9 2 K | J A",
        "Player 1:\n9\n2\n13\n\nPlayer 2:\n11\n1\n",
        "Player 1: 9 2 13\nPlayer 2: 11 1",
        "Our deal:\nAnn's hand: 9 2 13\nBob (2 cards): 11 1",
        "Player 1: 9 2 13 Player 2: 11 1",
        "A: 9 2 13 / B: 11 1",
        "('92K', 'JA')",
        '"9 2 13", "11 1"',
        "[[9, 2, 13], [11, 1]]",
        json.dumps([["9C", "2C", "KC"], ["JC", "AC"]], indent=2),
        '[[("9", "C"), ("2", "C"), ("K", "C")], [("J", "C"), ("A", "C")]]',
        ("92K", "JA"),
        [[9, 2, 13], [11, 1]],
        [[("9", "C"), ("C", 2), "K"], [Card(0, 11), 1]],
    ],
    ids=str,
)
def test_every_form_gives_the_same_hands(hands):
    expected = tuple(parse_cards("9C 2C KC")), tuple(parse_cards("JC AC"))
    assert cardlab.play("war", hands=hands, seed=1).hands == expected


@pytest.mark.parametrize(
    ("hands", "dashes"),
    [
        ("FFJFQ/FAFFK", "--J-Q/-A--K"),
        ("FFJ FFQ/\nFAFFK", "--J--Q/-A--K"),
        ("('--J-Q', '-A--K')", "--J-Q/-A--K"),
        ("00102 | 03001", "--A--/----A"),
        ("10 / 001", "A-/--A"),
        ("10 / --J", "-/--J"),
        ("11 / 0", "AA/-"),
        ("11 / 1", "J/A"),
    ],
)
def test_a_character_a_card(hands, dashes):
    assert cardlab.play("beggar-my-neighbour", hands=hands).to_dict()["dashes"] == dashes


def test_digits_are_one_card_if_the_deck_has_that_rank():
    game = cardlab.load_game("war", ranks=60)
    assert [card.get_rank() for card in parse_cards("43 25 60", game)] == [43, 25, 60]
    assert list(map(str, parse_cards("43", game))) == ["43-C"]
    assert parse_cards("1243", cardlab.load_game("mousetrap", ranks=4)) == parse_cards("AC2C4C3C")


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize(
    "keys",
    [
        {"jokers": 3},
        {"jokers": 2, "ranks": 30, "suits": 1, "penalties": {"Joker": 2, "14": 1, "10": 3}},
        {"ranks": [2, 3, 23, 32], "suits": 3, "penalties": {"2": 1, "3": 2}},
    ],
)
def test_hands_and_dashes_read_back_for_any_players_and_cards(players, keys):
    game = cardlab.load_game("beggar-my-neighbour", players=players, limit=3, **keys)
    for seed in range(8):
        played = cardlab.play(game, seed=seed)
        told = played.to_dict()
        assert cardlab.play(game, deck=json.dumps(told["deck"])).hands == played.hands
        assert cardlab.play(game, hands=told["hands"]).hands == played.hands
        assert cardlab.play(game, hands=played.hands).hands == played.hands
        assert cardlab.play(game, hands=told["dashes"]).to_dict()["dashes"] == told["dashes"]


@pytest.mark.parametrize(
    ("typed", "ranks"),
    [("2..4", ["2", "3", "4"]), ("A,Q..14", ["A", "Q", "K", "14"]), ("1..5", 5), ("J..J", ["J"])],
)
def test_a_run_of_ranks(cli, typed, ranks):
    assert cli(f"play frustration --json --set ranks={typed}").json["rules"]["ranks"] == ranks


@pytest.mark.parametrize(
    ("typed", "cause"), [("7..A", "backwards"), ("2..61", "not a rank"), ("2..5,4", "each once")]
)
def test_a_bad_run_of_ranks(cli, typed, cause):
    assert_refused(cli(f"play frustration --set ranks={typed}"), cause)
