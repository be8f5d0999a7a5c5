"""Compiled code on disk. Damaged code can crash Python, so each file ends with its own digest."""

import os
import tempfile
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

_MOST_FILES = 400
# A browser may lack platformdirs, and an account may lack a home folder.
_NO_CACHE = (OSError, ImportError, RuntimeError)


@cache
def _folder() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen, "cardlab")
    from platformdirs import user_cache_path

    return user_cache_path("cardlab", appauthor=False)


def _file(key: object) -> Path:
    """A key must cover all the code that its entry is made from."""
    return _folder() / f"{sha256(repr(key).encode()).hexdigest()[:40]}.nbc"


def fetch(key: object) -> bytes | None:
    with suppress(*_NO_CACHE):
        stored = _file(key).read_bytes()
        with suppress(OSError):
            _file(key).touch()  # What is in use is the last to be cleared out.
        if sha256(stored[:-32]).digest() == stored[-32:]:
            return stored[:-32]
    return None


def keep(key: object, data: bytes) -> None:
    """With nowhere to write, each process compiles for itself."""
    with suppress(*_NO_CACHE):
        _folder().mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=_folder(), delete=False) as draft:
            draft.write(data + sha256(data).digest())
        Path(draft.name).replace(_file(key))
        for old in sorted(_folder().iterdir(), key=os.path.getmtime)[:-_MOST_FILES]:
            old.unlink()
