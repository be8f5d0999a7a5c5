"""Naming the mistakes in a user's code."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from cardlab.basics.authors import is_library
from cardlab.basics.errors import InputError

# A user's modules are loaded into a package whose name starts so. It means nothing to the user.
PRIVATE = "own_code_"


@contextmanager
def own_mistakes(what: str = "game") -> Iterator[None]:
    """Turn an exception in a user's code into a message with its file and line."""
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        cause = re.sub(rf"{PRIVATE}\w+\.", "", f"{type(error).__name__}: {error}")
        raise InputError(f"{_place(error)}{cause}. Mend the {what}'s code.") from error


def _place(error: BaseException) -> str:
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        is_generated = frame.filename.startswith("<") and "input" not in frame.filename
        if not is_generated and not is_library(frame.filename):
            return f"{frame.filename}, line {frame.lineno}: "
    return ""
