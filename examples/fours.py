"""Try: cardlab simulate examples/fours.py:Fours --by fours"""

import cardlab


class Fours(cardlab.Solitaire):
    """Count the times that four cards are discarded at once."""

    measures = ("cards_left", "fours")
    fours = 0

    def discard(self, move, row, discards):
        self.fours += len(move.discard) == 4
        super().discard(move, row, discards)
