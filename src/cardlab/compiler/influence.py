"""Which values can change a game's result. The others are only narration.

A value counts if it is written to the result, if one that counts is made from it, or if it decides
whether code that counts is run. Faults are left out: after one, Python plays the game by the same
paths, or reports an error. So is a loop that never ends, since it gives no result.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from cardlab.compiler.flow import BasicBlock

_REGISTER, _LABEL = re.compile(r"%v\d+|%b\d+\.\d+"), re.compile(r"%(b\d+)(?![.\d])")
_MEMORY = re.compile(r"!tbaa (!\d+)")  # Each field of each kind of object has its own.
_END = "end"

Graph = dict[str, list[str]]


def influential(blocks: Sequence[BasicBlock]) -> set[str]:
    """The registers that count, among the names of the blocks and the memory that do."""
    needs: Graph = defaultdict(list)
    for block in blocks:
        for line in (*block.phis, *block.lines):
            made, *used = _REGISTER.findall(line) or [_END]
            memory = _MEMORY.findall(line)
            if line.startswith("store"):  # Only the result and the positions have no tag.
                needs[memory[0] if memory else _END] += [made, *used, block.name]
            else:
                needs[made] += [*used, *memory, *_LABEL.findall(line), block.name]
    deciders = {block.name: _REGISTER.findall(block.exit) for block in blocks}
    for decided, fork in _control(blocks):
        needs[decided] += [fork, *deciders[fork]]
    return set(_reached(needs))


def _control(blocks: Sequence[BasicBlock]) -> Iterator[tuple[str, str]]:
    """Each block, with each block whose way out decides whether it is run."""
    after = {b.name: [_END] if b.exit == "ret i64 0" else _LABEL.findall(b.exit) for b in blocks}
    before: Graph = defaultdict(list)
    for name, targets in after.items():
        for target in targets:
            before[target].append(name)
    order = _reached(before)
    rank = {name: place for place, name in enumerate(order)}
    after = {name: [each for each in after[name] if each in rank] for name in order[:-1]}
    certain = _post_dominators(after, rank)
    for fork, targets in after.items():
        for name in targets:
            while name != certain[fork]:
                yield name, fork
                name = certain[name]


def _post_dominators(after: Graph, rank: dict[str, int]) -> dict[str, str]:
    """For each block, the first that must follow it: its post-dominator, by Cooper's method."""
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


def _reached(graph: Graph) -> list[str]:
    """All that can be reached from the end, each listed after all that were reached through it."""
    order, seen, path = [], {_END}, [(_END, iter(graph[_END]))]
    while path:
        name = next((each for each in path[-1][1] if each not in seen), None)
        if name is None:
            order.append(path.pop()[0])
        else:
            seen.add(name)
            path.append((name, iter(graph[name])))
    return order
