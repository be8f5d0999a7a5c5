"""What the two-player kernels share: a match as one record, dealing, and gathering."""

from typing import Any

import numpy as np

from cardlab.kernels.block import Block, game_key
from cardlab.kernels.jit import Array, inline, word

# A hand is a ring, with room to take a pile before the cards laid are cleared. `head` and `tail`
# only grow, and this mask wraps them.
RING = 1023
GOING = -1  # In place of an outcome's index.

MATCH = np.dtype(
    [
        ("head", np.int64, 2),
        ("tail", np.int64, 2),
        ("aside", np.int64, 2),  # The sizes of the side piles.
        ("laid", np.int64),  # The size of the pile.
        ("turns", np.int64),
        ("count", np.int64),  # The game's other measure.
        ("key", np.uint64),
        ("used", np.uint64),
        ("hands", np.uint8, (2, RING + 1)),
        ("sides", np.uint8, (2, RING + 1)),
        ("pile", np.uint8, RING + 1),
    ],
    align=True,
)
Match = Any


def new_matches() -> Array:
    return np.zeros(1, MATCH)


@inline
def hand_size(match: Match, player: int) -> int:
    size: int = match.tail[player] - match.head[player]
    return size


@inline
def lay(match: Match, player: int) -> int:
    card: int = match.hands[player, match.head[player] & RING]
    match.head[player] += 1
    match.pile[match.laid & RING] = card
    match.laid += 1
    return card


@inline
def put_under(match: Match, player: int, card: int) -> None:
    match.hands[player, match.tail[player] & RING] = card
    match.tail[player] += 1


@inline
def dealt(block: Block, player: int) -> tuple[int, int, int]:
    """A player's first hand: its size, where in the deck its top card is, and the step."""
    n, given = block.size, block.first_hand
    if given:
        return n - given if player else given, player * given, 1
    size = (n + 1 - player) // 2
    return size, 2 * (size - 1) + player, -2


@inline
def start(match: Match, block: Block, batch: int, lane: int) -> None:
    for player in range(2):
        size, top, step = dealt(block, player)
        for depth in range(size):
            match.hands[player, depth] = block.decks[word(top + step * depth), word(lane)]
        match.head[player], match.tail[player], match.aside[player] = 0, size, 0
    match.laid = match.turns = match.count = match.used = 0
    match.key = game_key(block, block.play_key, batch, lane)


@inline
def report(
    match: Match, block: Block, batch: int, lane: int, outcome: int, first: int, second: int
) -> None:
    """Note the outcome and the two measures, and gather the cards if they are carried over."""
    results = block.results[batch]
    results[0, lane], results[1, lane], results[2, lane] = outcome, first, second
    if not block.carried:
        return
    place = 0
    for player in range(2):
        for at in range(match.head[player], match.tail[player]):
            block.decks[place, lane] = match.hands[player, at & RING]
            place += 1
        for at in range(match.aside[player]):
            block.decks[place, lane] = match.sides[player, at]
            place += 1
    for at in range(match.laid):
        block.decks[place + at, lane] = match.pile[at]
