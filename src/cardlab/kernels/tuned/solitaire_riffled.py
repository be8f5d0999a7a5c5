"""The solitaire's own rules, on a deck that is riffled. It is gathered and riffled as bits.

A row is three words: each card's low bit, its high bit, and a 1 wherever there is a card. The
rightmost card is at bit 0. A deck is two such words, with the top card at bit 0. A single card's
two bits are each spread over a whole word.
"""

import numpy as np

from cardlab.games.solitaire import Solitaire
from cardlab.kernels.block import (
    Block,
    Kernel,
    aligned,
    batches,
    game_keys,
    lanes_in,
)
from cardlab.kernels.jit import Array, inline, kernel, word
from cardlab.kernels.lanes import (
    Lanes,
    count_ones,
    is_raised,
    load,
    reverse_bits,
    shift_in,
    spread,
    store,
)
from cardlab.kernels.stream import word_at
from cardlab.kernels.tuned.riffling import riffle_bits
from cardlab.kernels.tuned.solitaire import deal_suits
from cardlab.kernels.widths import WIDTH, WORDS
from cardlab.rules.dealing import LANES
from cardlab.rules.deck_keys import ranks_of

EVEN = 0x5555555555555555

Row = tuple[Lanes, Lanes, Lanes]


def prepare(game: Solitaire, block: Block, riffles: int) -> Kernel:
    suits = aligned((block.size, 2, LANES), np.int8)
    return lambda block: _play_riffled(block, len(ranks_of(game)), riffles, suits)


@inline
def _add_card(row: Row, card_low: Lanes, card_high: Lanes) -> tuple[Row, Lanes, Lanes]:
    """Deal a card and make all its moves.

    The new card discards one pair after another for as long as it matches the cards at bits 2,
    4, 6 and so on. Four of a suit can only be the last of those moves, and takes two cards more.
    Gives the row, the number of cards gone in pairs, and 2 or 0 for the two more.
    """
    low, high, held = row
    matches = held & ~(low ^ card_low) & ~(high ^ card_high)
    misses = ~matches & EVEN - 1
    first_miss = misses & 0 - misses
    paired = count_ones(first_miss - 1 >> 2)
    more = (matches << 2 & matches << 3) >> paired & 2  # Were the last pair of its suit?
    low, high, held = low >> paired, high >> paired, held >> paired
    row = (low + low - card_low >> more, high + high - card_high >> more, held + held + 1 >> more)
    return row, paired, more


@inline
def _report(block: Block, batch: int, lane: int, held: Lanes) -> None:
    store(block.results, (batch, 0, lane), held & 1)
    store(block.results, (batch, 1, lane), count_ones(held))


@kernel
def _play_riffled(block: Block, suit_size: int, riffles: int, suits: Array) -> None:
    n = block.size
    suit, whole_deck = (1 << suit_size) - 1, (1 << n) - 1
    new_low = spread((suit << suit_size | suit << 3 * suit_size) & whole_deck, WORDS)
    new_high = spread((suit << 2 * suit_size | suit << 3 * suit_size) & whole_deck, WORDS)
    deal_suits(block, 0, suit_size, suits)
    for lane in range(0, lanes_in(block, 0), WIDTH):
        low = high = spread(0, WORDS)
        for place in range(n):
            low |= load(suits, (place, 0, lane), WORDS) & 1 << place
            high |= load(suits, (place, 1, lane), WORDS) & 1 << place
        for batch in range(batches(block)):
            if is_raised(block.stop):
                return
            if not block.carried:
                low, high = new_low, new_high
            if batch or not block.carried:
                keys = game_keys(block, block.shuffle_key, batch, lane)
                for used in range(riffles):
                    low, high = riffle_bits(low, high, word_at(keys, word(used + 1)) & whole_deck)
            low, high, held = _play_and_gather(low, high, n)
            _report(block, batch, lane, held)


@inline
def _play_and_gather(deck_low: Lanes, deck_high: Lanes, n: int) -> Row:
    """Gives the gathered deck's two words, and the last row's third."""
    none = spread(0, WORDS)
    row, low, high = (none, none, none), none, none
    for place in range(n):
        card_low = 0 - (deck_low << (63 - place & 63) >> 63)
        card_high = 0 - (deck_high << (63 - place & 63) >> 63)
        after, paired, more = _add_card(row, card_low, card_high)
        # The row's last cards go, then the new card's suit twice more if it made four.
        low = shift_in(card_low, shift_in(row[0], low, paired), more)
        high = shift_in(card_high, shift_in(row[1], high, paired), more)
        row = after
    unused = count_ones(row[2]) + (64 - n)
    return _gathered(low >> unused, row[0], n), _gathered(high >> unused, row[1], n), row[2]


@inline
def _gathered(discards: Lanes, row: Lanes, n: int) -> Lanes:
    """The discards were noted with each pair's right card first. The row follows from its left."""
    return discards >> 1 & EVEN | (discards & EVEN) << 1 | reverse_bits(row) >> 64 - n
