"""A fast first pass at negotiation, for a fair coin and two hands of an even size.

Cards are laid two at a time and won two at a time, so a byte holds a pair: the first card's rank in
its low half, and the next one's in its high half. A game is one column of pairs. The buyer's hand
runs down from the first row, the seller's runs up from the last, and the pile lies between them.
The coin is known from the start of a round, so the pile is built in the order that its taker needs.
A game that passes the limit is left UNSETTLED.
"""

from typing import NamedTuple

import numpy as np

from cardlab.games.negotiation import Negotiation
from cardlab.kernels.block import UNSETTLED, Block, Kernel, aligned, game_key
from cardlab.kernels.jit import Array, helper, inline, kernel
from cardlab.kernels.lanes import Kind, Lanes, any_lane, load, shift_in, spread, store, where
from cardlab.kernels.stream import word_at
from cardlab.kernels.tuned.match import dealt
from cardlab.kernels.tuned.refilling import (
    FIRST_MEASURE,
    OUTCOME,
    OWN_ROWS,
    PLAYING,
    SECOND_MEASURE,
    in_lanes,
)
from cardlab.rules.dealing import LANES
from cardlab.rules.deck_keys import ranks_of

WIDTH = 64
BYTES, COUNTS, WORDS, DEALS = Kind(WIDTH, 8), Kind(WIDTH, 32), Kind(8, 64), Kind(LANES, 8)
STEPS = 32  # Between looks for finished games. A lane holds this many flips.
NIBBLE = 0x0F
MOST_CARDS = 104  # A step's cost grows with the deck.

BUYER, SELLER = 0, 1
# The rows of the lanes' state.
ROUNDS, NEGOTIATIONS, FLIPS = FIRST_MEASURE, SECOND_MEASURE, OWN_ROWS
# The rows of the sizes: the pairs in the buyer's hand and the pile, and the cards to lay unseen.
HAND, PILE, UNSEEN = range(3)


class PairLanes(NamedTuple):
    stake: int
    limit: int
    deals: Array  # [row, deal]: the pairs of the next batch.
    pairs: Array  # [row, lane]: the games in play, and a spare row.
    sizes: Array  # [row, lane]
    keys: Array  # [lane]


def prepare(game: Negotiation, block: Block) -> Kernel | None:
    n = block.size
    even = n % 2 == 0 and (block.first_hand or n // 2) % 2 == 0
    if (
        block.carried
        or game.heads != 0.5
        or not even
        or n > MOST_CARDS
        or ranks_of(game)[-1] > NIBBLE
    ):
        return None
    room = PairLanes(
        stake=min(game.stake, n),
        limit=game.limit,
        deals=aligned((n // 2, LANES), np.uint8),
        pairs=aligned((n // 2 + 1, WIDTH), np.uint8),
        sizes=aligned((3, WIDTH), np.uint8),
        keys=aligned((WIDTH,), np.uint64),
    )
    state = aligned((FLIPS + 1, WIDTH), np.int32)
    return lambda block: play(block, room, state)


@inline
def _deal(block: Block, room: PairLanes) -> None:
    for player in range(2):
        size, top, step = dealt(block, player)
        for pair in range(size // 2):
            first = load(block.decks, (top + step * 2 * pair, 0), DEALS)
            second = load(block.decks, (top + step * (2 * pair + 1), 0), DEALS)
            row = len(room.deals) - 1 - pair if player else pair
            store(room.deals, (row, 0), first & NIBBLE | second << 4)


@inline
def _take(block: Block, room: PairLanes, state: Array, lane: int, batch: int, deal: int) -> None:
    for row in range(len(room.deals)):
        room.pairs[row, lane] = room.deals[row, deal]
    room.sizes[HAND, lane] = dealt(block, BUYER)[0] // 2
    room.sizes[PILE, lane] = room.sizes[UNSEEN, lane] = 0
    state[ROUNDS, lane] = state[NEGOTIATIONS, lane] = 0
    room.keys[lane] = game_key(block, block.play_key, batch, deal)


@helper
def _advance(room: PairLanes, state: Array) -> None:
    pairs, sizes, rows = room.pairs, room.sizes, len(room.deals)
    _draw_flips(room.keys, state)
    outcome = load(state, (OUTCOME, 0), BYTES)
    for _ in range(STEPS // 2):
        # A finished lane plays on with rubbish, but its results stand still.
        playing = outcome == PLAYING
        bids, asks = load(pairs, (0, 0), BYTES), load(pairs, (rows - 1, 0), BYTES)
        store(sizes, (HAND, 0), load(sizes, (HAND, 0), BYTES) - 1)

        # A hand cannot run out in the middle of a pair.
        first, first_at = _lay(room, state, playing, bids & NIBBLE, asks & NIBBLE, ~playing)
        hand, pile = load(sizes, (HAND, 0), BYTES), load(sizes, (PILE, 0), BYTES) + 1
        buyer_out, seller_out = hand == 0, hand + pile == rows
        bid, ask = bids >> 4, asks >> 4
        second, second_at = _lay(room, state, playing, bid, ask, buyer_out | seller_out)
        _put_in(pairs, first, first_at, second, second_at)

        hand = load(sizes, (HAND, 0), BYTES)
        last_card = playing & (bid == ask) & buyer_out & ~seller_out
        if any_lane(last_card):  # Tails saves the buyer, so the pile has gone the wrong way.
            hand = where(last_card, pile - hand, hand)
            store(sizes, (HAND, 0), hand)
            _turn_over(pairs, where(last_card, hand, 0))
        outcome = where(playing & (hand == rows), BUYER, outcome)
        outcome = where(playing & (hand == 0), SELLER, outcome)
    too_long = load(state, (ROUNDS, 0), COUNTS) > room.limit
    store(state, (OUTCOME, 0), where(too_long, UNSETTLED, outcome))


@inline
def _draw_flips(keys: Array, state: Array) -> None:
    """Each lane's flips from this round on, from bit 0 up. Tails is 1."""
    for lane in range(0, WIDTH, 8):
        key, done = load(keys, (lane,), WORDS), load(state, (ROUNDS, lane), WORDS)
        now, then = word_at(key, (done >> 6) + 1), word_at(key, (done >> 6) + 2)
        store(state, (FLIPS, lane), shift_in(then, now, done & 63))


@inline
def _lay(
    room: PairLanes, state: Array, playing: Lanes, bid: Lanes, ask: Lanes, out: Lanes
) -> tuple[Lanes, Lanes]:
    """Each lays a card, which may end the round. Gives the pair, and its row."""
    hand, pile = load(room.sizes, (HAND, 0), BYTES), load(room.sizes, (PILE, 0), BYTES)
    unseen, flips = load(room.sizes, (UNSEEN, 0), BYTES), load(state, (FLIPS, 0), COUNTS)
    tied, tails = bid == ask, flips & 1 != 0
    over = out | (unseen == 0) & ~tied
    _count(state, NEGOTIATIONS, playing & tied & (pile == 0))
    _count(state, ROUNDS, playing & over)
    store(state, (FLIPS, 0), where(over, flips >> 1, flips))
    store(room.sizes, (HAND, 0), where(over & ~tails, hand + pile + 1, hand))
    store(room.sizes, (PILE, 0), where(over, 0, pile + 1))
    store(room.sizes, (UNSEEN, 0), where(over, 0, where(unseen == 0, room.stake, unseen) - 1))
    return ask | bid << 4, where(tails, hand + pile, hand)


@inline
def _count(state: Array, row: int, mask: Lanes) -> None:
    count = load(state, (row, 0), COUNTS)
    store(state, (row, 0), where(mask, count + 1, count))


@inline
def _put_in(pairs: Array, first: Lanes, first_at: Lanes, second: Lanes, second_at: Lanes) -> None:
    """Drop the first and last rows, and insert one pair and then another."""
    here = above = row = spread(0, BYTES)
    for index in range(len(pairs) - 1):
        below = load(pairs, (index + 1, 0), BYTES)
        once = where(row < first_at, below, where(row == first_at, first, here))
        twice = where(row < second_at, once, where(row == second_at, second, above))
        store(pairs, (index, 0), twice)
        here, above, row = below, once, row + 1


@inline
def _turn_over(pairs: Array, sizes: Lanes) -> None:
    """Reverse the first `sizes` rows of each lane."""
    spare = len(pairs) - 1
    store(pairs, (spare, 0), sizes)
    for lane in range(WIDTH):
        size = int(pairs[spare, lane])
        for row in range(size // 2):
            other = size - 1 - row
            pairs[row, lane], pairs[other, lane] = pairs[other, lane], pairs[row, lane]


_play = in_lanes(WIDTH, _deal, _take, _advance)


@kernel
def play(block: Block, room: PairLanes, state: Array) -> None:
    _play(block, room, state)
