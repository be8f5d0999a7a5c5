"""Giving each object its address, and then keeping out of memory whatever need not be there.

A browser optimises sums well, but it must take any two addresses for the same. Only the tags tell
them apart, so that work is done here.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cardlab.compiler.instructions import Area, BasicBlock, Constant, Instruction, Operand
from cardlab.compiler.wasm.pruning import prune

_HINTS = ("likely", "never_negative")


class Places(NamedTuple):
    """Where a function's things lie in the module's memory."""

    areas: Mapping[str, int]
    own: range  # No other code looks here. The arena comes first, and then what is reserved.
    words: Mapping[int, int]  # Those that never change, by address.


def reserved_bytes(blocks: Iterable[BasicBlock]) -> int:
    every = (each for block in blocks for each in block.instructions)
    return sum(8 * _bits(each.operands[0]) for each in every if each.operation == "reserve")


def settle_addresses(blocks: list[BasicBlock], places: Places) -> set[int]:
    """Rewrite the blocks, which are in order. Gives the addresses that can become variables."""
    known: dict[Operand, Operand] = {
        Area(name): Constant("address", address) for name, address in places.areas.items()
    }
    free = places.own.stop
    for each in blocks[0].instructions:
        if each.result and each.operation == "reserve":
            free -= 8 * _bits(each.operands[0])
            known[each.result] = Constant("address", free)
    held = {address: Constant("word", word) for address, word in places.words.items()}
    while True:
        before = len(known), len(held), len(blocks)
        for block in blocks:
            _rewrite(block, known, held)
        prune(blocks)
        accesses = [each for block in blocks for each in block.instructions if each.tag is not None]
        held |= _never_changed(accesses, places.own)
        if (len(known), len(held), len(blocks)) == before:
            return _private(accesses, places.own)


def _rewrite(block: BasicBlock, known: dict[Operand, Operand], held: dict[int, Constant]) -> None:
    def now(operand: Operand) -> Operand:
        return now(known[operand]) if operand in known else operand

    for phi in block.phis:
        phi.sources.update({way: now(each) for way, each in phi.sources.items()})
        first, *others = set(phi.sources.values()) - {phi.result}
        if not others:
            known[phi.result] = first
    block.phis = [phi for phi in block.phis if phi.result not in known]
    kept = []
    for operation, given, result, tag in block.instructions:
        operands = tuple(map(now, given))
        instruction = Instruction(operation, operands, result, tag)
        if result and (value := known.get(result) or _value_of(instruction, held)):
            known[result] = value
        else:
            kept.append(instruction)
    block.instructions = kept
    if block.exit.operand:
        block.exit = block.exit._replace(operand=now(block.exit.operand))


def _value_of(instruction: Instruction, held: dict[int, Constant]) -> Operand | None:
    operation, operands, result, _ = instruction
    if operation in _HINTS:
        return operands[0]
    if not result or not all(isinstance(each, Constant) for each in operands):
        return None
    first, *others = map(_bits, operands)
    if operation in ("offset", "offset_within"):
        return Constant("address", first + others[0] * others[1])
    if operation == "load" and first in held:
        return held[first]._replace(type=result.type)
    return None


def _never_changed(accesses: list[Instruction], own: range) -> dict[int, Constant]:
    """The addresses at which only one constant is ever stored."""
    stores = [each for each in accesses if not each.result]
    unknown = {each.tag for each in stores if not _is_at_one_place(each, own)}
    stored = defaultdict[int, set[Operand]](set)
    for _, (address, value), _, tag in stores:
        if tag not in unknown:
            stored[_bits(address)].add(value)
    only = {address: values.pop() for address, values in stored.items() if len(values) == 1}
    return {address: value for address, value in only.items() if isinstance(value, Constant)}


def _private(accesses: list[Instruction], own: range) -> set[int]:
    unknown = {each.tag for each in accesses if not _is_at_one_place(each, own)}
    return {_bits(each.operands[0]) for each in accesses if each.tag not in unknown}


def _is_at_one_place(access: Instruction, own: range) -> bool:
    address, moved = access.operands[0], access.result or access.operands[1]
    is_one_item = access.operation != "load_unaligned" and moved.type != "chunk"
    return is_one_item and isinstance(address, Constant) and address.bits in own


def _bits(operand: Operand) -> int:
    assert isinstance(operand, Constant)
    return operand.bits
