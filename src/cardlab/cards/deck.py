"""The 52-card deck."""

import random
from collections.abc import Iterable
from typing import Any, Self

from cardlab.basics.errors import InputError, quote
from cardlab.cards.card import Card, drawn, in_lines


class Deck(list[Card]):
    """A list of cards, top card first. It starts empty, or with the cards given."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        super().__init__(cards)

    def initialize(self) -> None:
        """Make this a new deck: ace to king of clubs, then diamonds, hearts and spades."""
        self.clear()
        for suit in range(4):
            for rank in range(1, 14):
                self.add_card(Card(suit, rank))

    def add_card(self, card: Card) -> None:
        self.append(card)

    def deal(self) -> Card:
        if not self:
            raise IndexError("the Deck is empty")
        return self.pop(0)

    def shuffle(self, rng: random.Random | None = None) -> Self:
        """Shuffle in place with `random.shuffle`, or with the generator given."""
        if isinstance(rng, int):
            raise InputError(
                f"Deck.shuffle takes no number. For a seed, write shuffle(random.Random({rng})). "
                f"For {rng} riffles, write CardDeck(deck).shuffle({rng})."
            )
        generator(rng, "shuffle").shuffle(self)
        return self

    def __str__(self) -> str:
        return in_lines(self)

    def _repr_html_(self) -> str:
        return drawn(self)


def generator(rng: object, needs: str) -> Any:
    """Python's own, or else the one given, which must have the method that a shuffle `needs`."""
    if rng is None:
        return random
    if not hasattr(rng, needs):
        seed = rng if isinstance(rng, int) else 42
        raise InputError(f"rng is a generator, not {quote(rng)}. Write rng=random.Random({seed}).")
    return rng
