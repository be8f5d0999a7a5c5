"""Constants: how they come into a game from outside it, and working with them at once."""

import math
from collections.abc import Callable
from enum import Enum
from types import FunctionType, UnionType
from typing import Any

from cardlab.cards.card import Card
from cardlab.compiler.classes import objection, own_method
from cardlab.compiler.context import Pass
from cardlab.compiler.library.layout import LONGEST_CONSTANT, LONGEST_DICT
from cardlab.compiler.outside import Absent, Way
from cardlab.compiler.types import Const
from cardlab.compiler.values import Value, class_of, lift

_SIMPLE = int | float | str | Enum | type | UnionType | None
_SHOWING = ("__str__", "__repr__")


def read(p: Pass, owner: Any, way: Way, name: str = "") -> Any:
    """All such values are fetched here, so that the compiler knows what its work depends on."""
    found = p.outside.read(owner, way, name, by_user=p.frame.function.is_users)
    if isinstance(found, Absent):
        p.fail(found.cause, found.error)
    return found


def admit(p: Pass, obj: Any) -> Value:
    """An outside value as a constant, if compiled code would treat it just as Python does."""
    if id(obj) not in p.admitted:
        _check(p, obj, set())
        p.admitted[id(obj)] = obj, lift(obj)
    return p.admitted[id(obj)][1]


def check_class(p: Pass, cls: type) -> None:
    if cls not in p.objections:
        p.objections[cls] = objection(cls)
    if cause := p.objections[cls]:
        p.refuse(cause)


def _check(p: Pass, obj: Any, around: set[int]) -> None:
    p.inferred.spend()
    if isinstance(obj, FunctionType | type):
        return
    p.makes_cards |= isinstance(obj, Card)
    if hasattr(type(obj), "dtype"):
        p.refuse("a NumPy value is not compiled. Make it a plain one with .tolist()")
    check_class(p, type(obj))
    if isinstance(obj, float) and math.isnan(obj):
        p.refuse("NaN is not compiled. Use None")
    if isinstance(obj, tuple | list | set | frozenset | dict):
        kind = type(obj).__name__
        most = LONGEST_DICT if isinstance(obj, dict) else LONGEST_CONSTANT
        if len(obj) > most:
            p.refuse(f"a constant {kind} of over {most:,} items is not compiled. Split it up")
        if id(obj) in around or getattr(obj, "__dict__", None):
            p.refuse(
                f"a constant {kind} that holds itself or has attributes is not compiled. Copy it"
            )
        for part in (*obj, *obj.values()) if isinstance(obj, dict) else obj:
            _check(p, part, around | {id(obj)})


def is_simple(value: Value) -> bool:
    """Whether it is a constant on which Python's own operators can be run now."""
    if not (isinstance(value.type, Const) and isinstance(value.type.obj, _SIMPLE)):
        return False
    cls = class_of(value)  # An enum's own way of showing itself is code, and must be compiled.
    return not (issubclass(cls, Enum) and any(own_method(cls, name) for name in _SHOWING))


def fold(p: Pass, function: Callable[..., Any], *arguments: Any, **named: Any) -> Value:
    try:
        return lift(function(*arguments, **named))
    except Exception as error:
        p.fail(f"{type(error).__name__}: {error}", type(error))
