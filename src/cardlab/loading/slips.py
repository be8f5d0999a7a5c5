"""Slips that Python lets pass, and that would give figures for other rules than were meant.

Only code objects are read, since a class that was typed at a prompt has no source.
"""

import inspect
from collections.abc import Generator, Iterable
from difflib import SequenceMatcher
from dis import Instruction, get_instructions
from functools import cache, partial
from itertools import pairwise
from math import inf
from types import NoneType
from typing import get_args, get_origin, get_type_hints

from cardlab.basics.authors import is_ours
from cardlab.basics.errors import InputError, fold
from cardlab.loading.usercode.names_used import names_used
from cardlab.rules.game import Game

_CLOSE = 0.75  # Two letters swapped in a name of four, as in wrap and warp.
_CLOSE_WITH_SAME_ARGUMENTS = 0.6  # As are is_won(row) and is_winner(row).


def check_slips(game: type[Game]) -> None:
    built_in = next(base for base in game.__mro__ if is_ours(base))
    _check_names(game, built_in)
    for name, rule in inspect.getmembers(built_in, inspect.isfunction):
        if name != "play" and not name.startswith("_"):  # An Ending is checked in each game.
            _check_returns(game, name, rule)


def _check_names(game: type[Game], built_in: type) -> None:
    """A name is a slip if it overrides nothing, nothing uses it, and it is close to one that is."""
    own = [base for base in game.__mro__ if not is_ours(base) and base is not object]
    used, ours = cache(partial(names_used, own)), {*dir(built_in)}
    for place, base in enumerate(own):
        inherited = ours.union(*map(vars, own[place + 1 :]))
        for name in vars(base):
            meant = None if name in inherited else _meant_by(name, game, inherited)
            # A class that also has the right name has lost nothing, and may build it from this.
            if not meant or meant in vars(base) or name in used():
                continue
            if meant in ours or meant in used():
                raise InputError(
                    f"{base.__name__} has {name}, which nothing uses. Did you mean {meant}? "
                    "Rename it, or take it out."
                )


def _meant_by(name: str, game: type[Game], inherited: Iterable[str]) -> str | None:
    if name.startswith("__") and name.endswith("__"):
        return None
    rules = (each for each in sorted(inherited) if each[:1] != "_" and each != "name")
    likeness = {rule: SequenceMatcher(None, _plain(rule), _plain(name)).ratio() for rule in rules}
    close = (rule for rule in likeness if likeness[rule] >= _likeness_needed(name, rule, game))
    return max(close, key=likeness.__getitem__, default=None)


def _likeness_needed(name: str, rule: str, game: type[Game]) -> float:
    """Infinite if the one could not take the other's place."""
    own, usual = getattr(game, name, None), getattr(game, rule, None)
    if not inspect.isfunction(own):
        is_table = name.isupper() and isinstance(usual, int) and not isinstance(own, int)
        return inf if is_table else _CLOSE  # Such as SUITS = ["clubs", ...].
    if not inspect.isfunction(usual):
        return inf
    takes, should_take = (list(inspect.signature(each).parameters) for each in (own, usual))
    if takes == should_take and len(takes) > 1:
        return _CLOSE_WITH_SAME_ARGUMENTS
    return inf if rule in name and len(takes) != len(should_take) else _CLOSE  # Such as replay().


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
        before.opname in ("POP_TOP", "STORE_FAST")
        and _is_none(step)
        and before.positions == step.positions
        for before, step in pairwise(steps)
    )


def _is_none(step: Instruction) -> bool:
    return "CONST" in step.opname and step.argval is None  # Each Python names it anew.
