import cardlab


class MyNegotiation(cardlab.Negotiation):
    """If the buyer's last card is an ace, the buyer takes the pile with no flip."""

    def taker(self, buyer, seller, pile, coin):
        buyers_card, _ = pile.top_two_cards()
        if buyers_card.rank == 1:  # Try <= 3.
            return buyer
        return super().taker(buyer, seller, pile, coin)
