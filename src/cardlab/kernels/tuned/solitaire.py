"""The solitaire's own rules, on uniform decks. Only suits matter, so a card is two bits.

Cards leave in pairs, so a card dealt at an even turn stays at an even place in the row. The even
places and the odd ones are held apart. Each half is two words, of each card's low bit and its high
bit, with the leftmost card in the third bit from the top. A move only shifts a marker.
"""

import numpy as np

from cardlab.games.solitaire import Solitaire
from cardlab.kernels.block import Block, Kernel, aligned, batches, lesser
from cardlab.kernels.decks import draw_small_picks
from cardlab.kernels.jit import Array, helper, inline, kernel
from cardlab.kernels.lanes import Kind, Lanes, count_ones, exceeds, load, spread, store, where
from cardlab.kernels.widths import WIDE
from cardlab.rules.dealing import LANES
from cardlab.rules.deck_keys import ranks_of

_GAMES, _DEALS = (64, 128) if WIDE else (32, 64)  # At once.
_PICKS, _SHORT = Kind(_DEALS, 8), Kind(_GAMES, 16)
_LONG = Kind(_GAMES // 2, 32)
_SHORT_ROW = 28  # So many cards fit in words of 16 bits, which go twice as fast.

# The half that the next card is compared with, the half that it joins, and a marker: the bit of
# the card that is third from the right.
Row = tuple[Lanes, Lanes, Lanes, Lanes, Lanes]


def is_usual(game: Solitaire, block: Block) -> bool:
    """Whether these are the solitaire's moves, on up to 60 cards."""
    usual = Solitaire()
    same = (game.window, game.repeat, game.moves) == (usual.window, usual.repeat, usual.moves)
    return same and block.size <= 60


def prepare(game: Solitaire, block: Block) -> Kernel:
    suits = aligned((block.size, 2, LANES), np.int8)
    return lambda block: _play(block, len(ranks_of(game)), suits)


@helper
def deal_suits(block: Block, batch: int, suit_size: int, suits: Array) -> None:
    """Each of a card's two bits, as a byte of all ones or all zeros.

    A pick's suit needs only the count of cards left up to the last club, diamond and heart.
    """
    draw_small_picks(block, batch, block.size)
    none = spread(0, _PICKS)
    for lane in range(0, LANES, _DEALS):
        clubs, diamonds, hearts = none + suit_size, none + 2 * suit_size, none + 3 * suit_size
        for place in range(block.size):
            pick = load(block.source.spare, (place, lane), _PICKS)
            club = where(exceeds(clubs, pick), ~none, none)
            diamond = where(exceeds(diamonds, pick), ~none, none)
            heart = where(exceeds(hearts, pick), ~none, none)
            clubs, diamonds, hearts = clubs + club, diamonds + diamond, hearts + heart
            store(suits, (place, 0, lane), ~(club ^ diamond ^ heart))
            store(suits, (place, 1, lane), ~diamond)


@inline
def _deal(row: Row, suits: Array, places: range, lane: int, kind: Kind, outside: int) -> Row:
    """Deal these cards, and make all their moves. The bits `outside` lie left of the row.

    A card discards one pair after another for as long as it matches the cards from the marker
    leftwards. Four of a suit can only be the last of those moves, and takes two cards more.
    """
    low, high, own_low, own_high, marker = row
    for place in places:
        card_low, card_high = (
            load(suits, (place, 0, lane), kind),
            load(suits, (place, 1, lane), kind),
        )
        even = ~place & 1
        misses = low ^ card_low | high ^ card_high | outside
        first_miss = misses & ~(misses - marker)
        card_low, card_high = card_low ^ own_low, card_high ^ own_high  # Now, where they differ.
        four = ~(misses | (card_low | card_high) >> 1 - even) << 2 & first_miss & ~marker
        slot, marker = first_miss >> 1 >> even, first_miss + four >> even
        low, own_low = own_low ^ card_low & slot, low
        high, own_high = own_high ^ card_high & slot, high
    return low, high, own_low, own_high, marker


@kernel
def _play(block: Block, suit_size: int, suits: Array) -> None:
    n, none, rows = block.size, spread(0, _SHORT), block.source.shorts
    for batch in range(batches(block)):
        deal_suits(block, batch, suit_size, suits)
        for lane in range(0, LANES, _GAMES):
            row = (none, none, none, none, none | 1 << 15)
            row = _deal(row, suits, range(lesser(n, _SHORT_ROW)), lane, _SHORT, 3 << 14)
            for part in range(5):
                store(rows, (part, lane), row[part])
        for lane in range(0, LANES, _GAMES // 2):
            long_row = (
                load(rows, (0, lane), _LONG) << 16,
                load(rows, (1, lane), _LONG) << 16,
                load(rows, (2, lane), _LONG) << 16,
                load(rows, (3, lane), _LONG) << 16,
                load(rows, (4, lane), _LONG) << 16,
            )
            marker = _deal(long_row, suits, range(_SHORT_ROW, n), lane, _LONG, 3 << 30)[4]
            left = 62 - 2 * count_ones(marker - 1) - (n & 1)
            store(block.results, (batch, 0, lane), where(left == 0, 0, 1))
            store(block.results, (batch, 1, lane), left)
