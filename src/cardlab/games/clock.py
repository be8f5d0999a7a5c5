"""Clock: each card turned names the pile to turn from next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import cos, sin, tau

from cardlab.basics.numbers import counted
from cardlab.cards.card import RANK, RANK_LETTERS, Card
from cardlab.cards.piles import Pile, as_laid
from cardlab.rules.game import Game
from cardlab.rules.moves import Ending, Move, Playing
from cardlab.rules.table import Table


@dataclass(frozen=True, kw_only=True)
class Clock(Game):
    name = "clock"
    measures = ("cards_turned",)

    def play(self, table: Table) -> Playing:
        piles, turned = self.deal(table.cards), Pile()
        for hour, pile in enumerate(piles):
            table.show(self._name(hour), pile, "stack", label=self._letter(hour), at=self._at(hour))
        table.show("turned", turned, "pile")
        hour = len(piles) - 1
        yield Move(
            f"Deal {counted(len(piles), 'pile')} face down, and start at {self._name(hour)}.",
            pile=self._name(hour),
        )

        while not piles[hour].is_empty():
            card = piles[hour].remove_card()
            turned.add_card(card)
            hour = self.pile_for(card)
            yield Move(f"Turn {card}, and go to {self._name(hour)}.", [card], pile=self._name(hour))

        left = len(table.cards) - len(turned)
        outcome = "won" if self.is_won(left) else "lost"
        return Ending(
            outcome,
            {"cards_turned": len(turned)},
            f"Pile {self._letter(hour)} is empty, with {counted(left, 'card')} unturned: {outcome}."
            if left
            else f"Every card has been turned: {outcome}.",
            gathered=as_laid(turned) + [card for pile in piles for card in pile],
        )

    def deal(self, cards: Sequence[Card]) -> list[Pile]:
        """Deal round one pile for each rank, lowest first, each card on top."""
        piles = [Pile() for _ in self._ranks]
        for hour, pile in enumerate(piles):
            for place in range(hour, len(cards), len(piles)):
                pile.add_card(cards[place])
        return piles

    def pile_for(self, card: Card) -> int:
        """The pile that a card's rank names. The first is 0."""
        return self._hours[card.get_rank()]

    def is_won(self, cards_down: int) -> bool:
        return cards_down == 0

    # That is the whole game. The rest shows it, and puts it into words.

    ignores = "suits"
    max_moves = None

    def describe(self) -> list[str]:
        return [
            "Deal round one pile for each rank, lowest first, each card on top.",
            "Turn the top of the last pile, then the top of the pile that its rank names, and so "
            "on until that pile is empty. The game is won if every card was turned.",
        ]

    @cached_property
    def _hours(self) -> list[int]:
        return [sum(lower < rank for lower in self._ranks) for rank in range(RANK + 1)]

    def _letter(self, hour: int) -> str:
        return RANK_LETTERS[self._ranks[hour]]

    def _name(self, hour: int) -> str:
        return f"pile {self._letter(hour)}"

    def _at(self, hour: int) -> tuple[float, float]:
        """The last pile is in the middle, and the others go round it from one o'clock."""
        hours = len(self._ranks) - 1
        if hour == hours:
            return 0.5, 0.5
        angle = tau * (hour + 1) / hours
        return (1 + sin(angle)) / 2, (1 - cos(angle)) / 2
