"""Frustration: turn the cards while counting, and never turn the rank that is called."""

from dataclasses import dataclass

from cardlab.basics import limits
from cardlab.cards.card import RANK_LETTERS, Card
from cardlab.cards.piles import CardDeck, Pile
from cardlab.rules.game import Game
from cardlab.rules.keys import key, whole
from cardlab.rules.moves import Ending, Move, Playing
from cardlab.rules.table import Table


@dataclass(frozen=True, kw_only=True)
class Frustration(Game):
    name = "frustration"
    measures = ("cards_turned",)

    calls: int = key(13, "Count up to this, then from the ace again.", whole(1, limits.CARDS))

    def play(self, table: Table) -> Playing:
        deck, turned = CardDeck(table.cards), Pile()
        table.show("deck", deck, "stack")
        table.show("turned", turned, "pile")
        yield Move("The deck lies face down.")

        call, lost = 0, False
        while not lost and not deck.is_empty():
            call, card = self.next_call(call), deck.deal()
            turned.add_card(card)
            lost = self.matches(card, call)
            yield _turning(card, call, lost)

        return Ending(
            "lost" if lost else "won",
            {"cards_turned": len(turned)},
            f"Card {len(turned)} matched its call: lost." if lost else "No card matched: won.",
            gathered=table.cards,
        )

    def next_call(self, call: int) -> int:
        """Count from 1, the ace, and start again after the last call."""
        return call + 1 if call < self.calls else 1

    def matches(self, card: Card, call: int) -> bool:
        return card.get_rank() == call

    # That is the whole game. The rest puts it into words.

    ignores = "suits"
    max_moves = None

    def describe(self) -> list[str]:
        return [
            f"Turn the cards while counting from 1 (the ace) to {self.calls}, again and again.",
            "A card whose rank is the number called loses, and counts as turned. The game is won "
            "if no card does.",
        ]


def _turning(card: Card, call: int, lost: bool) -> Move:
    called = f"Call {RANK_LETTERS.get(call, call)}"
    text = f"{called}, and turn {card}: {'a match' if lost else 'no match'}."
    return Move(text, [card], matching=[card] * lost, label=called)
