"""Remembering the files that a command reads, so that none of its outputs replaces one."""

import os
import stat
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from cardlab.basics.digests import digest, digest_of
from cardlab.basics.errors import InputError
from cardlab.basics.files import identity

# The identity of each file that has been read, a digest of whatever came through a pipe, and the
# DataFiles of any code of the user's that is in use.
_inputs: ContextVar[set[Hashable] | None] = ContextVar("inputs", default=None)
_written: set[Path] = set()  # By cardlab, in this process.


@dataclass(eq=False)
class DataFiles:
    """What some code of the user's has read, by real path. Any thread may add to it."""

    read: set[Path] = field(default_factory=set)
    maybe: set[Path] = field(default_factory=set)  # By a script, for a game or for other ends.
    at_loading: dict[Path, str] = field(default_factory=dict)  # With their digests at the time.
    loading: bool = False


@contextmanager
def remembering_inputs() -> Iterator[None]:
    """Goes round a command, or decorates a public function, so that `was_read` can answer."""
    outer = _inputs.get()
    token = _inputs.set(set() if outer is None else outer)
    try:
        yield
    finally:
        _inputs.reset(token)


def remember_input(file: BinaryIO, name: Path | str, data: bytearray) -> None:
    if (inputs := _inputs.get()) is None:
        return
    with suppress(OSError):  # A program may put something with no descriptor in place of stdin.
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            inputs.add(identity(name if isinstance(name, Path) else file.fileno()))
            return
    inputs.add(digest(data))  # A pipe does not say which file it came from.


def remember_output(path: Path) -> None:
    _written.add(path)


def was_read(path: Path) -> bool:
    inputs = _inputs.get() or set()
    if identity(path) in inputs:
        return True
    if any(isinstance(each, str) for each in inputs):
        with suppress(OSError):
            return digest_of(path) in inputs
    return False


def keep_data(data: DataFiles) -> None:
    """Count these files as inputs of the command in hand, with any that join them later."""
    if (inputs := _inputs.get()) is not None:
        inputs.add(data)


def is_data(path: Path) -> bool:
    return _is_among(path, (file for data in _data_in_use() for file in data.read.copy()))


def may_be_data(path: Path) -> bool:
    """A script that reads a file that cardlab wrote is only looking at its results."""
    return _is_among(path, (file for data in _data_in_use() for file in data.maybe - _written))


def check_not_data(path: Path) -> None:
    if is_data(path):
        raise InputError(
            f"{path} is named for two things, since your game or shuffle also reads it. "
            "Write to another file."
        )


def _data_in_use() -> list[DataFiles]:
    return [each for each in _inputs.get() or () if isinstance(each, DataFiles)]


def _is_among(path: Path, files: Iterable[Path]) -> bool:
    return path.exists() and identity(path) in map(identity, files)
