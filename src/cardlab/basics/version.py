"""Which cardlab this is."""

from functools import cache
from pathlib import Path

from cardlab.basics.digests import digest
from cardlab.basics.errors import RunError

VERSION = "1.0.0"
PACKAGE = Path(__file__).parent.parent


@cache
def source_digest(path: Path) -> str:
    """Of one file of cardlab's source, or of all those in a folder."""
    files = [path] if path.is_file() else sorted(path.rglob("*.py"), key=Path.as_posix)
    return digest(b"".join(file.read_bytes().replace(b"\r\n", b"\n") for file in files))[:12]


def release() -> str:
    """What a worker must share with the process that sends it games.

    Workers are asked for this function by its name, so it must stay here in every version.
    """
    return f"{VERSION} (build {source_digest(PACKAGE)})"


def check_release(worker: str, wanted: str) -> None:
    if worker != wanted:
        raise RunError(
            f"a worker has another version of cardlab: {worker}, not {wanted}. "
            "Install the same one everywhere, and restart the workers."
        )
