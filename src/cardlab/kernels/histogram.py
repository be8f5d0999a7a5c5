"""Counting a block's rows, since Python could not take them one by one as fast as they come."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardlab.kernels.block import CAPACITY, Block, batch_start, batches, lanes_in
from cardlab.kernels.jit import Array, kernel, word
from cardlab.rules.dealing import LANES

COMMON = 4096  # Values from 0 up to this are counted in a table, and the others are listed.


class Counts(NamedTuple):
    games: Array  # [column, outcome, value]
    firsts: Array  # The same: the number of the first such game.
    rare: Array  # One row for each other value in a block: column, outcome, value, number.
    ended: Array  # [outcome]: 1 if the measures cover it.
    sittings: Array  # [lane]: a carried block's games of each outcome, then each measure's total.


def new_counts(ended: Sequence[bool], measures: int, games: int) -> Counts:
    """With no measures, the next column is counted, so as to count the outcomes."""
    table = (max(1, measures), len(ended), COMMON)
    return Counts(
        np.zeros(table, np.int64),
        np.zeros(table, np.int64),
        np.empty((table[0] * min(games, CAPACITY), 4), np.int64),
        np.array(ended, np.int64),
        np.zeros((LANES, len(ended) + measures), np.int64),
    )


@kernel
def count(block: Block, counts: Counts) -> int:
    """Gives how many rows of `rare` it has filled."""
    rare, outcomes = 0, len(counts.ended)
    for column in range(len(counts.games)):
        games, firsts = counts.games[column], counts.firsts[column]
        for batch in range(batches(block)):
            start, ends = batch_start(block, batch), block.results[batch, 0]
            values = block.results[batch, 1 + column]
            for lane in range(lanes_in(block, batch)):
                outcome, value = word(ends[word(lane)]), word(values[word(lane)])
                number = start + block.offsets[word(lane)]
                if value < word(COMMON):
                    if not games[outcome, value] or number < firsts[outcome, value]:
                        firsts[outcome, value] = number
                    games[outcome, value] += 1
                else:
                    row = counts.rare[rare]
                    row[0], row[1], row[2], row[3] = column, outcome, values[lane], number
                    rare += 1
    for batch in range(batches(block) * block.carried):
        results = block.results[batch]
        for lane in range(lanes_in(block, batch)):
            sums, outcome = counts.sittings[word(lane)], word(results[0, word(lane)])
            sums[outcome] += 1
            for column in range(outcomes, len(sums) if counts.ended[outcome] else 0):
                amount = results[word(1 + column - outcomes), word(lane)]
                sums[word(column)] += amount if word(amount) < word(COMMON) else 0
    return rare
