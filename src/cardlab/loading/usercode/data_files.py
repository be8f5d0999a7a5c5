"""Noticing the files that a user's own code reads, so that no output replaces one.

Python tells an audit hook of each file that is opened, and the stack says whose code asked.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from inspect import currentframe
from pathlib import Path
from traceback import walk_stack
from types import FrameType
from typing import Any

from cardlab.basics.authors import is_library, is_library_module, package_of, users_parts
from cardlab.basics.digests import digest_of, text_digest
from cardlab.basics.inputs import DataFiles, keep_data
from cardlab.basics.reading import read_bytes
from cardlab.loading.usercode.programs import program_named, program_of

_CODE = (".py", ".pyw", ".pyc")
# For all the code that cardlab did not load: a script or a notebook, and the modules it imports.
_SCRIPT = DataFiles()


def data_files_of(thing: object) -> dict[str, str]:
    """The SHA-256 of each file that was read as a class's or a function's program was loaded.

    Files of one name in different folders share an entry, which depends on them all.
    """
    program = program_of(thing.func if isinstance(thing, partial) else thing)
    digests: dict[str, str] = {}
    for path, digest in program.data.at_loading.items() if program else ():
        earlier = digests.get(path.name)
        digests[path.name] = text_digest(earlier + digest) if earlier else digest
    return digests


def data_files_read_by(thing: object) -> Iterator[DataFiles]:
    """Where the reads of a class, its bases or a function are noted."""
    for part in users_parts(thing):
        program = program_of(part)
        yield program.data if program else _SCRIPT


def remember_data_files(thing: object) -> None:
    """Count the files that this class or function reads, or has read, as the command's inputs."""
    for data in data_files_read_by(thing):
        keep_data(data)


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("open", "sqlite3.connect") and (caller := getattr(currentframe(), "f_back", None)):
        with suppress(Exception):  # An error here would be the error of whoever opens the file.
            if event != "open" or not arguments[2] & (os.O_WRONLY | os.O_TRUNC):
                _note(os.fsdecode(arguments[0]), caller)


def _note(name: str, frame: FrameType) -> None:
    if name.lower().endswith(_CODE) or not (data := _reader(frame)):
        return
    path = Path(os.path.realpath(name))
    if not path.is_file() or is_library(str(path)):
        return
    if data is _SCRIPT and all(_package(each) != "cardlab" for each, _ in walk_stack(frame)):
        data.maybe.add(path)
        return
    data.read.add(path)
    keep_data(data)
    if data.loading and path not in data.at_loading:
        data.at_loading[path] = digest_of(path)


def _reader(innermost: FrameType) -> DataFiles | None:
    """Whose read this is. None if it is cardlab's own, or that of a package that is starting up."""
    on_request = False  # A program may have cardlab read a rules file or a run for it.
    for frame, _ in walk_stack(innermost):
        if program := program_named(_package(frame)):
            return program.data
        if _package(frame) == "cardlab":
            on_request = on_request or frame.f_code is read_bytes.__code__
            if not on_request:
                return None
        elif not is_library_module(frame.f_globals):
            return None if on_request else _SCRIPT
        elif frame.f_code.co_name == "<module>":
            return None
    return None


def _package(frame: FrameType) -> str:
    return package_of(frame.f_globals.get("__name__"))


sys.addaudithook(_hear)
