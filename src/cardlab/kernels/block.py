"""A block of games, as every kernel takes it.

A kernel plays LANES games at a time, one batch after another. With a carried deck each lane is a
sitting, so that a game can leave its cards in `decks` for the next batch.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from cardlab.kernels.jit import Array, Word, inline, word
from cardlab.kernels.lanes import Lanes, call, is_raised, load, store
from cardlab.kernels.stream import word_at
from cardlab.kernels.widths import BYTES, WORDS
from cardlab.rules.dealing import LANES, SITTING

CAPACITY = LANES * SITTING
UNSETTLED = 255  # In place of an outcome's index: another engine is to play this game.


class Block(NamedTuple):
    first: int  # The number of the first game.
    games: int
    size: int  # Of a deck.
    first_hand: int  # The size of the first given hand, or 0 if the cards are to be dealt.
    carried: bool
    dealers: "Dealers"
    deal_key: Word
    brace_key: Word
    shuffle_key: Word
    play_key: Word
    stop: Array  # Another thread raises this flag to abandon the block.
    offsets: Array  # [lane]: how many games each lane is ahead of lane 0.
    decks: Array  # [place, lane], with spare places up to a multiple of eight.
    results: Array  # [batch, column, lane]: each game's cells.
    record: Array  # [batch, place, lane]: every deck as dealt, if it has any room.
    source: "DeckSource"


class Dealers(NamedTuple):
    """The addresses of the kernels that make decks. Each is compiled only if it is needed."""

    opening: int = 0  # For the first batch.
    later: int = 0
    braces: int = 0
    steps: Array = np.zeros(0, np.int64)  # Those that make one shuffle.


class DeckSource(NamedTuple):
    """What decks are made from. Only decks.py and shuffles.py look inside."""

    cards: Array  # [place]: the deck to start from, with anything in the places that are drawn.
    drawn: Array  # Those places.
    pool: int  # How many cards there are to draw from.
    jumps: Array  # Each place where the pool's bytes do not rise by just 1, and by how much more.
    braces: Array  # [pair]: its start and its end.
    shuffles: int
    orders: Array  # [step, place]: where each card comes from, for a method without chance.
    listed: Array  # [game, place]: whole decks, if the caller makes them.
    # Room to work in, all [row, lane].
    spare: Array
    shorts: Array
    words: Array


Kernel = Callable[[Block], None]


def aligned(shape: tuple[int, ...], dtype: Any) -> Array:
    """Zeros that start on a cache line: Lanes that straddle two load at half speed."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    room = np.zeros(size + 64, np.uint8)
    start = -room.ctypes.data % 64
    return np.ndarray(shape, dtype, room, start)


@inline
def lesser(one: int, other: int) -> int:
    """Numba takes several times as long to compile `min`."""
    return one if one < other else other


@inline
def batches(block: Block) -> int:
    return lesser(block.games, SITTING) if block.carried else (block.games + LANES - 1) // LANES


@inline
def lanes_in(block: Block, batch: int) -> int:
    """How many lanes hold a game of the block. The rest hold rubbish, which is never counted."""
    if block.carried:
        return (block.games - batch + SITTING - 1) // SITTING
    return lesser(LANES, block.games - batch * LANES)


@inline
def batch_start(block: Block, batch: int) -> int:
    """The number of the game in lane 0."""
    return block.first + (batch if block.carried else batch * LANES)


@inline
def game_key(block: Block, key: Word, batch: int, lane: int) -> Word:
    return word_at(key, word(batch_start(block, batch) + block.offsets[lane]))


@inline
def game_keys(block: Block, key: Word, batch: int, lane: int) -> Lanes:
    """The keys of as many games as WORDS has lanes, from `lane` on."""
    return word_at(key, load(block.offsets, (lane,), WORDS) + batch_start(block, batch))


@inline
def next_decks(block: Block, batch: int, cards: int) -> int:
    """Put at least the top `cards` of a batch's decks in `block.decks`. Gives the lanes to play."""
    call(block.dealers.later if batch else block.dealers.opening, (block, batch, cards))
    if is_raised(block.stop):
        return 0
    if len(block.record):
        for place in range(block.size):
            store(block.record, (batch, place, 0), load(block.decks, (place, 0), BYTES))
    return lanes_in(block, batch)


@inline
def is_unsettled(block: Block, batch: int, lane: int) -> bool:
    return bool(block.results[batch, 0, lane] == UNSETTLED)


@inline
def decks_to_settle(block: Block, batch: int, cards: int) -> int:
    """`next_decks`, but a batch with nothing left to play is not dealt."""
    for lane in range(lanes_in(block, batch)):
        if is_unsettled(block, batch, lane):
            return next_decks(block, batch, cards)
    return 0


def position_of(block: Block, place: Any) -> Any:
    """The batch and the lane of the game that is so far into the block, or of an array of them."""
    return divmod(place, SITTING)[::-1] if block.carried else divmod(place, LANES)


def in_order(block: Block, column: int) -> Array:
    """One column of a block's rows, by game number."""
    if block.carried:
        sittings = -(-block.games // SITTING)
        return block.results[:, column, :sittings].T.reshape(-1)[: block.games]
    return block.results[: -(-block.games // LANES), column].reshape(-1)[: block.games]
