"""Any row game, compiled. The rules are data, so new house rules need no new compile.

The rows of a batch lie side by side, a byte a card, with their right ends level. A move is made
in all the lanes that it fits at once, by sliding those rows up over the discarded cards. Those
come in again at the far left, so a carried deck's discards lie there, newest first.
"""

from typing import NamedTuple

import numpy as np

from cardlab.cards.card import RANK, SUIT
from cardlab.games.solitaire import Solitaire
from cardlab.kernels.block import Block, Kernel, aligned, batches, next_decks
from cardlab.kernels.jit import Array, inline, kernel
from cardlab.kernels.lanes import (
    Kind,
    Lanes,
    any_lane,
    either,
    exceeds,
    load,
    narrowed,
    spread,
    store,
    where,
)
from cardlab.rules.dealing import LANES

CARDS, COUNTS = Kind(LANES, 8), Kind(LANES, 16)
COLOUR = 0x80  # A card is red if the two bits of its suit differ.
_FEATURES = {"suit": SUIT, "rank": RANK, "colour": COLOUR}
FIRST = 8  # The first card's place. Left of it is room for a move's discards to wait.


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
    rows = aligned((FIRST + block.size, LANES), np.uint8)
    return lambda block: play(block, rules, rows)


@kernel
def play(block: Block, rules: RowRules, rows: Array) -> None:
    for batch in range(batches(block)):
        if not next_decks(block, batch, block.size):
            return
        lengths, left = spread(0, COUNTS), FIRST  # Nothing to the left of this need slide.
        for right in range(FIRST, FIRST + block.size):
            store(rows, (right, 0), load(block.decks, (right - FIRST, 0), CARDS))
            lengths += 1
            while True:
                looking, moved = (
                    _all_ones_if(exceeds(lengths, spread(rules.window - 1, COUNTS))),
                    False,
                )
                for move in range(len(rules.features)):
                    fits = looking & _matches(rules, move, rows, right)
                    if any_lane(fits >= 0x80):
                        _slide(rules, move, rows, left, right, fits)
                        lengths -= narrowed(fits, COUNTS) & rules.sizes[move, 2]
                        looking, moved = looking & ~fits, True
                # A row that had no move has none now, so looking at every lane again is safe.
                if not (moved and rules.repeat):
                    break
            while not (block.carried or any_lane(exceeds(lengths, spread(right - left, COUNTS)))):
                left += 1
        store(block.results, (batch, 0, 0), where(lengths == 0, 0, spread(1, COUNTS)))
        store(block.results, (batch, 1, 0), lengths)
        if block.carried:
            _gather(block.decks, rows, block.size, lengths)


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
    for i in range(by):
        store(rows, (left - 1 - i, 0), load(rows, (right - rules.discarded[move, i], 0), CARDS))
    for i in range(kept):
        _copy(rows, right - rules.kept[move, i], right - i, fits)
    for place in range(right - kept, left - 1, -1):
        _copy(rows, place - by, place, fits)


@inline
def _copy(rows: Array, source: int, target: int, fits: Lanes) -> None:
    new, old = load(rows, (source, 0), CARDS), load(rows, (target, 0), CARDS)
    store(rows, (target, 0), either(fits, new, old))


@inline
def _gather(decks: Array, rows: Array, n: int, lengths: Lanes) -> None:
    """Turn all the cards over, and move them up by the row's length, a binary digit at a time.

    The discards then start the deck, oldest first, and the row fills the rest.
    """
    for place in range(n):
        store(decks, (place, 0), load(rows, (FIRST + n - 1 - place, 0), CARDS))
    by = 1
    while by < n:
        moving = _all_ones_if(lengths & by != 0)
        for place in range(n - by):
            _copy(decks, place + by, place, moving)
        by *= 2
    for place in range(n):
        in_row = _all_ones_if(exceeds(lengths, spread(n - 1 - place, COUNTS)))
        row, discards = load(rows, (FIRST + place, 0), CARDS), load(decks, (place, 0), CARDS)
        store(decks, (place, 0), either(in_row, row, discards))
