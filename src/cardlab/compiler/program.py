"""What the compiler gives. A run that finds it in the cache need not import the compiler."""

from dataclasses import dataclass
from typing import NamedTuple

from cardlab.compiler.facts import Facts


class Diagnostic(NamedTuple):
    file: str
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.cause}"


class NotCompiled(Exception):
    """The rules leave the subset. The message has the file, the line, the cause and the cure."""


@dataclass(frozen=True)
class Program:
    """One function. It returns 0, or the number of a fault from 1 up."""

    instructions: bytes  # Its blocks, pickled. A run that finds its machine code never loads them.
    facts: Facts
    settings: tuple[str, ...]  # The game's attributes that it is to be given.
    faults: tuple[Diagnostic, ...]
    arena_bytes: int
    pool_bytes: int
