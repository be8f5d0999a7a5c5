"""Naming the mistakes in a user's code."""

import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import FrozenInstanceError
from types import FrameType

from cardlab.basics.authors import is_library
from cardlab.basics.errors import InputError
from cardlab.cards.card import Card
from cardlab.rules.game_base import GameBase, keys_of

# A user's modules are loaded into a package whose name starts so. It means nothing to the user.
PRIVATE = "own_code_"


@contextmanager
def own_mistakes(what: str = "game", *, in_play: bool = False) -> Iterator[None]:
    """Turn an exception in a user's code into a message with its file and line."""
    try:
        yield
    except InputError as error:
        if in_play and type(error) is InputError and (place := _place(error)):
            raise InputError(f"{place}{error}") from error
        raise
    except (Exception, SystemExit) as error:
        cause = re.sub(rf"{PRIVATE}\w+\.", "", f"{type(error).__name__}: {error}".rstrip(".: "))
        hint = _about_frozen_game(error) or _about_the_deal(error)
        told = hint or f"{cause}. Mend the {what}'s code."
        raise InputError(_place(error) + told) from error


def _about_frozen_game(error: BaseException) -> str | None:
    if not isinstance(error, FrozenInstanceError):
        return None
    setter, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    owner, name = (setter.f_locals.get(each) for each in ("self", "name"))
    if not isinstance(owner, GameBase):
        return None
    if name in keys_of(owner):
        return (
            f"{name} has an annotation, so it is a key, which play cannot change. For a counter, "
            f"write {name} = 0 with no annotation, and list it in measures."
        )
    return (
        f"{name} cannot be set, since the class is frozen. Use a variable of play, or make it a "
        f"counter: write {name} = 0 in the class, and list it in measures."
    )


def _about_the_deal(error: BaseException) -> str | None:
    if not (isinstance(error, AttributeError) and hasattr(list, error.name or "")):
        return None
    if not (type(error.obj) is tuple and error.obj and isinstance(error.obj[0], Card)):
        return None
    return f"the cards as dealt are a tuple, which has no {error.name}. Copy them with list(...)."


def _place(error: BaseException) -> str:
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next((_at(f.filename, f.lineno) for f in frames if _is_users(f.filename)), "")


def place_of_return(call: Callable[[], object]) -> str:
    """The line at which the first function of the user's that this calls comes to its end."""
    frames: list[FrameType] = []

    def catch(frame: FrameType, *event: object) -> None:
        if _is_users(frame.f_code.co_filename):
            frames.append(frame)
            sys.settrace(None)

    debugger = sys.gettrace()
    sys.settrace(catch)
    try:
        call()
    finally:
        sys.settrace(debugger)
    return _at(frames[0].f_code.co_filename, frames[0].f_lineno) if frames else ""


def _is_users(file: str) -> bool:
    is_generated = file.startswith("<") and "input" not in file
    return not is_generated and not is_library(file)


def _at(file: str, line: int | None) -> str:
    return f"{file}, line {line}: "
