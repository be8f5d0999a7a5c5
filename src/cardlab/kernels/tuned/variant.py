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
from cardlab.kernels.lanes import Lanes, any_lane, load, spread, store
from cardlab.kernels.tuned.solitaire import deal_suits
from cardlab.kernels.widths import BYTES, WIDTH, WORDS
from cardlab.rules.dealing import LANES

# For a window of cards as bytes: the indices of those that stay, if a move fits.
Kept = Callable[[bytes], tuple[int, ...] | None]

_MOST_CARDS, _WIDEST = 63, 6  # A wider window's table would take long to make.
# The rows of the lanes' state. TO_DEAL has a bit for each card. WINDOW is a place in the table,
# and MOVE is what was found there.
LOW, HIGH, LENGTH, DECK_LOW, DECK_HIGH, TO_DEAL, WINDOW, MOVE = range(8)
DEAL = 1  # The table's entry where there is no move.


class Moves(NamedTuple):
    window: int
    repeat: int
    # By a bit that is 1 if the lane is not to look, a window's high bits, and its low ones. An
    # entry's bytes are DEAL, how many cards go, and the low bits and the high bits to flip once
    # the row is shifted by so many.
    table: Array


def prepare(game: Solitaire, kept: Kept, block: Block, suit_size: int) -> Kernel | None:
    """With a `suit_size`, it deals for itself, and only suits."""
    if block.carried or block.size > _MOST_CARDS or game.window > _WIDEST:
        return None
    moves = Moves(game.window, int(game.repeat), np.full(2 * 4**game.window, DEAL, np.uint32))
    for window in product(range(4), repeat=game.window):
        if (places := kept(bytes(suit << RANK_BITS | ACE for suit in window))) is not None:
            (low, high), gone = _bits(window), game.window - len(places)
            new_low, new_high = _bits([window[place] for place in places])
            flips = (low >> gone ^ new_low) << 16 | (high >> gone ^ new_high) << 24
            moves.table[high << game.window | low] = flips | gone << 8
    state = aligned((MOVE + 1, LANES + 72), np.uint64)  # Rows 4,096 bytes apart would clash.
    suits = aligned((block.size + 8, 2, LANES), np.int8)
    return lambda block: _play(block, moves, suit_size, suits, state)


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
def _play(block: Block, moves: Moves, suit_size: int, suits: Array, state: Array) -> None:
    for batch in range(batches(block)):
        if suit_size:
            deal_suits(block, batch, suit_size, suits)
        elif next_decks(block, batch, block.size):
            _note_suits(block, suits)
        else:
            return
        _take_decks(block, suits, state)
        while _step(moves, state):
            for lane in range(0, LANES, 4):
                _look_up_four(moves.table, state[WINDOW], state[MOVE], word(lane))
        for lane in range(0, LANES, WIDTH):
            store(block.results, (batch, 1, lane), load(state, (LENGTH, lane), WORDS))


@inline
def _note_suits(block: Block, suits: Array) -> None:
    for place in range(block.size):
        suit = load(block.decks, (place, 0), BYTES) >> RANK_BITS
        store(suits, (place, 0, 0), suit)
        store(suits, (place, 1, 0), suit >> 1)


@inline
def _take_decks(block: Block, suits: Array, state: Array) -> None:
    """Eight cards' bits are gathered in bytes first, where many more lanes go at once."""
    eights, starts = block.source.spare, range(0, block.size, 8)
    for start in starts:
        low_bits = high_bits = spread(0, BYTES)
        for place in range(start + 7, start - 1, -1):
            low_bits = low_bits << 1 | load(suits, (place, 0, 0), BYTES) & 1
            high_bits = high_bits << 1 | load(suits, (place, 1, 0), BYTES) & 1
        store(eights, (start, 0), low_bits)
        store(eights, (start + 1, 0), high_bits)
    for lane in range(0, LANES, WIDTH):
        low = high = none = spread(0, WORDS)
        for start in starts:
            low |= load(eights, (start, lane), WORDS) << (start & 63)
            high |= load(eights, (start + 1, lane), WORDS) << (start & 63)
        store(state, (DECK_LOW, lane), low)
        store(state, (DECK_HIGH, lane), high)
        store(state, (TO_DEAL, lane), (none + 1 << (block.size & 63)) - 1)
        store(state, (LENGTH, lane), none)
        store(state, (MOVE, lane), none + DEAL)


@inline
def _look_up_four(table: Array, windows: Array, found: Array, a: Word) -> None:
    b, c, d = a + word(1), a + word(2), a + word(3)
    found[a], found[b] = table[windows[a]], table[windows[b]]
    found[c], found[d] = table[windows[c]], table[windows[d]]


@helper
def _step(moves: Moves, state: Array) -> Any:
    """Whether any lane has moved or dealt. It compares nothing, since masks are slow in AVX2."""
    size, busy = moves.window & 7, spread(0, WORDS)
    seen = (1 << size) - 1
    for lane in range(0, LANES, WIDTH):
        move, to_deal = load(state, (MOVE, lane), WORDS), load(state, (TO_DEAL, lane), WORDS)
        gone, dealt = move >> 8 & 15, move & to_deal & DEAL
        length = load(state, (LENGTH, lane), WORDS) + dealt - gone
        low = _next_row(state, LOW, DECK_LOW, lane, dealt, gone, move >> 16 & 255)
        high = _next_row(state, HIGH, DECK_HIGH, lane, dealt, gone, move >> 24)
        does_not_look = (length - size) >> 63 | (dealt | moves.repeat) ^ 1
        store(state, (WINDOW, lane), (does_not_look << size | high & seen) << size | low & seen)
        store(state, (LENGTH, lane), length)
        store(state, (TO_DEAL, lane), to_deal >> dealt)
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
