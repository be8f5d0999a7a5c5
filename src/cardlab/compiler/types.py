"""The types that the compiler gives to values."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from types import BuiltinMethodType, MethodType, UnionType
from typing import Any

from cardlab.cards.card import Card
from cardlab.compiler.instructions import MachineType


@dataclass(frozen=True)
class Scalar:
    cls: type
    held_in: tuple[MachineType, ...]
    is_filled: bool = False  # Of text: whether it is known not to be empty.


INT, BOOL = Scalar(int, ("word",)), Scalar(bool, ("bit",))
FLOAT, CARD = Scalar(float, ("float",)), Scalar(Card, ("word",))
# Narration. It can be added to and passed on, but never looked at.
TEXTS = TEXT, SENTENCE = Scalar(str, ()), Scalar(str, (), is_filled=True)
NUMBERS = {int: INT, bool: BOOL, float: FLOAT}


@dataclass(frozen=True, eq=False)
class Const:
    """Any Python object that is the same in every game."""

    obj: Any

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Const) or type(self.obj) is not type(other.obj):
            return False
        made_afresh = type(self.obj) in (int, str, MethodType, BuiltinMethodType, UnionType)
        return self.obj is other.obj or (made_afresh and self.obj == other.obj)


@dataclass(frozen=True)
class Struct:
    """A fixed number of values: a tuple, a frozen dataclass, a range, a function's defaults."""

    tag: Any  # Usually the class.
    parts: tuple["Type", ...]


@dataclass(eq=False)
class Shape:
    """What is known of some objects in memory. Two that may be taken for each other share one."""

    fields: dict[str, "Type"] = field(default_factory=dict)  # A ring's items are the field ITEMS.
    traits: set[str] = field(default_factory=set)
    # Loops: those in which some of the objects are made, all are, and one may outlast its turn.
    some_in: set[int] = field(default_factory=set)
    all_in: set[int] = field(default_factory=set)
    outlives: set[int] = field(default_factory=set)
    merged_into: "Shape | None" = None

    @property
    def root(self) -> "Shape":
        return self.merged_into.root if self.merged_into else self


ITEMS = "[]"


class Capturing:
    """The tag of a Struct that needs the variables of some calls: a function, or a generator."""

    def calls(self) -> Iterator[Shape]:
        """A call has one set of variables, so it is given a Shape to learn if that is enough."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Ref:
    """An object that can change: a list, a pile, a Player."""

    cls: type
    _shape: Shape

    @property
    def shape(self) -> Shape:
        return self._shape.root

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ref) and (self.cls, self.shape) == (other.cls, other.shape)


@dataclass(frozen=True)
class Union:
    """One of several types. The first register says which, and each has registers of its own."""

    options: tuple["Type", ...]


Type = Scalar | Const | Struct | Ref | Union


def machine_types(kind: Type) -> tuple[MachineType, ...]:
    if isinstance(kind, Scalar):
        return kind.held_in
    if isinstance(kind, Const):
        return ()
    if isinstance(kind, Ref):
        return ("address",)
    if isinstance(kind, Struct):
        return tuple(each for part in kind.parts for each in machine_types(part))
    return ("word", *(each for option in kind.options for each in machine_types(option)))


def options_of(kind: Type) -> tuple[Type, ...]:
    return kind.options if isinstance(kind, Union) else (kind,)


def widened(kind: Type) -> Type:
    """The type of any number, for that of a constant one."""
    return NUMBERS.get(type(kind.obj), kind) if isinstance(kind, Const) else kind


def alike(one: Type, other: Type) -> bool:
    """Whether one type can stand for both, with no Union."""
    if isinstance(one, Struct) and isinstance(other, Struct):
        return one.tag == other.tag and len(one.parts) == len(other.parts)
    if isinstance(one, Ref) and isinstance(other, Ref):
        return one.cls is other.cls
    return widened(one) == widened(other)


def shapes_in(kind: Type) -> Iterator[Shape]:
    if isinstance(kind, Ref):
        yield kind.shape
    elif isinstance(kind, Union):
        for option in kind.options:
            yield from shapes_in(option)
    elif isinstance(kind, Struct):
        if isinstance(kind.tag, Capturing):
            yield from kind.tag.calls()
        for part in kind.parts:
            yield from shapes_in(part)
