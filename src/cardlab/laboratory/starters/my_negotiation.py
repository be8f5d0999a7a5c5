import cardlab


class MyNegotiation(cardlab.Negotiation):
    """The higher card takes the pile. The coin only breaks a tie."""

    def taker(self, buyer, seller, pile, coin):
        buyers, sellers = pile.top_two_cards()
        if buyers.rank == sellers.rank:
            return buyer if coin.flip() == "Heads" else seller
        return buyer if buyers.rank > sellers.rank else seller  # Try <.
