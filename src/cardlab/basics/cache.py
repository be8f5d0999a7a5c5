"""Compiled code on disk. Damaged code can crash Python, so each file ends with its own digest."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from cardlab.basics.digests import digest, text_digest

_MOST_FILES = 400
# A browser may lack platformdirs, and an account may lack a home folder.
_NO_CACHE = (OSError, ImportError, RuntimeError)

_may_compile = ContextVar("may_compile", default=True)


class NotKept(Exception):
    """Some compiled code is not in the cache, and is not to be made."""


@contextmanager
def only_what_is_kept() -> Iterator[None]:
    token = _may_compile.set(False)
    try:
        yield
    finally:
        _may_compile.reset(token)


def check_may_compile() -> None:
    if not _may_compile.get():
        raise NotKept


@cache
def _folder() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen, "cardlab")
    from platformdirs import user_cache_path

    return user_cache_path("cardlab", appauthor=False)


def downloads() -> Path | None:
    """A folder that is never cleared out."""
    with suppress(*_NO_CACHE):
        return _folder().with_name("cardlab-downloads")
    return None


def _file(key: object) -> Path:
    """A key must cover all the code that its entry is made from."""
    return _folder() / f"{text_digest(repr(key))[:40]}.nbc"


def fetch(key: object) -> bytes | None:
    with suppress(*_NO_CACHE):
        stored = _file(key).read_bytes()
        with suppress(OSError):
            _file(key).touch()  # What is in use is the last to be cleared out.
        if digest(stored[:-64]).encode() == stored[-64:]:
            return stored[:-64]
    return None


def keep(key: object, data: bytes) -> None:
    """With nowhere to write, each process compiles for itself."""
    import tempfile

    with suppress(*_NO_CACHE):
        _folder().mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=_folder(), delete=False) as draft:
            draft.write(data + digest(data).encode())
        Path(draft.name).replace(_file(key))
        for old in sorted(_folder().iterdir(), key=os.path.getmtime)[:-_MOST_FILES]:
            old.unlink()
