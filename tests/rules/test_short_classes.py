"""What a class may leave out: moves, an Ending, the piles. And counters, draws and print."""

import threading
from dataclasses import FrozenInstanceError, dataclass

import pytest
from helpers import ROOT, untimed

import cardlab
from cardlab import Card, Ending
from cardlab.basics.silence import silence
from cardlab.loading.finding import load

FOURS = f"{ROOT / 'examples' / 'fours.py'}:Fours"
ENGINES = pytest.mark.parametrize("engine", ["compiled", "readable"])


@dataclass(frozen=True)
class Reds(cardlab.Game):
    outcomes = ("many", "few")
    measures = ("reds", "bonus")
    hand: int = 5
    reds = 0
    bonus = 0.5

    def play(self, table):
        for card in table.draw(self.hand):
            self.reds += card.is_red()
        if self.reds == 5:
            return Ending("many", {"bonus": 9})
        return "many" if self.reds > 2 else "few"


@ENGINES
def test_a_counter_starts_afresh_unless_the_ending_gives_it(engine):
    rows = cardlab.each(Reds, 300, seed=1, deals=True, engine=engine)
    reds = [sum(name[-1] in "DH" for name in deal.split()[:5]) for deal in rows["deal"]]
    assert rows["reds"] == reds and 5 in reds
    assert rows["bonus"] == [9 if count == 5 else 0.5 for count in reds]
    assert rows["outcome"] == ["many" if count > 2 else "few" for count in reds]


def test_only_counters_are_thawed():
    game = Reds()
    for name in ("hand", "other"):
        with pytest.raises(FrozenInstanceError):
            setattr(game, name, 1)


@ENGINES
def test_a_variant_counts_what_its_replay_shows(engine):
    rows = cardlab.each(FOURS, 10, seed=1, engine=engine)
    games = (cardlab.play("solitaire", seed=1, number=number) for number in rows["number"])
    assert rows["fours"] == [sum(len(step.leaving) == 4 for step in g.steps) for g in games]


def test_a_counter_keeps_the_kinds_of_the_base_game_unless_its_rule_uses_it():
    class Counting(cardlab.BeggarMyNeighbour):
        measures = (*cardlab.BeggarMyNeighbour.measures, "looks")
        looks = 0

    class Aces(Counting):
        def demand(self, card):
            self.looks += card.rank == 2
            return super().demand(card)

    assert load(Counting).alike_ranks and not load(Aces).alike_ranks


def test_a_measure_with_an_annotation_is_a_key():
    @dataclass(frozen=True)
    class Annotated(cardlab.Game):
        measures = ("reds",)
        reds: int = 0

        def play(self, table):
            self.reds += 1

    line = Annotated.play.__code__.co_firstlineno + 1
    with pytest.raises(cardlab.InputError, match=f"line {line}: reds has an annotation.*reds = 0"):
        cardlab.simulate(Annotated, 5, engine="readable")


def test_a_name_will_not_do_for_a_measure_that_is_no_counter():
    class Named(cardlab.Game):
        measures = ("score",)

        def play(self, table):
            return "won"

    line = Named.play.__code__.co_firstlineno + 1
    with pytest.raises(cardlab.InputError, match=f"line {line}: .* without the measure score"):
        cardlab.play(Named)


def test_a_game_with_no_moves_is_replayed_as_its_deck_and_its_ending():
    played = cardlab.play(Reds, deck="2H 3H 4H 5S 6S 7S")
    assert [step.text for step in played.steps] == ["Outcome: many."]
    assert "2♥ 3♥ 4♥ 5♠ 6♠ 7♠" in str(played)


@ENGINES
def test_with_nothing_shown_a_carried_deck_is_gathered_as_it_was_dealt(engine):
    deals = cardlab.each(Reds, 3, seed=1, shuffles=0, deals=True, engine=engine)["deal"]
    assert len(set(deals)) == 1


@ENGINES
def test_draws_are_sorted_and_go_on_from_the_last(engine):
    def drawing(table):
        first, second = table.draw(3), table.draw(2, by=lambda card: (card.is_red(), -card.rank))
        return (
            first == [Card(1, 2), Card(3, 2), Card(0, 13)]
            and second == [(False, -4), (True, -9)]
            and table.draw() == [table.cards[5]] == [Card(2, 1)]
        )

    assert cardlab.simulate(drawing, 1, deck="KC 2S 2D 9H 4C AH", engine=engine).wins == 1


def test_a_draw_is_no_look_at_suits():
    class Lowest(cardlab.Game):
        ignores = "suits"

        def play(self, table):
            hand = table.draw(3)
            hand.remove(hand[0])
            return "won" if hand[0].rank < 5 else "lost"

    assert load(Lowest).ignored == "suits"


def chatty(table):
    print("The top card is", table.cards[0])
    return table.cards[0].is_red()


def test_print_shows_only_in_play(capsys, caplog):
    runs = [cardlab.simulate(chatty, 200, seed=1, engine=each) for each in ("compiled", "readable")]
    assert untimed(runs[0]) == untimed(runs[1])
    assert caplog.text.count("shows only in the replay") == len(runs)
    assert capsys.readouterr().out == ""
    cardlab.play(chatty, deck="AH")
    assert capsys.readouterr().out == "The top card is A-H\n"


def test_silence_drops_only_its_own_threads_words(capsys):
    with silence():
        print("dropped")
        other = threading.Thread(target=print, args=["kept"])
        other.start()
        other.join()
    print("after")
    assert capsys.readouterr().out == "kept\nafter\n"
