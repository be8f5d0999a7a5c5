"""How many shuffles restore the deck, for a method that leaves nothing to chance."""

from collections.abc import Sequence
from math import lcm

from cardlab.cards.card import Card
from cardlab.chance.shuffles import Method, shuffle
from cardlab.chance.stream import Chance

_WATCHED = 1000


def period(ordered: Sequence[Card], steps: Sequence[Method]) -> int | None:
    """None if the method draws on chance, or if no period can be found. The cards must differ.

    A user's method may look at the cards, so it is watched for a while. If the deck is not back
    by then, and every shuffle moved the places alike, the period follows from their cycles.
    """
    chance, deck, moves = Chance(0), list(ordered), set()
    for count in range(1, _WATCHED + 1):
        was_at = {card: place for place, card in enumerate(deck)}
        deck = shuffle(deck, steps, 1, chance)
        if chance.draws():
            return None
        if deck == list(ordered):
            return count
        moves.add(tuple(was_at[card] for card in deck))
        if all(step.deterministic for step in steps):
            break
    return lcm(*_cycle_lengths(moves.pop())) if len(moves) == 1 else None


def _cycle_lengths(comes_from: Sequence[int]) -> list[int]:
    lengths, left = [], set(comes_from)
    while left:
        place, before = min(left), len(left)
        while place in left:
            left.remove(place)
            place = comes_from[place]
        lengths.append(before - len(left))
    return lengths
