"""Too little evidence is not agreement."""

import re
from dataclasses import dataclass

import pytest

import cardlab
from cardlab.results.run import RunData


@dataclass(frozen=True)
class Lottery(cardlab.Game):
    """No shuffle matters, since the cards are never looked at."""

    odds: int = 2

    def play(self, table):
        yield cardlab.Move("Draw.")
        lost = table.chance.below(self.odds)
        return cardlab.Ending("lost" if lost else "won", {}, gathered=table.cards)


class TopCard(cardlab.Game):
    """Never won. The top card of a new deck has the mean score, by accident."""

    measures = ("score",)

    def play(self, table):
        yield cardlab.Move("Look.")
        return cardlab.Ending("lost", {"score": (0, -1, 1)[table.cards[0].get_suit()]})


def verdict(game, games, vary="shuffles=1,2", **options):
    game = cardlab.load_game(game, ranks=1, suits=3) if isinstance(game, type) else game
    done = cardlab.compare(game, vary=vary, games=games, **{"seed": 1} | options).to_dict()
    return done["enough_shuffles"], " ".join(done["notes"])


def games_asked_for(text):
    return int(re.search(r"([\d,]+) games in each run", text)[1].replace(",", ""))


@pytest.mark.parametrize("games", [1, 10, 1000])
def test_a_few_games_show_nothing_and_those_asked_for_do(games):
    enough, text = verdict("solitaire", games, "shuffles=0..7")
    assert enough is None and "From" not in text
    if games > 1:
        assert verdict("solitaire", games_asked_for(text), "shuffles=0..7")[0] > 1


def test_a_game_with_rare_wins_and_no_measure_needs_more():
    rare = Lottery(300, ranks=1)
    enough, text = verdict(rare, 2000, "shuffles=1")
    assert enough is None
    assert verdict(rare, games_asked_for(text), "shuffles=1")[0] == 1
    assert verdict(Lottery, 2000)[0] == 1


def test_games_that_all_come_out_alike_show_nothing():
    enough, text = verdict(Lottery(1, ranks=1), 2000)
    assert enough is None and "alike" in text and games_asked_for(text) > 2000


def test_a_deck_that_never_changes_does_not_agree_by_accident():
    enough, text = verdict(TopCard, 2000, "shuffles=0,9", new_deck=True)
    assert enough == 9 and "too little about the win rate" in text


def test_a_long_run_with_a_warning_cannot_agree(monkeypatch):
    assert verdict("solitaire", 40_000, "shuffles=9")[0] == 9
    monkeypatch.setattr(RunData, "approximate", property(lambda run: run.dealing.carried))
    enough, text = verdict("solitaire", 40_000, "shuffles=9")
    assert enough is None and "warning" in text


def test_with_a_second_key_every_series_must_agree():
    enough, text = verdict(Lottery, 2000, ["odds=1,2", "shuffles=1"])
    assert enough is None and "odds=2: From 1 shuffle on" in text
