"""Mousetrap: count as the cards go round, and catch each one whose rank is called."""

from collections import deque
from dataclasses import dataclass

from cardlab.basics.numbers import counted
from cardlab.cards.card import Card
from cardlab.cards.piles import Pile, as_laid
from cardlab.rules.game import Game
from cardlab.rules.moves import Ending, Move, Playing
from cardlab.rules.table import Table


@dataclass(frozen=True, kw_only=True)
class Mousetrap(Game):
    name = "mousetrap"
    measures = ("cards_left",)

    suits: int = 1

    def play(self, table: Table) -> Playing:
        deck, discards = deque(table.cards), Pile()
        table.show("discards", discards, "pile")
        table.show("deck", deck, "row")
        yield Move("The deck lies face up, with its top card on the left.")

        call = 1
        while deck and call <= self.last_call():
            card = deck[0]
            caught = self.catches(call, card)
            yield _calling(call, card, caught)
            if caught:
                discards.add_card(deck.popleft())
                call = 1
            else:
                deck.rotate(-1)
                call += 1

        return Ending(
            "lost" if deck else "won",
            {"cards_left": len(deck)},
            f"The count has run out, with {counted(len(deck), 'card')} left: lost."
            if deck
            else "Every card is caught: won.",
            gathered=[*as_laid(discards), *deck],
        )

    def catches(self, call: int, card: Card) -> bool:
        return card.get_rank() == call

    def last_call(self) -> int:
        """The count is lost once it passes the highest rank."""
        return self._ranks[-1]

    # That is the whole game. The rest puts it into words.

    ignores = "suits"
    max_moves = None

    def describe(self) -> list[str]:
        return [
            "Call 1, 2, 3 and so on, one call to each top card. A card that misses goes under the "
            "deck. A card whose rank is its call is discarded, and the count starts again.",
            f"It is won when no card is left, and lost if the count passes {self._ranks[-1]}.",
        ]


def _calling(call: int, card: Card, caught: bool) -> Move:
    label = f"Call {call}"
    if caught:
        text = f"{label}: {card} is caught, and the count starts again."
        return Move(text, [card], matching=[card], leaving=[card], label=label, event="catch")
    return Move(f"{label}: {card} misses, and goes under the deck.", [card], label=label)
