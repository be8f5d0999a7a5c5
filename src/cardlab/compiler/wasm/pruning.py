"""Taking out branches, which a browser leaves as it finds them."""

from collections import Counter
from collections.abc import Iterator

from cardlab.cards.card import RANK_BITS
from cardlab.compiler.instructions import BasicBlock, Constant, Exit, Instruction, Operand, Register
from cardlab.compiler.ranges import reachable

_SUIT_SHIFT, _SUITS = Constant("word", RANK_BITS), frozenset(range(256 >> RANK_BITS))


def prune(blocks: list[BasicBlock]) -> None:
    """Drop the ways that no game takes, such as that for a suit above 3."""
    reached = reachable(blocks, dict.fromkeys(_suits(blocks), _SUITS))
    blocks[:] = [block for block in blocks if block.number in reached]
    for block in blocks:
        kind, targets, operand, cases = block.exit
        kept = [place for place, target in enumerate(targets) if target in reached]
        if len(kept) < len(targets):  # The last way that is left takes any other number.
            targets = tuple(targets[place] for place in kept)
            cases = tuple(cases[place] for place in kept[:-1])
            block.exit = Exit(kind, targets, operand, cases) if cases else Exit("jump", targets)
        for phi in block.phis:
            for source in phi.sources.keys() - reached:
                del phi.sources[source]


def _suits(blocks: list[BasicBlock]) -> Iterator[Operand]:
    """The registers that hold a byte's top bits."""
    cards = set()
    for block in blocks:
        for operation, operands, result, _ in block.instructions:
            if operation == "to_word" and operands[0].type == "byte":
                cards.add(result)
            elif (
                result
                and operation == "unsigned_shift_right"
                and operands[0] in cards
                and operands[1] == _SUIT_SHIFT
            ):
                yield result


def make_selects(blocks: list[BasicBlock]) -> None:
    """Two ways that only choose a value become a select, since no processor foresees the cards."""
    by_number = {block.number: block for block in blocks}
    ways_in = Counter(target for block in blocks for target in block.exit.targets)
    for block in blocks:
        _, targets, bit, cases = block.exit
        arms = [by_number[target] for target in targets]
        if not bit or len(arms) != 2 or any(arm.instructions or arm.phis for arm in arms):
            continue
        end = arms[0].exit
        if end != arms[1].exit or end.kind != "jump" or ways_in[end.targets[0]] != 2:
            continue
        if cases:
            word, bit = bit, Register(-block.number, "bit")
            block.instructions.append(Instruction("eq", (word, Constant("word", cases[0])), bit))
        meeting = by_number[end.targets[0]]
        for result, sources in meeting.phis:
            block.instructions.append(
                Instruction("select", (bit, *(sources[t] for t in targets)), result)
            )
        block.exit, meeting.phis = end, []
