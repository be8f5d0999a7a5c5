"""Finding and reading a user's Python modules, without running them."""

import ast
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import machinery
from importlib.util import decode_source, resolve_name
from pathlib import Path
from typing import NamedTuple

from cardlab.basics import limits
from cardlab.basics.authors import is_library, is_standard
from cardlab.basics.errors import InputError
from cardlab.basics.reading import as_text, read_bytes


class ModuleSource(NamedTuple):
    """A module's file and text. A package with no `__init__.py` has a folder's path and no text."""

    path: str
    text: str
    is_package: bool = False


def read_python(path: Path, most: int = limits.TEXT_BYTES) -> str:
    """As Python reads it. What Python would refuse is read as any text is."""
    data = read_bytes(path, most)
    with suppress(SyntaxError, UnicodeError, LookupError):
        if "\0" not in (text := decode_source(data)):
            return text
    return as_text(data, path)


class UserModules:
    """The user's modules, by name. Each is read once, and looked for first in `folders`."""

    def __init__(
        self, folders: Iterable[str], sources: Iterable[tuple[str, ModuleSource]] = ()
    ) -> None:
        self.folders = list(folders)
        self.sources = dict(sources)

    def read(self, name: str) -> ModuleSource | None:
        if name not in self.sources and (spec := self.locate(name)):
            places = spec.submodule_search_locations
            if isinstance(spec.loader, machinery.SourceFileLoader):
                text = read_python(Path(spec.loader.path), limits.SAVED_BYTES)
                self.sources[name] = ModuleSource(spec.loader.path, text, bool(places))
            elif places and not spec.loader:
                self.sources[name] = ModuleSource(places[0], "", is_package=True)
        return self.sources.get(name)

    def read_imports(self, names: Iterable[str]) -> None:
        """Read these modules, all that they import, and so on."""
        waiting, seen = list(names), set()
        while waiting:
            if (name := waiting.pop()) in seen:
                continue
            seen.add(name)
            # A module that cannot be read is reported if it is ever really imported.
            with suppress(InputError, SyntaxError, ValueError):
                if source := self.read(name):
                    package = name if source.is_package else name.rpartition(".")[0]
                    waiting += imported(ast.parse(source.text), package)

    def locate(self, name: str) -> machinery.ModuleSpec | None:
        """Where a module lies, unless it is Python's, cardlab's or an installed one."""
        parent = name.rpartition(".")[0]
        if parent:
            above = self.read(parent)
            if not above or not above.is_package:
                return None
            if above.path.endswith(".py"):
                return _find(name, [str(Path(above.path).parent)])
        elif is_standard(name) or name == "__main__":
            return None
        entries = [str(Path(entry).absolute()) for entry in sys.path]
        installed = list(filter(_holds_packages, entries))
        folders = self.folders + [entry for entry in entries if entry not in installed]
        if parent:
            return _find(name, [str(Path(folder, *parent.split("."))) for folder in folders])
        return None if machinery.PathFinder.find_spec(name, installed) else _find(name, folders)


def _holds_packages(folder: str) -> bool:
    return is_library(folder) or any(Path(folder).glob("*.dist-info"))


def _find(name: str, folders: list[str]) -> machinery.ModuleSpec | None:
    """As Python would, but with no memory of what the folders held before."""
    kinds = (
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
        (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
    )
    found = (machinery.FileFinder(folder, *kinds).find_spec(name) for folder in folders)
    return min(filter(None, found), key=lambda spec: not spec.loader, default=None)


def imported(code: ast.AST, package: str = "") -> Iterator[str]:
    """Every name that this code may import as a module, with the packages above each."""
    for node in ast.walk(code):
        names = []
        match node:
            case ast.Import():
                names = [alias.name for alias in node.names]
            case ast.ImportFrom():
                with suppress(ImportError):
                    typed = "." * node.level + (node.module or "")
                    base = resolve_name(typed, f"top.{package}".rstrip("."))
                    start = f"{base}.".removeprefix("top." if node.level else "")
                    names = [start + alias.name for alias in node.names]
            case ast.Call(args=[ast.Constant(str(name)), *_]):
                if ast.unparse(node.func).endswith(("import_module", "__import__")):
                    names = [name]
        for parts in (name.split(".") for name in names):
            yield from filter(None, (".".join(parts[: end + 1]) for end in range(len(parts))))
