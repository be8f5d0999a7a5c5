"""The games that an engine hands in with its work, so that Python can play them again."""

from collections.abc import Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from cardlab.basics.amounts import Amount
from cardlab.chance.stream import word_at
from cardlab.rules.cells import amount_in

# Python is a thousand times slower than compiled code, so these each cost a few per cent.
COMPILED_GAP, READABLE_GAP = 2**16, 2**5
_FIRST_GAMES = (*range(1, 8), *(2**power for power in range(3, 16)))


class Witness(NamedTuple):
    number: int
    cells: list[int]
    is_sample: bool  # Otherwise it is the first of its outcome, or holds a record.
    deck: bytes | None = None  # None if the plan and the number are enough.
    next_deck: bytes | None = None  # With a carried deck, the one that its cards became.


def samples(seed: int, numbers: range, gap: int) -> Iterator[int]:
    """The first few games, and then one in each `gap`. A huge run, on many cores, gets fewer."""
    yield from (number for number in _FIRST_GAMES if number in numbers)
    for stretch in range(numbers.start // gap, numbers.stop // gap + 1):
        skips, place = divmod(word_at(seed, stretch + 1), gap)
        is_kept = gap == 1 or skips % (1 + isqrt(stretch) // 32) == 0
        if is_kept and stretch * gap + place in numbers:
            yield stretch * gap + place


class Records:
    """Each outcome that has been seen, and each measure's least and greatest."""

    def __init__(self, ended: Sequence[bool], measures: int) -> None:
        self._ended, self._measures = ended, measures
        self._best: dict[tuple[int, int], Amount] = {}

    def broken_by(self, cells: Sequence[int]) -> list[tuple[int, int]]:
        """Names for the records that this game sets. It is now their holder."""
        marks: dict[tuple[int, int], Amount] = {(0, cells[0]): 0}
        for column in range(1, 1 + self._measures * self._ended[cells[0]]):
            amount = amount_in(cells[column])
            marks |= {(column, 1): amount, (column, -1): -amount}
        broken = [name for name, mark in marks.items() if mark > self._best.get(name, mark - 1)]
        self._best |= {name: marks[name] for name in broken}
        return broken
