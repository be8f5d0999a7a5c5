"""What a game says that it ignores."""

import itertools
import pickle
import random

import pytest
from free_games import GAMES

import cardlab
from cardlab import Ending, Game, InputError, Move, load_game
from cardlab.cards.card import code_of
from cardlab.loading.finding import load


class TopIsRed(Game):
    def play(self, table):
        print("thinking", hex(0))  # So that it does not compile.
        yield Move("Look.")
        return Ending("won" if self.wins(table.cards[0]) else "lost", {})

    def wins(self, card):
        return card.is_red()


def variant(base, **parts):
    return type("Variant", (base,), parts)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_freely_written_games_load_and_carry_their_decks(game):
    assert cardlab.play(game, seed=1, number=3, shuffles=1).outcome in game.outcomes
    assert load(game).ignored == game.ignores


def test_a_true_claim_stands_and_is_tested_quietly(capsys):
    game = load_game(variant(TopIsRed, ignores="ranks"))
    assert capsys.readouterr() == ("", "")
    assert cardlab.play(game, deck="H S").outcome == "won"


def test_a_false_claim_is_refused_with_two_deals_that_show_it():
    with pytest.raises(InputError, match='ignores = "suits"') as refusal:
        load_game(variant(variant(TopIsRed, ignores="suits")))
    one, other = (cardlab.play(TopIsRed, deck=d) for d in str(refusal.value).splitlines()[1:])
    assert one.outcome != other.outcome
    assert [card.get_rank() for card in one.deck] == [card.get_rank() for card in other.deck]


def red_first(self, card):
    return 2 * card.get_rank() + card.is_red()


def red_takes(self, buyer, seller, pile, coin):
    return buyer if pile.top_two_cards()[0].is_red() else seller


def endless(self, table):
    reds = [card for card in table.cards if card.is_red()]
    while reds[0] != table.cards[0]:
        yield Move("Wait.")
    return Ending("won", {"turned": 0})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("base", "parts"),
    [
        (cardlab.War, {"strength": red_first}),
        (cardlab.Negotiation, {"taker": red_takes}),
        (cardlab.Solitaire, {"is_won": lambda self, row: sum(c.get_rank() for c in row) % 2}),
        (cardlab.Clock, {"pile_for": lambda self, card: card.get_suit()}),
    ],
)
def test_an_inherited_claim_is_dropped(base, parts):
    game = load_game(variant(base, **parts))
    assert load(game).ignored is None and len(set(load(game).kinds)) == 256
    assert load(variant(base)).ignored == load(base).ignored is not None


def test_a_claim_that_a_variant_repeats_is_its_own(caplog):
    assert load(variant(cardlab.War, strength=red_first)).ignored is None
    assert not caplog.text
    assert load(variant(cardlab.War, strength=red_first, ignores="suits")).ignored is None
    assert 'says ignores = "suits", but it can look at them' in caplog.text


class PairLeft(cardlab.Solitaire):
    def is_won(self, row):
        ranks = [card.get_rank() for card in row]
        return len(ranks) == 0 or (len(ranks) == 2 and ranks[0] == ranks[1])


@pytest.mark.parametrize("engine", ["auto", "readable"])
@pytest.mark.parametrize("claim", [{}, {"ignores": "ranks"}, {"ignores": None}])
def test_bare_suits_are_refused_if_ranks_are_ever_read(claim, engine):
    with pytest.raises(InputError, match="rank"):
        cardlab.solve(variant(PairLeft, **claim), deck="S H {4*C 4*D}", engine=engine)


def test_a_variant_that_does_not_compile_inherits_no_claim_but_may_state_one():
    def is_won(self, row):
        hex(0)[:0]
        return len(row) <= 2

    with pytest.raises(InputError, match="rank"):
        cardlab.play(variant(cardlab.Solitaire, is_won=is_won), deck="S H")
    stating = variant(cardlab.Solitaire, is_won=is_won, ignores="ranks")
    assert cardlab.play(stating, deck="S H").outcome == "won"
    told = cardlab.simulate(stating, 5, seed=1).to_dict()["rules_in_words"]
    assert any("rest on the claim that Variant ignores ranks" in sentence for sentence in told)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "kinds"),
    [
        ({}, 5),
        ({"demand": lambda self, card: 2 * cardlab.BeggarMyNeighbour.demand(self, card)}, 5),
        ({"demand": lambda self, card: card.get_rank() % 3}, 52),
    ],
)
def test_finer_kinds_are_kept_only_if_they_are_still_alike(rule, kinds):
    game = load_game(variant(cardlab.BeggarMyNeighbour, **rule))
    assert len({load(game).kinds[code_of(card)] for card in load(game).new_deck}) == kinds


class RedWar(cardlab.War):
    strength = red_first


def test_the_verdict_travels_and_new_keys_get_their_own():
    game = load_game(RedWar)
    assert pickle.loads(pickle.dumps(load(game))).ignored is None
    assert load(game, suits=1).ignored == "suits"


def test_each_instance_is_tested_once():
    played = []
    game = load_game(variant(TopIsRed, ignores="ranks", wins=played.append))
    count = len(played)
    assert load_game(game) is game and len(played) == count > 0


def test_some_games_prove_nothing():
    rng, turns = random.Random(1), itertools.count()
    for parts in (
        {"wins": lambda self, card: rng.random() < 0.5},
        {"wins": lambda self, card: next(turns) % 2},
        {"wins": lambda self, card: 1 / card.is_red()},
        {"play": endless},
    ):
        assert load(variant(TopIsRed, ignores="suits", **parts)).ignored == "suits"


@pytest.mark.parametrize(
    ("name", "value"),
    [("ignores", value) for value in ("suit", ["suits"], True, "")]
    + [("max_moves", value) for value in (0, -1, 2.5, "10", True)],
)
def test_bad_values_are_refused(name, value):
    with pytest.raises(InputError, match=f"{name} must be"):
        load_game(variant(TopIsRed, **{name: value}))
