"""Deals that the user lists, packed small, since a file may hold millions."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from cardlab.cards.card import Card, card_of, code_of
from cardlab.notation.deal import Deal
from cardlab.rules.dealing import Dealing

_AT_ONCE = 8192  # Every task takes so many with it to its worker.


class DealShape(NamedTuple):
    cards: int
    hands: tuple[int, ...]  # The size of each, or none for a deck.


class ListedDeals:
    def __init__(self, first: int, deals: Sequence[Deal]) -> None:
        self.numbers = range(first, first + len(deals))
        self._cards = bytes([code_of(card) for deal in deals for card in deal.places if card])
        shapes = [(len(deal.places), deal.sizes) for deal in deals]
        known = {shape: DealShape(*shape) for shape in set(shapes)}  # Equal shapes are one object.
        self._shapes = [known[shape] for shape in shapes]
        self._ends = array("I", accumulate(shape.cards for shape in self._shapes))

    def _place(self, number: int) -> int:
        """After the last comes the first again."""
        return (number - self.numbers.start) % len(self._shapes)

    def shape(self, number: int) -> DealShape:
        return self._shapes[self._place(number)]

    def codes(self, number: int) -> bytes:
        place = self._place(number)
        return self._cards[self._ends[place] - self._shapes[place].cards : self._ends[place]]

    def deal(self, number: int) -> list[Card]:
        return list(map(card_of, self.codes(number)))

    def dealing(self, number: int) -> Dealing:
        """One that gives every game this deal."""
        return Dealing(given=Deal(tuple(self.deal(number)), self.shape(number).hands))


def packed(deals: Iterator[Deal]) -> list[ListedDeals]:
    parts: list[ListedDeals] = []
    while some := list(islice(deals, _AT_ONCE)):
        parts.append(ListedDeals(1 + len(parts) * _AT_ONCE, some))
    return parts
