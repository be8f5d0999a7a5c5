"""Whose code is it: cardlab's, the user's, or that of Python and its installed packages?"""

import sys
import sysconfig
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType

_PACKAGE = str(Path(__file__).parent.parent)
WRITTEN_IN_PYTHON = 1 << 9  # Among a class's __flags__.


@cache
def is_library(path: str) -> bool:
    """Does this lie in the standard library, in an installed package or in cardlab?"""
    homes = (Path(__file__).parent.parent, Path(sysconfig.get_path("stdlib")))
    installed = {"site-packages", "dist-packages"} & set(Path(path).parts)
    return bool(installed) or any(map(Path(path).is_relative_to, homes))


def is_ours(thing: FunctionType | type) -> bool:
    if isinstance(thing, type):
        return _home_of(thing) == "cardlab"
    return thing.__code__.co_filename.startswith(_PACKAGE)


def is_users(thing: FunctionType | type) -> bool:
    """A class from an installed package counts too, since nothing is known of it."""
    if isinstance(thing, type):
        home = _home_of(thing)
        is_known = home == "cardlab" or home in sys.stdlib_module_names
        return bool(thing.__flags__ & WRITTEN_IN_PYTHON) and not is_known
    file = thing.__code__.co_filename
    return not (is_library(file) or file.startswith("<frozen") or is_generated(thing))


def is_generated(thing: object) -> bool:
    """Whether it is a function that `dataclass` or `namedtuple` wrote, and so has no source."""
    return isinstance(thing, FunctionType) and (
        thing.__code__.co_qualname.startswith("__create_fn__") or "_tuple_new" in thing.__globals__
    )


def module_of(cls: type) -> ModuleType | None:
    """A class that was made by a call, or sent from a script, names a module that lacks it."""
    module = sys.modules.get(cls.__module__)
    return module if getattr(module, "__dict__", {}).get(cls.__name__) is cls else None


def _home_of(cls: type) -> str | None:
    return cls.__module__.partition(".")[0] if module_of(cls) else None
