"""Linked lists of cards. The front of each is its top."""

import random
from collections.abc import Iterable
from typing import NoReturn

from cardlab.basics import limits
from cardlab.basics.numbers import read_count
from cardlab.cards.card import Card, drawn, in_lines
from cardlab.cards.deck import Deck, generator
from cardlab.cards.linked import LinkedList
from cardlab.chance.shuffles import read_method, shuffle
from cardlab.chance.stream import Chance


class Hand(LinkedList[Card]):
    """The cards that a player holds."""

    def __init__(self) -> None:
        super().__init__()

    def __str__(self) -> str:
        return in_lines(self)

    def _repr_html_(self) -> str:
        return drawn(self)


class Pile(LinkedList[Card]):
    """Cards laid one on top of another."""

    def __init__(self) -> None:
        super().__init__()

    def add_card(self, card: Card) -> None:
        self.add_first(card)

    def remove_card(self) -> Card:
        return self.remove_first()

    def top_two_cards(self) -> tuple[Card, Card]:
        """The last two cards laid, in the order laid."""
        if len(self) < 2:
            raise IndexError("the pile has fewer than two cards")
        return self._item_at(1), self._item_at(0)

    def _repr_html_(self) -> str:
        return drawn(self)


class CardPile(Pile):
    """A pile that can be looked into: the solitaire's row, or its discards."""

    def __init__(self) -> None:
        super().__init__()

    def card_at(self, n: int) -> Card:
        """The nth card down, 1 being the top (the rightmost of a row)."""
        return self._item_at(self._index(n))

    def remove_at(self, n: int) -> Card:
        """Take out the nth card down."""
        return self._remove_at(self._index(n))

    def __getitem__(self, index: object) -> NoReturn:
        raise TypeError(
            f"a {type(self).__name__} takes no [...]. Write .card_at(1) for the top card, which is "
            "a row's rightmost, and .card_at(2) for the next"
        )

    def _index(self, n: int) -> int:
        if not 1 <= n <= len(self):
            raise IndexError(f"there is no card {n} in a pile of {len(self)}")
        return n - 1


class CardDeck(CardPile):
    """A deck to deal from: the cards given, top card first, or else a new deck."""

    def __init__(self, cards: Iterable[Card] | None = None) -> None:
        super().__init__()
        if cards is None:
            cards = Deck()
            cards.initialize()
        self._add_all(cards)

    def deal(self) -> Card:
        return self.remove_card()

    def shuffle(
        self, times: int = 1, method: str = "riffle", rng: random.Random | None = None
    ) -> None:
        """Shuffle in place as a person would, drawing on `random` or on the generator given."""
        steps, count = read_method(method), read_count(times, "times", 0, limits.SHUFFLES)
        source = generator(rng, "getrandbits")
        if not self.is_empty():
            chance = Chance(source.getrandbits(64))
            self._add_all(shuffle([self.deal() for _ in range(len(self))], steps, count, chance))


def as_laid(pile: Pile) -> list[Card]:
    """A pile's cards from the bottom up."""
    return list(pile)[::-1]
