"""Running a user's file and its modules, apart from those of every other file.

Each file gets a package of its own, and its `import helper` means that package's `helper`.
"""

import builtins
import importlib
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from cardlab.basics import limits
from cardlab.basics.authors import package_of
from cardlab.basics.digests import digest_of, text_digest
from cardlab.basics.errors import InputError
from cardlab.basics.inputs import DataFiles, keep_data
from cardlab.loading.usercode.programs import PROGRAMS
from cardlab.loading.usercode.sources import ModuleSource, UserModules, read_python
from cardlab.rules.mistakes import PRIVATE, own_mistakes


@dataclass(frozen=True)
class Snapshot:
    """All that another process needs to run the same program. It is only text."""

    package: str
    main: str
    folder: str
    sources: tuple[tuple[str, ModuleSource], ...]


class UserProgram:
    """A file and its modules. Its snapshot is `complete` once all of them have been found."""

    def __init__(self, snapshot: Snapshot, complete: bool = False) -> None:
        self.snapshot, self.package = snapshot, snapshot.package
        self.modules = UserModules([snapshot.folder], snapshot.sources)
        self.data = DataFiles(loading=True)
        self.builtins = vars(builtins) | {"__import__": self._import}
        self._is_own: dict[str, bool] = {}
        self._complete, self._old_path = complete, list(sys.path)
        # What the program gets for importlib, so that `import_module` is private too.
        self._importlib = ModuleType("importlib")
        vars(self._importlib).update(
            __getattr__=lambda name: getattr(importlib, name), import_module=self._import_module
        )

    def run(self, what: str) -> dict[str, Any]:
        """The names that the file defines. It is run only the first time."""
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)
        if self.package not in sys.modules:
            root = ModuleSpec(self.package, None, is_package=True)
            root.submodule_search_locations = [self.snapshot.folder]
            sys.modules.setdefault(self.package, module_from_spec(root))
        try:
            with own_mistakes(what):
                main = importlib.import_module(f"{self.package}.{self.snapshot.main}")
        except BaseException:
            self.forget()
            raise
        self.data.loading = False
        keep_data(self.data)
        return vars(main)

    def forget(self) -> None:
        PROGRAMS.pop(self.package, None)
        for name in list(sys.modules):
            if package_of(name) == self.package:
                del sys.modules[name]

    def is_stale(self) -> bool:
        try:
            return any(
                source.text != read_python(Path(source.path), limits.SAVED_BYTES)
                for source in self.modules.sources.values()
                if source.path.endswith(".py")
            ) or any(digest != digest_of(path) for path, digest in self.data.at_loading.items())
        except (InputError, OSError):
            return True

    def _note_folders(self) -> None:
        """Folders that this file adds to `sys.path` come before those that other files added."""
        if not self._complete:
            added = (entry for entry in sys.path if entry not in self._old_path)
            self.modules.folders[1:] = [str(Path(entry).absolute()) for entry in added]

    def _private(self, name: str) -> str:
        top = package_of(name)
        if top not in self._is_own:
            self._note_folders()
            if top in self.modules.sources or self.modules.locate(top):
                self._is_own[top] = True
            elif top in sys.modules:
                self._is_own[top] = False
        return f"{self.package}.{name}" if self._is_own.get(top) else name

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        real = name if level else self._private(name)
        module = builtins.__import__(real, globals, locals, fromlist, level)
        if real != name and not fromlist:  # `import a.b` gives a.
            return sys.modules[self._private(package_of(name))]
        return self._importlib if module is importlib else module

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        if name.startswith("."):
            return importlib.import_module(name, package and self._private(package))
        return importlib.import_module(self._private(name))

    def finish_snapshot(self) -> None:
        """After the first run, which may have shown where more modules lie, fix the snapshot."""
        if not self._complete:
            self._note_folders()
            self._complete = True
            self.modules.read_imports(list(self.modules.sources))
            sources = tuple(sorted(self.modules.sources.items()))
            self.snapshot = replace(self.snapshot, sources=sources)


class _Finder:
    """Python asks this about each module that it is about to load."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, inner = name.partition(".")
        program = PROGRAMS.get(package)
        if not program or not (source := program.modules.read(inner)):
            return None
        loader: Any = _Loader(program, source)
        spec = ModuleSpec(name, loader, origin=source.path)
        spec.has_location = True
        if source.is_package:
            place = Path(source.path)
            spec.submodule_search_locations = [str(place.parent if place.suffix else place)]
        return spec


@dataclass(frozen=True)
class _Loader:
    program: UserProgram
    source: ModuleSource

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self.program.builtins
        exec(self.get_code(module.__name__), vars(module))

    def get_code(self, name: str) -> CodeType:
        return compile(self.source.text, self.source.path, "exec")

    def get_source(self, name: str) -> str:
        """The very text that was run, whatever the file holds by now."""
        return self.source.text


def load_program(path: Path, what: str) -> UserProgram:
    """Run a file, unless it has been run before and none of its modules or data has changed."""
    text, folder = read_python(path), path.parent.resolve()
    modules = UserModules([str(folder)])
    # The file goes by its own name only if an import of that name would mean it.
    spec = None if "." in path.stem else modules.locate(path.stem)
    main = path.stem if spec and spec.origin == str(folder / path.name) else "__entry__"
    modules.sources[main] = ModuleSource(str(path), text)
    modules.read_imports([main])
    # Modules from elsewhere wait until the file has run, as it may change where they are sought.
    near = [
        (name, source)
        for name, source in sorted(modules.sources.items())
        if name == main or _lies_in(folder, name, source)
    ]
    package = _package_for((folder, near))
    while package in PROGRAMS and PROGRAMS[package].is_stale():
        package = _package_for(package)
    snapshot = Snapshot(package, main, str(folder), tuple(near))
    program = PROGRAMS.setdefault(package, UserProgram(snapshot))
    program.run(what)
    program.finish_snapshot()
    return program


def unpack(snapshot: Snapshot) -> UserProgram:
    """The program that another process loaded. Its modules get the names that they had there."""
    known = PROGRAMS.get(snapshot.package)
    if known and known.snapshot != snapshot:
        known.forget()
    return PROGRAMS.setdefault(snapshot.package, UserProgram(snapshot, complete=True))


def _lies_in(folder: Path, name: str, source: ModuleSource) -> bool:
    path = Path(source.path)
    return path.parent == folder or path.is_relative_to(folder / package_of(name))


def _package_for(contents: object) -> str:
    return PRIVATE + text_digest(ascii(contents))[:16]
