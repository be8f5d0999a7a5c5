"""Try: cardlab solve examples/dealer.py:Dealer --by up_card"""

import cardlab


class Dealer(cardlab.Game):
    """Blackjack's dealer draws to 17, and stands on a soft 17 too."""

    outcomes = ("bust", "stands")
    measures = ("up_card",)
    up_card = 0

    def play(self, table):
        hand = table.draw(by=points)
        self.up_card = hand[0]
        while sum(hand) < 17 and not (1 in hand and 7 <= sum(hand) <= 11):
            hand += table.draw(by=points)
        return "bust" if sum(hand) > 21 else "stands"


def points(card):
    return min(card.rank, 10)
