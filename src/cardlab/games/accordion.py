"""Accordion: a row of cards closes up, as each moves onto one of its suit or rank."""

from dataclasses import dataclass

from cardlab.basics.numbers import counted
from cardlab.cards.card import Card
from cardlab.rules.game import Game
from cardlab.rules.moves import Ending, Move, Playing
from cardlab.rules.table import Table


@dataclass(frozen=True, kw_only=True)
class Accordion(Game):
    name = "accordion"
    measures = ("piles",)

    def play(self, table: Table) -> Playing:
        piles = [[card] for card in table.cards]  # Each has its top card last.
        table.show("row", lambda: [pile[::-1] for pile in piles], "row", label="top cards")
        yield Move(f"Lay {counted(len(piles), 'card')} in a row, each a pile of its own.")

        place = 0  # No card to the left of this place can move.
        while place < len(piles):
            target = self.target_for(piles, place)
            if target is None:
                place += 1
                continue
            card, under = piles[place][-1], piles[target][-1]
            yield _matching(card, under, place - target)
            piles[target].append(piles[place].pop())
            if piles[place]:
                yield Move(f"{card} covers {under}, and uncovers {piles[place][-1]}.", [card])
            else:
                del piles[place]
                yield Move(f"{card} covers {under}, leaving {counted(len(piles), 'pile')}.", [card])
            place = target

        outcome = "won" if self.is_won(len(piles)) else "lost"
        return Ending(
            outcome,
            {"piles": len(piles)},
            f"No card can move, with {counted(len(piles), 'pile')} left: {outcome}.",
            gathered=[card for pile in piles for card in reversed(pile)],
        )

    def target_for(self, piles: list[list[Card]], place: int) -> int | None:
        """Where this pile's top card can go: three to the left if it can, or else one."""
        for jump in (3, 1):
            if jump <= place and self.goes_on(piles[place][-1], piles[place - jump][-1]):
                return place - jump
        return None

    def goes_on(self, card: Card, under: Card) -> bool:
        return card.get_suit() == under.get_suit() or card.get_rank() == under.get_rank()

    def is_won(self, piles: int) -> bool:
        return piles == 1

    # That is the whole game. The rest puts it into words.

    max_moves = None

    def describe(self) -> list[str]:
        return [
            "Lay the deck in a row, each card a pile. A top card may move onto the pile one or "
            "three to its left, if that pile's top card has its suit or its rank.",
            "Always move the leftmost card that can, by three if it can. Only the top card moves, "
            "and gaps close at once. The game is won if one pile is left.",
        ]


def _matching(card: Card, under: Card, jump: int) -> Move:
    same_suit, same_rank = card.get_suit() == under.get_suit(), card.compare(under) == 0
    why = "has the same suit as" if same_suit else "has the same rank as" if same_rank else "fits"
    text = f"{card} {why} {under}, {counted(jump, 'place')} to its left."
    return Move(text, [card, under], matching=[card, under], leaving=[under])
