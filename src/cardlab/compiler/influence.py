"""Which values can change a game's result. The others are only narration.

A value counts if it is written to the result, if one that counts is made from it, or if it decides
whether code that counts is run. Faults are left out: after one, Python plays the game by the same
paths, or reports an error. So is a loop that never ends, since it gives no result.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence

from cardlab.compiler.graphs import reached_from
from cardlab.compiler.instructions import SUCCESS, BasicBlock

_END: Hashable = "end"

Graph = dict[Hashable, list[Hashable]]


def influential(blocks: Sequence[BasicBlock], faults: Collection[int] = ()) -> set[Hashable]:
    """The operands that count, among the blocks' numbers, the exits and the memory that do.

    To reach one of the blocks in `faults` is taken as a result too.
    """
    needs: Graph = defaultdict(list, {_END: [*faults]})
    for block in blocks:
        for phi in block.phis:
            needs[phi.result] += [*phi.sources.values(), *phi.sources, block.number]
        for _, operands, result, tag in block.instructions:
            memory = [] if tag is None else [("memory", tag)]
            if result:
                needs[result] += [*operands, *memory, block.number]
            else:  # A store. Only those to the result and the positions have no tag.
                needs[memory[0] if memory else _END] += [*operands, block.number]
    for decided, fork in _control(blocks, faults):
        needs[decided] += [fork.number, fork.exit, fork.exit.operand]
    return set(reached_from(_END, needs.__getitem__))


def _control(
    blocks: Sequence[BasicBlock], faults: Collection[int]
) -> Iterator[tuple[Hashable, BasicBlock]]:
    """Each block's number, with each block whose way out decides whether it is run."""
    after: Graph = {b.number: [_END] if b.exit == SUCCESS else [*b.exit.targets] for b in blocks}
    after |= {fault: [_END] for fault in faults}
    before: Graph = defaultdict(list)
    for name, targets in after.items():
        for target in targets:
            before[target].append(name)
    order = reached_from(_END, before.__getitem__)
    rank = {name: place for place, name in enumerate(order)}
    after = {name: [each for each in after[name] if each in rank] for name in order[:-1]}
    certain = _post_dominators(after, rank)
    for fork in blocks:
        for name in after.get(fork.number, ()):
            while name != certain[fork.number]:
                yield name, fork
                name = certain[name]


def _post_dominators(after: Graph, rank: dict[Hashable, int]) -> dict[Hashable, Hashable]:
    """For each block, the first that must follow it, by Cooper's method."""
    certain, changed = {_END: _END}, True
    while changed:
        changed = False
        for name in reversed(after):
            common, *others = (each for each in after[name] if each in certain)
            for other in others:
                while common != other:
                    if rank[common] < rank[other]:
                        common = certain[common]
                    else:
                        other = certain[other]
            changed |= certain.get(name) != common
            certain[name] = common
    return certain
