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

_BITS = 19  # The slots are then never more than half full.
_COLUMN, _OUTCOME, _CELL, _GAMES, _FIRST = range(5)  # An entry. _FIRST is the first such game.
_LOW, _HIGH, _MILLIONTHS = range(3)  # The parts of a sum, which one word could not hold.
_HALF_WORD = 32


class Counts(NamedTuple):
    entries: Array  # [entry, part], from 1: one for each cell that has been seen with an outcome.
    slots: Array  # A hash table of the entries' numbers.
    ended: Array  # [outcome]: 1 if the measures cover it.
    sitting_games: Array  # [lane, outcome], of a carried block.
    sitting_sums: Array  # [lane, measure, part]


class Counted(NamedTuple):
    """The cells that a column had with one outcome: in how many games each, and in which first."""

    column: int
    outcome: int
    cells: Array
    games: list[int]
    firsts: list[int]


class Histograms:
    """Of all the measures. With none, the next column is counted, so as to count the outcomes."""

    def __init__(self, ended: Sequence[bool], measures: int) -> None:
        self._columns, self._entries = max(1, measures), 0
        self._counts = Counts(
            np.empty((2 * CAPACITY + 1, 5), np.int64),
            np.zeros(1 << _BITS, np.uint32),
            np.array(ended, np.int64),
            np.zeros((LANES, len(ended)), np.int64),
            np.zeros((LANES, measures, 3), np.int64),
        )

    def add(self, block: Block) -> Iterator[Counted]:
        """Gives any entries that have had to make room."""
        for column in range(self._columns):
            if self._entries > CAPACITY:
                yield from self.entries()
                self._counts.slots[:] = self._entries = 0
            self._entries = _count(block, self._counts, column, self._entries)

    def entries(self) -> Iterator[Counted]:
        entries, outcomes = self._counts.entries[1 : 1 + self._entries], len(self._counts.ended)
        kinds = entries[:, _COLUMN] * outcomes + entries[:, _OUTCOME]
        for kind in np.flatnonzero(np.bincount(kinds)).tolist():
            cells, games, firsts = entries[kinds == kind, _CELL:].T
            yield Counted(*divmod(kind, outcomes), cells, games.tolist(), firsts.tolist())

    def sittings(self, block: Block) -> Iterator[tuple[list[int], list[int]]]:
        """Each sitting's games of each outcome, and each measure's total in millionths."""
        counts, sittings = self._counts, -(-block.games // SITTING)
        _sum_sittings(block, counts)
        parts = (each[:sittings].tolist() for each in (counts.sitting_games, counts.sitting_sums))
        for games, sums in zip(*parts, strict=True):
            yield games, [(low + (high << _HALF_WORD)) * MILLION + more for low, high, more in sums]
        counts.sitting_games[:] = counts.sitting_sums[:] = 0


@kernel
def _count(block: Block, counts: Counts, column: int, used: int) -> int:
    """Gives how many entries are now `used`."""
    entries, slots, results = counts.entries, counts.slots, block.results
    for batch in range(batches(block)):
        start = batch_start(block, batch)
        for each in range(lanes_in(block, batch)):
            lane = word(each)
            outcome, cell = results[batch, 0, lane], results[batch, 1 + column, lane]
            number, slot = start + block.offsets[lane], _slot(counts, column, outcome, cell)
            if not slots[slot]:
                slots[slot] = used = used + 1
                entries[used, _COLUMN], entries[used, _OUTCOME] = column, outcome
                entries[used, _CELL], entries[used, _GAMES], entries[used, _FIRST] = cell, 0, number
            entry = slots[slot]
            entries[entry, _GAMES] += 1
            if number < entries[entry, _FIRST]:
                entries[entry, _FIRST] = number
    return used


@inline
def _slot(counts: Counts, column: int, outcome: int, cell: int) -> Word:
    """The one that has this entry, or else an empty one."""
    entries, slot = counts.entries, word(cell + (column << 48) + (outcome << 40)) * word(STEP)
    slot >>= word(64 - _BITS)
    while counts.slots[slot]:
        entry = counts.slots[slot]
        is_alike = entries[entry, _OUTCOME] == outcome and entries[entry, _COLUMN] == column
        if is_alike and entries[entry, _CELL] == cell:
            break
        slot = slot + word(1) & word((1 << _BITS) - 1)
    return slot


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
