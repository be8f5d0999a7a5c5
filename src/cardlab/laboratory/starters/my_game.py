def my_game(table, size=5):
    """Draw a hand. It wins if two of its cards have the same rank."""
    hand = table.draw(size)
    ranks = {card.rank for card in hand}
    return len(ranks) < len(hand)  # Or return a number, such as len(ranks).
