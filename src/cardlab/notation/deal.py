"""A given deck or given hands, which may be only partly known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from cardlab.cards.card import ACE, KING, Card, spaced
from cardlab.chance.stream import Chance, Item, Purpose, deal, game_key

Cards = str | Iterable[Card | str | int | Sequence[str | int]]  # As a user gives them.
Hands = tuple[tuple[Card, ...], ...]


@dataclass(frozen=True)
class Deal:
    """A deck, or hands end to end, top card first."""

    places: tuple[Card | None, ...]  # None where a card is drawn.
    sizes: tuple[int, ...] = ()  # Of each hand. Empty for a deck.
    pool: tuple[Card, ...] = ()  # The cards to draw from, in the order of a new deck.
    braces: tuple[tuple[int, int], ...] = ()  # The start and end of each part in random order.
    pattern: str | None = None  # As typed, if it has ?, ... or braces.

    @property
    def known(self) -> bool:
        """Whether every game starts from the very same cards."""
        return not self.braces and all(self.places)

    @property
    def cards(self) -> list[Card]:
        """All that may be dealt."""
        return [*filter(None, self.places), *(self.pool if None in self.places else ())]

    @property
    def is_standard(self) -> bool:
        """Whether it names only cards from ace to king."""
        return all(ACE <= card.get_rank() <= KING for card in self.places if card)

    def draw(self, seed: int, number: int) -> list[Card]:
        """Game `number`'s cards. A seed keeps its games, so this can never change.

        The pool is dealt as a whole deck would be, and its first cards fill the open places from
        the left. Then each pair of braces is shuffled, from the left.
        """
        drawn = iter(deal(self.pool, seed, number))
        cards = [card or next(drawn) for card in self.places]
        chance = Chance(game_key(seed, Purpose.BRACES, number))
        for start, end in self.braces:
            cards[start:end] = chance.shuffled(cards[start:end])
        return cards

    def __str__(self) -> str:
        """Text that reads back as this deal."""
        hands = cut_into(self.places, self.sizes or (len(self.places),))
        return self.pattern or " / ".join(map(spaced, hands))


def cut_into(cards: tuple[Item, ...], sizes: tuple[int, ...]) -> tuple[tuple[Item, ...], ...]:
    return tuple(cards[start:end] for start, end in pairwise(accumulate(sizes, initial=0)))
