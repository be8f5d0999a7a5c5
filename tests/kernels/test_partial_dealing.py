"""Only the top cards are dealt at first, and no game may be able to tell."""

import pytest
from both_ways import game_of, player_for
from helpers import ROOT

import cardlab
from cardlab.kernels.block import in_order
from cardlab.loading.finding import load
from cardlab.loading.given import read_dealing, read_given
from cardlab.rules.dealing import LANES
from cardlab.runs.plan import Plan

GAMES = 2 * LANES + 5
# Each is a way in which an undealt card might be taken for a real one.
BODIES = {
    "the top": "n = cards[0].rank + cards[7].suit",
    "just past it": "n = cards[8].rank",
    "the bottom": "n = cards[-1].rank",
    "seldom deep": "n = cards[30].rank if cards[0].rank == cards[1].rank == 1 else 0",
    "until an ace": "n = next(i for i, card in enumerate(cards) if card.rank == 1)",
    "a copy, cut": "d = list(cards)\nd = d[20:] + d[:20]\nn = d[0].rank + 13 * d[-20].rank",
    "a deck": "d = CardDeck(cards)\nd.add_card(d.deal())\nn = d.deal().rank",
    "reversed": "d = deque(cards)\nd.reverse()\nd.rotate(3)\nn = d[0].rank + 13 * d[3].rank",
    "equal piles": "n = int(cards[20:21] == cards[30:31])",
    "a search": "n = cards.index(Card(0, 1)) + 1000 * cards[9:].count(Card(1, 1))",
    "membership": "n = int(Card(0, 1) in cards[26:])",
    "a position": "for k in range(10, 20):\n    n += table.repeats(cards[k : k + 1])",
    "a long position": "for k in range(10, 13):\n    n += table.repeats(list(cards[k : k + 17]))",
    "a shuffle": "n = table.chance.shuffled(cards)[0].rank",
    "hands": "n = table.hands()[1][-1].rank",
    "sorted": "n = sorted(cards[10:14])[0].rank",
}


def assert_agrees(game, games=GAMES, **given):
    rules = load(game)
    plan = Plan(rules, read_dealing(None, None, False, read_given(rules, **given)), 3)
    player = player_for(plan, "compiled")
    block = player.play(1, games)
    assert not player.left_to_python
    rows = zip(*(in_order(block, column).tolist() for column in range(4)), strict=True)
    expected = (plan.cells(plan.play(n, plan.deck(n))) for n in range(1, games + 1))
    assert list(map(list, rows)) == list(expected)


def reading(body, **keys):
    """Unlike the usual trial game, it does not start by reading every rank."""
    return cardlab.load_game(game_of(body, ranks="()"), **keys)


@pytest.mark.parametrize("name", BODIES)
def test_a_game_meets_the_cards_that_python_deals(name):
    assert_agrees(reading(BODIES[name]))


@pytest.mark.slow
@pytest.mark.parametrize("deck", [{"copies": 8}, {"ranks": 2}, {"ranks": 3, "suits": 3}], ids=str)
def test_other_decks(deck):
    assert_agrees(reading(BODIES["until an ace"], **deck))


@pytest.mark.slow
@pytest.mark.parametrize("deck", ["? KS ? QS ...", "9*? AS ...", "{AS AH ?} ...", "12*? {AS ...}"])
def test_decks_that_are_partly_known(deck):
    assert_agrees(reading(BODIES["until an ace"]), deck=deck)


def test_the_reach_grows_and_shrinks_again_in_a_long_run():
    assert_agrees(reading(BODIES["seldom deep"]), games=40 * LANES)


def test_a_game_that_reads_few_cards_is_dealt_few():
    plan = Plan(load(f"{ROOT / 'examples' / 'baccarat.py'}:baccarat"), read_dealing(), 1)
    player = player_for(plan, "compiled")
    player.block.decks[:] = 0
    assert player.play(1, GAMES).decks.any(axis=1).sum() == 8
