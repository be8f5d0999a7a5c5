"""Any row game, compiled. The rules are data, so new house rules need no new compile.

The rows of a batch lie side by side, a byte a card, with their right ends level. A move is made
in all the lanes that it fits at once, by sliding those rows up over the discarded cards.
"""

from typing import NamedTuple

import numpy as np

from cardlab.cards.card import RANK, SUIT
from cardlab.games.solitaire import Solitaire
from cardlab.kernels.block import Block, Kernel, aligned, batches, decks_to_settle
from cardlab.kernels.jit import Array, inline, kernel, word
from cardlab.kernels.lanes import (
    Kind,
    Lanes,
    any_lane,
    as_bits,
    count_ones,
    either,
    load,
    spread,
    store,
    where,
)
from cardlab.rules.dealing import LANES

CARDS, COUNTS, SOME = Kind(LANES, 8), Kind(LANES, 16), Kind(64, 8)
COLOUR = 0x80  # A card is red if the two bits of its suit differ.
_FEATURES = {"suit": SUIT, "rank": RANK, "colour": COLOUR}
BLANK = 16  # Empty places to the left of every row, so that no look or slide runs off it.


class RowRules(NamedTuple):
    window: int
    repeat: bool
    features: Array  # [move]: the bits of a card that must match.
    # The rest are [move, i]: depths from the row's right end. `sizes` has their three lengths.
    compared: Array
    kept: Array
    discarded: Array
    sizes: Array


def prepare(game: Solitaire, block: Block) -> Kernel:
    depths = np.zeros((3, len(game.moves), game.window), np.int64)
    sizes = np.zeros((len(game.moves), 3), np.int64)
    for index, move in enumerate(game.moves):
        kept = [place + 1 for place in reversed(move.kept(game.window))]
        for part, positions in enumerate((move.cards, kept, move.discard)):
            sizes[index, part] = len(positions)
            depths[part, index, : len(positions)] = [game.window - each for each in positions]
    features = np.array([_FEATURES[move.same] for move in game.moves])
    rules = RowRules(game.window, game.repeat, features, depths[0], depths[1], depths[2], sizes)
    rows, gone = aligned((BLANK + block.size, LANES), np.uint8), aligned((LANES,), np.uint16)
    discards = aligned((block.size + 1, LANES), np.uint8)
    return lambda block: play(block, rules, rows, discards, gone)


@kernel
def play(block: Block, rules: RowRules, rows: Array, discards: Array, gone: Array) -> None:
    n = block.size
    for batch in range(batches(block)):
        if not decks_to_settle(block, batch, block.size):
            continue
        left = BLANK  # No row reaches further left than this.
        for lane in range(LANES):
            gone[lane] = 0
        for dealt in range(n):
            right = BLANK + dealt
            store(rows, (right, 0), load(block.decks, (dealt, 0), CARDS))
            while True:
                looking = _all_ones_if(load(rows, (right - rules.window + 1, 0), CARDS) != 0)
                moved = False
                for move in range(len(rules.features)):
                    fits = looking & _matches(rules, move, rows, right)
                    if any_lane(fits >= 0x80):
                        if block.carried:
                            _note_discards(rules, move, rows, right, fits, discards, gone)
                        _slide(rules, move, rows, left, right, fits)
                        looking &= ~fits
                        moved = True
                # A row that had no move has none now, so looking at every lane again is safe.
                if not (moved and rules.repeat):
                    break
            while left < right and not any_lane(load(rows, (left, 0), CARDS) != 0):
                left += 1
        _finish(block, batch, rows, left, discards)


@inline
def _all_ones_if(mask: Lanes) -> Lanes:
    """Without AVX-512, a byte is much quicker to carry through a loop than a mask."""
    return where(mask, spread(0xFF, CARDS), 0)


@inline
def _matches(rules: RowRules, move: int, rows: Array, right: int) -> Lanes:
    first = load(rows, (right - rules.compared[move, 0], 0), CARDS)
    differences = spread(0, CARDS)
    for i in range(1, rules.sizes[move, 0]):
        unlike = first ^ load(rows, (right - rules.compared[move, i], 0), CARDS)
        differences |= unlike ^ unlike + unlike if rules.features[move] == COLOUR else unlike
    return _all_ones_if(differences & rules.features[move] == 0)


@inline
def _slide(rules: RowRules, move: int, rows: Array, left: int, right: int, fits: Lanes) -> None:
    kept, by = rules.sizes[move, 1], rules.sizes[move, 2]
    for i in range(kept):
        _copy(rows, right - rules.kept[move, i], right - i, fits)
    for place in range(right - kept, left - 1, -1):
        _copy(rows, place - by, place, fits)


@inline
def _copy(rows: Array, source: int, target: int, fits: Lanes) -> None:
    new, old = load(rows, (source, 0), CARDS), load(rows, (target, 0), CARDS)
    store(rows, (target, 0), either(fits, new, old))


@inline
def _note_discards(
    rules: RowRules, move: int, rows: Array, right: int, fits: Lanes, discards: Array, gone: Array
) -> None:
    """Few lanes make any one move, so those are taken one at a time."""
    count, depths = rules.sizes[move, 2], rules.discarded[move]
    store(discards, (len(discards) - 1, 0), fits)
    for first in range(0, LANES, 64):
        moving = as_bits(load(discards, (len(discards) - 1, first), SOME) >= 0x80)
        while moving:
            lane = word(first) + count_ones(~moving & moving - word(1))
            moving &= moving - word(1)
            start = gone[lane]
            for i in range(count):
                discards[word(start + i), lane] = rows[word(right - depths[word(i)]), lane]
            gone[lane] = start + count


@inline
def _finish(block: Block, batch: int, rows: Array, left: int, discards: Array) -> None:
    cards_left = spread(0, COUNTS)
    for place in range(left, len(rows)):
        cards_left = where(load(rows, (place, 0), CARDS) != 0, cards_left + 1, cards_left)
    store(block.results, (batch, 0, 0), where(cards_left == 0, 0, spread(1, COUNTS)))
    store(block.results, (batch, 1, 0), cards_left)
    for place in range(block.size * block.carried):
        in_row, discarded = load(rows, (BLANK + place, 0), CARDS), load(discards, (place, 0), CARDS)
        store(block.decks, (place, 0), where(in_row != 0, in_row, discarded))
