"""A partly known deal as bags: sets of places whose cards are in random order."""

from collections.abc import Iterable, Iterator, Sequence
from math import factorial, prod
from typing import NamedTuple

from cardlab.cards.card import Card
from cardlab.exact.odds import OutOfReach
from cardlab.notation.deal import Deal

Draw = tuple[tuple[int, int], ...]  # Each kind that is drawn, and how many cards of it.


class Bag(NamedTuple):
    places: tuple[int, ...]
    named: tuple[Card, ...]  # The cards that are sure to be in it.

    @property
    def drawn(self) -> int:
        """How many more it takes from the deal's pool."""
        return len(self.places) - len(self.named)


class Part(NamedTuple):
    """Places that are filled at random from these cards, whatever happens elsewhere."""

    places: tuple[int, ...]
    cards: tuple[Card, ...]  # There may be some to spare.


def fresh(deck: Sequence[Card]) -> Deal:
    """The deal in which nothing is known."""
    return Deal((None,) * len(deck), pool=tuple(deck))


def is_fresh(deal: Deal) -> bool:
    return not any(deal.places) and len(deal.places) == len(deal.pool)


def bags_of(deal: Deal) -> list[Bag]:
    """Every place is in one bag. A known card has a bag to itself, and all the `?` share one.

    Braces make a bag only if they name a card, since drawn cards are in random order anyway.
    """
    ends = dict(each for each in deal.braces if each[0] < each[1])
    bags, unknown, start = [], list[int](), 0
    while start < len(deal.places):
        places = range(start, ends.get(start, start + 1))
        if named := tuple(filter(None, deal.places[start : places.stop])):
            bags.append(Bag(tuple(places), named))
        else:
            unknown += places
        start = places.stop
    return [*bags, Bag(tuple(unknown), ())] if unknown else bags


def independent_parts(deal: Deal) -> list[Part]:
    bags = bags_of(deal)
    if any(bag.named and 0 < bag.drawn < len(deal.pool) for bag in bags):
        raise OutOfReach("no formula is known for braces that hold both named and drawn cards")
    return [Part(bag.places, bag.named + (deal.pool if bag.drawn else ())) for bag in bags]


def draws(sizes: Sequence[int], cards: int, first: int = 0) -> Iterator[Draw]:
    """The ways to take so many cards, given how many there are of each kind from `first` on."""
    if not cards:
        yield ()
        return
    later = sum(sizes[first:])
    for kind in range(first, len(sizes)):
        later -= sizes[kind]
        for taken in range(max(1, cards - later), min(cards, sizes[kind]) + 1):
            for rest in draws(sizes, cards - taken, kind + 1):
                yield ((kind, taken), *rest)


def orders_of(counts: Iterable[int]) -> int:
    """The distinct orders of cards, given how many there are of each kind."""
    counts = list(counts)
    return factorial(sum(counts)) // prod(map(factorial, counts))
