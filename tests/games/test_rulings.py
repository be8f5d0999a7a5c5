"""Small games worked out on paper, for the rulings that the known answers leave untested."""

import pytest

import cardlab
from cardlab.api.results import data_behind
from cardlab.cards.card import RANK_LETTERS


def ranks(cards):
    return " ".join(RANK_LETTERS[card.get_rank()] for card in cards)


@pytest.mark.parametrize(
    ("keys", "hands", "outcome", "wars", "gathered"),
    [
        ({}, "A / K", "first", 0, "A K"),
        ({"ace": "low"}, "A / K", "second", 0, "A K"),
        ({"pickup": "winner-first"}, "2 / K", "second", 0, "K 2"),
        ({}, "5 2 3 4 / 5 6", "first", 1, "2 3 4 6 5 5"),
        ({}, "5 2 / 5 6", "draw", 1, "2 6 5 5"),
        ({"short": "last-card"}, "5 / 5", "draw", 1, "5 5"),
        ({"short": "last-card"}, "5 / 5 2", "second", 1, "2 5 5"),
        ({"short": "last-card"}, "5 K / 5 A 2 3 4", "first", 1, "5 5 K A 2 3 4"),
        ({"short": "last-card", "pickup": "winner-first"}, "5 2 / 5 3 4", "second", 1, "5 5 3 2 4"),
        ({"down": 0}, "5 6 9 / 5 6 7", "first", 2, "5 5 6 6 9 7"),
    ],
)
def test_war(keys, hands, outcome, wars, gathered):
    played = cardlab.play(cardlab.load_game("war", **{"pickup": "as-laid"} | keys), hands=hands)
    assert (played.outcome, played.measures) == (outcome, {"rounds": 1, "wars": wars})
    assert ranks(data_behind(played).ending.gathered) == gathered


@pytest.mark.parametrize(
    ("hands", "outcome", "cards", "tricks"),
    [
        ("-/-", "second", 2, 1),
        ("J/-", "first", 2, 1),
        ("Q/-", "first", 2, 1),
        ("J/J", "second", 2, 1),
        ("J/--", "first", 4, 2),
    ],
)
def test_beggar_my_neighbour_endings(hands, outcome, cards, tricks):
    played = cardlab.play("beggar-my-neighbour", hands=hands)
    assert (played.outcome, played.measures) == (outcome, {"cards": cards, "tricks": tricks})


def test_a_game_may_use_its_whole_limit():
    def outcome(limit):
        game = cardlab.load_game("negotiation", limit=limit)
        return cardlab.play(game, hands="2 3 / 4 5", coin="HH").outcome

    assert (outcome(1), outcome(2)) == ("unfinished", "buyer")


def test_an_odd_card_goes_to_the_first_player():
    played = cardlab.play("war", deck="2 3 4 5 6")
    assert played.to_dict()["hands"] == "6-C 4-C 2-C / 5-C 3-C"


def test_without_repeat_one_card_makes_one_move():
    game = cardlab.load_game("solitaire", repeat=False)
    assert cardlab.play(game, deck="2S 3D 4S 5H 6C 7S").measures == {"cards_left": 4}


def test_clock_gathers_the_turned_cards_first():
    played = cardlab.play(cardlab.load_game("clock", ranks=2, suits=2), deck="AC 2C AD 2D")
    assert [str(card) for card in data_behind(played).ending.gathered] == [
        "2-D",
        "2-C",
        "A-D",
        "A-C",
    ]


def first_repeat(played, position_of):
    """(lead-in, period) by keeping every position that the steps show."""
    seen = {}
    turns = [step for step in played.steps[:-1] if not (step.piles["pile"] or step.out)]
    for turn, step in enumerate(turns):
        position = position_of(step)
        if position in seen:
            return seen[position], turn - seen[position]
        seen[position] = turn
    return None


def test_a_loop_is_the_first_repeat_within_the_limit():
    game, loops = cardlab.load_game("war", pickup="as-laid", ranks=6, suits=1), 0
    for number in range(1, 40):
        played = cardlab.play(game, seed=1, number=number)
        repeat = first_repeat(played, lambda s: (ranks(s.piles["first"]), ranks(s.piles["second"])))
        assert data_behind(played).ending.loop == repeat
        if repeat:
            loops += 1
            assert played.measures["rounds"] == sum(repeat)
            for limit, outcome in ((sum(repeat), "loop"), (sum(repeat) - 1, "unfinished")):
                short, hands = cardlab.load_game(game, limit=limit), played.to_dict()["hands"]
                assert cardlab.play(short, hands=hands).outcome == outcome
                assert cardlab.simulate(short, 1, hands=hands).to_dict()["outcomes"][outcome] == 1
    assert loops > 5


def test_equal_hashes_do_not_make_a_loop():
    from cardlab.rules.loops import LoopWatch

    watch = LoopWatch(bytes(range(256)))
    found = [
        watch.repeats((position,), 0) for position in (-1, -2, 7, -2)
    ]  # In CPython, -1 and -2 have one hash.
    assert (found, watch.loop) == ([False, False, False, True], (1, 2))
