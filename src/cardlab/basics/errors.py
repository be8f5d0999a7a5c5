"""cardlab's errors and notes, and help in wording them."""

import logging
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

log = logging.getLogger("cardlab")


class _Stop(BaseException):
    result: Any = None  # What was done before the work stopped, if anything.

    def with_result(self, result: Any) -> Self:
        self.result = result
        return self


class InputError(_Stop, ValueError):
    """Bad or too large input. The message names the cause and the cure."""


class RunError(_Stop, RuntimeError):
    """The input was good, but the work failed."""


class Interrupted(_Stop, KeyboardInterrupt):
    """Ctrl-C during a run."""


# The ways in which work is cut short.
STOPS = (Interrupted, RunError, InputError)


def note(message: str) -> None:
    """Tell the user something that is neither a result nor an error."""
    log.warning("%s", message)


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Say which file or key an InputError raised inside came from."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from error.__cause__


def quote(value: object) -> str:
    """A user's value, cut short enough for a message."""
    short = reprlib.Repr()
    short.maxstring = short.maxother = 50
    short.maxlevel = 2
    try:
        return short.repr(value)
    except ValueError:  # Python refuses to print a whole number with thousands of digits.
        return "a huge number"


def in_brief(error: BaseException) -> str:
    """An unforeseen error, cut short enough for a message."""
    return f"{type(error).__name__}: {error}".splitlines()[0][:300]


def fold(name: str) -> str:
    """One spelling for a name typed in any case, with - or _, and color or colour."""
    return name.strip().lower().replace("_", "-").replace("color", "colour")


def choose(typed: object, names: Iterable[str], what: str, advice: str = "") -> str:
    """The one of `names` that was meant, or an error that suggests the nearest."""
    names = list(names)
    if isinstance(typed, str) and typed in names:
        return typed
    known = {fold(name): name for name in names}
    folded = fold(typed) if isinstance(typed, str) else ""
    if folded in known:
        return known[folded]
    from difflib import get_close_matches

    nearest = get_close_matches(folded[:100], known, n=1)
    hint = f"Did you mean {known[nearest[0]]}? " if nearest else ""
    options = ", ".join(known.values())
    raise InputError(f"unknown {what} {quote(typed)}. {hint}Choose from: {options}{advice}.")
