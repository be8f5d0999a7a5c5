"""What a step records, and how a terminal tells it."""

from dataclasses import replace
from itertools import pairwise

import pytest
from helpers import ELEVENS, GAMES

import cardlab
from cardlab import Ending, Game, Move
from cardlab.api.results import data_behind
from cardlab.loading.finding import load
from cardlab.rules import recording
from cardlab.rules.dealing import Dealing
from cardlab.rules.recording import record
from cardlab.rules.steps import names
from cardlab.runs.plan import Plan


def test_a_discard_is_marked_before_it_is_made():
    step = cardlab.play("solitaire", deck="AS 2H 3D 4S").to_dict()["steps"][5]
    assert (step["matching"], step["leaving"]) == (["A-S", "4-S"], ["2-H", "3-D"])
    assert len(step["piles"]["row"]) == 4 and step["event"] == "discard"


def test_the_fatal_call_stays_marked_at_the_end():
    last = cardlab.play("frustration", deck="5S 2H 9D").steps[-1]
    assert (names(last.matching), last.label, last.highlight) == (["2-H"], "Call 2", ())


def test_cards_stay_face_down_through_a_second_tie_and_know_their_players():
    game = cardlab.load_game("negotiation", stake=2)
    steps = cardlab.play(game, hands="2C 3C 4C 5C 6C / 2D 7D 4D 8D 9D", coin="H").steps
    assert [names(step.face_down) for step in steps[1:5]] == [
        [],
        ["3-C", "7-D"],
        ["3-C", "7-D", "5-C", "8-D"],
        [],
    ]
    assert steps[3].laid_by == {"pile": ("buyer", "seller") * 5} and not steps[4].laid_by


@pytest.mark.parametrize("short", ["lose", "last-card"])
def test_in_a_war_just_the_cards_that_are_compared_are_ever_face_up(short):
    game = cardlab.load_game("war", players=4, ranks=3, copies=2, down=2, short=short)
    for number in range(1, 30):
        compared = set()
        for step in cardlab.play(game, seed=1, number=number).steps:
            pile, down = set(map(id, step.piles["pile"])), set(map(id, step.face_down))
            compared = (compared | set(map(id, step.highlight))) & pile
            assert not compared & down
            assert not step.highlight or pile - down == compared


@pytest.mark.parametrize(
    ("name", "keys", "number"),
    [("war", {"pickup": "as-laid", "ranks": 10, "suits": 1}, 1), ("ten-twenty-thirty", {}, 24)],
)
def test_a_loop_starts_at_a_step_with_the_last_position(name, keys, number):
    played = cardlab.play(cardlab.load_game(name, **keys), seed=1, number=number)
    last = played.steps[-1]
    start, after = played.steps[last.loop_start - 1 : last.loop_start + 1]

    def values(step):
        return [[min(card.get_rank(), 10) for card in pile] for pile in step.piles.values()]

    assert values(start) == values(last) != values(after)
    turns = sum(step.text.startswith(("Round", "Deal")) for step in played.steps[start.number :])
    assert turns == played.loop.period
    assert "The loop starts here." in str(played)


def test_an_abridged_game_keeps_the_whole_of_a_long_last_round():
    class Long(Game):
        players = 2

        def play(self, table):
            hand, pile = list(table.cards), []
            table.show("hand", hand, "hand")
            table.show("pile", pile, "row")
            for _ in range(6000):
                yield Move("Wait.")
            while hand:
                pile.append(hand.pop())
                yield Move("Lay.")
            return Ending("won", {})

    played = cardlab.play(cardlab.load_game(Long, copies=8), seed=1)
    numbers = [step.number for step in played.steps]
    assert numbers[:100] == list(range(1, 101)) and numbers[-418:] == list(range(6000, 6418))
    assert len(numbers) < 1000 and all(a < b for a, b in pairwise(numbers))
    assert str(played).count("Lay.") == 416 and " steps left out" in str(played)


def test_a_game_that_is_cut_short_has_a_page_and_an_account():
    class Endless(Game):
        outcomes, measures, max_moves = ("won", "unfinished"), ("score",), 5

        def play(self, table):
            while True:
                yield Move("Again.")

    played = cardlab.play(Endless, seed=1, html="game.html")
    assert played.measures == {} and str(played).endswith("Outcome  unfinished\n\nGame over")


@pytest.mark.parametrize(
    ("shown", "marks", "cause"),
    [
        ({}, {"matching": cardlab.Card(0, 1)}, r"matching=\[card\]"),
        ({}, {"leaving": "AS"}, "leaving is a list of cards"),
        ({}, {"face_down": [None]}, "face_down is a list of cards"),
        ({}, {"face_down": True}, "face_down is a list of cards"),
        ({}, {"pile": "dek"}, "not the name of a pile"),
        ({}, {"pile": []}, "not the name of a pile"),
        ({}, {"label": ["a"]}, "label"),
        ({}, {"event": True}, "event"),
        ({}, {"out": "deck"}, "out is 'deck', who has no pile"),
        ({"pile": [["AS"]], "look": "row"}, {}, "'deck' holds something that is not a Card"),
        ({"at": (2, 0)}, {}, "from 0 to 1"),
        ({"at": (float("nan"), 0)}, {}, "from 0 to 1"),
        ({"at": 0.5}, {}, "from 0 to 1"),
        ({"label": len}, {}, "label of 'deck'"),
        ({"pile": ["AS"]}, {}, "'deck' holds something that is not a Card"),
    ],
)
def test_wrong_marks_and_places_are_named(shown, marks, cause):
    class Wrong(Game):
        def play(self, table):
            table.show("deck", **{"pile": table.cards} | shown)
            yield Move("Look.", **marks)
            return Ending("won", {})

    with pytest.raises(cardlab.InputError, match=cause):
        cardlab.play(Wrong, seed=1)


@pytest.mark.parametrize("name", ["war", "beggar-my-neighbour"])
@pytest.mark.parametrize("seed", [3, 4])
def test_all_but_the_winner_are_said_to_go_out(name, seed):
    played = cardlab.play(cardlab.load_game(name, players=5, jokers=2), seed=seed)
    gone = [b for a, b in pairwise(played.steps) if a.out != b.out]
    assert all(f"{step.out[-1].title()} " in step.text and "is out" in step.text for step in gone)
    assert len(gone) == len(gone[-1].out) == 4 and played.outcome not in gone[-1].out


def test_a_war_names_those_who_tie_and_points_at_the_winnings():
    game = cardlab.load_game("war", players=3, down=0)
    steps = cardlab.play(game, hands="5C 9C 2C / 3D 2D / 5H 4H 2H").steps
    assert "First and Third tie." in steps[1].text
    assert (steps[3].text, steps[3].pile) == ("First takes the 5 cards.", "first's side pile")


class Heaps(Game):
    def play(self, table):
        cards = table.cards
        table.show("heaps", [cards[:3], [], cards[3], list(cards[4:])], "row")
        yield Move("Look.")
        return Ending("won" if cards[0].is_red() else "lost", {})


def test_a_row_may_hold_piles_and_is_gathered_as_listed():
    (step, _) = cardlab.play(Heaps, deck="AS 2S 3S 4S 5S 6S").to_dict()["steps"]
    assert step["piles"]["heaps"] == ["A-S", "2-S", "3-S", "4-S", "5-S", "6-S"]
    assert (step["covered"], step["gaps"]) == (["2-S", "3-S", "6-S"], {"heaps": [3]})
    usual, readable = (
        cardlab.simulate(Heaps, 200, seed=1, shuffles=1, engine=engine)
        for engine in (None, "readable")
    )
    assert usual.outcomes == readable.outcomes


def test_elevens_deals_into_its_gaps():
    steps = cardlab.play(ELEVENS, seed=1, number=4).steps
    assert [len(step.piles["row"]) for step in steps[:5]] == [0, 9, 9, 7, 9]
    assert steps[3].to_dict()["gaps"] == {"row": [0, 7]}
    assert steps[4].highlight == (steps[4].piles["row"][0], steps[4].piles["row"][7])
    for before, step in pairwise(steps):
        assert step.text.startswith("Deal") == (step.piles["deck"] != before.piles["deck"])


def test_elevens_takes_its_oldest_cards_first_wherever_they_lie():
    played = cardlab.play(cardlab.load_game(ELEVENS, places=3), deck="AC 10C 5D 6H 5S")
    assert names(data_behind(played).ending.gathered) == ["6-H", "5-D", "10-C", "A-C", "5-S"]


def test_the_terminal_tells_of_many_players_jokers_and_high_ranks(cli):
    told = cli("play war --set players=3 --set jokers=2 --set ranks=A,15,16 --seed 1").out
    assert "held by first, second and third" in told and told.endswith("\nGame over\n")
    assert "First shows 16♥" in told and "Second Joker" in told


def test_the_terminal_keeps_a_long_rows_marks_in_view(cli):
    lines = cli("play accordion --seed 1").out.splitlines()
    assert any(line.strip().startswith("top cards: (8♠) A♣ Q♦ [8♣]") for line in lines)
    assert max(map(len, lines)) <= 100


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("war", {"players": 3, "copies": 2, "limit": 700}),
        ("negotiation", {"copies": 4}),
        ("beggar-my-neighbour", {"copies": 4}),
        ("accordion", {"copies": 4}),
    ],
)
def test_an_abridged_game_has_the_very_steps_of_the_whole_one(name, keys, monkeypatch):
    game = cardlab.load_game(name, **keys)
    whole = cardlab.play(game, seed=2).steps
    monkeypatch.setattr("cardlab.rules.recording._MOST_STEPS", 120)
    monkeypatch.setattr("cardlab.rules.recording._MOST_SAMPLES", 3)
    abridged = cardlab.play(game, seed=2).steps
    assert len(abridged) < len(whole)
    assert [step.to_dict() for step in abridged] == [
        whole[step.number - 1].to_dict() for step in abridged
    ]


@pytest.mark.parametrize("name", GAMES)
def test_a_built_in_game_needs_none_of_the_checks_of_a_users(name):
    plan = Plan(load(name), Dealing(), 5)
    trusted, checked = (
        record(rules, plan.table(1, plan.deck(1)), lambda: None)[0]
        for rules in (plan.rules, replace(plan.rules, patches=("any",)))
    )
    assert trusted == checked


@pytest.mark.parametrize("number", range(1, 7))
def test_a_long_game_is_watched_for_a_loop_only_if_it_has_one(number, monkeypatch):
    game = cardlab.load_game("war", pickup="as-laid", ranks=10, suits=1, limit=60)
    watched = cardlab.play(game, seed=1, number=number).to_dict()
    monkeypatch.setattr("cardlab.rules.recording._LONG", 3)
    assert cardlab.play(game, seed=1, number=number).to_dict() == watched


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("war", {"pickup": "as-laid", "copies": 2, "limit": 9000}),
        ("war", {"players": 3, "copies": 4, "limit": 9000}),
        ("negotiation", {"copies": 8, "limit": 9000}),
    ],
)
def test_foresight_skips_moves_and_changes_no_step(name, keys, monkeypatch):
    game, looks, look = cardlab.load_game(name, **keys), [], recording._Recorder.look
    monkeypatch.setattr(recording, "_MOST_STEPS", 120)
    monkeypatch.setattr(recording, "_MOST_SAMPLES", 4)
    plodding = cardlab.play(game, seed=1)
    monkeypatch.setattr(recording, "_LONG", 1000)
    monkeypatch.setattr(recording._Recorder, "look", lambda *given: looks.append(look(*given)))
    assert cardlab.play(game, seed=1).to_dict() == plodding.to_dict()
    assert len(looks) < plodding.steps[-1].number * 0.7
