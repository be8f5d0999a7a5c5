"""All that a user's code names, for a game whose paths the compiler could not follow."""

import random
from collections.abc import Hashable, Iterator
from dis import Instruction, get_instructions
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from cardlab.basics.authors import is_library_module, is_users, is_users_module, module_of
from cardlab.compiler.outside import Met, Outside, Way
from cardlab.compiler.source import codes_in

_MOST_THINGS = 20_000
_ASSIGNMENTS = ("STORE_GLOBAL", "STORE_ATTR", "STORE_DEREF")
_MAKERS_OF_CHANCE = {"Random", "SystemRandom", "RandomState", "default_rng"}
_ENTROPY = {"secrets", "urandom", "uuid4"}
_CLOCKS = {"time", "time_ns", "perf_counter", "perf_counter_ns", "monotonic", "now"}
_SIGNS_OF_CHANCE = _MAKERS_OF_CHANCE | _ENTROPY | _CLOCKS


class Reach:
    def __init__(self, roots: tuple[object, ...]) -> None:
        self.outside, self._met = Outside(roots), Met(roots)
        for number, thing in enumerate(self._met.things):  # The list grows as it is read.
            for way, name in _named_by(thing) if number < _MOST_THINGS else ():
                self.outside.read(thing, way, name, by_user=True)
                self._met.digest_of(self.outside.reads[id(thing), way, name])

    @property
    def functions(self) -> list[FunctionType]:
        return [t for t in self._met.things if isinstance(t, FunctionType) and is_users(t)]

    def _steps(self) -> Iterator[Instruction]:
        codes = (code for function in self.functions for code in codes_in(function.__code__))
        return (step for code in codes for step in get_instructions(code))

    def uses_global(self, name: str) -> bool:
        return any((step.opname, step.argval) == ("LOAD_GLOBAL", name) for step in self._steps())

    def constants(self) -> Outside:
        """Only what play cannot change, and what stays the same if the program is moved."""
        assigned = {step.argval for step in self._steps() if step.opname in _ASSIGNMENTS}
        kept = Outside(self.outside.roots)
        kept.reads = {
            key: read
            for key, read in self.outside.reads.items()
            if read.name not in assigned
            and not read.name.startswith("__")
            and _is_fixed(read.value)
        }
        return kept

    @property
    def has_hidden_chance(self) -> bool:
        """Whether it may draw on chance in a way that leaves `random`'s own state as it was."""
        names = {name for function in self.functions for name in _names_in(function.__code__)}
        return bool(names & _SIGNS_OF_CHANCE) or any(map(_is_generator, self._met.things))


def _named_by(thing: Any) -> Iterator[tuple[Way, str]]:
    if isinstance(thing, FunctionType) and is_users(thing):
        code = thing.__code__
        used = sorted(set(_names_in(code)) & thing.__globals__.keys())
        yield "defaults", ""
        yield from (("name", name) for name in (*code.co_freevars, *used))
    if _is_users_object(thing):
        yield from (("member", name) for name in list(vars(thing)) if not name.startswith("_"))


def _is_users_object(thing: Any) -> bool:
    if isinstance(thing, ModuleType):
        return is_users_module(vars(thing))
    if isinstance(thing, FunctionType):
        return is_users(thing)
    cls = thing if isinstance(thing, type) else type(thing)
    is_installed = is_library_module(getattr(module_of(cls), "__dict__", {}))
    return hasattr(thing, "__dict__") and is_users(cls) and not is_installed


def _names_in(code: CodeType) -> Iterator[str]:
    return (name for each in codes_in(code) for name in each.co_names)


def _is_fixed(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_fixed, value))
    return isinstance(value, Hashable) and not (isinstance(value, str) and Path(value).anchor)


def _is_generator(thing: object) -> bool:
    owner = getattr(thing, "__self__", thing) if callable(thing) else thing
    if isinstance(owner, random.Random):
        return owner is not random.random.__self__  # type: ignore[attr-defined]
    return type(owner).__module__.startswith("numpy.random")
