"""Making the distinct deals, one after another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardlab.cards.card import Card
from cardlab.kernels.block_setup import encode
from cardlab.kernels.jit import Array, inline, kernel, signed, word


class Walk(NamedTuple):
    """A deal, set out for stepping through the orders of its groups."""

    deck: Array  # Padded to whole words.
    cards: Array  # Those of the groups, end to end: each is its kind * 256 + its byte.
    places: Array  # Where each of those lies in the deck.
    ends: Array  # Of the groups.
    spare: int  # So many cards at the end of the last group are not dealt.


def empty_decks(games: int, size: int) -> Array:
    return np.empty((games, -(-size // 8) * 8), np.uint8)


def fill(
    decks: Array, cards: Sequence[Card], groups: Sequence[Sequence[int]], spare: int, kinds: bytes
) -> None:
    """Put these cards in the first row, and in the others the deals that come after them."""
    codes = encode(cards).tobytes()
    places = [place for group in groups for place in group]
    walk = Walk(
        np.frombuffer(bytearray(codes + bytes(8)), np.uint8),
        np.array([kinds[codes[place]] << 8 | codes[place] for place in places], np.int64),
        np.array(places, np.int64),
        np.array([places.index(group[-1]) + 1 for group in groups], np.int64),
        spare,
    )
    _fill(decks.view(np.uint64), walk.deck[: decks.shape[1]].view(np.uint64), walk)


@kernel
def _fill(decks: Array, deck: Array, walk: Walk) -> None:
    cards, groups = walk.cards, len(walk.ends)
    for game in range(len(decks)):
        for part in range(len(deck)):
            decks[word(game), word(part)] = deck[word(part)]
        start = 0
        for group in range(groups):  # Like the digits of a number, with the first the fastest.
            end = signed(walk.ends[word(group)])
            dealt = end - walk.spare * (group == groups - 1)
            changed = _next_order(cards, start, dealt, end)
            for at in range(max(start, changed), dealt):
                walk.deck[word(walk.places[word(at)])] = cards[word(at)] & 255
            if changed >= start:
                break
            start = end


@inline
def _next_order(cards: Array, start: int, dealt: int, end: int) -> int:
    """Step to the next order by kind, and give the first place that changed.

    After the last order comes the first, and that gives `start` - 1. Cards of one kind never pass
    each other, so a deal has the very same cards however it was reached.
    """
    last = cards[word(dealt - 1)]
    for at in range(dealt, end):  # The spare cards all differ, and rise.
        if cards[word(at)] > last:
            cards[word(dealt - 1)], cards[word(at)] = cards[word(at)], last
            return dealt - 1

    # From here to the end the kinds never rise, so they are in their last order.
    turn = dealt - 2
    while turn >= start and cards[word(turn)] >> 8 >= cards[word(turn + 1)] >> 8:
        turn -= 1
    first, kind = max(start, turn), cards[word(max(start, turn))] >> 8
    for at in range(first + 1, end):  # An insertion sort.
        card, to = cards[word(at)], at
        while to > first and cards[word(to - 1)] >> 8 > card >> 8:
            cards[word(to)] = cards[word(to - 1)]
            to -= 1
        cards[word(to)] = card
    if turn >= start:  # Bring the first card of the next kind up to the front.
        at = turn
        while cards[word(at)] >> 8 <= kind:
            at += 1
        card = cards[word(at)]
        while at > turn:
            cards[word(at)] = cards[word(at - 1)]
            at -= 1
        cards[word(turn)] = card
    return turn
