"""From a program's blocks to one function."""

from collections.abc import Callable, Sequence
from functools import partial

from cardlab.compiler.instructions import BasicBlock, Constant, Operand
from cardlab.compiler.wasm import binary
from cardlab.compiler.wasm.addresses import Places, settle_addresses
from cardlab.compiler.wasm.nesting import Nesting, in_order
from cardlab.compiler.wasm.operations import Writer
from cardlab.compiler.wasm.pruning import make_selects

_FEW_CASES, _LONGEST_TABLE = 3, 4096


def render(blocks: Sequence[BasicBlock], places: Places) -> bytes:
    """The blocks are used up."""
    ordered = [blocks[number] for number in in_order(dict(enumerate(blocks)))]
    writer = Writer(settle_addresses(ordered, places))
    make_selects(ordered)
    _Flow({block.number: block for block in ordered}, writer).write()
    return binary.function(writer.local_kinds, bytes(writer.code))


class _Flow:
    """A game's blocks nest too deeply for recursion, so a list has what is still to be written."""

    def __init__(self, blocks: dict[int, BasicBlock], writer: Writer) -> None:
        self._blocks, self._nesting, self._writer = blocks, Nesting(blocks), writer
        self._steps: list[Callable[[], None]] = [partial(self._begin, 0)]
        self._depth = 0
        self._depths: dict[object, int] = {}  # Of each block or loop, by the code that it leads to.

    def write(self) -> None:
        while self._steps:
            self._steps.pop()()
        self._writer.add("unreachable")

    def _open(self, kind: str, target: int | None, afterwards: Callable[[], None] | None) -> None:
        self._writer.add(kind)
        self._depth += 1
        self._depths[kind, target] = self._depth
        self._steps += filter(None, (afterwards, self._close))

    def _close(self) -> None:
        self._writer.add("end")
        self._depth -= 1

    def _begin(self, number: int) -> None:
        block, writer = self._blocks[number], self._writer
        if number in self._nesting.loop_tops:
            self._open("loop", number, None)
        for meeting in reversed(self._nesting.meetings[number]):
            self._open("block", meeting, partial(self._begin, meeting))
        for instruction in block.instructions:
            writer.write(instruction)
        kind, targets, operand, cases = block.exit
        ways = [partial(self._go, number, target) for target in targets]
        if kind == "jump":
            self._steps += ways
        elif not operand:
            writer.add("unreachable")
        elif kind == "return":
            writer.push(operand)
            writer.add("return")
        elif kind == "switch":
            self._switch(operand, cases, ways)
        else:
            writer.push(operand)
            self._open("if", None, ways[1])
            self._steps.append(ways[0])

    def _switch(
        self, word: Operand, cases: Sequence[int], ways: Sequence[Callable[[], None]]
    ) -> None:
        """Each way follows a block of its own. The first way's is the innermost."""
        writer = self._writer
        for way in reversed(ways):
            self._open("block", None, way)
        if len(cases) <= _FEW_CASES or max(cases) - min(cases) >= _LONGEST_TABLE:
            for depth, case in enumerate(cases):
                writer.spell("a b i64.eq", (word, Constant("word", case)))
                writer.add("br_if", depth)
            writer.add("br", len(cases))
            return
        depths = {case: depth for depth, case in enumerate(cases)}
        table = [depths.get(case, len(cases)) for case in range(min(cases), max(cases) + 1)]
        bounds = Constant("word", min(cases)), Constant("word", len(table))
        writer.spell("a b i64.sub c  a b i64.sub c i64.lt_u select i32.wrap_i64", (word, *bounds))
        writer.add("br_table", len(table), *table, len(cases))

    def _go(self, source: int, target: int) -> None:
        phis = self._blocks[target].phis
        for phi in phis:  # All are read before any is set.
            self._writer.push(phi.sources[source])
        for phi in reversed(phis):
            self._writer.pop_into(phi.result)
        if self._nesting.goes_back(source, target):
            self._writer.add("br", self._depth - self._depths["loop", target])
        elif self._nesting.is_meeting(target):
            self._writer.add("br", self._depth - self._depths["block", target])
        else:
            self._steps.append(partial(self._begin, target))
