"""Counting a block's rows, since Python could not take them one by one as fast as they come."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cardlab.basics.amounts import MILLION, MOST_WHOLE
from cardlab.chance.stream import STEP
from cardlab.kernels.block import CAPACITY, Block, batch_start, batches, lanes_in
from cardlab.kernels.jit import Array, Word, inline, kernel, word
from cardlab.rules.cells import DECIMAL
from cardlab.rules.dealing import LANES, SITTING

_BITS, _TRIES = 12, 8
_SLOTS = 1 << _BITS
_CELL, _GAMES, _FIRST = range(3)  # What a slot holds. _FIRST is the number of the first such game.
_LOW, _HIGH, _MILLIONTHS = range(3)  # The parts of a sum, which one word could not hold.
_HALF_WORD = 32


class Counts(NamedTuple):
    slots: Array  # [column, outcome, slot, part]: a hash table of the cells that have been seen.
    rest: Array  # A row for each game of a block that found no slot: column, outcome, cell, number.
    ended: Array  # [outcome]: 1 if the measures cover it.
    sitting_games: Array  # [lane, outcome], of a carried block.
    sitting_sums: Array  # [lane, measure, part]


def new_counts(ended: Sequence[bool], measures: int, games: int) -> Counts:
    """With no measures, the next column is counted, so as to count the outcomes."""
    columns = max(1, measures)
    return Counts(
        np.zeros((columns, len(ended), _SLOTS, 3), np.int64),
        np.empty((columns * min(games, CAPACITY), 4), np.int64),
        np.array(ended, np.int64),
        np.zeros((LANES, len(ended)), np.int64),
        np.zeros((LANES, measures, 3), np.int64),
    )


def filled_slots(counts: Counts) -> list[list[int]]:
    """For each: its column, its outcome, its cell, its games, and the first of those."""
    found = np.nonzero(counts.slots[..., _GAMES])
    return list(np.column_stack((*found[:2], counts.slots[found])).tolist())


def take_sittings(block: Block, counts: Counts) -> Iterator[tuple[list[int], list[int]]]:
    """Each sitting's games of each outcome, and each measure's total in millionths."""
    _sum_sittings(block, counts)
    sittings = -(-block.games // SITTING)
    parts = (each[:sittings].tolist() for each in (counts.sitting_games, counts.sitting_sums))
    for games, sums in zip(*parts, strict=True):
        yield games, [(low + (high << _HALF_WORD)) * MILLION + more for low, high, more in sums]
    counts.sitting_games[:] = counts.sitting_sums[:] = 0


@kernel
def count(block: Block, counts: Counts) -> int:
    """Gives how many rows of `rest` it has filled."""
    rest = 0
    for column in range(len(counts.slots)):
        slots = counts.slots[column]
        for batch in range(batches(block)):
            start, ends = batch_start(block, batch), block.results[batch, 0]
            cells = block.results[batch, 1 + column]
            for lane in range(lanes_in(block, batch)):
                outcome, cell = word(ends[word(lane)]), cells[word(lane)]
                number = start + block.offsets[word(lane)]
                if not _counted(slots, outcome, cell, number):
                    row = counts.rest[rest]
                    row[0], row[1], row[2], row[3] = column, outcome, cell, number
                    rest += 1
    return rest


@inline
def _counted(slots: Array, outcome: Word, cell: Word, number: Word) -> bool:
    # Cells that are close together get slots that are, and so never meet.
    start = word(cell) + ((word(cell) >> word(_BITS)) * word(STEP) >> word(64 - _BITS))
    for step in range(_TRIES):
        slot = (start + word(step * 61)) & word(_SLOTS - 1)
        if not slots[outcome, slot, _GAMES]:
            slots[outcome, slot, _CELL], slots[outcome, slot, _FIRST] = cell, number
        if slots[outcome, slot, _CELL] == cell:
            slots[outcome, slot, _GAMES] += 1
            if number < slots[outcome, slot, _FIRST]:
                slots[outcome, slot, _FIRST] = number
            return True
    return False


@kernel
def _sum_sittings(block: Block, counts: Counts) -> None:
    sums = counts.sitting_sums
    for batch in range(batches(block)):
        results = block.results[batch]
        for each in range(lanes_in(block, batch)):
            lane = word(each)
            outcome = word(results[0, lane])
            counts.sitting_games[lane, outcome] += 1
            for measure in range(sums.shape[1] * counts.ended[outcome]):
                cell = results[word(1 + measure), lane]
                if cell < MOST_WHOLE:
                    sums[lane, word(measure), _LOW] += cell & (1 << _HALF_WORD) - 1
                    sums[lane, word(measure), _HIGH] += cell >> _HALF_WORD
                else:
                    sums[lane, word(measure), _MILLIONTHS] += cell - DECIMAL
