"""Reading users' text files, and writing files without ever leaving half of one."""

import hashlib
import json
import os
import re
import shutil
import stat
import sys
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE
from collections.abc import Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from cardlab.basics import limits
from cardlab.basics.errors import InputError, RunError, quote

PathLike = str | os.PathLike[str]

_EMPTY = (b"", BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF32_LE, BOM_UTF32_BE)
_STREAMS = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}
_LONG_NAME = 100  # Bytes. With an ending added, a longer name may be more than a disk allows.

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


def as_path(value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or not str(value) or "\0" in str(value):
        raise InputError(f"{quote(value)} is not a file name. Give the path of a file.")
    return Path(os.path.expanduser(value))  # noqa: PTH111 (Path.expanduser raises on ~typo)


def identity(file: Path | int) -> Hashable:
    """The same for every name of one file, and for a descriptor that is open on it."""
    with suppress(OSError):
        found = os.stat(file)  # noqa: PTH116 (a descriptor has no Path)
        if found.st_ino:  # Some network disks do not number their files.
            return found.st_dev, found.st_ino
    return file if isinstance(file, int) else os.path.normcase(os.path.realpath(file))


@contextmanager
def remembering_inputs() -> Iterator[None]:
    """Goes round a command, or decorates a public function, so that `was_read` can answer."""
    outer = _inputs.get()
    token = _inputs.set(set() if outer is None else outer)
    try:
        yield
    finally:
        _inputs.reset(token)


def was_read(path: Path) -> bool:
    inputs = _inputs.get() or set()
    if identity(path) in inputs:
        return True
    if any(isinstance(each, bytes) for each in inputs):
        with suppress(OSError):
            return bytes.fromhex(digest_of(path)) in inputs
    return False


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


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


def _remember(file: BinaryIO, name: Path | str, data: bytearray) -> None:
    if (inputs := _inputs.get()) is None:
        return
    with suppress(OSError):  # A program may put something with no descriptor in place of stdin.
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            inputs.add(identity(name if isinstance(name, Path) else file.fileno()))
            return
    inputs.add(hashlib.sha256(data).digest())  # A pipe does not say which file it came from.


def read_text(path: Path, most: int = limits.TEXT_BYTES, *, pipes: bool = False) -> str:
    """A file's text. Pipes and devices can block for ever, so they are taken only on request."""
    try:
        _check_size(path.stat().st_size, path, most)
        if path.is_dir() or not (pipes or path.is_file()):
            raise InputError(f"{path} is not an ordinary file. Give the path of a text file.")
        with path.open("rb") as file:
            return _read(file, path, most)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}. Check the path.") from None


def read_standard_input(most: int = limits.TEXT_BYTES) -> str:
    if sys.stdin is None:
        raise InputError("there is no standard input to read. Give the cards or a file.")
    return _read(sys.stdin.buffer, "standard input", most)


def _check_size(size: int, name: object, most: int) -> None:
    if size > most:
        raise InputError(f"{name} is over the limit of {most // 10**6} MB. Is it the right file?")


def _read(file: BinaryIO, name: Path | str, most: int) -> str:
    data = bytearray()
    while chunk := file.read(1 << 16):
        data += chunk
        _check_size(len(data), name, most)
    _remember(file, name, data)
    return _decoded(bytes(data), name).replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes, name: Path | str) -> str:
    from bs4 import UnicodeDammit

    if data in _EMPTY:  # The library takes an empty text for a failure, and logs a warning.
        return ""
    # As `user_encodings`, these come after a byte order mark. Latin-1 fits any bytes, so the
    # library never goes on to ask chardet or the like, which may or may not be installed.
    found = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252", "latin-1"])
    text = found.unicode_markup
    if text is None or "\0" in text or found.original_encoding == "latin-1":
        raise InputError(
            f"{name} is not text, or is UTF-16 that is cut short or has no byte order mark. "
            "Save it as UTF-8."
        )
    return text


def check_folder(path: Path) -> None:
    """Refuse a path at which no file could be."""
    if str(path) == "-":
        raise InputError("- stands only for standard input. Give a file name to write to.")
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder. Give a file name.")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: no folder {path.parent}. Make it first.")
    except OSError as error:
        raise InputError(unwritable(path, error)) from None


def check_writable(path: Path) -> None:
    """Find out before the work, not after, that its output could not be written."""
    check_folder(path)
    if is_stream(path):
        return
    try:
        _check_unprotected(path)
        with _draft(path) as draft:
            draft.touch()
    except OSError as error:
        raise InputError(unwritable(path, error)) from None


def write_file(path: Path, data: bytes) -> None:
    with writing(path) as file:
        file.write(data)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file to write in pieces. It replaces the old one in one step, if the block ends well.

    So a crash or an exception leaves the old file, and never half of the new one.
    """
    try:
        with _opened(path) as file:
            yield file
    except OSError as error:
        raise RunError(unwritable(path, error)) from None


def _opened(path: Path) -> AbstractContextManager[BinaryIO]:
    if (descriptor := _descriptor(path)) is not None:
        # To open it by name would empty the file that the shell is adding to.
        return open(descriptor, "wb", closefd=False)
    return path.open("wb") if is_stream(path) else _drafting(path)


@contextmanager
def _drafting(path: Path) -> Iterator[BinaryIO]:
    _check_unprotected(path)
    with _draft(path) as draft:
        with draft.open("xb") as file:
            with suppress(OSError):  # There may be no old file, or no modes on this disk.
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        check_not_data(path)  # A game may have read it since the work began.
        _written.add(draft.replace(os.path.realpath(path)))


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """A free name that no other writer has. Whatever is left under it is removed afterwards.

    Whoever holds the lock takes the usual name, and so clears up after a writer that was killed.
    """
    draft, lock = beside(path, f"draft-{os.urandom(8).hex()}"), beside(path, "draft-lock")
    with ExitStack() as afterwards:
        with suppress(OSError, ImportError):  # The lock is taken, or there are no locks here.
            from filelock import FileLock

            lock.parent.stat()  # filelock would make a missing folder.
            afterwards.enter_context(FileLock(lock, timeout=0))
            afterwards.callback(_remove, lock)
            beside(path, "draft").unlink(missing_ok=True)
            draft = beside(path, "draft")
        afterwards.callback(_remove, draft)
        yield draft


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _check_unprotected(path: Path) -> None:
    """Renaming would replace even a file that is write-protected."""
    with suppress(FileNotFoundError):
        os.close(os.open(path, os.O_WRONLY | os.O_APPEND))


def beside(path: Path, ending: str) -> Path:
    """A hidden working file next to the file that `path` really names."""
    real = Path(os.path.realpath(path))
    name = os.fsencode(real.name)
    short = real.name if len(name) <= _LONG_NAME else hashlib.sha256(name).hexdigest()
    return real.with_name(f".{short}.cardlab-{ending}")


def is_stream(path: Path) -> bool:
    """Whether this is a device, a pipe or a name like /dev/stdout, and so is never replaced."""
    return _descriptor(path) is not None or (path.exists() and not path.is_file())


def _descriptor(path: Path) -> int | None:
    numbered = re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,9})", str(path))
    return int(numbered[1]) if numbered else _STREAMS.get(str(path))


def unwritable(path: Path, error: OSError) -> str:
    return f"cannot write {path}: {error.strerror}. Make room there, or choose another path."
