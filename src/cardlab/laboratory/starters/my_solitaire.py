import cardlab


class MySolitaire(cardlab.Solitaire):
    """The game is won with up to two cards left in the row."""

    def is_won(self, row):
        return len(row) <= 2  # Try 4.
