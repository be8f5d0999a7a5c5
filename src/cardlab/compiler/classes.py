"""Which classes are compiled. Anything that is not listed here is left to Python.

Few card games need more, and each part of Python's object model that is imitated is a place to be
wrong.
"""

import dataclasses
from abc import ABC, ABCMeta
from collections.abc import Iterator
from enum import Enum, EnumType, IntEnum, ReprEnum, StrEnum
from functools import cached_property
from inspect import signature
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType
from typing import Any, Generic

from cardlab.basics.authors import is_generated, is_ours, is_users
from cardlab.cards.card import Card
from cardlab.cards.linked import LinkedList
from cardlab.compiler.library.stand_ins import CLASSES, GENERATED
from cardlab.rules.counters import frozen_but_for_counters
from cardlab.rules.game import Game

METACLASSES = (type, ABCMeta, EnumType)
_BASES = (object, ABC, Generic, list)
_ENUM_BASES = (Enum, IntEnum, StrEnum, ReprEnum, int, str)
_DESCRIPTORS = (FunctionType, property, cached_property, staticmethod, classmethod)
_MAKERS = ("collections", "dataclasses", "enum", "reprlib", "typing")
_OF_ENUMS = ("_value_repr_", "_new_member_", "_member_type_", "__format__")
_SLOTS = (MemberDescriptorType, GetSetDescriptorType)

# The special methods that a class may have. Those of the first kind have no part in play.
_IDLE = {"init_subclass", "class_getitem", "annotate", "annotate_func", "copy", "deepcopy"}
_IDLE |= {"reduce", "getstate", "setstate", "replace"}
_OF_ANY_CLASS = _IDLE | {"init", "post_init", "str", "repr"}
_OF_PLAIN_CLASSES = _OF_ANY_CLASS | {"eq", "hash", "lt", "le", "gt", "ge", "bool", "call"}
_OF_PLAIN_CLASSES |= {"len", "iter", "contains", "getitem", "setitem", "delitem"}


def own_method(cls: type, name: str) -> bool:
    """Whether the user wrote this method of the class."""
    found = getattr(cls, name, None)
    return isinstance(found, FunctionType) and not (_is_pythons(found) or is_ours(found))


def objection(cls: type) -> str | None:
    """Why objects of this class cannot be compiled, if they cannot."""
    if not is_users(cls):
        return None
    part = next(_oddities(cls), None)
    return part and f"{cls.__name__} {part}, which is not compiled. Use a plainer class"


def _oddities(cls: type) -> Iterator[str]:
    if type(cls) not in METACLASSES:
        yield f"has the metaclass {type(cls).__name__}"
    for base in cls.__mro__:
        if is_users(base):
            yield from _odd_members(cls, base)
        elif not _is_plain_base(cls, base):
            yield f"is based on {base.__name__}"
    if dataclasses.is_dataclass(cls) and not issubclass(cls, Game):
        yield from _odd_fields(cls)


def _is_plain_base(cls: type, base: type) -> bool:
    if issubclass(cls, Enum):
        return base is object or base in _ENUM_BASES
    if base is tuple:
        return hasattr(cls, "_fields")
    is_imitated = base is Card or (base in CLASSES and base is not LinkedList)
    return base in _BASES or (is_ours(base) and not is_imitated)


def _odd_members(cls: type, base: type) -> Iterator[str]:
    for name, member in vars(base).items():
        is_code = callable(member) or hasattr(type(member), "__get__")
        if not is_code or member is frozen_but_for_counters:
            continue
        if _is_pythons(member) or _is_of_enums(cls, name, member):
            continue
        if name.startswith("__") and name.endswith("__"):
            if name[2:-2] not in _special_methods(cls):
                yield f"has its own {name}"
        elif _is_imitated(cls, name):
            yield f"has its own {name}"
        elif hasattr(type(member), "__get__") and type(member) not in _DESCRIPTORS:
            yield f"has the descriptor {name}"


def _is_pythons(member: Any) -> bool:
    """Whether it is a part of Python, as are those of enums, dataclasses and named tuples."""
    function = getattr(member, "__func__", member)
    if isinstance(function, FunctionType):
        return is_generated(function) or function.__globals__.get("__name__") in _MAKERS
    return type(member) in _SLOTS or type(member).__module__.lstrip("_") in _MAKERS


def _is_of_enums(cls: type, name: str, member: object) -> bool:
    """Whether it is what an enum copies from the class of its values."""
    return issubclass(cls, Enum) and name in _OF_ENUMS and not isinstance(member, FunctionType)


def _special_methods(cls: type) -> set[str]:
    if issubclass(cls, Enum):
        return _OF_ANY_CLASS | {"new", "new_member"}
    if issubclass(cls, Game):
        return _OF_PLAIN_CLASSES | {"new"}
    return _OF_ANY_CLASS if issubclass(cls, list | tuple | LinkedList) else _OF_PLAIN_CLASSES


def _is_imitated(cls: type, name: str) -> bool:
    """Whether compiled code has a version of this method, and so might not call the user's."""
    if issubclass(cls, Enum):
        return name in ("name", "value", "_missing_")
    stand_ins = [CLASSES[base] for base in cls.__mro__ if base in CLASSES]
    return name == "_replace" or any(hasattr(each, name) for each in stand_ins)


def _odd_fields(cls: Any) -> Iterator[str]:
    fields = dataclasses.fields(cls)
    for name in (*GENERATED, "__init__"):
        maker: Any = next(base for base in cls.__mro__ if name in vars(base))
        if is_generated(vars(maker)[name]) and dataclasses.fields(maker) != fields:
            yield f"has more fields than the {name} that it inherits"
    if is_generated(cls.__init__):
        for name in signature(cls).parameters.keys() - {each.name for each in fields}:
            yield f"has the InitVar {name}"
    for each in fields:
        if each.hash is not None or (cls.__dataclass_params__.frozen and not each.init):
            yield f"has an unusual field, {each.name}"
    if cls.__dataclass_params__.frozen and not is_generated(cls.__eq__):
        yield "is frozen but not compared by its fields"
