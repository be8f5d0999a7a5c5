"""Try: cardlab compare examples/blackjack.py:blackjack --vary stand_on=14..17"""


def total(hand):
    return sum(hand) + 10 if 1 in hand and sum(hand) <= 11 else sum(hand)


def blackjack(table, stand_on=17, pays=1.5):
    """What a bet of 1 wins. The player draws to a fixed total, and the dealer to 17."""
    player, dealer = (table.draw(2, by=points) for _ in range(2))
    if 21 in (total(player), total(dealer)):
        return -1 if total(player) < 21 else pays if total(dealer) < 21 else 0
    for hand, enough in ((player, stand_on), (dealer, 17)):
        while total(hand) < enough:
            hand += table.draw(by=points)
        if total(hand) > 21:
            return 1 if hand is dealer else -1
    return (total(player) > total(dealer)) - (total(player) < total(dealer))


def points(card):
    return min(card.rank, 10)
