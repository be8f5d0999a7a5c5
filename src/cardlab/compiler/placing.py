"""Finding an object's parts by adding to its address, which is quicker than loading theirs.

Objects that may be taken for each other, such as seats, are nearly always made by the same lines.
If they are laid out in the order of their making, each seat's hand lies equally far from the seat.
"""

from collections import defaultdict
from collections.abc import Sequence

from cardlab.compiler.instructions import Area, BasicBlock, Constant, Instruction, Operand, Register


class Placing:
    """A tag stands for one field of one shape of object."""

    def __init__(self) -> None:
        self.homes: dict[Operand, int] = {}  # The room in the arena that each object could have.
        self.stored = defaultdict[int, set[tuple[Operand, Operand]]](set)  # Owners, with parts.
        self.loaded: dict[Operand, tuple[int, Operand]] = {}  # A part's tag and its owner.

    def note_store(self, tag: int, owner: Operand, part: Operand) -> None:
        if self.loaded.get(part) != (
            tag,
            owner,
        ):  # `seat.hand += pile` only puts back what it took.
            self.stored[tag].add((owner, part))

    def rewrite(self, blocks: Sequence[BasicBlock]) -> None:
        """The optimiser needs no help with a field that has only one owner."""
        gaps, moved = {}, set[Operand]()
        for tag, pairs in self.stored.items():
            objects = {each for pair in pairs for each in pair}
            if len(pairs) > 1 and objects <= self.homes.keys():
                gap, *others = {self.homes[part] - self.homes[owner] for owner, part in pairs}
                if not others:
                    gaps[tag], moved = gap, moved | objects
        for block in blocks:
            for place, (_, _, result, field) in enumerate(block.instructions):
                if result and result in moved:
                    block.instructions[place] = _offset(Area("arena"), self.homes[result], result)
                elif result and result in self.loaded and field in gaps:
                    block.instructions[place] = _offset(self.loaded[result][1], gaps[field], result)


def _offset(start: Operand, by: int, result: Register) -> Instruction:
    return Instruction("offset", (start, Constant("word", by), Constant("word", 1)), result)
