"""A fast first pass at Beggar-my-neighbour, for up to 63 cards and demands of up to 7.

A game that ends cannot have looped, so this pass looks for no loops. It leaves the few long games
UNSETTLED for the compiled rules. Each lane lays one card a step.

A hand or the pile is a queue of four words: the three bits of each card's demand, with the first
card at bit 0, and its size.
"""

from typing import NamedTuple

import numpy as np

from cardlab.cards.card import RANK, RANK_LETTERS, any_card
from cardlab.games.beggar_my_neighbour import BeggarMyNeighbour
from cardlab.kernels.block import UNSETTLED, Block, Kernel, aligned
from cardlab.kernels.jit import Array, helper, inline, kernel
from cardlab.kernels.lanes import Kind, Lanes, load, spread, store, where
from cardlab.kernels.tuned.match import dealt
from cardlab.kernels.tuned.refilling import (
    FIRST_MEASURE,
    OUTCOME,
    OWN_ROWS,
    PLAYING,
    SECOND_MEASURE,
    in_lanes,
)
from cardlab.kernels.widths import WIDE
from cardlab.rules.dealing import LANES
from cardlab.rules.deck_keys import ranks_of

WIDTH = 16 if WIDE else 4  # More would not stay in the registers.
WORDS = Kind(WIDTH, 64)
MOST_TRICKS = 400
STEPS = 32  # Between looks for finished games.

# The rows of the lanes' state. The last three each start a queue.
CARDS, TRICKS, OWED, PLAYER = FIRST_MEASURE, SECOND_MEASURE, OWN_ROWS, OWN_ROWS + 1
MOVER, WAITER, PILE = PLAYER + 1, PLAYER + 5, PLAYER + 9

Queue = tuple[Lanes, Lanes, Lanes, Lanes]


class BitLanes(NamedTuple):
    demands: int  # Three bits for each rank.
    most_tricks: int
    deals: Array  # [row, deal]: the next batch's hands, as two queues.


def prepare(game: BeggarMyNeighbour, block: Block) -> Kernel | None:
    demands = [game.demand(any_card(0, rank)) for rank in RANK_LETTERS]
    if block.carried or block.size > 63 or max(demands) > 7 or ranks_of(game)[-1] > 20:
        return None
    packed = sum(demand << 3 * rank for rank, demand in enumerate(demands[:21]))
    room = BitLanes(packed, min(game.limit, MOST_TRICKS), aligned((8, LANES), np.int64))
    state = aligned((PILE + 4, WIDTH), np.int64)
    return lambda block: play(block, room, state)


@helper
def _deal(block: Block, room: BitLanes) -> None:
    none = spread(0, WORDS)
    for lane in range(0, LANES, WIDTH):
        for player in range(2):
            size, top, step = dealt(block, player)
            hand = (none, none, none, none)
            for depth in range(size):
                card = load(block.decks, (top + step * depth, lane), WORDS)
                demand = room.demands >> (card & RANK) * 3
                hand = _join(hand, (demand & 1, demand >> 1 & 1, demand >> 2 & 1, none + 1))
            _store(room.deals, 4 * player, lane, hand)


@inline
def _take(block: Block, room: BitLanes, state: Array, lane: int, batch: int, deal: int) -> None:
    for part in range(4):
        state[MOVER + part, lane] = room.deals[part, deal]
        state[WAITER + part, lane] = room.deals[4 + part, deal]
        state[PILE + part, lane] = 0
    state[CARDS, lane] = state[OWED, lane] = state[PLAYER, lane] = 0
    state[TRICKS, lane] = 1


@helper
def _lay_cards(room: BitLanes, state: Array) -> None:
    mover, waiter, pile = _load(state, MOVER), _load(state, WAITER), _load(state, PILE)
    owed, player = load(state, (OWED, 0), WORDS), load(state, (PLAYER, 0), WORDS)
    cards, tricks = load(state, (CARDS, 0), WORDS), load(state, (TRICKS, 0), WORDS)
    none = spread(0, WORDS)
    for _ in range(STEPS):
        # A finished lane plays on with rubbish, but its counts and its player stand still.
        going = mover[3] != 0
        one, two, four = mover[0] & 1, mover[1] & 1, mover[2] & 1
        mover = (mover[0] >> 1, mover[1] >> 1, mover[2] >> 1, where(going, mover[3] - 1, 0))
        pile = _join(pile, (one, two, four, none + 1))
        cards = where(going, cards + 1, cards)
        demand = one | two << 1 | four << 2
        paying = (demand == 0) & (owed != 0)
        paid = (demand == 0) & (owed == 1)
        owed = where(paying, owed - 1, demand)
        waiter = _choose(paid, _join(waiter, pile), waiter)
        pile = _choose(paid, (none, none, none, none), pile)
        # A payer left with nothing keeps the turn, and so loses just below.
        passes = going & (~paying | paid & (mover[3] != 0))
        tricks = where(paid & passes, tricks + 1, tricks)
        mover, waiter = _choose(passes, waiter, mover), _choose(passes, mover, waiter)
        player = where(passes, player ^ 1, player)
    _store(state, MOVER, 0, mover)
    _store(state, WAITER, 0, waiter)
    _store(state, PILE, 0, pile)
    store(state, (OWED, 0), owed)
    store(state, (PLAYER, 0), player)
    store(state, (CARDS, 0), cards)
    store(state, (TRICKS, 0), tricks)
    outcome = where(mover[3] != 0, PLAYING, player ^ 1)
    store(state, (OUTCOME, 0), where(tricks > room.most_tricks, UNSETTLED, outcome))


_play = in_lanes(WIDTH, _deal, _take, _lay_cards)


@kernel
def play(block: Block, room: BitLanes, state: Array) -> None:
    _play(block, room, state)


@inline
def _join(front: Queue, back: Queue) -> Queue:
    size = front[3] & 63
    one, two, four = back[0] << size, back[1] << size, back[2] << size
    return front[0] | one, front[1] | two, front[2] | four, size + back[3]


@inline
def _choose(mask: Lanes, yes: Queue, no: Queue) -> Queue:
    return (
        where(mask, yes[0], no[0]),
        where(mask, yes[1], no[1]),
        where(mask, yes[2], no[2]),
        where(mask, yes[3], no[3]),
    )


@inline
def _load(state: Array, row: int) -> Queue:
    return (
        load(state, (row, 0), WORDS),
        load(state, (row + 1, 0), WORDS),
        load(state, (row + 2, 0), WORDS),
        load(state, (row + 3, 0), WORDS),
    )


@inline
def _store(state: Array, row: int, lane: int, queue: Queue) -> None:
    store(state, (row, lane), queue[0])
    store(state, (row + 1, lane), queue[1])
    store(state, (row + 2, lane), queue[2])
    store(state, (row + 3, lane), queue[3])
