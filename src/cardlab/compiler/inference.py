"""What one pass over the rules learns for the next. The last pass is one that learns nothing."""

from collections.abc import Hashable
from typing import Any

from cardlab.compiler.types import (
    ITEMS,
    Ref,
    Shape,
    Struct,
    Type,
    Union,
    alike,
    options_of,
    shapes_in,
    widened,
)

Variable = tuple[int, str]  # The place of a call, and a name.


# The work is counted, not timed, so that a game compiles on every machine or on none. This much
# takes a few seconds.
_BUDGET = 320_000
_MOST_SIZES, _MOST_DEPTH = 5, 8  # Of the tuples that one variable holds.


class Fatal(Exception):
    """No further pass would help. The message has the cause and the cure."""

    def __init__(self, message: str, place: int | None = None) -> None:
        super().__init__(message)
        self.place = place  # Of the loop that is at fault.


class Inference:
    """Every call is inlined, so a place is a path through calls. Each has a number."""

    def __init__(self) -> None:
        self.learned, self.work = True, 0
        self.places: dict[tuple[int, Hashable], int] = {}
        self.carried: dict[int, dict[Variable, Type]] = {}  # By each loop, from turn to turn.
        self.shapes: dict[int, Shape] = {}  # By the place where their objects are made.
        self.on_game: set[str] = set()  # The attributes that play sets on `self`.
        self.notes: set[Hashable] = set()

    def spend(self, work: int = 1) -> None:
        self.work += work
        if self.work > _BUDGET:
            raise Fatal("these rules are too long to compile. Use loops in place of repeated code")

    def learn(self, known: set[Any], lesson: Hashable) -> None:
        if lesson not in known:
            known.add(lesson)
            self.learned = True

    def note(self, lesson: Hashable) -> None:
        self.learn(self.notes, lesson)

    def join(self, one: Type, other: Type) -> Type:
        """The narrowest type that holds both."""
        self.spend()
        if one == other:
            return one
        if isinstance(one, Union) or isinstance(other, Union) or not alike(one, other):
            options = list(options_of(one))
            for new in options_of(other):
                place = next((i for i, old in enumerate(options) if alike(old, new)), None)
                if place is None:
                    options.append(new)
                else:
                    options[place] = self.join(options[place], new)
            return Union(tuple(options))
        if isinstance(one, Struct) and isinstance(other, Struct):
            return Struct(one.tag, tuple(map(self.join, one.parts, other.parts)))
        if isinstance(one, Ref) and isinstance(other, Ref):
            self._merge(one.shape, other.shape)
        return widened(one)

    def hold(self, shape: Shape, name: str, kind: Type) -> Type:
        """Let a field hold this type too, and give the type that it then has."""
        old = shape.fields.get(name)
        new = kind if old is None else self.join(old, kind)
        if new != old:
            check_settles(new, "an item of a list" if name == ITEMS else name)
            shape.root.fields[name], self.learned = new, True
        return new

    def _merge(self, kept: Shape, gone: Shape) -> None:
        gone.merged_into, self.learned = kept, True
        kept.traits |= gone.traits
        kept.some_in |= gone.some_in
        kept.all_in &= gone.all_in
        kept.outlives |= gone.outlives
        for name, kind in list(gone.fields.items()):
            self.hold(kept.root, name, kind)

    def conclude(self) -> None:
        """After a pass: which objects may outlast a turn of a loop."""
        for place, carried in self.carried.items():
            for kind in carried.values():
                for shape in shapes_in(kind):
                    self._outlive(shape, {place})
        for holder in [shape.root for shape in self.shapes.values()]:
            for kind in holder.fields.values():
                for shape in shapes_in(kind):
                    self._outlive(shape, shape.some_in - holder.all_in | holder.outlives)

    def _outlive(self, shape: Shape, loops: set[int]) -> None:
        if new := (loops & shape.some_in) - shape.outlives:
            shape.outlives |= new
            self.learned = True
            for kind in shape.fields.values():
                for held in shapes_in(kind):
                    self._outlive(held, new)


def check_settles(kind: Type, name: str, loop: int | None = None) -> None:
    """Each size of tuple is a type of its own, so one that grows would need passes without end."""
    sizes = [each for each in options_of(kind) if isinstance(each, Struct) and each.tag is tuple]
    if len(sizes) > _MOST_SIZES or _depth(kind) > _MOST_DEPTH:
        raise Fatal(f"{name} is a tuple that grows, which is not compiled. Use a list", loop)


def _depth(kind: Type) -> int:
    parts = (part for each in options_of(kind) if isinstance(each, Struct) for part in each.parts)
    return 1 + max(map(_depth, parts), default=0)
