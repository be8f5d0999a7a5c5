"""A user's variant of a row game, whose moves are a table: what is left of each window of suits.

The row and the deck are each two words, of every card's low bit and its high bit, with the next
card to look at in bit 0. In a step, each lane makes a move if it has one, and otherwise deals.
"""

from collections.abc import Callable, Container, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from cardlab.cards.card import ACE, RANK_BITS
from cardlab.games.solitaire import Solitaire
from cardlab.kernels.block import Block, Kernel, aligned, batches, next_decks
from cardlab.kernels.jit import Array, Word, helper, inline, kernel, word
from cardlab.kernels.lanes import Lanes, any_lane, load, spread, store, where
from cardlab.kernels.widths import WIDTH, WORDS
from cardlab.rules.dealing import LANES

# For a window of cards as bytes: the indices of those that stay, if a move fits.
Kept = Callable[[bytes], tuple[int, ...] | None]

_MOST_CARDS, _WIDEST = 63, 6  # A wider window's table would take long to make.
# The rows of the lanes' state. WINDOW is a place in the table, and MOVE is what was found there.
LOW, HIGH, LENGTH, DECK_LOW, DECK_HIGH, TO_DEAL, WINDOW, MOVE = range(8)


class Moves(NamedTuple):
    window: int
    repeat: int
    # From 1, by a window's high bits and then its low ones. An entry has three bytes: how many
    # cards go, and the low bits and the high bits to flip once the row is shifted by so many.
    table: Array


def prepare(game: Solitaire, kept: Kept, block: Block) -> Kernel | None:
    if block.carried or block.size > _MOST_CARDS or game.window > _WIDEST:
        return None
    moves = Moves(game.window, int(game.repeat), np.zeros(1 + 4**game.window, np.uint32))
    for suits in product(range(4), repeat=game.window):
        if (places := kept(bytes(suit << RANK_BITS | ACE for suit in suits))) is not None:
            (low, high), gone = _bits(suits), game.window - len(places)
            new_low, new_high = _bits([suits[place] for place in places])
            flips = (low >> gone ^ new_low) << 8 | (high >> gone ^ new_high) << 16
            moves.table[1 + (high << game.window | low)] = flips | gone
    state = aligned((MOVE + 1, LANES), np.uint64)
    return lambda block: _play(block, moves, state)


def _bits(suits: Sequence[int]) -> list[int]:
    return [sum((s >> bit & 1) << n for n, s in enumerate(reversed(suits))) for bit in (0, 1)]


def won_by(lengths: Container[int], play: Kernel) -> Kernel:
    """A row game's kernel, with other lengths of the last row winning."""

    def play_and_judge(block: Block) -> None:
        play(block)
        outcomes = np.array([length not in lengths for length in range(block.size + 1)], np.int64)
        results = block.results[: batches(block)]
        results[:, 0] = outcomes.take(results[:, 1], mode="clip")  # Spare lanes hold rubbish.

    return play_and_judge


@kernel
def _play(block: Block, moves: Moves, state: Array) -> None:
    for batch in range(batches(block)):
        if not next_decks(block, batch, block.size):
            return
        _take_decks(block, state)
        while _step(moves, state):
            for lane in range(0, LANES, 4):
                _look_up_four(moves.table, state[WINDOW], state[MOVE], word(lane))
        for lane in range(0, LANES, WIDTH):
            store(block.results, (batch, 1, lane), load(state, (LENGTH, lane), WORDS))


@inline
def _take_decks(block: Block, state: Array) -> None:
    for lane in range(0, LANES, WIDTH):
        low = high = none = spread(0, WORDS)
        for place in range(block.size - 1, -1, -1):
            suit = load(block.decks, (place, lane), WORDS) >> RANK_BITS
            low, high = low + low + (suit & 1), high + high + (suit >> 1)
        store(state, (DECK_LOW, lane), low)
        store(state, (DECK_HIGH, lane), high)
        store(state, (TO_DEAL, lane), none + block.size)
        store(state, (LENGTH, lane), none)
        store(state, (MOVE, lane), none)


@inline
def _look_up_four(table: Array, windows: Array, found: Array, a: Word) -> None:
    b, c, d = a + word(1), a + word(2), a + word(3)
    found[a], found[b] = table[windows[a]], table[windows[b]]
    found[c], found[d] = table[windows[c]], table[windows[d]]


@helper
def _step(moves: Moves, state: Array) -> Any:
    """Whether any lane has moved or dealt."""
    seen, busy = (1 << moves.window) - 1, spread(0, WORDS)
    for lane in range(0, LANES, WIDTH):
        move, to_deal = load(state, (MOVE, lane), WORDS), load(state, (TO_DEAL, lane), WORDS)
        gone, dealt = move & 15, where((move == 0) & (to_deal != 0), 1, 0)
        length = load(state, (LENGTH, lane), WORDS) + dealt - gone
        low = _next_row(state, LOW, DECK_LOW, lane, dealt, gone, move >> 8 & 255)
        high = _next_row(state, HIGH, DECK_HIGH, lane, dealt, gone, move >> 16)
        looks = (length >= moves.window) & (dealt | moves.repeat != 0)
        window = (high & seen) << (moves.window & 7) | low & seen
        store(state, (WINDOW, lane), where(looks, window + 1, 0))
        store(state, (LENGTH, lane), length)
        store(state, (TO_DEAL, lane), to_deal - dealt)
        busy |= dealt | gone
    return any_lane(busy != 0)


@inline
def _next_row(
    state: Array, row: int, deck: int, lane: int, dealt: Lanes, gone: Lanes, flips: Lanes
) -> Lanes:
    cards = load(state, (deck, lane), WORDS)
    bits = load(state, (row, lane), WORDS) >> gone << dealt ^ flips | cards & dealt
    store(state, (deck, lane), cards >> dealt)
    store(state, (row, lane), bits)
    return bits
