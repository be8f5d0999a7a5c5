"""The solitaire: deal into a row, and discard from its right end where suits match."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from cardlab.basics.errors import blaming
from cardlab.basics.numbers import counted
from cardlab.cards.card import Card, spaced
from cardlab.cards.piles import CardDeck, CardPile, as_laid
from cardlab.rules.game import Game
from cardlab.rules.keys import flag, key, whole
from cardlab.rules.moves import Ending, Move, Moves, Playing
from cardlab.rules.row_moves import RowMove, ignored_by, row_moves
from cardlab.rules.table import Table

# The two moves. The rightmost four cards are the "window", and are numbered from the left.
ALL_FOUR = RowMove(same="suit", cards=(1, 2, 3, 4), discard=(1, 2, 3, 4))
INNER_TWO = RowMove(same="suit", cards=(1, 4), discard=(2, 3))


@dataclass(frozen=True, kw_only=True)
class Solitaire(Game):
    name = "solitaire"
    measures = ("cards_left",)

    window: int = key(4, "How many of the rightmost cards a move looks at: 2 to 8.", whole(2, 8))
    repeat: bool = key(True, "Whether to look again after a move.", flag)
    wrap: bool = key(False, "Whether the row's cards go round once the deck is used up.", flag)
    moves: tuple[RowMove, ...] = row_moves(ALL_FOUR, INNER_TWO)

    def play(self, table: Table) -> Playing:
        deck, row, discards = CardDeck(table.cards), CardPile(), CardPile()
        table.show("deck", deck, "stack")
        table.show("discards", discards, "pile")
        table.show("row", lambda: as_laid(row), "row")
        yield Move(f"The deck of {counted(len(deck), 'card')} lies face down.")

        while not deck.is_empty():
            row.add_card(deck.deal())
            yield Move(f"Deal {row.card_at(1)}.", highlight=[row.card_at(1)])
            yield from self.make_moves(row, discards)
        if self.wrap:
            yield from self.wrap_round(row, discards)

        outcome = "won" if self.is_won(row) else "lost"
        return Ending(
            outcome,
            {"cards_left": len(row)},
            f"The deck is used up, and the row is empty: {outcome}."
            if row.is_empty()
            else f"The deck is used up, with {counted(len(row), 'card')} in the row: {outcome}.",
            gathered=as_laid(discards) + as_laid(row),
        )

    def make_moves(self, row: CardPile, discards: CardPile) -> Generator[Move, None, bool]:
        """Look at the row's right end, and discard while a move fits. Did any fit?"""
        moved = False
        while len(row) >= self.window and (self.repeat or not moved):
            window = [row.card_at(depth) for depth in range(self.window, 0, -1)]
            move = self.move_for(window)
            if move is None:
                break
            yield Move(
                f"{move.condition(self.window).capitalize()}, so {move.action(self.window)}.",
                highlight=window,
                matching=move.compared(window),
                leaving=move.discarded(window),
                event="discard",
            )
            self.discard(move, row, discards)
            yield Move(f"Discard {spaced(move.discarded(window))}.")
            moved = True
        return moved

    def move_for(self, window: Sequence[Card]) -> RowMove | None:
        """The first move that fits these cards, which are given from the left."""
        for move in self.moves:
            if move.fits(window):
                return move
        return None

    def discard(self, move: RowMove, row: CardPile, discards: CardPile) -> None:
        """A move's cards go from left to right."""
        for position in move.discard:
            discards.add_card(row.remove_at(self.window + 1 - position))

    def wrap_round(self, row: CardPile, discards: CardPile) -> Moves:
        """Bring cards from the left end to the right, until all have come with no move."""
        gone_round = 0
        while len(row) >= self.window and gone_round < len(row):
            row.add_card(row.remove_at(len(row)))
            yield Move(f"Bring {row.card_at(1)} round from the left.", highlight=[row.card_at(1)])
            moved = yield from self.make_moves(row, discards)
            gone_round = 0 if moved else gone_round + 1

    def is_won(self, row: CardPile) -> bool:
        return row.is_empty()

    # That is the whole game. The rest states its rules in words, and checks its keys.

    max_moves = None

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
            *[wrapping] * self.wrap,
            "The game is won if the deck is used up and the row is empty.",
        ]

    def __post_init__(self) -> None:
        super().__post_init__()
        for number, move in enumerate(self.moves, start=1):
            with blaming(f"moves, move {number}"):
                move.check_within(self.window)

    @property
    def ignores(self) -> str | None:  # type: ignore[override]
        return ignored_by(self.moves)
