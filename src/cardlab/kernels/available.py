"""Whether compiled code can run here."""

import os
import re
from functools import cache
from importlib import import_module

from cardlab.basics.threads import has_threads

# The oldest release that will do, and the first that is untested, as in pyproject.toml.
# cardlab patches Numba's inner parts, which any new release may change.
RELEASES = {"NumPy": ("2.0", None), "Numba": ("0.62.1", "0.69")}


@cache
def lacking() -> str | None:
    """None if it can, or else why not."""
    if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
        return "NUMBA_DISABLE_JIT is set"
    if not has_threads():
        return "this Python has no threads"
    if fault := _fault_of("NumPy") or _fault_of("Numba"):
        return fault
    if import_module("numba").config.DISABLE_JIT:
        return "Numba's settings turn it off. Take disable_jit out of .numba_config.yaml"
    return None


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
