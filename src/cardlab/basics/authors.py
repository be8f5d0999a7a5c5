"""Whose code is it: cardlab's, the user's, or that of Python and its installed packages?"""

import functools
import sys
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from cardlab.basics.version import PACKAGE

_WRITTEN_IN_PYTHON = 1 << 9  # Among a class's __flags__.


@cache
def is_library(path: str) -> bool:
    """Does this lie in the standard library, in an installed package or in cardlab?"""
    installed = {"site-packages", "dist-packages"} & set(Path(path).parts)
    in_python = Path(path).is_relative_to(Path(functools.__file__).parent)  # A folder or a zip.
    return bool(installed) or in_python or _in_cardlab(path)


@cache
def _in_cardlab(path: str) -> bool:
    return Path(path).is_relative_to(PACKAGE)


def is_function(thing: object) -> bool:
    return isinstance(thing, FunctionType | MethodType | partial)


def package_of(module: object) -> str:
    """The first part of a module's name."""
    return str(module).partition(".")[0]


def is_standard(module: object) -> bool:
    """Whether this is the name of one of Python's modules, or of cardlab's."""
    return package_of(module) == "cardlab" or package_of(module) in sys.stdlib_module_names


def is_library_module(space: Mapping[str, Any]) -> bool:
    """Given a module's globals. One that has no file is known only by its name."""
    file = space.get("__file__")
    return is_library(file) if file else is_standard(space.get("__name__"))


def is_users_module(space: Mapping[str, Any]) -> bool:
    """Extensions make modules that have no file, so such a one is not taken for the user's."""
    return bool(space.get("__file__")) and not is_library_module(space)


def is_ours(thing: FunctionType | type) -> bool:
    if isinstance(thing, type):
        return bool(module_of(thing)) and package_of(thing.__module__) == "cardlab"
    return _in_cardlab(thing.__code__.co_filename)


def is_users(thing: FunctionType | type) -> bool:
    """A class from an installed package counts too, since nothing is known of it."""
    if isinstance(thing, type):
        is_known = module_of(thing) and is_standard(thing.__module__)
        return bool(thing.__flags__ & _WRITTEN_IN_PYTHON) and not is_known
    file = thing.__code__.co_filename
    return not (is_library(file) or file.startswith("<frozen") or is_generated(thing))


def users_parts(thing: Any) -> list[Any]:
    """The function, or the class and its bases, behind a thing, less Python's and cardlab's."""
    while isinstance(thing, partial):
        thing = thing.func
    if not hasattr(thing, "__qualname__"):
        thing = type(thing)
    parts = thing.__mro__ if isinstance(thing, type) else [thing]
    return [part for part in parts if not is_standard(getattr(part, "__module__", ""))]


def is_generated(thing: Any) -> bool:
    """Whether it is a function, or its code, that `dataclass`, `namedtuple` or Python wrote."""
    if type(thing) is FunctionType:  # isinstance would wake a lazy object.
        return "_tuple_new" in thing.__globals__ or is_generated(thing.__code__)
    name = thing.co_qualname if type(thing) is CodeType else ""
    return "__create_fn__" in name or "__annotate__" in name


def module_of(cls: type) -> ModuleType | None:
    """A class that was made by a call, or sent from a script, names a module that lacks it."""
    module = sys.modules.get(cls.__module__)
    return module if getattr(module, "__dict__", {}).get(cls.__name__) is cls else None
