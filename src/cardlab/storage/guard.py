"""Which files cardlab refuses to replace. Every file that it writes is checked here first."""

import os
import re
from contextlib import suppress
from pathlib import Path

from cardlab.basics import limits
from cardlab.basics.errors import InputError
from cardlab.basics.files import identity
from cardlab.basics.inputs import check_not_data, may_be_data, was_read
from cardlab.basics.writing import is_stream

_SOURCES = {".py": "Python source", ".pyw": "Python source", ".toml": "a rules or settings file"}
_HEAD = 4096  # Bytes.


def check_replaceable(path: Path, *, by_a_run: bool = False) -> None:
    """Refuse to replace a user's work. Only a run may take the place of a saved run."""
    with suppress(OSError):  # If the file cannot even be looked at, writing it will say why.
        check_not_data(path)
        if path.exists() and not is_stream(path) and (reason := _reason(path, by_a_run)):
            raise InputError(f"{path} {reason}. Write to another file.")


def _reason(path: Path, by_a_run: bool) -> str | None:
    if identity(path) in (identity(1), identity(2)):
        return "is where this command's own output goes"
    if _holds_run(path):
        return None if by_a_run else "holds a run"
    if was_read(path):
        return "is named for two things, since this command also reads it"
    for name in (path, Path(os.path.realpath(path))):
        if source := _SOURCES.get(name.suffix.lower()):
            return f"is {source}"
    if re.match(rb"#!.*python", _ascii(path, _HEAD)):
        return "is Python source"
    if may_be_data(path):
        return "was read by this program, so your game or shuffle may depend on it"
    return None


def _holds_run(path: Path) -> bool:
    """Also a run that was cut short, reformatted or re-encoded, so this does not parse it."""
    head = _ascii(path, _HEAD)
    if re.match(rb'\s*{\s*"format"', head):
        return True
    text = _ascii(path, limits.SAVED_BYTES) if b"{" in head else b""
    return all(key in text for key in (b'"format"', b'"state"', b'"checksum"'))


def _ascii(path: Path, most: int) -> bytes:
    """The ASCII characters at the start of a file. They are the same in any encoding."""
    with path.open("rb") as file:
        size = min(most, path.stat().st_size)
        return file.read(size).translate(None, bytes([0, *range(128, 256)]))
