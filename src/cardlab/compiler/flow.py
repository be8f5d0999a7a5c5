"""Writing instructions: blocks, branches and loops, and the variables that flow through them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import NamedTuple

from cardlab.compiler.inference import Fatal, Inference, Variable, check_settles
from cardlab.compiler.instructions import (
    OPERATIONS,
    BasicBlock,
    Constant,
    Exit,
    Instruction,
    MachineType,
    Operand,
    Phi,
    Register,
)
from cardlab.compiler.types import Const, Scalar, Struct, Type, Union, alike, machine_types
from cardlab.compiler.values import NONE, UNBOUND, Value

BEYOND_64_BITS = "a whole number beyond 64 bits is not compiled. Use a smaller one"
_word = cache(partial(Constant, "word"))  # The same few are wanted over and over.


class DeadEnd(Exception):
    """No game goes on from here: the path has jumped, returned or met a fault."""


class Binding:
    """What a variable holds. Where paths meet, its value is only worked out if it is read."""

    __slots__ = ("_value", "_work_out")

    def __init__(self, value: Value | None, work_out: Callable[[], Value] | None = None) -> None:
        self._value, self._work_out = value, work_out

    def read(self) -> Value:
        if self._value is None:
            assert self._work_out
            self._value = self._work_out()
        return self._value


_UNBOUND = Binding(UNBOUND)
Variables = dict[Variable, Binding]


class Edge(NamedTuple):
    """A block that is not yet closed, on its way to a Label with a value."""

    block: BasicBlock
    variables: Variables
    value: Value


Label = list[Edge]
Arm = Callable[[], Value | None]


class _Change(NamedTuple):
    """A variable that a loop may have changed."""

    loop: int
    name: Variable
    read: set[Variable]
    first: Binding
    last: Binding


class Flow:
    def __init__(self, inferred: Inference) -> None:
        self.inferred = inferred
        self.variables: Variables = {}
        self.blocks: list[BasicBlock] = []
        self.entry = self.new_block()  # For what is set up once.
        self.block = self.new_block()
        self.entry.exit = Exit("jump", (self.block.number,))
        self.place = 0
        self.loops: list[int] = []
        self.preludes: dict[int, BasicBlock] = {}  # For each loop, the block just before it.
        self._registers = 0
        self._changes: list[_Change] = []

    def new_block(self) -> BasicBlock:
        self.inferred.spend(2 + len(self.variables) // 16)
        self.blocks.append(BasicBlock(len(self.blocks)))
        return self.blocks[-1]

    def _new_register(self, kind: MachineType) -> Register:
        self._registers += 1
        return Register(self._registers, kind)

    def emit(
        self,
        operation: str,
        *given: Operand | int,
        kind: MachineType | None = None,
        tag: int | None = None,
        block: BasicBlock | None = None,
    ) -> Register:
        """Add an instruction, and give the register that has its result. An int is a word."""
        operands = tuple([_word(each) if isinstance(each, int) else each for each in given])
        result = self._new_register(kind or OPERATIONS[operation] or operands[-1].type)
        self._add(Instruction(operation, operands, result, tag), block)
        return result

    def store(
        self, at: Operand, new: Operand | int, tag: int | None, block: BasicBlock | None = None
    ) -> None:
        operands = at, _word(new) if isinstance(new, int) else new
        self._add(Instruction("store", operands, None, tag), block)

    def _add(self, instruction: Instruction, block: BasicBlock | None) -> None:
        self.inferred.spend()
        (block or self.block).instructions.append(instruction)

    def step_to(self, step: Hashable) -> int:
        self.inferred.spend(2)
        places = self.inferred.places
        return places.setdefault((self.place, step), len(places) + 1)

    @contextmanager
    def at(self, step: Hashable) -> Iterator[None]:
        outer, self.place = self.place, self.step_to(step)
        try:
            yield
        finally:
            self.place = outer

    def write(self, variable: Variable, value: Value) -> None:
        self.variables[variable] = Binding(value)

    def read(self, variable: Variable) -> Value:
        return self.variables.get(variable, _UNBOUND).read()

    def reach(self, label: Label, value: Value = NONE) -> None:
        label.append(Edge(self.block, self.variables, value))

    def fork(self, condition: Operand, yes: Label, no: Label) -> None:
        first, second = self.new_block(), self.new_block()
        self.block.exit = Exit("branch", (first.number, second.number), condition)
        yes.append(Edge(first, self.variables, NONE))
        no.append(Edge(second, dict(self.variables), NONE))

    def land(self, label: Label) -> Value:
        """Go on from where the edges meet."""
        if not label:
            raise DeadEnd
        if len(label) == 1:
            self.block, self.variables, value = label[0]
            return value
        self.block = meeting = self.new_block()
        for edge in label:
            edge.block.exit = Exit("jump", (meeting.number,))
        edges, first = list(label), label[0].variables
        differing = {n for edge in edges[1:] for n, _ in first.items() ^ edge.variables.items()}
        self.variables = dict(first)
        for name in differing & first.keys():
            if all(name in edge.variables for edge in edges):
                self.variables[name] = Binding(None, partial(self._meet, meeting, edges, name))
            else:
                del self.variables[name]  # It belongs to a call that is over.
        return self._meet(meeting, edges, None)

    def _meet(self, meeting: BasicBlock, edges: list[Edge], name: Variable | None) -> Value:
        values = [edge.variables[name].read() if name else edge.value for edge in edges]
        kind = values[0].type
        for value in values[1:]:
            kind = self.inferred.join(kind, value.type)
        sources = [self.fit(v, kind, edge.block) for v, edge in zip(values, edges, strict=True)]
        regs: list[Operand] = []
        for column in zip(*sources, strict=True):
            if len(set(column)) == 1:
                regs.append(column[0])
                continue
            ways = {edge.block.number: reg for edge, reg in zip(edges, column, strict=True)}
            meeting.phis.append(Phi(self._new_register(column[0].type), ways))
            regs.append(meeting.phis[-1].result)
        return Value(kind, tuple(regs))

    def fit(self, value: Value, kind: Type, block: BasicBlock | None = None) -> tuple[Operand, ...]:
        """A value's registers as those of a wider type."""
        self.inferred.spend(1 + len(value.regs))
        if value.type == kind:
            return value.regs
        if isinstance(kind, Scalar) and isinstance(value.type, Const) and alike(value.type, kind):
            return (_literal(value.type.obj, kind),)
        if isinstance(kind, Struct) and alike(value.type, kind):
            pairs = zip(value.parts, kind.parts, strict=True)
            return tuple(reg for part, wide in pairs for reg in self.fit(part, wide, block))
        if not isinstance(kind, Union):
            self.inferred.learned = True  # It does not fit yet, so this pass cannot be the last.
            return _zeros(kind)
        is_union = isinstance(value.type, Union)
        which: Operand = _word(0)
        slots = [_zeros(option) for option in kind.options]
        for old, part in enumerate(value.parts if is_union else [value]):
            for new, option in enumerate(kind.options):
                if alike(part.type, option):
                    slots[new] = self.fit(part, option, block)
                    if old:
                        chosen = self.emit("eq", value.reg, old, block=block)
                        which = self.emit("select", chosen, new, which, block=block)
                    else:
                        which = _word(new)
                    break
            else:
                self.inferred.learned = True
        return (which, *(reg for slot in slots for reg in slot))

    def arms(self, *arms: tuple[Label, Arm]) -> Value:
        """Follow each label with its own code, and go on where they all come out."""
        end: Label = []
        for label, arm in arms:
            with suppress(DeadEnd):
                self.land(label)
                value = arm()
                self.reach(end, value or NONE)
        return self.land(end)

    def switch(self, reg: Operand, cases: Sequence[tuple[int, Arm]]) -> Value:
        """The last case also takes every number that no case has."""
        blocks = [self.new_block() for _ in cases]
        numbers = tuple(number for number, _ in cases[:-1])
        self.block.exit = Exit("switch", tuple(block.number for block in blocks), reg, numbers)
        labels = [[Edge(block, dict(self.variables), NONE)] for block in blocks]
        return self.arms(*zip(labels, (arm for _, arm in cases), strict=True))

    def each(self, value: Value, action: Callable[[Value], Value | None]) -> Value:
        """Act on a value under each type that it may have."""
        if not isinstance(value.type, Union):
            return action(value) or NONE

        def case(number: int, part: Value) -> tuple[int, Arm]:
            def arm() -> Value | None:
                with self.at(("option", number)):
                    return action(part)

            return number, arm

        return self.switch(value.reg, [case(*each) for each in enumerate(value.parts)])

    def loop(self, turn: Callable[[], None]) -> None:
        """Repeat `turn` for ever. It leaves by reaching a label."""
        place, before, top = self.place, self.block, self.new_block()
        known = self.inferred.carried.setdefault(place, {})
        entering, read = self.variables, set[Variable]()
        phis: dict[Variable, list[Phi]] = {}

        def as_entered(name: Variable) -> Value:
            read.add(name)
            return entering[name].read()

        at_top = {name: Binding(None, partial(as_entered, name)) for name in entering}
        carried = {name: kind for name, kind in known.items() if name in entering}
        for name, old in carried.items():
            known[name] = carried[name] = kind = self.inferred.join(old, self.read(name).type)
            regs = self.fit(self.read(name), kind)
            phis[name] = [Phi(self._new_register(reg.type), {before.number: reg}) for reg in regs]
            at_top[name] = Binding(Value(kind, tuple(phi.result for phi in phis[name])))
            top.phis += phis[name]
            read.add(name)
        before.exit = Exit("jump", (top.number,))
        self.variables, self.block, self.preludes[place] = dict(at_top), top, before
        self.loops.append(place)
        with suppress(DeadEnd):
            turn()
            last = self.block
            for name, kind in carried.items():
                for phi, reg in zip(phis[name], self.fit(self.read(name), kind), strict=True):
                    phi.sources[last.number] = reg
            last.exit = Exit("jump", (top.number,))
            now = self.variables
            self._changes += [
                _Change(place, name, read, entering[name], now.get(name, _UNBOUND))
                for name, binding in at_top.items()
                if now.get(name) is not binding
            ]
        self.loops.pop()

    def settle_loops(self) -> None:
        """After a pass: a loop carries each variable that it changes, if that is then read."""
        while wanted := [change for change in self._changes if change.name in change.read]:
            self._changes = [change for change in self._changes if change.name not in change.read]
            for loop, name, _, first, last in wanted:
                carried = self.inferred.carried[loop]
                old = carried.get(name)
                if old is None and first.read() == last.read():
                    continue
                carried[name] = self.inferred.join(old or first.read().type, last.read().type)
                self.inferred.learned |= carried[name] != old
                check_settles(carried[name], name[1], loop)


def _literal(number: float, kind: Scalar) -> Constant:
    if isinstance(number, float):
        return Constant.of_float(number)
    if not -(2**63) <= number < 2**63:
        raise Fatal(BEYOND_64_BITS)
    return Constant(kind.held_in[0], int(number))


def _zeros(kind: Type) -> tuple[Operand, ...]:
    return tuple(Constant(each, 0) for each in machine_types(kind))
