"""Whether compiled code can run here."""

import os
import re
import sys
from functools import cache as once
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from cardlab.basics import cache
from cardlab.basics.threads import has_threads

# The oldest release that will do, and the first that is untested, as in pyproject.toml.
# cardlab uses Numba's inner parts, which any new release may change.
RELEASES = {"NumPy": ("2.0", None), "Numba": ("0.62.1", "0.69")}


@once
def lacking() -> str | None:
    """None if it can, or else why not. Numba is slow to import, so a good verdict is kept."""
    if (fault := ruled_out()) or is_known_to_work():
        return fault
    if fault := _fault_of("NumPy") or _fault_of("Numba"):
        return fault
    if import_module("numba").config.DISABLE_JIT:
        return "Numba's settings turn it off. Take disable_jit out of .numba_config.yaml"
    cache.keep(_installation(), b"")
    return None


def ruled_out() -> str | None:
    """Why it cannot, if that shows with nothing imported."""
    if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
        return "NUMBA_DISABLE_JIT is set"
    if not has_threads():
        return "this Python has no threads"
    missing = next((name for name in RELEASES if not find_spec(name.lower())), None)
    return f"{missing} is not installed" if missing else None


def is_known_to_work() -> bool:
    """Until it is, nothing can have been compiled."""
    return cache.fetch(_installation()) is not None


def _installation() -> object:
    """It changes with any of the packages, or Numba's file of settings."""
    homes = [getattr(find_spec(name), "origin", None) for name in ("numpy", "numba", "llvmlite")]
    files = [Path(each) for each in (*homes, ".numba_config.yaml") if each]
    return RELEASES, sys.version, [(str(f), f.stat().st_mtime_ns) for f in files if f.is_file()]


def _fault_of(name: str) -> str | None:
    package, (oldest, untested) = name.lower(), RELEASES[name]
    wanted = f"{package}>={oldest}" + (f",<{untested}" if untested else "")
    cure = f'Run pip install "{wanted}"'
    try:
        release = import_module(package).__version__
    except Exception as error:  # A broken package may raise anything.
        if isinstance(error, ModuleNotFoundError) and error.name == package:
            return f"{name} is not installed"
        cause = " ".join(str(error).split())[-300:].rstrip(".")
        return f"{name} cannot be imported ({type(error).__name__}: {cause})"
    if _numbers(release) < _numbers(oldest):
        return f"{name} {release} is too old for cardlab. {cure}"
    if untested and _numbers(release) >= _numbers(untested):
        return f"{name} {release} is too new for this cardlab. {cure}"
    return None


def _numbers(release: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", release)]
