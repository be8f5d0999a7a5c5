"""Writing LLVM's text: blocks, branches and loops, and the variables that flow through them."""

import struct
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from cardlab.compiler.inference import Fatal, Inference, Variable, check_settles
from cardlab.compiler.values import (
    NONE,
    UNBOUND,
    Const,
    Scalar,
    Struct,
    Type,
    Union,
    Value,
    alike,
    llvm_types,
)

BEYOND_64_BITS = "a whole number beyond 64 bits is not compiled. Use a smaller one"
_ZEROS = {"i64": "0", "i1": "0", "double": "0.0", "ptr": "null"}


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


@dataclass
class BasicBlock:
    name: str
    phis: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    exit: str = "unreachable"


class Edge(NamedTuple):
    """A block that is not yet closed, on its way to a Label with a value."""

    block: BasicBlock
    variables: Variables
    value: Value


Label = list[Edge]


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
        self.place = 0
        self.loops: list[int] = []
        self.preludes: dict[int, BasicBlock] = {}  # For each loop, the block just before it.
        self.size = 0
        self._changes: list[_Change] = []

    def new_block(self) -> BasicBlock:
        self.inferred.spend(2 + len(self.variables) // 16)
        self.blocks.append(BasicBlock(f"b{len(self.blocks)}"))
        return self.blocks[-1]

    def do(self, instruction: str, block: BasicBlock | None = None) -> None:
        self.inferred.spend()
        (block or self.block).lines.append(instruction)

    def get(self, instruction: str, block: BasicBlock | None = None) -> str:
        """Add an instruction, and give the register that has its result."""
        self.size += 1
        self.do(f"%v{self.size} = {instruction}", block)
        return f"%v{self.size}"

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

    def fork(self, condition: str, yes: Label, no: Label) -> None:
        first, second = self.new_block(), self.new_block()
        self.block.exit = f"br i1 {condition}, label %{first.name}, label %{second.name}"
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
            edge.block.exit = f"br label %{meeting.name}"
        edges, first = list(label), label[0].variables
        differing = {n for e in edges[1:] for n, b in first.items() if e.variables.get(n) is not b}
        self.variables = dict(first)
        for name in differing:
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
        regs = []
        for llvm, column in zip(llvm_types(kind), zip(*sources, strict=True), strict=True):
            if len(set(column)) == 1:
                regs.append(column[0])
                continue
            self.size += 1
            regs.append(f"%v{self.size}")
            ways = (f"[{reg}, %{edge.block.name}]" for reg, edge in zip(column, edges, strict=True))
            meeting.phis.append(f"{regs[-1]} = phi {llvm} {', '.join(ways)}")
        return Value(kind, tuple(regs))

    def fit(self, value: Value, kind: Type, block: BasicBlock | None = None) -> tuple[str, ...]:
        """A value's registers as those of a wider type."""
        self.inferred.spend(1 + len(value.regs))
        if value.type == kind:
            return value.regs
        if isinstance(kind, Scalar) and isinstance(value.type, Const) and alike(value.type, kind):
            return (self.literal(value.type.obj),)
        if isinstance(kind, Struct) and alike(value.type, kind):
            pairs = zip(value.parts, kind.parts, strict=True)
            return tuple(reg for part, wide in pairs for reg in self.fit(part, wide, block))
        if not isinstance(kind, Union):
            self.inferred.learned = True  # It does not fit yet, so this pass cannot be the last.
            return _zeros(kind)
        is_union = isinstance(value.type, Union)
        tag, slots = "0", [_zeros(option) for option in kind.options]
        for old, part in enumerate(value.parts if is_union else [value]):
            for new, option in enumerate(kind.options):
                if alike(part.type, option):
                    slots[new] = self.fit(part, option, block)
                    if old:
                        chosen = self.get(f"icmp eq i64 {value.reg}, {old}", block)
                        tag = self.get(f"select i1 {chosen}, i64 {new}, i64 {tag}", block)
                    else:
                        tag = str(new)
                    break
            else:
                self.inferred.learned = True
        return (tag, *(reg for slot in slots for reg in slot))

    def literal(self, number: float) -> str:
        if isinstance(number, float):
            return f"0x{struct.pack('>d', number).hex()}"
        if not -(2**63) <= number < 2**63:
            raise Fatal(BEYOND_64_BITS)
        return str(int(number))

    def arms(self, *arms: tuple[Label, Callable[[], Value | None]]) -> Value:
        """Follow each label with its own code, and go on where they all come out."""
        end: Label = []
        for label, arm in arms:
            with suppress(DeadEnd):
                self.land(label)
                value = arm()
                self.reach(end, value or NONE)
        return self.land(end)

    def switch(self, reg: str, cases: Sequence[tuple[int, Callable[[], Value | None]]]) -> Value:
        """The last case also takes every number that no case has."""
        blocks = [self.new_block() for _ in cases]
        pairs = zip(cases[:-1], blocks, strict=False)
        listed = " ".join(f"i64 {number}, label %{block.name}" for (number, _), block in pairs)
        self.block.exit = f"switch i64 {reg}, label %{blocks[-1].name} [{listed}]"
        labels = [[Edge(block, dict(self.variables), NONE)] for block in blocks]
        return self.arms(*zip(labels, (arm for _, arm in cases), strict=True))

    def each(self, value: Value, action: Callable[[Value], Value | None]) -> Value:
        """Act on a value under each type that it may have."""
        if not isinstance(value.type, Union):
            return action(value) or NONE

        def case(number: int, part: Value) -> tuple[int, Callable[[], Value | None]]:
            def arm() -> Value | None:
                with self.at(("option", number)):
                    return action(part)

            return number, arm

        return self.switch(value.reg, [case(*each) for each in enumerate(value.parts)])

    def loop(self, turn: Callable[[], None]) -> None:
        """Repeat `turn` for ever. It leaves by reaching a label."""
        place, before, top = self.place, self.block, self.new_block()
        known = self.inferred.carried.setdefault(place, {})
        entering, phis = self.variables, dict[str, str]()
        read = set[Variable]()

        def as_entered(name: Variable) -> Value:
            read.add(name)
            return entering[name].read()

        at_top = {name: Binding(None, partial(as_entered, name)) for name in entering}
        carried = {name: kind for name, kind in known.items() if name in entering}
        for name, old in carried.items():
            known[name] = carried[name] = kind = self.inferred.join(old, self.read(name).type)
            regs = self.fit(self.read(name), kind)
            names = tuple(f"%{top.name}.{len(phis) + i}" for i in range(len(regs)))
            for new, llvm, reg in zip(names, llvm_types(kind), regs, strict=True):
                phis[new] = f"{new} = phi {llvm} [{reg}, %{before.name}]"
            at_top[name] = Binding(Value(kind, names))
            read.add(name)
        before.exit = f"br label %{top.name}"
        self.variables, self.block, self.preludes[place] = dict(at_top), top, before
        self.loops.append(place)
        with suppress(DeadEnd):
            turn()
            last = self.block
            for name, kind in carried.items():
                regs = self.fit(self.read(name), kind)
                for new, reg in zip(at_top[name].read().regs, regs, strict=True):
                    phis[new] += f", [{reg}, %{last.name}]"
            last.exit = f"br label %{top.name}"
            now = self.variables
            self._changes += [
                _Change(place, name, read, entering[name], now.get(name, _UNBOUND))
                for name, binding in at_top.items()
                if now.get(name) is not binding
            ]
        self.loops.pop()
        top.phis += phis.values()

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


def _zeros(kind: Type) -> tuple[str, ...]:
    return tuple(_ZEROS[llvm] for llvm in llvm_types(kind))
