"""The founding classes: cards, and the things that hold them."""
