"""The state of one pass: which function it is in, and the faults and refusals met so far."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple, NoReturn

from cardlab.basics.authors import is_ours
from cardlab.compiler.flow import DeadEnd, Flow, Label
from cardlab.compiler.inference import Fatal, Inference, Variable
from cardlab.compiler.instructions import Area, Constant, Exit, Operand
from cardlab.compiler.outside import Outside
from cardlab.compiler.placing import Placing
from cardlab.compiler.program import Diagnostic, Look
from cardlab.compiler.setup import Setup
from cardlab.compiler.source import FunctionNode, outline
from cardlab.compiler.types import Capturing, Shape
from cardlab.compiler.values import Value
from cardlab.rules.game import Game
from cardlab.rules.traits import BUILT_IN

_SLIPS = (TypeError, AttributeError, NameError, AssertionError, RuntimeError)
_LIBRARY = str(Path(__file__).parent / "library")

Named = dict[str, Value]  # Arguments, by name.
Primitives = dict[Any, Callable[..., Value]]  # What writes the code for a call of each.


@dataclass(frozen=True)
class Function(Capturing):
    """A function's tree, the outermost function that it is written in, and any call round it."""

    node: FunctionNode
    origin: FunctionType
    owner: str  # The name of the class that it is in.
    outer: "Scope | None" = None

    def calls(self) -> Iterator[Shape]:
        if self.outer:
            yield from self.outer.calls()

    @cached_property
    def file(self) -> str:
        return self.origin.__code__.co_filename

    @cached_property
    def is_users(self) -> bool:
        return not is_ours(self.origin)

    @cached_property
    def in_library(self) -> bool:
        return self.file.startswith(_LIBRARY)

    @cached_property
    def built_in(self) -> bool:
        """Whether it is a rule of a built-in game, whose narration is known to change nothing."""
        name = self.origin.__name__
        is_rule = any(vars(cls).get(name) is self.origin for cls in BUILT_IN)
        return is_rule and not (self.outer or self.is_users)


@dataclass(frozen=True)
class Scope(Capturing):
    place: int
    function: Function
    shape: Shape

    def calls(self) -> Iterator[Shape]:
        yield self.shape
        yield from self.function.calls()


@dataclass
class Frame:
    scope: Scope
    caller: "Frame | None"
    on_yield: Callable[[Value], None] | None = None
    line: int = 0
    returns: Label = field(default_factory=list)
    loops: list[tuple[Label, Label]] = field(default_factory=list)  # For break, and continue.
    handlers: list[tuple[Any, Label]] = field(default_factory=list)  # For except.
    captured: bool = False  # Whether a function made here may outlast the call.
    unordered_from: int | None = None  # If it loops in no set order: the loops round the call.
    objection: str = ""  # To anything that would show that order.

    @property
    def function(self) -> Function:
        return self.scope.function

    def chain(self) -> Iterator["Frame"]:
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.caller


class Glance(NamedTuple):
    """A look at a card that may be face down."""

    seen: Operand
    card: Operand
    guard: int  # The block that stops the game if it is.


class Pass(Flow):
    frame: Frame

    def __init__(
        self, setup: Setup, inferred: Inference, outside: Outside, primitives: Primitives
    ) -> None:
        super().__init__(inferred)
        self.primitives = primitives
        self.setup, self.game, self.outside = setup, setup.game, outside
        self.objections: dict[type, str | None] = {}
        self.admitted: dict[int, tuple[object, Value]] = {}
        self.refusals: list[Diagnostic] = []
        self.faults: dict[Diagnostic, int] = {}  # Each is a number that the code may return.
        self.settings: dict[str, int] = {}  # The game's attributes that the code reads as it runs.
        self.setting_values: dict[str, Value] = {}
        self.looks: dict[Operand, Look] = {}  # The registers that hold something seen on a card.
        self.glances: list[Glance] = []
        self.shown_to_by: set[Operand] = set()  # The registers of cards that a draw gives its `by`.
        self.mistakes: set[int] = set()  # The blocks at which Python would raise an error.
        self.draws = self.prints = self.makes_cards = self.draws_cards = False
        self.forbids_changes = False
        self.reads_deal = False  # Whether the rules get cards in any way but by drawing them.
        self.rule_has_state = False  # Whether the game's `card_rule` uses what play has set.
        code = getattr(type(self.game).play, "__code__", Game.play.__code__)
        self.latest = code.co_filename, code.co_firstlineno  # The user's line that was met last.
        self.loop_lines: dict[int, tuple[str, int]] = {}
        self.placing = Placing()
        self.tags: dict[Hashable, int] = {}
        self.building: dict[Operand, int] = {}  # The objects whose __init__ is running.
        self.any_order: set[int] = set()  # The places of arguments whose order cannot matter.
        self.unordered: set[FunctionNode] = set()  # Comprehensions that loop over a set.
        self.fixed_bytes = self.pools = self.changes = 0
        self.last_change: dict[Hashable, int] = {}

    @contextmanager
    def inside(self, frame: Frame) -> Iterator[None]:
        outer = getattr(self, "frame", frame)
        self.frame = frame
        try:
            yield
        finally:
            self.frame = outer

    def variable(self, name: str) -> Variable | None:
        """The local variable that a name means here, if it means one."""
        scope: Scope | None = self.frame.scope
        while scope and name not in outline(scope.function.node).names:
            scope = scope.function.outer
        return (scope.place, name) if scope else None

    def assign(self, name: str, value: Value) -> None:
        variable = self.variable(name) or self.refuse_keeping(name)
        self.check_change(variable)
        self.write(variable, value)

    @property
    def is_in_try(self) -> bool:
        return any(frame.handlers for frame in self.frame.chain())

    def loop(self, turn: Callable[[], None]) -> None:
        self.loop_lines[self.place] = self.latest
        super().loop(turn)

    def shape_here(self, place: int) -> Shape:
        if place not in self.inferred.shapes:
            self.inferred.shapes[place] = Shape(some_in=set(self.loops), all_in=set(self.loops))
        return self.inferred.shapes[place].root

    def forbid_changes(self, frame: Frame, objection: str) -> None:
        """A loop over a set or a draw may change only what it makes, or its order would show."""
        frame.unordered_from, frame.objection = len(self.loops), objection
        self.forbids_changes = True

    def check_change(self, changed: Shape | Variable) -> None:
        inner = set()
        for frame in self.frame.chain() if self.forbids_changes else ():
            inner.add(frame.scope.place)
            if frame.unordered_from is not None and not (
                changed.all_in.intersection(self.loops[frame.unordered_from :])
                if isinstance(changed, Shape)
                else changed[0] in inner
            ):
                self.refuse(frame.objection)

    def check_stop(self) -> None:
        """In a loop that may never end, so that Ctrl-C can reach it."""
        flag = self.emit("load_shared", Area("stop"))
        self.fail_if(self.emit("ne", flag, Constant("byte", 0)), "the run was stopped")

    def setting(self, name: str, words: int = 1) -> Operand:
        """The address of a key's value. It is no part of the code, which serves every value."""
        start = sum(size for _, size in takewhile(lambda s: s[0] != name, self.settings.items()))
        self.settings[name] = words
        return self.emit("offset", Area("settings"), start, 8, block=self.entry)

    def refuse(self, cause: str) -> NoReturn:
        """These rules cannot be compiled, unless a later pass finds that no game comes here."""
        self.refusals.append(self.diagnostic(cause))
        raise DeadEnd

    def refuse_keeping(self, name: str) -> NoReturn:
        self.refuse(f"this keeps {name} from game to game. Make it a variable of play")

    def fail(self, cause: str, error: type[BaseException] | None = None) -> NoReturn:
        """Python raises here. Go to the `except` that takes the error, or let Python report it.

        With no `error`, it is a slip such as a wrong type, and no `except` is followed.
        """
        for frame in self.frame.chain():
            for caught, label in reversed(frame.handlers):
                if error and issubclass(error, caught):
                    self.reach(label)
                    raise DeadEnd
                if not error and frame.function.is_users and _takes_slips(caught):
                    self.refuse(f"{cause}, and to catch that is not compiled. Test for it first")
            # StopIteration does not come out of a generator as itself. And which error comes
            # first may depend on a set's order.
            if error and frame.unordered_from is not None and self.is_in_try:
                self.refuse(frame.objection)
            if error is StopIteration and frame.on_yield:
                self.fail(cause)
        self.mistakes.add(self.block.number)
        self.leave_to_python(cause)

    def leave_to_python(self, cause: str) -> NoReturn:
        """Python plays this one game. It must take no path that is not compiled, or facts fail."""
        number = self.faults.setdefault(self.diagnostic(cause), len(self.faults) + 1)
        self.block.exit = Exit("return", operand=Constant("word", number))
        raise DeadEnd

    def fail_if(self, bit: Operand, cause: str, error: type[BaseException] | None = None) -> None:
        """With no `error`, this is a limit of compiled code, which Python simply goes on from."""
        bad, good, variables = self.new_block(), self.new_block(), self.variables
        self.block.exit = Exit("guard", (bad.number, good.number), bit)
        self.block, self.variables = bad, dict(variables) if error else variables
        with suppress(DeadEnd):
            self.fail(cause, error) if error else self.leave_to_python(cause)
        self.block, self.variables = good, variables

    def diagnostic(self, cause: str) -> Diagnostic:
        """It is laid at the innermost line of the user's own code, or else of a built-in game."""
        frames = list(self.frame.chain()) if hasattr(self, "frame") else []
        theirs = [frame for frame in frames if frame.function.is_users]
        readable = [frame for frame in frames if not frame.function.in_library]
        if found := theirs or readable:
            return Diagnostic(found[0].function.file, found[0].line, cause)
        return Diagnostic(*self.latest, cause)

    def diagnostic_of(self, fatal: Fatal) -> Diagnostic:
        return Diagnostic(*self.loop_lines.get(fatal.place or 0, self.latest), str(fatal))


def _takes_slips(caught: Any) -> bool:
    return any(issubclass(slip, caught) for slip in _SLIPS)
