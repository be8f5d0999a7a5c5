"""The files that a command is asked for: checked before the work, and written after it."""

import codecs
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from cardlab.basics.errors import InputError, Interrupted, RunError, choose, note
from cardlab.basics.files import PathLike, as_path, identity
from cardlab.basics.inputs import is_data
from cardlab.basics.writing import check_writable, write_file, writing
from cardlab.storage.guard import check_replaceable
from cardlab.views.csv_files import spreadsheet
from cardlab.views.page import page

Result = TypeVar("Result")
_PICTURES = (".png", ".svg", ".pdf")

# The ways in which work is cut short. Each may hold the result so far.
STOPS = (Interrupted, RunError, InputError)


def result_so_far(stopped: Interrupted | RunError | InputError) -> Any:
    """What was done before the work stopped, or None if not one game was played."""
    runs = getattr(stopped.result, "runs", [stopped.result])
    return stopped.result if any(getattr(run, "games", None) != 0 for run in runs) else None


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
            self._files.append((self._csv, lambda done: _csv_bytes(spreadsheet(done, measure))))
        if html is not None:
            self._files.append((as_path(html), lambda played: page(played).encode()))

        self._kept = [as_path(path) for path in keep if path is not None]
        taken = set(map(identity, self._kept))
        for path, _ in self._files:
            if identity(path) in taken:
                raise InputError(f"{path} is named for two things. Give each its own file.")
            taken.add(identity(path))
            check_replaceable(path)
            check_writable(path)

    def write(self, work: Callable[[], Result]) -> Result:
        """Do the work and write the files, also from a result that was cut short."""
        try:
            result = work()
        except STOPS as stopped:
            if (partial := result_so_far(stopped)) is not None:
                for failure in self._write(partial):
                    note(failure)
            if isinstance(stopped, RunError) and any(map(is_data, self._kept)):
                raise _refusal(str(stopped), stopped.result) from None
            raise
        try:
            failures = self._write(result)
        except KeyboardInterrupt:
            raise Interrupted(result) from None
        if failures:
            refused = any(is_data(path) for path, _ in self._files)
            raise (_refusal if refused else RunError)(" ".join(failures), result)
        return result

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

    def _write(self, result: object) -> list[str]:
        failures = []
        for path, render in self._files:
            try:
                check_replaceable(path)  # Again, since the work may have taken days.
                write_file(path, render(result))
            except (InputError, RunError) as error:
                failures.append(str(error))
        return failures


def _refusal(message: str, result: object) -> InputError:
    """For an output that turned out, during play, to be one of the game's inputs."""
    error = InputError(message)
    error.result = result
    return error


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
