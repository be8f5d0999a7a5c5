"""Dealing a card only when it is asked for.

The cards that are not known lie in bags, each of which fills some places in random order. To open
places is to split their bag: so many cards of each kind go to them, and make a new bag.
"""

import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from math import comb, factorial, perm, prod
from typing import NamedTuple

from cardlab.cards.card import Card, code_of
from cardlab.compiler.program import kinds_by
from cardlab.exact.bags import Draw, bags_of
from cardlab.notation.deal import Deal

Piles = list[tuple[Card, ...]]  # A bag's cards, by kind.
POOL = 0  # The bag of the cards that the deal does not name.


@dataclass(frozen=True)
class Detail:
    """Which cards are alike to a game. Each table gives a kind for each card's byte."""

    kinds: bytes  # As far as has been seen. The count starts again if the game proves sharper.
    finest: bytes  # Cards that are alike here are proved to be, or claimed to be.
    is_proved: bool = False  # Then a card's text only narrates, and `kinds` serve for any look.
    by_backs: bool = False  # Whether `==` can tell cards apart without a look.
    by_looks: bool = False  # Whether a draw's `by` looks at other cards than the one it is given.


class TooCoarse(Exception):
    """The game tells apart two cards that were taken to be alike."""

    def __init__(self, finer: Detail) -> None:
        self.finer = finer


class Pack:
    """A deal before any card is opened. Its kinds are numbered from 0."""

    def __init__(self, deal: Deal, detail: Detail) -> None:
        self.deal, self.detail = deal, detail
        braces = [bag for bag in bags_of(deal) if bag.named and len(bag.places) > 1]
        held = [deal.pool if None in deal.places else (), *(bag.named for bag in braces)]
        unknown = [card for cards in held for card in cards]
        kinds = sorted(set(map(self._kind, unknown)))
        self.bags: list[Piles] = [
            [tuple(card for card in cards if self._kind(card) == kind) for kind in kinds]
            for cards in held
        ]
        self.homes, self.known = [POOL] * len(deal.places), list(deal.places)
        for home, bag in enumerate(braces, start=1):
            for place in bag.places:
                self.homes[place], self.known[place] = home, None
        # Braces that hold a `?` take their cards from the pool before play.
        self.fills = [(home, bag.drawn) for home, bag in enumerate(braces, start=1) if bag.drawn]
        self.orders = perm(len(deal.pool), deal.places.count(None))
        self.orders *= prod(factorial(len(bag.places)) for bag in braces)

        self._samples = {detail.finest[code_of(card)]: card for card in unknown}
        first: dict[int, Card] = {}
        pairs = (
            (card, first.setdefault(self._kind(card), card)) for card in self._samples.values()
        )
        self.doubts = [(card, other) for card, other in pairs if card is not other]

    def finer_for(self, question: Callable[[Card], Hashable]) -> Detail | None:
        """None if cards that are taken to be alike all give the same answer."""
        if all(question(card) == question(other) for card, other in self.doubts):
            return None
        answers = {kind: question(card) for kind, card in self._samples.items()}
        marks = zip(self.detail.kinds, map(answers.get, self.detail.finest), strict=True)
        return replace(self.detail, kinds=kinds_by(list(marks)))

    def relabelled(self, deck: Sequence[Card], chance: random.Random) -> list[Card]:
        """With each card that the deal leaves open changed for any of its kind."""
        piles = ([*chain(*alike)] for alike in zip(*self.bags, strict=True))
        alike = {self._kind(pile[0]): chance.sample(pile, len(pile)) for pile in piles}
        pairs = zip(self.known, deck, strict=True)
        return [known or alike[self._kind(card)].pop() for known, card in pairs]

    def _kind(self, card: Card) -> int:
        return self.detail.kinds[code_of(card)]


class Split(NamedTuple):
    places: Sequence[int]
    draw: Draw


class Dealer:
    """For one game. `choose` says which kinds to take from a bag, for so many cards."""

    def __init__(self, pack: Pack, choose: Callable[[Piles, int], Draw]) -> None:
        self._pack, self._choose = pack, choose
        self._bags, self._homes = list(map(list, pack.bags)), list(pack.homes)
        self._cards = list(pack.known)  # Where a card's very place is settled.
        self._faces = list(pack.known)  # As a draw sees them, which is in any order.
        self._ways = self._out_of = 1
        self.splits: list[Split] = []

    @property
    def weight(self) -> int:
        """How many of the pack's `orders` fit all that has been opened."""
        return self._pack.orders // self._out_of * self._ways

    def fill_braces(self) -> None:
        for home, cards in self._pack.fills:
            self._move(POOL, self._bags[home], cards, ())

    def look(self, place: int) -> Card:
        while not (card := self._cards[place]):
            self.open([place])
        return card

    def draw(self, places: range) -> list[Card]:
        while closed := [place for place in places if not self._faces[place]]:
            self.open([each for each in closed if self._homes[each] == self._homes[closed[0]]])
        return list(filter(None, self._faces[places.start : places.stop]))

    def open(self, places: Sequence[int]) -> None:
        """They are all of one bag."""
        bag: Piles = [()] * len(self._bags[POOL])
        cards = self._move(self._homes[places[0]], bag, len(places), places)
        for place, card in zip(places, cards, strict=True):
            self._homes[place], self._faces[place] = len(self._bags), self._faces[place] or card
        if len(places) == 1:
            self._cards[places[0]] = cards[0]
        self._bags.append(bag)

    def _move(self, home: int, target: Piles, count: int, places: Sequence[int]) -> list[Card]:
        source = self._bags[home]
        draw = self._choose(source, count)
        cards = [card for kind, taken in draw for card in source[kind][:taken]]
        if len(cards) != count:
            raise LookupError("the game has not looked where it did before")
        self._out_of *= comb(sum(map(len, source)), count)
        for kind, taken in draw:
            self._ways *= comb(len(source[kind]), taken)
            target[kind], source[kind] = target[kind] + source[kind][:taken], source[kind][taken:]
        self.splits.append(Split(places, draw))
        return cards

    def some_deck(self, chance: random.Random) -> list[Card]:
        """One that fits all that has been opened, and is otherwise in no special order."""
        bags = [chance.sample(cards, len(cards)) for cards in ([*chain(*b)] for b in self._bags)]
        homes = zip(self._cards, self._homes, strict=True)
        return [card or bags[home].pop() for card, home in homes]
