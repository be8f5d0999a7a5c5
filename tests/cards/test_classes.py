import copy
import pickle
import random
import runpy

import pytest
from helpers import ROOT

import cardlab
from cardlab import (
    Card,
    CardDeck,
    CardPile,
    Coin,
    Comparable,
    Deck,
    Hand,
    LinkedList,
    Node,
    Pile,
    Player,
    parse_cards,
)


def test_base_classes():
    assert issubclass(Card, Comparable) and issubclass(Deck, list)
    assert Hand.__bases__ == Pile.__bases__ == (LinkedList,)
    assert (CardPile.__bases__, CardDeck.__bases__) == ((Pile,), (CardPile,))
    with pytest.raises(TypeError):
        Comparable()


def test_linked_list():
    chain = LinkedList()
    assert chain.is_empty() and chain._head is chain._tail is None
    chain.add_last(2)
    chain.add_first(1)
    chain.add_last(3)
    assert (str(chain), len(chain), list(chain), chain._size) == ("1 2 3", 3, [1, 2, 3], 3)
    assert (chain._head.next.data, chain._tail.next, str(Node(5))) == (2, None, "5")
    assert [chain.remove_first() for _ in range(3)] == [1, 2, 3]
    assert chain._tail is None
    chain.add_last(4)
    assert list(chain) == [4]


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_long_lists_copy_whole_and_apart(clone):
    deck = CardDeck([Card(0, 1), Card(3, 13)] * 10_000)
    twin = clone(deck)
    assert type(twin) is CardDeck and str(twin) == str(deck)
    twin.add_last(twin.deal())
    assert len(list(deck)) == 20_000 and deck.card_at(1) == Card(0, 1)


def test_cards_order_by_rank_and_are_equal_by_both():
    ace, other_ace, ten = Card(2, 1), Card(0, 1), Card(0, 10)
    assert (str(ace), str(ten), ace.get_suit(), ace.get_rank()) == ("A-H", "10-C", 2, 1)
    assert ace < ten and ten > ace and ace <= other_ace and ace >= other_ace
    assert ace.compare(ten) < 0 < ten.compare(ace) and ace.compare(otherCard=other_ace) == 0
    assert ace != other_ace and len({ace, other_ace, Card(2, 1)}) == 2
    assert vars(ace) == {"_Card__suit": 2, "_Card__rank": 1}
    with pytest.raises(AttributeError):
        ace._Card__rank = 2


@pytest.mark.parametrize(("suit", "rank"), [(4, 1), (-1, 1), (0, 0), (0, 14), ("H", 1), (0, 1.5)])
def test_cards_out_of_range(suit, rank):
    with pytest.raises(ValueError, match="not"):
        Card(suit, rank)


def test_deck():
    deck = Deck()
    assert deck == []
    deck.add_card(Card(3, 3))
    deck.initialize()
    assert [line.split()[::12] for line in str(deck).split("\n")] == [
        [f"A-{suit}", f"K-{suit}"] for suit in "CDHS"
    ]
    expected = list(deck)
    random.Random(3).shuffle(expected)
    assert deck.shuffle(random.Random(3)) is deck and deck == expected
    random.seed(4)
    random.Random(4).shuffle(expected)
    assert deck.shuffle() == expected
    assert deck.deal() == expected[0] and len(deck) == 51


def test_player_and_pile(capsys):
    player, pile = Player(), Pile()
    for card in parse_cards("2S KC 7D 6H"):
        player.add_card(card)
    for _ in range(3):
        player.play_card(pile)
    assert str(pile) == "K-C 7-D 6-H"
    assert pile.top_two_cards() == tuple(parse_cards("7D KC"))
    player.add_pile(pile)
    assert pile.is_empty() and player.get_num_cards() == 4
    assert player.cards() == tuple(parse_cards("2S KC 7D 6H"))
    assert isinstance(player._Player__hand, Hand)
    for _ in range(10):
        player.add_card(Card(0, 1))
    player.display_hand()
    assert capsys.readouterr().out == "A-C " * 10 + "2-S K-C 7-D\n6-H\n"


def test_missing_cards_change_nothing():
    pile = CardPile()
    pile.add_card(Card(0, 1))
    for ask in (
        pile.top_two_cards,
        lambda: pile.card_at(0),
        lambda: pile.card_at(2),
        lambda: Player().play_card(pile),
        Deck().deal,
        CardDeck([]).deal,
        Pile().remove_card,
    ):
        with pytest.raises(IndexError):
            ask()
        assert list(pile) == [Card(0, 1)]


def test_coin():
    coin = Coin(0.25, iter([0.2, 0.25]).__next__)
    assert [coin.flip(), coin.flip()] == ["Heads", "Tails"]
    assert (str(Coin(1).flip()), str(Coin(0).flip())) == ("Heads", "Tails")


@pytest.mark.parametrize("seed", range(20))
def test_the_example_plays_as_the_library_does(seed):
    example = runpy.run_path(str(ROOT / "examples" / "negotiation_by_hand.py"))
    played = cardlab.play(cardlab.load_game("negotiation", ranks=4), seed=seed)
    flips = (0.0 if step.coin == "Heads" else 0.9 for step in played.steps if step.coin)
    deck = Deck()
    deck.extend(played.deck)
    result = example["play"](deck, Coin(source=flips.__next__))
    assert result == (played.outcome, played.measures["rounds"])


def test_decks_start_with_the_cards_given():
    new = Deck()
    new.initialize()
    assert list(CardDeck()) == new and len(CardDeck([])) == 0
    assert Deck(iter(new[:2])) == [Card(0, 1), Card(0, 2)]
    assert [Card(suit, 1).is_red() for suit in range(4)] == [False, True, True, False]


def test_a_card_deck_shuffles_in_place():
    deck, new = CardDeck(), list(CardDeck())
    deck.shuffle(method="faro-out")
    assert list(deck)[:3] == [new[0], new[26], new[1]]
    deck.shuffle(7, "faro-out")
    assert list(deck) == new

    one, same, other = CardDeck(), CardDeck(), CardDeck()
    one.shuffle(3, "cut+riffle", random.Random(1))
    random.seed(1)
    same.shuffle(3, "cut+riffle")
    other.shuffle(3, "cut+riffle", random.Random(2))
    assert list(one) == list(same) != list(other) and set(one) == set(new)
    for bad in ({"times": -1}, {"method": "wash"}):
        with pytest.raises(ValueError):
            deck.shuffle(**bad)
        assert list(deck) == new


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_remove_at(depth):
    cards = parse_cards("AS 2S 3S")
    pile = CardDeck(cards)
    assert pile.remove_at(depth) == cards.pop(depth - 1)
    for missing in (0, 3):
        with pytest.raises(IndexError):
            pile.remove_at(missing)
    pile.add_last(Card(0, 1))
    assert list(pile) == [*cards, Card(0, 1)]


def test_the_solitaire_by_hand_plays_and_gathers_as_the_library_does():
    play = runpy.run_path(str(ROOT / "examples" / "solitaire_by_hand.py"))["play"]
    game, wins = cardlab.load_game("solitaire", ranks=4, suits=2), 0
    for seed in range(30):
        one, following = (cardlab.play(game, seed=seed, shuffles=0, number=n) for n in (1, 2))
        deck = CardDeck(one.deck)
        won = play(deck)
        assert won == (one.outcome == "won")
        assert list(deck) == list(following.deck)
        wins += won
    assert 0 < wins < 30


def test_the_solitaire_by_hand_has_three_inputs_and_two_outputs(monkeypatch, capsys):
    answers = ["20", "7", "1"]
    monkeypatch.setattr("builtins.input", lambda prompt: answers.pop(0))
    example = runpy.run_path(str(ROOT / "examples" / "solitaire_by_hand.py"), run_name="__main__")
    assert not answers
    assert (
        capsys.readouterr().out == f"Games played: 20\nGames won: {example['simulate'](20, 7, 1)}\n"
    )


def test_two_left():
    game = cardlab.load_game(f"{ROOT / 'examples' / 'two_left.py'}:TwoLeft")
    outcomes = [cardlab.play(game, deck=deck).outcome for deck in ("S S S S", "S H C S", "S H C D")]
    assert outcomes == ["won", "won", "lost"]


@pytest.mark.slow
def test_higher_card():
    game = cardlab.load_game(f"{ROOT / 'examples' / 'higher_card.py'}:HigherCard")
    assert cardlab.play(game, hands="K / 2", coin="T").outcome == "buyer"
    assert cardlab.play(game, hands="2 / K", coin="H").outcome == "seller"
    assert [cardlab.play(game, hands="2 / 2", coin=c).outcome for c in "HT"] == ["buyer", "seller"]
    small = cardlab.load_game(game, suits=1, ranks=6)
    assert "loop" in {cardlab.play(small, seed=seed).outcome for seed in range(30)}


def test_rank_and_suit_can_be_read_and_not_written():
    card = Card(2, 11)
    assert (card.suit, card.rank) == (2, 11)
    with pytest.raises(AttributeError):
        card.rank = 1


@pytest.mark.parametrize(
    ("slip", "error", "cure"),
    [
        (lambda: Deck().shuffle(7), ValueError, "CardDeck(deck).shuffle(7)"),
        (lambda: Deck().shuffle(rng=0), ValueError, "random.Random(0)"),
        (lambda: Deck().shuffle(rng="seed"), ValueError, "rng=random.Random(42)"),
        (lambda: CardDeck().shuffle(rng=42), ValueError, "rng=random.Random(42)"),
        (lambda: CardDeck()[-1], TypeError, "card_at(1)"),
        (lambda: Pile()[0], TypeError, "list("),
    ],
)
def test_a_common_slip_is_told_what_to_write(slip, error, cure):
    with pytest.raises(error) as caught:
        slip()
    assert cure in str(caught.value)
