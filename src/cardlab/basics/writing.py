"""Writing files without ever leaving half of one."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cardlab.basics.digests import digest
from cardlab.basics.errors import InputError, RunError
from cardlab.basics.inputs import check_not_data, remember_output

_STREAMS = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}
_LONG_NAME = 100  # Bytes. With an ending added, a longer name may be more than a disk allows.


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
        remember_output(draft.replace(os.path.realpath(path)))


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
    short = real.name if len(name) <= _LONG_NAME else digest(name)
    return real.with_name(f".{short}.cardlab-{ending}")


def is_stream(path: Path) -> bool:
    """Whether this is a device, a pipe or a name like /dev/stdout, and so is never replaced."""
    return _descriptor(path) is not None or (path.exists() and not path.is_file())


def _descriptor(path: Path) -> int | None:
    numbered = re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,9})", str(path))
    return int(numbered[1]) if numbered else _STREAMS.get(str(path))


def unwritable(path: Path, error: OSError) -> str:
    return f"cannot write {path}: {error.strerror}. Make room there, or choose another path."
