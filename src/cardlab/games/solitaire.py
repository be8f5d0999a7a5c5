"""The solitaire.

Deal the deck face up into a row. After each card, look at the rightmost four. If all four share a
suit, discard all four. Or else, if the outer two share a suit, discard the inner two. Then look
again. The game is won if the row is empty when the deck is used up.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from cardlab.basics.errors import blaming
from cardlab.basics.numbers import counted
from cardlab.cards.card import Card, spaced
from cardlab.cards.piles import CardDeck, CardPile, as_laid
from cardlab.rules.game import Game
from cardlab.rules.keys import flag, key, whole
from cardlab.rules.moves import Ending, Move, Moves, Playing
from cardlab.rules.row_moves import WindowMove, ignored_by, row_moves
from cardlab.rules.table import Table


class RowMove(WindowMove):
    """If these `cards` of the window are of the `same` suit, `discard` those."""

    def fits(self, window: Sequence[Card]) -> bool:
        cards = (window[number - 1] for number in self.cards)
        if self.same == "suit":
            return len({card.get_suit() for card in cards}) == 1
        if self.same == "rank":  # House rules may ask for a rank or a colour instead.
            return len({card.get_rank() for card in cards}) == 1
        return len({card.is_red() for card in cards}) == 1


# The rightmost four cards are the "window". They are numbered from the left: 1 2 3 4.
ALL_FOUR, OUTER_TWO, INNER_TWO = (1, 2, 3, 4), (1, 4), (2, 3)

FOUR_OF_A_SUIT = RowMove(cards=ALL_FOUR, same="suit", discard=ALL_FOUR)
OUTER_TWO_OF_A_SUIT = RowMove(cards=OUTER_TWO, same="suit", discard=INNER_TWO)


@dataclass(frozen=True, kw_only=True)
class Solitaire(Game):
    name = "solitaire"
    measures = ("cards_left",)

    # The keys, which house rules may change. Each starts with its usual value.
    window: int = key(4, "How many of the rightmost cards a move looks at: 2 to 8.", whole(2, 8))
    repeat: bool = key(True, "Whether to look again after a move.", flag)
    wrap: bool = key(False, "Whether the row's cards go round once the deck is used up.", flag)
    moves: tuple[RowMove, ...] = row_moves(FOUR_OF_A_SUIT, OUTER_TWO_OF_A_SUIT)

    def play(self, table: Table) -> Playing:
        """A plain `yield` only tells the replay what has happened. `yield from` plays a part."""
        deck, row, discards = CardDeck(table.cards), CardPile(), CardPile()
        yield from self._show_table(table, deck, row, discards)

        while not deck.is_empty():
            row.add_card(deck.deal())
            yield _tell_deal(row)
            yield from self.make_moves(row, discards)
        if self.wrap:
            yield from self.wrap_round(row, discards)

        outcome = "won" if self.is_won(row) else "lost"
        measures = {"cards_left": len(row)}
        return Ending(outcome, measures, _tell_end(row, outcome), as_laid(discards) + as_laid(row))

    def make_moves(self, row: CardPile, discards: CardPile) -> Generator[Move, None, bool]:
        """Look at the rightmost four, and discard for as long as a move fits. Did any fit?"""
        moved = False
        while len(row) >= self.window and (self.repeat or not moved):
            window = [row.card_at(depth) for depth in range(self.window, 0, -1)]
            move = self.move_for(window)
            if move is None:
                break
            yield _tell_match(move, window)
            self.discard(move, row, discards)
            yield _tell_discard(move, window)
            moved = True
        return moved

    def move_for(self, window: Sequence[Card]) -> RowMove | None:
        """The first move that fits these cards, which are given from the left."""
        for move in self.moves:
            if move.fits(window):
                return move
        return None

    def discard(self, move: RowMove, row: CardPile, discards: CardPile) -> None:
        """From left to right. The row counts from its right end, so no later number shifts."""
        for number in move.discard:
            discards.add_card(row.remove_at(self.window + 1 - number))

    def is_won(self, row: CardPile) -> bool:
        return row.is_empty()

    # That is the whole game. The rest is for house rules, and for putting it into words.

    max_moves = None

    def wrap_round(self, row: CardPile, discards: CardPile) -> Moves:
        """The house rule `wrap`: bring cards round from the left, until all have come in vain."""
        gone_round = 0
        while len(row) >= self.window and gone_round < len(row):
            row.add_card(row.remove_at(len(row)))
            yield Move(f"Bring {row.card_at(1)} round from the left.", highlight=[row.card_at(1)])
            moved = yield from self.make_moves(row, discards)
            gone_round = 0 if moved else gone_round + 1

    def __post_init__(self) -> None:
        super().__post_init__()
        for number, move in enumerate(self.moves, start=1):
            with blaming(f"moves, move {number}"):
                move.check_within(self.window)

    @property
    def ignores(self) -> str | None:  # type: ignore[override]
        return ignored_by(self.moves)

    def _show_table(self, table: Table, deck: CardDeck, row: CardPile, discards: CardPile) -> Moves:
        table.show("deck", deck, "stack")
        table.show("discards", discards, "pile")
        table.show("row", lambda: as_laid(row), "row")
        yield Move(f"The deck of {counted(len(deck), 'card')} lies face down.")

    def describe(self) -> list[str]:
        size = self.window
        wrapping = (
            "When the deck is used up, bring the row's leftmost card to its right end and look, "
            "until the row is too short or all its cards have gone round without a move."
        )
        return [
            f"Deal face up into a row, left to right. After each card, the last one too, look at "
            f"the rightmost {size}, if there are so many, and make the first move that fits.",
            *(f"If {move.condition(size)}, {move.action(size)}." for move in self.moves),
            "After a move, look again." if self.repeat else "After a move, deal without looking.",
            *([wrapping] if self.wrap else []),
            "The game is won if the deck is used up and the row is empty.",
        ]


def _tell_deal(row: CardPile) -> Move:
    return Move(f"Deal {row.card_at(1)}.", highlight=[row.card_at(1)])


def _tell_match(move: RowMove, window: list[Card]) -> Move:
    return Move(
        f"{move.condition(len(window)).capitalize()}, so {move.action(len(window))}.",
        highlight=window,
        matching=move.compared(window),
        leaving=move.discarded(window),
        event="discard",
    )


def _tell_discard(move: RowMove, window: list[Card]) -> Move:
    return Move(f"Discard {spaced(move.discarded(window))}.")


def _tell_end(row: CardPile, outcome: str) -> str:
    if row.is_empty():
        return f"The deck is used up, and the row is empty: {outcome}."
    return f"The deck is used up, with {counted(len(row), 'card')} in the row: {outcome}."
