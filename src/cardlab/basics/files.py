"""File names, and telling one file from another."""

import os
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

from cardlab.basics.errors import InputError, quote

PathLike = str | os.PathLike[str]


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
