"""Try: cardlab simulate examples/baccarat.py:baccarat"""


def baccarat(table, copies=8):
    """What a bet of 1 on the banker wins, in the first coup of a shoe."""

    def deal(n):
        return sum(table.draw(n, by=lambda card: min(card.rank, 10))) % 10

    player, banker = deal(2), deal(2)
    if player < 8 and banker < 8:
        limit = 5  # The banker draws on up to this.
        if player <= 5:
            third = deal(1)
            player, limit = (player + third) % 10, (3, 3, 4, 4, 5, 5, 6, 6, 2, 3)[third]
        if banker <= limit:
            banker = (banker + deal(1)) % 10
    return 0.95 if banker > player else -1 if banker < player else 0
