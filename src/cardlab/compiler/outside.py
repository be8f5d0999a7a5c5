"""What compiled rules take from outside the game in hand: code, classes and constants.

Each value is recorded as the way in which it was read from one that was met before. So another
process can read the same values again, and learn without compiling whether any has changed.
"""

import builtins
import dataclasses
import inspect
import operator
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path
from types import CodeType, FunctionType, GenericAlias, MethodType, ModuleType, UnionType
from typing import Any, Literal, NamedTuple

from cardlab.basics.authors import is_generated, is_ours, is_users
from cardlab.basics.digests import text_digest
from cardlab.basics.version import source_digest
from cardlab.cards.card import Card
from cardlab.compiler.library.layout import LONGEST_DICT
from cardlab.compiler.settings import setting_class

# "setting" is an attribute whose value is given to the code as it runs. "member" runs no code.
# "order" is that of a dict's keys, for rules that loop over it.
Way = Literal["name", "attribute", "setting", "member", "defaults", "import", "order"]

PLAIN = (type(None), bool, int, float, str, bytes, range, slice, Card, Fraction)
_WRAPPED = {
    property: ("fget", "fset"),
    cached_property: ("func",),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
    MethodType: ("__func__", "__self__"),
    partial: ("func", "args", "keywords"),
    UnionType: ("__args__",),
    GenericAlias: ("__origin__", "__args__"),
}


class Absent(NamedTuple):
    """In place of a value that could not be read."""

    cause: str
    error: type[Exception]


class Read(NamedTuple):
    owner: Any
    way: Way
    name: str
    value: Any
    by_user: bool  # Whether the user's own code read it.


class SavedRead(NamedTuple):
    """A Read that can be kept on disk. Its owner is a number, in the order of meeting."""

    owner: int
    way: Way
    name: str
    by_user: bool
    digest: str


class Outside:
    def __init__(self, roots: Sequence[object]) -> None:
        self.roots = roots
        self.reads: dict[tuple[int, Way, str], Read] = {}
        self.is_whole = True  # Whether the compiler's verdict rests on these alone.

    def read(self, owner: Any, way: Way, name: str, *, by_user: bool) -> Any:
        key = id(owner), way, name
        if key not in self.reads:
            self.reads[key] = Read(owner, way, name, _fetched(owner, way, name), by_user)
        return self.reads[key].value

    def forget(self, owner: object, names: set[str]) -> None:
        self.reads = {
            key: read
            for key, read in self.reads.items()
            if read.owner is not owner or read.name not in names
        }

    def saved_reads(self) -> list[SavedRead] | None:
        """None if they would not vouch for the compiler's verdict."""
        met, saved = Met(self.roots), []
        for read in self.reads.values():
            if (owner := met.numbers.get(id(read.owner))) is not None:
                digest = met.digest_of(read)
                saved.append(SavedRead(owner, read.way, read.name, read.by_user, digest))
            elif not _is_compilers(read.owner):
                return None
        return saved if self.is_whole else None

    def retrace(self, saved: Sequence[SavedRead], met: "Met") -> bool:
        """Read the same values again. Are they all as they were? `met` has only the roots."""
        for number, way, name, by_user, digest in saved:
            owner = met.things[number]
            self.read(owner, way, name, by_user=by_user)
            if met.digest_of(self.reads[id(owner), way, name]) != digest:
                return False
        return True


def _is_compilers(thing: object) -> bool:
    """Whether the compiler may have come by it without reading, so that it needs no record."""
    if isinstance(thing, FunctionType | type):
        return not is_users(thing)
    return type(thing) in (*PLAIN, ModuleType) or is_ours(type(thing))


def _fetched(owner: Any, way: Way, name: str) -> Any:
    try:
        if way == "name":
            return _named(owner, name)
        if way == "defaults":
            return _defaults(owner)
        if way == "order":
            return tuple(owner)
        if way == "import":
            exec(name, owner.__globals__, imported := dict[str, Any]())
            return imported
        return inspect.getattr_static(owner, name) if way == "member" else getattr(owner, name)
    except Exception as error:
        return Absent(f"{type(error).__name__}: {error}", type(error))


def _defaults(owner: Any) -> Any:
    """A function's, in order. For a class, its fields' values and their factories, by name."""
    if isinstance(owner, FunctionType):
        return (*(owner.__defaults__ or ()), *(owner.__kwdefaults__ or {}).values())
    if not dataclasses.is_dataclass(owner):
        given = inspect.signature(owner).parameters.values()
        return {each.name: each.default for each in given if each.default is not each.empty}, {}
    return tuple(
        {
            each.name: value
            for each in dataclasses.fields(owner)
            if (value := getattr(each, part)) is not dataclasses.MISSING
        }
        for part in ("default", "default_factory")
    )


def _named(function: FunctionType, name: str) -> Any:
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    if name in cells:
        return cells[name].cell_contents
    for space in (function.__globals__, vars(builtins)):
        if name in space:
            return space[name]
    raise NameError(f"{name} is not defined")


class Met:
    """The things met so far. Each is described with all that can be seen of it without a Read."""

    def __init__(self, roots: Sequence[object]) -> None:
        self.things: list[Any] = []
        self.numbers: dict[int, int] = {}  # By id.
        self.digest = self._digest(roots)

    def digest_of(self, read: Read) -> str:
        is_setting = read.way == "setting" and not isinstance(read.value, Absent)
        return self._digest(str(setting_class(read.owner, read.name)) if is_setting else read.value)

    def _digest(self, thing: object) -> str:
        words = "\0".join(self._words(thing))
        return text_digest(words)[:32]

    def _words(self, thing: Any) -> Iterator[str]:
        cls = type(thing)
        if cls in PLAIN:
            yield hex(thing) if cls is int else repr(thing)
        elif cls is not tuple and id(thing) in self.numbers:
            yield f"as {self.numbers[id(thing)]}"
        else:
            if cls is not tuple:  # Python shares equal tuples as it sees fit.
                self.numbers[id(thing)] = len(self.things)
                self.things.append(thing)
            parts = _parts_of(thing)
            yield f"{cls.__name__} of {len(parts)}"
            for part in parts:
                yield from self._words(part)


def wrapped_in(thing: Any) -> list[Any]:
    """What a property, a bound method or the like is made of."""
    if type(thing) in (operator.itemgetter, operator.attrgetter, operator.methodcaller):
        return [thing.__reduce__()]
    return [getattr(thing, name) for name in _WRAPPED.get(type(thing), ())]


def _parts_of(thing: Any) -> Sequence[Any]:
    cls = type(thing)
    if cls is Absent:
        return [thing.cause]
    if inner := wrapped_in(thing):
        return inner
    if isinstance(thing, tuple | list | set | frozenset | dict) and len(thing) > LONGEST_DICT:
        return [cls]  # It is refused, whatever it holds.
    if isinstance(thing, dict):
        return [cls, *thing.items()]
    if isinstance(thing, tuple | list | set | frozenset):
        return [cls, bool(getattr(thing, "__dict__", None)), *thing]
    if isinstance(thing, Enum):
        return [cls, thing._name_, thing._value_]
    if isinstance(thing, CodeType):
        where = thing.co_filename, thing.co_firstlineno, thing.co_linetable
        takes = thing.co_flags, thing.co_argcount, thing.co_posonlyargcount, thing.co_kwonlyargcount
        names = thing.co_qualname, thing.co_names, thing.co_varnames, thing.co_freevars
        return [*where, *takes, *names, thing.co_code, thing.co_exceptiontable, thing.co_consts]
    if isinstance(thing, FunctionType) and (is_users(thing) or is_generated(thing)):
        return [thing.__code__]
    if isinstance(thing, FunctionType):
        file = thing.__code__.co_filename
        return [file, thing.__code__.co_qualname, is_ours(thing) and source_digest(Path(file))]
    if isinstance(thing, type) and (is_users(thing) or is_ours(thing)):
        return [thing.__qualname__, cls, thing.__bases__, *_members(thing)]
    if isinstance(thing, type | ModuleType) or inspect.isroutine(thing):
        return [getattr(thing, name, None) for name in ("__module__", "__qualname__", "__name__")]
    return [cls]


def _members(cls: Any) -> Iterator[tuple[Any, ...]]:
    """A class's code, and only the kind of its data, since that is read where it is used."""
    members: Mapping[str, Any] = vars(cls)
    for name, member in sorted(members.items()):
        if name.startswith(("__annotat", "__doc__")):  # Newer Pythons fill these in on first use.
            continue
        if hasattr(type(member), "__get__"):
            yield name, member
        elif member is None or not (name.startswith("__") or name == "_abc_impl"):
            yield name, type(member).__name__
    if issubclass(cls, Enum):
        yield tuple(cls.__members__.items())
    yield getattr(cls, "_fields", ())
    if options := getattr(cls, "__dataclass_params__", None):
        yield (repr(options),)
        for each in dataclasses.fields(cls):
            yield each.name, each.init, each.compare, each.hash, each.kw_only
