"""A user's variant that the facts reduce to a row game gets a tuned kernel, and the same games."""

import pytest
from helpers import ROOT, untimed

import cardlab
from cardlab import OneHanded, Solitaire
from cardlab.games.solitaire import FOUR_OF_A_SUIT, OUTER_TWO_OF_A_SUIT, RowMove

TWO_LEFT = f"{ROOT / 'examples' / 'two_left.py'}:TwoLeft"


class NoClubs(Solitaire):
    def move_for(self, window):
        return None if window[1].suit == 0 else super().move_for(window)

    def is_won(self, row):
        return len(row) % 3 == 0


class Cyclic(Solitaire):
    def move_for(self, window):
        if (window[0].suit + 1) % 3 == window[-1].suit:
            return RowMove("suit", (1, 4), (1, 3))
        return FOUR_OF_A_SUIT if window[1].suit == window[2].suit == 2 else None


class RedEnds(Solitaire):
    def move_for(self, window):
        return OUTER_TWO_OF_A_SUIT if window[0].is_red() and window[-1].is_red() else None


class FewLeft(OneHanded):
    def is_won(self, row):
        return len(row) < 6


class Jokers(Solitaire):
    jokers = 2


class JokersAndNoClubs(NoClubs):
    jokers = 3


class Rotates(Solitaire):
    def is_won(self, row):
        if len(row) == 10:  # That changes the deck that is carried.
            row.add_card(row.remove_at(10))
        return row.is_empty()


class ByRank(Solitaire):
    def move_for(self, window):
        return None if window[0].rank == 1 else super().move_for(window)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "keys", "options", "engine"),
    [
        (TWO_LEFT, {}, {}, "tuned"),
        (TWO_LEFT, {}, {"shuffles": 2}, "tuned"),
        (TWO_LEFT, {}, {"shuffles": 2, "new_deck": True}, "tuned"),
        (TWO_LEFT, {"copies": 2}, {}, "tuned"),
        (FewLeft, {}, {"shuffles": 1, "method": "overhand"}, "tuned"),
        (Jokers, {}, {}, "tuned"),
        (Jokers, {}, {"shuffles": 2, "new_deck": True}, "tuned"),
        (JokersAndNoClubs, {}, {}, "tuned"),
        (NoClubs, {}, {}, "tuned"),
        (NoClubs, {"ranks": 7, "copies": 2}, {}, "tuned"),
        (NoClubs, {"repeat": False}, {}, "tuned"),
        (NoClubs, {"ranks": 21, "suits": 3}, {}, "tuned"),
        (NoClubs, {"ranks": 1, "suits": 3}, {}, "tuned"),
        (NoClubs, {}, {"deck": "S ? ? S ..."}, "tuned"),
        (NoClubs, {}, {"shuffles": 3, "new_deck": True}, "tuned"),
        (Cyclic, {}, {}, "tuned"),
        (RedEnds, {"window": 6}, {}, "tuned"),
        (NoClubs, {"copies": 2}, {}, "compiled"),
        (NoClubs, {}, {"shuffles": 1}, "compiled"),
        (ByRank, {}, {}, "compiled"),
        (Rotates, {}, {"shuffles": 2}, "compiled"),
    ],
)
def test_a_variant_plays_as_in_python(variant, keys, options, engine, caplog):
    game = cardlab.load_game(variant, **keys)
    fast, plain = (
        cardlab.simulate(game, 300, seed=1, engine=each, **options) for each in ("auto", "readable")
    )
    assert untimed(fast) == untimed(plain)
    assert fast.to_dict()["timing"]["engine"] == engine and "disagree" not in caplog.text
