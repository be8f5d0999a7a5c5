"""Counting a block's rows, since Python could not take them one by one as fast as they come."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from cardlab.kernels.block import CAPACITY, Block, batch_start, batches, lanes_in
from cardlab.kernels.jit import Array, kernel, word
from cardlab.rules.dealing import LANES, SITTING

COMMON = 4096  # Values from 0 up to this are counted in a table, and the others are listed.


class _Counts(NamedTuple):
    games: Array  # [column, outcome, value]
    firsts: Array  # The same: the number of the first such game.
    rare: Array  # One row for each other value in a block: column, outcome, value, number.
    ended: Array  # [outcome]: 1 if the measures cover it.
    sittings: Array  # [lane]: a carried block's games of each outcome, then each measure's total.


class _Counter(Protocol):
    outcomes: Sequence[str]
    measures: Sequence[str]
    ended: list[bool]

    def add(self, measure: int, outcome: int, value: int, games: int, first: int) -> None: ...

    def add_sitting(self, sums: Sequence[int]) -> None: ...


def count_into(counter: _Counter, blocks: Iterable[Block], games: int) -> None:
    """Count so many games. With no measures, the next column is grouped to count outcomes."""
    outcomes, measures = len(counter.outcomes), len(counter.measures)
    table = (max(1, measures), outcomes, COMMON)
    counts = _Counts(
        np.zeros(table, np.int64),
        np.zeros(table, np.int64),
        np.empty((table[0] * min(games, CAPACITY), 4), np.int64),
        np.array(counter.ended, np.int64),
        np.zeros((LANES, outcomes + measures), np.int64),
    )
    for block in blocks:
        counts.sittings[:] = 0
        rare = counts.rare[: _count(block, counts)].tolist()
        sittings = counts.sittings[: -(-block.games // SITTING) * block.carried].tolist()
        for measure, outcome, value, number in rare:
            counter.add(measure, outcome, value, 1, number)
            # Such a value might overflow a kernel's sum.
            if sittings and measures and counter.ended[outcome]:
                sittings[(number - block.first) // SITTING][outcomes + measure] += value
        for sums in sittings:
            counter.add_sitting(sums)
    found = np.nonzero(counts.games)
    columns = (each.tolist() for each in (*found, counts.games[found], counts.firsts[found]))
    for group in zip(*columns, strict=True):
        counter.add(*group)


@kernel
def _count(block: Block, counts: _Counts) -> int:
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
