"""Digests by which a saved run knows a game or a shuffle again."""

import inspect
import linecache
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cardlab.basics import limits
from cardlab.basics.authors import is_library, users_parts
from cardlab.basics.digests import text_digest
from cardlab.basics.errors import InputError
from cardlab.chance.shuffles import Method
from cardlab.loading.own import home_of
from cardlab.loading.own_shuffles import OwnShuffle
from cardlab.loading.usercode.definitions import needed_by
from cardlab.loading.usercode.programs import program_of
from cardlab.loading.usercode.sources import ModuleSource, UserModules, imported, read_python

_DEFINITION = "the definition of "


def code_digests(thing: object) -> dict[str, str]:
    """The SHA-256 of each of the user's files behind a game or a shuffle, by a name like a/b.py.

    "the definition of X" covers only the statements that X depends on. It stands in for the file
    of a script or a notebook, and is given for other files too, so that any two can be compared.
    """
    if isinstance(thing, Method):
        thing = thing.apply
    if isinstance(thing, OwnShuffle):
        thing = thing.function
    digests = _of_files(dict(home.snapshot.sources)) if (home := home_of(thing)) else {}
    for part in reversed(users_parts(thing)):
        digests |= _digests_of(part)
    return dict(sorted(digests.items()))


def changed_code(saved: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """The names of what differs. A file may be renamed, or be covered on one side only."""
    changed = [name for name in saved if name in now and saved[name] != now[name]]
    gone, new = _unmatched(saved, now), _unmatched(now, saved)
    for is_definition in (False, True):
        sides = [
            [name for name in side if name.startswith(_DEFINITION) == is_definition]
            for side in (gone, new)
        ]
        if all(sides):
            changed += sides[0]
    return sorted([name for name in changed if not name.startswith(_DEFINITION)] or changed)


def _unmatched(these: Mapping[str, str], those: Mapping[str, str]) -> list[str]:
    return [name for name in these if name not in those and these[name] not in those.values()]


class Written(NamedTuple):
    """Where a class or a function is written."""

    texts: list[str]  # Its file's, or a notebook's cells.
    are_cells: bool
    modules: dict[str, ModuleSource]  # Its own, unless it is in a script, and those it imports.


def written(thing: Any) -> Written:
    if program := program_of(thing):
        source = program.modules.sources[thing.__module__.partition(".")[2]]
        return Written([source.text], False, dict(program.snapshot.sources))

    names = _namespace(thing)
    file, module = names.get("__file__") or "", str(names.get("__name__"))
    is_script = module in ("__main__", "__mp_main__") or not file
    folder = Path(file).absolute().parent if file else Path.cwd()
    texts, cells = _texts(file, names), not file
    modules = UserModules([str(folder)] if is_script else [])
    if is_script:
        for statement in needed_by(thing.__qualname__, texts, cells=cells):
            modules.read_imports(imported(statement.node))
    elif texts:
        module = module if module in sys.modules else Path(file).stem
        modules.sources[module] = ModuleSource(file, texts[0], "__path__" in names)
        if not is_library(file):
            modules.read_imports([module])
    return Written(texts, cells, modules.sources)


def texts_by_file(modules: Mapping[str, ModuleSource]) -> dict[str, str]:
    """Each module's text, by a name like a/b.py."""
    texts = {}
    for module, source in modules.items():
        if source.path.lower().endswith(".py"):
            packages = module.split(".") if source.is_package else module.split(".")[:-1]
            texts["/".join([*packages, Path(source.path).name])] = source.text
    return texts


def _digests_of(thing: Any) -> dict[str, str]:
    texts, are_cells, modules = written(thing)
    return _of_files(modules) | _of_definition(thing, texts, are_cells)


def _namespace(thing: Any) -> dict[str, Any]:
    """The globals among which a class or a function was defined."""
    for part in vars(thing).values() if isinstance(thing, type) else [inspect.unwrap(thing)]:
        if inspect.isfunction(part) and part.__globals__.get("__name__") == thing.__module__:
            return part.__globals__
    return getattr(sys.modules.get(thing.__module__), "__dict__", {})


def _texts(file: str, names: dict[str, Any]) -> list[str]:
    """A file's text, or else a notebook's cells in the order in which they were run."""
    if file:
        with suppress(InputError):
            return [read_python(Path(file), limits.SAVED_BYTES)]
        return []
    if isinstance(history := names.get("_ih"), list):  # IPython's.
        return history
    classes = [vars(each).values() for each in names.values() if isinstance(each, type)]
    cells = {
        part.__code__.co_filename: None
        for parts in (names.values(), *classes)
        for part in parts
        if inspect.isfunction(part) and part.__globals__ is names
    }
    return ["".join(linecache.getlines(cell)) for cell in cells]


def _of_files(modules: Mapping[str, ModuleSource]) -> dict[str, str]:
    return {name: text_digest(text) for name, text in texts_by_file(modules).items()}


def _of_definition(thing: Any, texts: list[str], cells: bool) -> dict[str, str]:
    # A notebook's cells can be run in any order.
    parts = sorted({each.text for each in needed_by(thing.__qualname__, texts, cells=cells)})
    return {_DEFINITION + thing.__name__: text_digest("\n".join(parts))} if parts else {}
