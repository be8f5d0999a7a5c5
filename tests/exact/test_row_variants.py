"""Variants of the solitaire that get the series, and those that must not."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from helpers import ROOT
from row_model import orders

import cardlab
from cardlab import Card, Solitaire, load_game
from cardlab.exact import row_rules, series
from cardlab.exact.bags import fresh
from cardlab.exact.odds import OutOfReach
from cardlab.games.solitaire import FOUR_OF_A_SUIT, OUTER_TWO_OF_A_SUIT, RowMove
from cardlab.loading.finding import load


def by_playing(game):
    """Each order of the suits once, with the ranks of a suit rising."""
    results = Counter()
    for order in orders(Counter(card.suit for card in load(game).new_deck)):
        deck = [Card(suit, order[: place + 1].count(suit)) for place, suit in enumerate(order)]
        played = cardlab.play(game, deck=deck)
        results[played.outcome, played.measures["cards_left"]] += 1
    return {result: Fraction(count, results.total()) for result, count in results.items()}


@pytest.mark.slow
def test_two_left_is_two_rows_of_the_solitaire():
    left = cardlab.solve("solitaire").measures["cards_left"].probabilities
    solution = cardlab.solve(f"{ROOT}/examples/two_left.py:TwoLeft")
    assert solution.win_probability == left[0] + left[2] and "series" in solution.method


class Even(Solitaire):
    def is_won(self, row):
        return len(row) % 4 == 0


class ClubsStay(Even):
    def move_for(self, window):
        return None if window[1].suit == 0 else super().move_for(window)


class RedEnds(Even):
    def move_for(self, window):
        return OUTER_TWO_OF_A_SUIT if window[0].is_red() and window[3].is_red() else None


class Cyclic(Solitaire):
    def move_for(self, window):
        if (window[0].suit + 1) % 3 == window[3].suit:
            return RowMove("suit", (1, 4), (1, 3))
        return FOUR_OF_A_SUIT if window[1].suit == window[2].suit == 2 else None


class WhichIsWhich(Solitaire):
    def move_for(self, window):
        others = [card.suit for card in window if card != window[0]]
        return OUTER_TWO_OF_A_SUIT if window[0].suit in others else None

    def is_won(self, row):
        return len(set(row)) == 2


@pytest.mark.parametrize("variant", [Even, ClubsStay, RedEnds, Cyclic, WhichIsWhich])
def test_a_variant_of_moves_and_winning_lengths(variant):
    game = load_game(variant, suits=3, ranks=2)
    expected, solution = by_playing(game), cardlab.solve(game, by="cards_left")
    found = {
        ("won" if group.win_probability else "lost", left): group.probability
        for left, group in solution.by.items()
    }
    assert found == expected and "counted" in solution.method
    deal = fresh(load(game).new_deck)
    ways = series.count(series.pose(row_rules.of_variant(load(game), deal), deal))
    assert {left: Fraction(n, sum(ways.values())) for left, n in ways.items() if n} == {
        left: chance for (_, left), chance in expected.items()
    }


def test_other_winning_lengths_for_moves_that_look_at_ranks():
    class FewLeft(cardlab.OneHanded):
        def is_won(self, row):
            return len(row) <= 4

    left = cardlab.solve(cardlab.OneHanded(ranks=3)).measures["cards_left"].probabilities
    solution = cardlab.solve(FewLeft(ranks=3))
    assert solution.win_probability == left[0] + left[2] + left[4] and "merging" in solution.method


@pytest.mark.parametrize("parent", [Solitaire, cardlab.OneHanded, ClubsStay])
def test_a_variant_with_jokers(parent):
    class Jokers(parent):
        jokers = 2

    game = load_game(Jokers, suits=2, ranks=2)
    decks = list(permutations(load(game).new_deck))
    left = Counter(cardlab.each(game, given=decks, engine="readable")["cards_left"])
    expected = {cards: Fraction(count, len(decks)) for cards, count in left.items()}
    assert cardlab.solve(game).measures["cards_left"].probabilities == expected


@pytest.mark.slow
def test_a_special_suit_on_a_larger_deck_agrees_with_simulation():
    game = load_game(ClubsStay, ranks=6)
    solution, run = cardlab.solve(game), cardlab.simulate(game, 200_000, seed=1)
    left = solution.measures["cards_left"]
    assert "series" in solution.method
    assert run.measures["cards_left"].mean == pytest.approx(left.mean, abs=4 * left.sd / 447)
    assert left.mean > cardlab.solve(Solitaire(ranks=6)).measures["cards_left"].mean + 1


class WinsBySuit(Solitaire):
    def is_won(self, row):
        return len(row) == 2 and row.card_at(1).suit == 0


class TakesOne(Solitaire):
    def is_won(self, row):
        return len(row) > 2 and row.remove_at(1) is None


class ByRank(Solitaire):
    def move_for(self, window):
        return None if window[0].rank == 1 else super().move_for(window)


class FailsOnKings(Solitaire):
    def move_for(self, window):
        if window[0].rank == 13:
            raise ValueError
        return super().move_for(window)


class FromTheRight(Solitaire):
    def move_for(self, window):
        return RowMove("suit", (1, 4), (3, 2)) if super().move_for(window) else None


class KeepsOne(Solitaire):
    def discard(self, move, row, discards):
        discards.add_card(row.remove_at(2))


class Counted(Solitaire):
    cards_left = 0


class Brief(Solitaire):
    max_moves = 5


class Uncompiled(Solitaire):
    def is_won(self, row):
        return hex(len(row)) == "0x0"


@pytest.mark.parametrize(
    "game",
    [
        WinsBySuit,
        TakesOne,
        ByRank,
        FailsOnKings,
        FromTheRight,
        KeepsOne,
        Counted,
        Brief,
        Uncompiled,
        Even(wrap=True),
    ],
)
def test_any_other_variant_gets_no_series(game):
    rules = load(game)
    with pytest.raises(OutOfReach):
        series.pose(row_rules.of_variant(rules, deal := fresh(rules.new_deck)), deal)
