"""Games and a shuffle as a user might write them, with no thought of speed."""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import combinations

import cardlab
from cardlab import Card, CardDeck, Ending, Game, Move, Pile, Table


class Solitaire(Game):
    measures = ("cards_left",)

    def play(self, table):
        row = []
        table.show("row", row, "row")
        for card in table.cards:
            row.append(card)
            yield Move(f"Deal {card}.")
            while len(row) >= 4 and row[-4].get_suit() == row[-1].get_suit():
                if all(each.get_suit() == card.get_suit() for each in row[-3:-1]):
                    del row[-4:]
                    yield Move("Discard all four.")
                else:
                    del row[-3:-1]
                    yield Move("Discard the inner two.")
        return Ending("lost" if row else "won", {"cards_left": len(row)})


class HeartsStay(cardlab.Solitaire):
    def move_for(self, window):
        return None if window[1].suit == window[2].suit == 2 else super().move_for(window)


def riffle(cards, chance):
    from_top = [chance.below(2) for _ in cards]
    top, bottom = cards[: sum(from_top)], cards[sum(from_top) :]
    return [top.pop(0) if bit else bottom.pop(0) for bit in from_top]


@dataclass(frozen=True)
class Elevens(Game):
    """Keep `places` cards face up. Discard two that add up to eleven, or a jack, a queen and a
    king, leftmost first, and deal into the gaps. The game is won when every card has gone."""

    outcomes = ("won", "lost")
    measures = ("cards_left",)

    places: int = 9

    def play(self, table: Table) -> Generator[Move, None, Ending]:
        deck, discards = CardDeck(table.cards), Pile()
        row: list[Card] = []
        table.show("deck", deck, "stack")
        table.show("discards", discards, "pile")
        table.show("row", row, "row")

        while True:
            while len(row) < self.places and not deck.is_empty():
                row.append(deck.deal())
            found = removable(row)
            if not found:
                break
            names = " and ".join(map(str, found))
            why = "add up to eleven" if len(found) == 2 else "are a jack, a queen and a king"
            yield Move(f"{names} {why}.", highlight=found)
            for card in found:
                row.remove(card)
                discards.add_card(card)
            yield Move("Discard them, and fill the gaps.")

        left = len(row) + len(deck)
        reason = "No move is left: lost." if left else "Every card has gone: won."
        return Ending("lost" if left else "won", {"cards_left": left}, reason)


def removable(row: list[Card]) -> tuple[Card, ...]:
    for pair in combinations(row, 2):
        if sum(card.get_rank() for card in pair) == 11:
            return pair
    for three in combinations(row, 3):
        if {card.get_rank() for card in three} == {11, 12, 13}:
            return three
    return ()
