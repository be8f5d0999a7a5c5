"""Ten-twenty-thirty: deal round seven piles, and take back three cards that add up."""

from collections import deque
from dataclasses import dataclass

from cardlab.basics.numbers import counted
from cardlab.cards.card import Card
from cardlab.rules.game import Game
from cardlab.rules.keys import limit_on
from cardlab.rules.moves import Ending, Move, Moves, Playing
from cardlab.rules.table import Table

PILES = 7


@dataclass(frozen=True, kw_only=True)
class TenTwentyThirty(Game):
    name = "ten-twenty-thirty"
    outcomes = ("won", "lost", "loop", "unfinished")
    measures = ("cards_dealt",)

    limit: int = limit_on("cards dealt")

    def play(self, table: Table) -> Playing:
        deck = deque(table.cards)
        piles: list[list[Card]] = [[] for _ in range(PILES)]
        table.show("deck", deck, "stack")
        for number, pile in enumerate(piles, start=1):
            table.show(f"pile {number}", pile, "row")
        yield Move(f"The deck lies face down, beside room for {PILES} piles.")

        turns, dealt = deque(piles), 0  # The piles that are left. The first is dealt to next.
        while not (outcome := self._outcome(table, deck, turns, dealt)):
            pile = turns.popleft()
            pile.append(deck.popleft())
            dealt += 1
            yield _dealing(pile, piles)
            yield from self.take_back(pile, deck)
            if pile:
                turns.append(pile)

        on_table = (card for pile in piles for card in pile)
        return Ending(outcome, {"cards_dealt": dealt}, _REASONS[outcome], [*on_table, *deck])

    def take_back(self, pile: list[Card], deck: deque[Card]) -> Moves:
        """While three cards add up, they go under the deck in the pile's order."""
        while len(pile) >= 3 and (places := self.three_to_take(pile)):
            three = [pile[place] for place in places]
            yield Move(self._sum_of(three), three, leaving=three, event="triple")
            deck += three
            for place in reversed(places):
                del pile[place]
            yield Move("They go under the deck." + " That pile is finished." * (not pile))

    def three_to_take(self, pile: list[Card]) -> tuple[int, int, int] | None:
        """Try the first two with the last, the first with the last two, and the last three."""
        last = len(pile) - 1
        for places in ((0, 1, last), (0, last - 1, last), (last - 2, last - 1, last)):
            if self.adds_up(sum(self.value(pile[place]) for place in places)):
                return places
        return None

    def value(self, card: Card) -> int:
        """An ace counts 1, and every rank from the ten up counts 10."""
        return min(card.get_rank(), 10)

    def adds_up(self, total: int) -> bool:
        return total in (10, 20, 30)

    def _outcome(
        self, table: Table, deck: deque[Card], turns: deque[list[Card]], dealt: int
    ) -> str | None:
        """Before each card: how has the game ended, if it has?"""
        if not turns:
            return "won"
        if not deck:
            return "lost"
        if table.repeats(deck, turns):
            return "loop"
        return "unfinished" if dealt == self.limit else None

    # That is the whole game. The rest puts it into words.

    ignores = "suits"
    max_moves = None

    def describe(self) -> list[str]:
        return [
            "An ace counts 1, and ranks from the ten up count 10. Deal round seven piles.",
            "After each card, and again while that pile has three cards or more, try its first "
            "two with its last, then its first with its last two, then its last three. The first "
            "three that add up to 10, 20 or 30 go under the deck in the pile's order.",
            "A pile that empties is dealt to no more. The game is won when no pile is left. "
            "Failing that, it is lost when the deck is empty.",
            "A position that comes round again is a loop. "
            f"A game that needs more than {counted(self.limit, 'card')} is unfinished.",
        ]

    def _sum_of(self, three: list[Card]) -> str:
        total = sum(min(card.get_rank(), 10) for card in three)
        # A variant may count in another way.
        ending = f" to {total}" if type(self) is TenTwentyThirty and total % 10 == 0 else ""
        return f"{three[0]}, {three[1]} and {three[2]} add up{ending}."


_REASONS = {
    "won": "No pile is left: won.",
    "lost": "The deck is empty: lost.",
    "loop": "This position has come round again.",
    "unfinished": "The limit on cards is reached: unfinished.",
}


def _dealing(pile: list[Card], piles: list[list[Card]]) -> Move:
    number = next(number for number, each in enumerate(piles, start=1) if each is pile)
    return Move(f"Deal {pile[-1]} to pile {number}.", [pile[-1]])
