"""A user's game as files that can go into the page."""

import ast
import tempfile
import textwrap
from pathlib import Path
from typing import NamedTuple

from cardlab.basics import limits
from cardlab.basics.authors import is_standard, package_of
from cardlab.basics.errors import InputError, note
from cardlab.basics.reading import read_bytes
from cardlab.loading.finding import load
from cardlab.loading.functions import as_written
from cardlab.loading.own import home_of
from cardlab.loading.usercode.code_digests import texts_by_file, written
from cardlab.loading.usercode.data_files import data_files_read_by
from cardlab.loading.usercode.definitions import needed_by
from cardlab.loading.usercode.sources import imported
from cardlab.loading.usercode.value_digests import changed_values
from cardlab.rules.dealing import Dealing
from cardlab.rules.game_base import keys_of
from cardlab.rules.ruleset import Ruleset
from cardlab.runs.code import values_of
from cardlab.runs.plan import Plan
from cardlab.views.wording import listed

_CURE = "Put it in a file of its own, and give that as file.py:name."


class Portable(NamedTuple):
    file: str
    name: str
    code: str
    others: dict[str, bytes]  # The modules that it imports, and the data that it reads.


def portable(rules: Ruleset) -> Portable:
    thing = as_written(type(rules.game))
    if home := home_of(thing):
        file, name = Path(home.path).name, home.name
        texts = texts_by_file(dict(home.snapshot.sources))
        code, data = texts.pop(file), _data_beside(thing, Path(home.snapshot.folder))
    else:  # Of a script, only what the game needs is taken, since the page will run it.
        source, name, data = written(thing), getattr(thing, "__name__", ""), {}
        needed = needed_by(getattr(thing, "__qualname__", ""), source.texts, cells=source.are_cells)
        statements = dict.fromkeys(textwrap.dedent(each.text) for each in needed)
        file, code = f"{name.lower()}.py", "\n\n".join(statements) + "\n"
        texts = {
            p: text for p, text in texts_by_file(source.modules).items() if text not in source.texts
        }
    packed = Portable(
        file, name, code, {path: text.encode() for path, text in texts.items()} | data
    )
    _check_copy(rules, packed)
    _note_contents(packed)
    return packed


def _data_beside(thing: object, folder: Path) -> dict[str, bytes]:
    paths = {path for data in data_files_read_by(thing) for path in data.read.copy()}
    for path in paths:
        if not path.is_relative_to(folder):
            raise InputError(f"it reads {path}, which the page cannot. Move that into {folder}.")
    return {
        p.relative_to(folder).as_posix(): read_bytes(p, limits.TEXT_BYTES) for p in sorted(paths)
    }


def _check_copy(rules: Ruleset, packed: Portable) -> None:
    """The program may have changed the game in ways that its text does not show."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in (packed.others | {packed.file: packed.code.encode()}).items():
            (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        try:
            copy = load(f"{Path(folder, packed.file)}:{packed.name}", **keys_of(rules.game))
        except InputError:
            raise InputError(f"its code does not work apart from this program. {_CURE}") from None
        own, copied = (values_of(Plan(each, Dealing(), 0)) for each in (rules, copy))
    if changed := changed_values(own, copied):
        raise InputError(f"its code does not show all of it: {changed[0]} would differ. {_CURE}")


def _note_contents(packed: Portable) -> None:
    if packed.others:
        note(f"With {packed.file}, the page also holds {listed(sorted(packed.others))}.")
    files = packed.others | {packed.file: packed.code.encode()}
    modules = {name.removesuffix(".py").partition("/")[0] for name in files}
    texts = [data.decode() for name, data in files.items() if name.endswith(".py")]
    needed = {package_of(name) for text in texts for name in imported(ast.parse(text))}
    if lacking := sorted(name for name in needed - modules if not is_standard(name)):
        note(f"{packed.file} imports {listed(lacking)}, which the page does not have.")
