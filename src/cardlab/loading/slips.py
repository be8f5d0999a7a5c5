"""Slips that Python lets pass, and that would give figures for other rules than were meant.

Only code objects are read, since a class that was typed at a prompt has no source.
"""

import inspect
from collections.abc import Generator, Iterable
from difflib import get_close_matches
from dis import Instruction, get_instructions
from functools import cache, partial
from itertools import pairwise
from types import NoneType
from typing import get_args, get_origin, get_type_hints

from cardlab.basics.errors import InputError, fold
from cardlab.loading.names_used import names_used
from cardlab.rules.game import Game

_CLOSE = 0.75  # Two letters swapped in a name of four, as in wrap and warp.


def check_slips(game: type[Game]) -> None:
    built_in = next(base for base in game.__mro__ if _is_cardlabs(base))
    _check_names(game, built_in)
    for name, rule in inspect.getmembers(built_in, inspect.isfunction):
        if name != "play" and not name.startswith("_"):  # An Ending is checked in each game.
            _check_returns(game, name, rule)


def _is_cardlabs(base: type) -> bool:
    return base.__module__.partition(".")[0] == "cardlab"


def _check_names(game: type[Game], built_in: type) -> None:
    """A name is a slip if it overrides nothing, nothing uses it, and it is close to one that is."""
    own = [base for base in game.__mro__ if not _is_cardlabs(base) and base is not object]
    used, ours = cache(partial(names_used, own)), {*dir(built_in)}
    for place, base in enumerate(own):
        inherited = ours.union(*map(vars, own[place + 1 :]))
        for name in vars(base):
            meant = None if name in inherited else _nearest(name, inherited)
            # A class that also has the right name has lost nothing, and may build it from this.
            if not meant or meant in vars(base) or name in used():
                continue
            if meant in ours or meant in used():
                raise InputError(
                    f"{base.__name__} has {name}, which nothing uses. Did you mean {meant}? "
                    "Rename it, or take it out."
                )


def _nearest(name: str, names: Iterable[str]) -> str | None:
    if name.startswith("__") and name.endswith("__"):
        return None
    rules = {_plain(each): each for each in sorted(names) if each[:1] != "_" and each != "name"}
    return next(map(rules.get, get_close_matches(_plain(name), rules, 1, _CLOSE)), None)


def _plain(name: str) -> str:
    return fold(name).replace("-", "")


def _check_returns(game: type[Game], name: str, rule: object) -> None:
    own = inspect.unwrap(inspect.getattr_static(game, name), stop=inspect.isfunction)
    if own is rule or not inspect.isfunction(own):
        return
    gives = get_type_hints(rule)["return"]
    if get_origin(gives) is Generator:
        gives = get_args(gives)[-1]
    elif inspect.isgeneratorfunction(own):  # What it yields is its value.
        return
    steps = list(get_instructions(own))
    if gives in (None, NoneType) or not _returns_only_none(steps):
        return
    if NoneType not in get_args(gives) or _drops_a_value(steps):
        raise InputError(
            f"{game.__name__}.{name} never returns a value, and this rule must give one. "
            "Put return before its answer."
        )


def _returns_only_none(steps: list[Instruction]) -> bool:
    """False too for code that never returns, but only raises."""
    nones = [
        _is_none(step) or (_is_none(before) and not step.is_jump_target)
        for before, step in pairwise(steps)
        if step.opname in ("RETURN_VALUE", "RETURN_CONST")
    ]
    return bool(nones) and all(nones)


def _drops_a_value(steps: list[Instruction]) -> bool:
    """Where None is an answer too, this tells a forgotten `return` from `return None`."""
    return any(
        before.opname == "POP_TOP" and _is_none(step) and before.positions == step.positions
        for before, step in pairwise(steps)
    )


def _is_none(step: Instruction) -> bool:
    return "CONST" in step.opname and step.argval is None  # Each Python names it anew.
