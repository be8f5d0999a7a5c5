"""The files that a command is asked for: checked before the work, and written after it."""

import codecs
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from cardlab.basics.errors import InputError, RunError, choose
from cardlab.basics.files import PathLike, as_path, identity
from cardlab.basics.inputs import is_data
from cardlab.basics.writing import check_writable, write_file, writing
from cardlab.storage.guard import check_replaceable

_PICTURES = (".png", ".svg", ".pdf")


class Outputs:
    """`measures` lists those of each game. `keep` lists files in use that this call did not read,
    such as the one it saves to, or that of a game that was loaded earlier.
    """

    def __init__(
        self,
        measures: Sequence[Sequence[str]],
        *,
        plot: PathLike | None = None,
        csv: PathLike | None = None,
        html: PathLike | None = None,
        measure: str | None = None,
        keep: Iterable[PathLike | None] = (),
    ) -> None:
        if measure is not None:
            if plot is None and csv is None:
                raise InputError("--measure chooses what --plot and --csv show. Add one of them.")
            for names in measures:
                measure = choose(measure, names, "measure")
        self._files: list[tuple[Path, Callable[[Any], bytes]]] = []
        if plot is not None:
            self._files.append((as_path(plot), _charter(as_path(plot), measure)))
        self._csv = None if csv is None else as_path(csv)
        if self._csv:
            from cardlab.views.csv_files import spreadsheet

            self._files.append((self._csv, lambda done: _csv_bytes(spreadsheet(done, measure))))
        if html is not None:
            from cardlab.views.page import page

            self._files.append((as_path(html), lambda played: page(played).encode()))

        self._kept = [as_path(path) for path in keep if path is not None]
        taken = set(map(identity, self._kept))
        for path, _ in self._files:
            if identity(path) in taken:
                raise InputError(f"{path} is named for two things. Give each its own file.")
            taken.add(identity(path))
            check_replaceable(path)
            check_writable(path)

    def write(self, result: object) -> list[str]:
        """Write every file that can be written, and give a message for each of the others."""
        failures = []
        for path, render in self._files:
            try:
                check_replaceable(path)  # Again, since the work may have taken days.
                write_file(path, render(result))
            except (InputError, RunError) as error:
                failures.append(str(error))
        return failures

    def names_data(self) -> bool:
        """Whether an output has turned out, during play, to be one of the game's inputs."""
        return any(is_data(path) for path, _ in self._files)

    def keeps_data(self) -> bool:
        """The same for a file in `keep`."""
        return any(map(is_data, self._kept))

    @contextmanager
    def streaming_csv(self, words: Iterable[str]) -> Iterator[Callable[[str], object]]:
        """In place of `write`, for a CSV file too large to hold: a function that adds text to it.

        `words` are the names that the rows may hold. If the block raises, the old file stays.
        """
        assert self._csv
        check_replaceable(self._csv)
        with writing(self._csv) as file:
            file.write(_mark("".join(words)))
            yield lambda text: file.write(text.encode())


def _csv_bytes(text: str) -> bytes:
    return _mark(text) + text.encode()


def _mark(text: str) -> bytes:
    """Excel reads a CSV file as UTF-8 only if it starts with this mark."""
    return b"" if text.isascii() else codecs.BOM_UTF8


def _charter(path: Path, measure: str | None) -> Callable[[Any], bytes]:
    kind = path.suffix.lower()
    if kind not in _PICTURES:
        raise InputError(f"cannot draw {path}. End its name with one of {', '.join(_PICTURES)}.")
    _import_matplotlib()
    from cardlab.views.charts import chart

    return lambda result: chart(result, measure, kind[1:])


def _import_matplotlib() -> None:
    """Its import fails if MPLBACKEND names a backend that it lacks. Our charts need none."""
    backend = None if "matplotlib" in sys.modules else os.environ.pop("MPLBACKEND", None)
    try:
        matplotlib = import_module("matplotlib")
    except ImportError:
        raise InputError(
            "--plot needs Matplotlib. Install cardlab with its extra, cardlab[plot]."
        ) from None
    finally:
        if backend is not None:
            os.environ["MPLBACKEND"] = backend
    if backend:
        with suppress(ValueError):  # The program's own charts may still want it.
            matplotlib.rcParams["backend"] = backend
