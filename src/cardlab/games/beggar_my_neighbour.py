"""Beggar-my-neighbour: penalty cards demand payment, and a demand that is paid takes the pile."""

from collections import deque
from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property

from cardlab.basics.numbers import counted
from cardlab.cards.card import RANK, RANK_LETTERS, Card
from cardlab.rules.keys import limit_on
from cardlab.rules.moves import Ending, Move, Playing
from cardlab.rules.penalties import Penalties, penalties_of
from cardlab.rules.seats import Seat, SeatedGame, dealing_rule, last_words
from cardlab.rules.table import Table


@dataclass(frozen=True, kw_only=True)
class BeggarMyNeighbour(SeatedGame):
    name = "beggar-my-neighbour"
    outcomes = ("first", "second", "loop", "unfinished")
    measures = ("cards", "tricks")

    limit: int = limit_on("tricks")
    penalties: Penalties = penalties_of(J=1, Q=2, K=3, A=4)

    def play(self, table: Table) -> Playing:
        seats = [Seat(number, hand) for number, hand in enumerate(table.hands())]
        pile: list[Card] = []
        table.show(seats[0].name, seats[0].hand, "hand")
        table.show("pile", pile, "row")
        for seat in seats[1:]:
            table.show(seat.name, seat.hand, "hand")
        yield Move(f"The cards are dealt: {', '.join(f'{s} has {len(s.hand)}' for s in seats)}.")

        turns = deque(seats)  # Those who are in. The first is the next to lay.
        cards = tricks = 0
        while not (outcome := self._outcome(table, seats, turns, tricks)):
            tricks += 1
            paid = yield from self.play_trick(turns, pile, tricks)
            size = len(pile)
            cards += size
            if paid:
                turns.rotate(1)  # Back to the demander, who leads.
                self.pick_up(turns[0], pile)
                yield Move(f"{turns[0]} takes the {size} cards, and leads.", pile=turns[0].name)
                for seat in seats:
                    if not seat.hand and seat in turns:
                        turns.remove(seat)
                        yield Move(f"{seat} has no cards left, and is out.", out=seat.name)

        held = (card for seat in seats for card in seat.hand)
        measures = {"cards": cards, "tricks": tricks}
        return Ending(outcome, measures, last_words(outcome, "tricks"), [*held, *pile])

    def play_trick(
        self, turns: deque[Seat], pile: list[Card], trick: int
    ) -> Generator[Move, None, bool]:
        """Lay cards until a demand is paid, or only one player is in. Was one paid?"""
        owed = 0
        while True:
            seat = turns[0]
            if not seat.hand:
                turns.popleft()
                yield Move(f"{seat} has no card to lay, and is out.", out=seat.name)
                if len(turns) == 1:
                    return False
                continue
            card = seat.hand.popleft()
            pile.append(card)
            demand = self.demand(card)
            if demand or not owed:
                owed = demand
                turns.rotate(-1)
                yield _laying(seat, card, turns[0], owed, trick if len(pile) == 1 else None)
            else:
                owed -= 1
                yield _paying(seat, card, owed)
                if not owed:
                    return True

    def demand(self, card: Card) -> int:
        """How many cards the next player must pay for this one. A plain card demands none."""
        return self._demands[card.get_rank()]

    def pick_up(self, taker: Seat, pile: list[Card]) -> None:
        """The pile goes under the hand in the order laid."""
        taker.hand += pile
        pile.clear()

    def _outcome(
        self, table: Table, seats: list[Seat], turns: deque[Seat], tricks: int
    ) -> str | None:
        """Between tricks: how has the game ended, if it has?"""
        if len(turns) == 1:
            return turns[0].name
        if table.repeats(turns[0].number, [seat.hand for seat in seats]):
            return "loop"
        return "unfinished" if tricks == self.limit else None

    # That is the whole game. The rest puts it into words.

    def describe(self) -> list[str]:
        demands = ", ".join(f"{rank} {counted(owed, 'card')}" for rank, owed in self.penalties)
        return [
            f"{self.players} play. {dealing_rule('First')}",
            f"Players lay in turn, First leading. A penalty card makes the next player pay "
            f"({demands or 'there are none'}), unless a penalty card turns up and passes the "
            "demand on.",
            "When a demand is paid, the demander puts the pile under the hand in the order laid, "
            "and leads. A player who must lay and cannot, or has no cards when a trick ends, is "
            "out, and the next player owes whatever is unpaid. The last player in wins. A last "
            "unfinished trick counts.",
            "A position that comes round again is a loop. "
            f"A game that needs more than {counted(self.limit, 'trick')} is unfinished.",
        ]

    @cached_property
    def _demands(self) -> list[int]:
        """For each rank, by its number."""
        return [dict(self.penalties).get(RANK_LETTERS.get(rank, ""), 0) for rank in range(RANK + 1)]


def _laying(seat: Seat, card: Card, payer: Seat, owed: int, trick: int | None) -> Move:
    opening = f"Trick {trick:,}. " if trick else ""
    if not owed:
        return Move(f"{opening}{seat} lays {card}, a plain card.", [card])
    text = f"{opening}{seat} lays {card}, so {payer} must pay {counted(owed, 'card')}."
    return Move(text, [card], pile=payer.name, label=f"Pay {owed}", event="demand")


def _paying(seat: Seat, card: Card, owed: int) -> Move:
    if not owed:
        return Move(f"{seat} pays {card}, and the demand is paid.", [card], label="Paid")
    text = f"{seat} pays {card}, and owes {owed} more."
    return Move(text, [card], pile=seat.name, label=f"Pay {owed}")
