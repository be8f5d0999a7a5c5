"""Which blocks a game can reach with a given deck, by following the few values that a look gives.

So `SUITS[card.suit]` is known not to fail, if SUITS has all four.
"""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product

from cardlab.compiler.instructions import BasicBlock, Constant, Exit, Operand

Values = frozenset[int] | None  # None stands for any value at all.

_MOST_VALUES, _MOST_CHANGES, _LARGEST = 64, 3, 2**31  # Nothing so small can overflow.
_SUMS = ("add", "sub", "mul")
_OPERATIONS: dict[str, Callable[..., int]] = {
    **{name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge", "xor")},
    **{w + name: getattr(operator, name) for name in _SUMS for w in ("", "checked_", "unchecked_")},
    **dict.fromkeys(["to_word", "likely"], int),
    "and": operator.and_,
    "or": operator.or_,
    "overflowed": lambda small: 0,
    "select": lambda bit, one, other: one if bit else other,
    "unsigned_le": lambda one, other: one % 2**64 <= other % 2**64,
    "unsigned_gt": lambda one, other: one % 2**64 > other % 2**64,
}


def reachable(blocks: Sequence[BasicBlock], seen: Mapping[Operand, Values]) -> set[int]:
    """The numbers of the blocks, given the values that some registers may have."""
    known, changes = dict(seen), dict[Operand, int]()
    edges, reached = set[tuple[int, int]](), {0}

    def values_of(operand: Operand) -> Values:
        if isinstance(operand, Constant):
            return None if operand.type == "float" else _if_few({operand.bits})
        return known.get(operand, None if operand.type == "address" else frozenset())

    def learn(register: Operand, values: Values) -> None:
        if register not in seen and known.get(register, frozenset()) not in (None, values):
            changes[register] = changes.get(register, 0) + 1  # A counter would grow for ever.
            known[register] = values if changes[register] <= _MOST_CHANGES else None

    before = None
    while before != (before := (len(edges), sum(changes.values()))):
        for block in (block for block in blocks if block.number in reached):
            for phi in block.phis:
                ways = [values_of(v) for b, v in phi.sources.items() if (b, block.number) in edges]
                learn(phi.result, _joined(ways))
            for operation, operands, result, _ in block.instructions:
                if result:
                    learn(result, _result(operation, list(map(values_of, operands))))
            end = block.exit
            for target in _targets(end, end.operand and values_of(end.operand)):
                edges.add((block.number, target))
                reached.add(target)
    return reached


def _result(operation: str, operands: list[Values]) -> Values:
    known = [values for values in operands if values is not None]
    if operation not in _OPERATIONS or len(known) < len(operands):
        return None
    return _if_few({int(_OPERATIONS[operation](*each)) for each in product(*known)})


def _joined(ways: list[Values]) -> Values:
    return None if None in ways else _if_few(set().union(*filter(None, ways)))


def _if_few(values: set[int]) -> Values:
    is_few = len(values) <= _MOST_VALUES and all(abs(value) < _LARGEST for value in values)
    return frozenset(values) if is_few else None


def _targets(end: Exit, values: Values) -> Iterator[int]:
    if values is None or not end.targets:
        yield from end.targets
    for value in values if values and end.targets else ():
        cases = end.cases if end.kind == "switch" else (1,)
        yield end.targets[cases.index(value) if value in cases else -1]
