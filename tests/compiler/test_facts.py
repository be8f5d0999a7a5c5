"""What the compiler proves of a game, checked by playing it on relabelled deals."""

import random

import pytest
from both_ways import game_of
from random_games import Writer

from cardlab.cards.card import Card
from cardlab.compiler.program import Look
from cardlab.compiler.setup import Setup
from cardlab.compiler.study import study
from cardlab.loading.finding import load
from cardlab.rules.dealing import Dealing
from cardlab.runs.plan import Plan

SUITS, COLOURS, RANKS, TWINS = Look.SUITS, Look.COLOURS, Look.RANKS, Look.TWINS


def facts_of(game):
    program, refusal, _ = study(Setup.of(load(game)))
    assert program, refusal
    return program.facts


@pytest.mark.parametrize(
    ("body", "looks"),
    [
        ("n = len(cards)", set()),
        ("n = r[0]", {RANKS}),
        ("n = int(cards[0].is_red())", {COLOURS}),
        ("n = int(cards[0] < cards[1])", {RANKS}),
        ("n = int(r[0] == r[1] == r[2] == r[3] and cards[4].get_suit() == 2)", {RANKS, SUITS}),
        ("yield Move(f'{cards[0]} {r[1]}' if cards[0].is_red() else 'Black.')", set()),
        ("table.show('reds', [card for card in cards if card.is_red()])", set()),
        ("n = int(table.repeats(cards[:3]))", set()),
        ("n = len(set(cards[:9])) + cards.index(cards[5])", {TWINS}),
        ("n = cards.index(Card(3, 1))", {TWINS, RANKS, SUITS}),
        ("kept = []\nif cards[0].is_red():\n    kept.append(1)\nn = len(kept)", {COLOURS}),
        ("for card in cards:\n    if card.is_red():\n        break\n    n += 1", {COLOURS}),
        ("try:\n    [0][r[0] - 1]\nexcept IndexError:\n    n = 1", {RANKS}),
        ("if cards[0].is_red():\n    n = 1 + len(list(zip()))", {COLOURS}),
        ("if cards[0].is_red():\n    n = int(bool(max(*[[1, 2] for _ in cards[:1]])))", {COLOURS}),
        ("n = len(set(table.draw(5, by=Card.get_suit)))", {SUITS}),
        ("n = table.draw(5)[0].rank", {RANKS, Look.DRAW_ORDER}),
        ("n = cards.index(table.draw(5)[0])", {RANKS, Look.DRAW_ORDER, TWINS, SUITS}),
        ("print(cards[0].is_red(), *table.draw(5))", set()),
        ("if r[0] == 1:\n    table.coin().flip()", {RANKS}),
    ],
)
def test_what_a_game_looks_at(body, looks):
    assert facts_of(game_of(body)).looks == looks


def test_moves_that_count_towards_a_limit_are_no_narration():
    game = game_of("if cards[0].is_red():\n    yield Move('Red.')")
    assert facts_of(game).looks == set()
    type(game).max_moves = 1
    assert facts_of(game).looks == {COLOURS}


def test_whether_a_game_draws_on_chance():
    assert not facts_of(game_of("coin = table.coin()\nn = r[0]")).draws
    assert facts_of(game_of("if r[0] == r[1] == r[2]:\n    table.coin().flip()")).draws


# The suits, in s, reach the result in some of these games, and in others only the narration.
_FORMS = {
    "V": "x ; y ; z ; box.n",
    "W": "a ; b ; box.items",
    "I": "V ; V ; V ; 1 ; r[9] ; r[8] ; s[0] ; len(W) ; sum(W) ; (I + I) ; (I if Q else I)",
    "Q": "I % 2 ; I < I ; W ; I in W ; (Q and Q)",
    "S": "V = I ; V += I ; W = W ; W = [I] ; W.append(I) ; W.clear() ; W.sort() ; W[:1] = [I] ; "
    "yield Move(f'{I}') ; box = Box(W, I) ; table.show('pile', cards[:I])",
    "B": "if Q:\nT ; if Q:\nT\nelse:\nT ; for _ in range(I % 3):\nU ; for z in W[:2]:\nU ; "
    "try:\n    V = W[I]\nexcept IndexError:\nT",
}
_BOX = "@dataclass\nclass Box:\n    items: list\n    n: int"


def _random_game(seed):
    writer = Writer(random.Random(seed), _FORMS, {"I": "V ; V ; s[1]", "Q": "V % 2", "B": "S"})
    start = "s, x, y, z = [card.get_suit() for card in cards], r[0], r[1], 0"
    start += "\na, b, box = r[2:4], [], Box(r[4:5], 0)"
    middle = [writer.any(kind, 1) for kind in "SBSB"]
    return game_of("\n".join([start, *middle, "n = " + writer.any("I", 0)]), _BOX)


def _depends_on_suits(game, rng):
    plan = Plan(load(game), Dealing(), 1)
    for number in range(1, 40):
        deck, suits = plan.deck(number), rng.sample(range(4), 4)
        other = [Card(suits[card.get_suit()], card.get_rank()) for card in deck]
        if plan.cells(plan.play(number, deck)) != plan.cells(plan.play(number, other)):
            return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize("start", range(0, 60, 20))
def test_a_game_written_at_random_looks_at_all_that_changes_its_result(start):
    verdicts = set()
    for seed in range(start, start + 20):
        game = _random_game(seed)
        looks = bool({SUITS, COLOURS} & facts_of(game).looks)
        assert looks or not _depends_on_suits(game, random.Random(seed)), seed
        verdicts.add(looks)
    assert verdicts == {True, False}
