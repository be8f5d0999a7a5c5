"""Games of one's own: loading them from a file, and sending them to other processes."""

import copyreg
import inspect
import io
import pickle
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

from cardlab.basics.authors import is_function, is_library_module, package_of
from cardlab.basics.errors import InputError, choose
from cardlab.loading.functions import FunctionGame, as_written, class_for
from cardlab.loading.slips import check_slips
from cardlab.loading.usercode.data_files import remember_data_files
from cardlab.loading.usercode.importing import (
    Snapshot,
    UserProgram,
    load_program,
    unpack,
)
from cardlab.loading.usercode.programs import program_of
from cardlab.rules.game import Game
from cardlab.rules.game_base import ARGUMENTS, arguments_of, keys_of

_NO_GAME = "{} has no game. Define a function or a cardlab.Game in it."


class Home(NamedTuple):
    """The file that a class or a function was loaded from, and its name there."""

    snapshot: Snapshot
    name: str

    @property
    def path(self) -> str:
        return dict(self.snapshot.sources)[self.snapshot.main].path

    def fetch(self) -> Any:
        """The class or function, in whichever process this is."""
        return _contents(unpack(self.snapshot))[self.name]


_HOMES: dict[int, tuple[object, Home]] = {}  # By id. Holding the thing keeps its id from reuse.


def home_of(thing: object) -> Home | None:
    thing = as_written(thing)
    return _HOMES[id(thing)][1] if id(thing) in _HOMES else None


def argument_for(thing: Any) -> str:
    """The `file.py:name` that stands for a class or a function on a command line."""
    if home := home_of(thing := as_written(thing)):
        return f"{home.path}:{home.name}"
    file = ""
    with suppress(TypeError, OSError):
        file = inspect.getfile(inspect.unwrap(thing))
    name = getattr(thing, "__name__", type(thing).__name__)
    return f"{file if file.endswith('.py') else 'FILE.py'}:{name}"


def load_file(path: Path, what: str) -> dict[str, Any]:
    """Everything in a user's file that can be called, by name."""
    return _contents(load_program(path, what), what)


def load_from(path: Path, name: str) -> object:
    """A game's class or function."""
    contents = load_file(path, "game")
    if _is_game(contents.get(name)) or is_function(contents.get(name)):
        return contents[name]
    own = (each for each, value in contents.items() if is_function(value) and home_of(value))
    games = [*(each for each, value in contents.items() if _is_game(value)), *own]
    if not games:
        raise InputError(_NO_GAME.format(path))
    return contents[choose(name, games, f"class or function in {path}:")]


def games_in(path: Path) -> list[str]:
    """The names of those that a file itself defines, with the likeliest last."""
    own = {name: thing for name, thing in load_file(path, "game").items() if home_of(thing)}
    functions = [name for name, thing in own.items() if is_function(thing)]
    takes_table = [
        name for name in functions if [*inspect.signature(own[name]).parameters][:1] == ["table"]
    ]
    if found := [*takes_table, *(name for name in own if _is_game(own[name]))] or functions:
        return found
    raise InputError(_NO_GAME.format(path))


def function_class(function: Any) -> type[Game]:
    """Another process cannot import the class, so it makes its own from the function."""
    cls = class_for(function)
    cls.__reduce__ = _pack_function  # type: ignore[assignment, method-assign]
    return cls


def _pack_function(game: Game) -> tuple[Any, ...]:
    function = as_written(type(game))
    return _blank_for, (home_of(function) or function,), game.__getstate__()


def _blank_for(function: Any) -> Game:
    function = function.fetch() if isinstance(function, Home) else function
    return Game.__new__(function_class(function))


def _is_game(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Game) and value is not Game


def _contents(program: UserProgram, what: str = "game") -> dict[str, Any]:
    contents = {name: value for name, value in program.run(what).items() if callable(value)}
    for name, value in contents.items():
        if program_of(value) is program or not hasattr(value, "__name__"):
            _HOMES.setdefault(id(value), (value, Home(program.snapshot, name)))
            if _is_game(value):  # Another process cannot import it, so its text travels with it.
                copyreg.pickle(value, _pack)
    return contents


def _pack(game: Game) -> tuple[Any, ...]:
    home, state = home_of(type(game)), game.__getstate__()
    awkward = [name for name in state if not is_portable(state[name], game)]
    if awkward and _made_alike(game, awkward):  # Such as a lambda that its __init__ makes.
        rest = {name: value for name, value in state.items() if name not in awkward}
        return _remade, (home, arguments_of(game)), rest
    return _blank, (home,), state


def _made_alike(game: Game, names: list[str]) -> bool:
    """Would a new game, made with the same arguments, have its own of these attributes?"""

    def likeness(value: object) -> object:
        return getattr(value, "__code__", type(value))

    with suppress(Exception):
        new = vars(type(game)(**arguments_of(game)))
        return ARGUMENTS not in names and all(
            likeness(new[name]) == likeness(vars(game)[name]) for name in names
        )
    return False


def _blank(home: Home) -> Any:
    return Game.__new__(home.fetch())


def _remade(home: Home, arguments: dict[str, Any]) -> Any:
    return home.fetch()(**arguments)


def is_portable(thing: object, owner: Game | None = None) -> bool:
    """Can another process rebuild this from a pickle that holds no bytecode?

    An `owner` is a game that travels, with its program, ahead of the thing.
    """
    try:
        _Inspector(owner).dump(thing)
    except Exception:  # Pickling runs the user's code, and may fail in any way.
        return False
    return True


class _Inspector(pickle.Pickler):
    """Refuses the name of a class or function that only this process could look up."""

    def __init__(self, owner: Game | None) -> None:
        super().__init__(io.BytesIO())
        self.owner = owner
        self.carried = {package_of(type(owner).__module__)}

    def persistent_id(self, part: object) -> str | None:
        return "owner" if part is self.owner else None

    def reducer_override(self, part: Any) -> Any:
        if isinstance(part, Snapshot):
            self.carried.add(part.package)
        elif isinstance(part, type | FunctionType):
            top = package_of(part.__module__)
            if top not in self.carried and not _can_be_imported(top):
                raise pickle.PicklingError(part)
        return NotImplemented


def _can_be_imported(top: str) -> bool:
    if top == "__main__":
        return False
    return is_library_module(vars(sys.modules[top])) or PathFinder.find_spec(top) is not None


def check_own(game: Game, keys: Iterable[str]) -> None:
    """Check a user's class, and that it has the keys about to be changed."""
    remember_data_files(type(game))
    if isinstance(game, FunctionGame):
        return
    check_slips(type(game))
    for name in keys:
        if name in inspect.get_annotations(type(game)) and name not in keys_of(game):
            raise InputError(f"to make {name} a key, put @dataclass(frozen=True) on {game.name}.")
    for part, least in (("outcomes", 1), ("measures", 0)):
        names = getattr(game, part)
        valid = isinstance(names, tuple | list) and all(isinstance(name, str) for name in names)
        if not valid or len(names) < least or len(set(names)) < len(names):
            raise InputError(
                f'{game.name}: {part} must be a tuple of different names, like ("a",).'
            )
