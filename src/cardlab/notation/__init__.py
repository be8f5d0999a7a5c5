"""Cards as text: the reader of typed decks and hands, and the deals that they stand for."""
