"""WebAssembly has no jumps, only nested blocks and loops to leave or repeat. This finds them.

The method is from Norman Ramsey's "Beyond Relooper" (2022). Code that is reached in one way only is
written where it is reached. Code where ways meet follows a block, which each of them leaves. That
block opens in the last code that all the ways share.
"""

from collections import defaultdict
from collections.abc import Mapping

from cardlab.compiler.graphs import reached_from
from cardlab.compiler.instructions import BasicBlock


def in_order(blocks: Mapping[int, BasicBlock]) -> list[int]:
    """Those that can be reached. Each comes after all that lead to it, but for a loop's turn."""
    return reached_from(0, lambda number: blocks[number].exit.targets)[::-1]


class Nesting:
    def __init__(self, blocks: Mapping[int, BasicBlock]) -> None:
        self._rank = rank = {number: place for place, number in enumerate(in_order(blocks))}
        self.loop_tops: set[int] = set()
        self.meetings = defaultdict[int, list[int]](list)  # Whose blocks open in each, in order.
        self._ways_in = ways_in = defaultdict[int, list[int]](list)
        shared: dict[int, int] = {}  # For each, the last that every game must pass to reach it.
        for number in rank:
            last, *others = ways_in[number] or [number]
            for other in others:
                while last != other:
                    if rank[last] > rank[other]:
                        last = shared[last]
                    else:
                        other = shared[other]
            shared[number] = last
            if others:
                self.meetings[last].append(number)
            for target in blocks[number].exit.targets:
                if self.goes_back(number, target):
                    self.loop_tops.add(target)
                else:
                    ways_in[target].append(number)

    def goes_back(self, source: int, target: int) -> bool:
        return self._rank[target] <= self._rank[source]

    def is_meeting(self, number: int) -> bool:
        return len(self._ways_in[number]) > 1
