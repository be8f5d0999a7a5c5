"""Keeping a run's file up to date, with one writer at a time."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from cardlab.basics import limits
from cardlab.basics.errors import InputError, Interrupted, RunError, note
from cardlab.basics.writing import beside, check_folder, is_stream, unwritable, write_file
from cardlab.results.run import RunData
from cardlab.storage.format import encode
from cardlab.storage.guard import check_replaceable

_EVERY = 2.0  # Seconds.


class Saver:
    """Holds the file's lock from entry to exit. The system frees it if the process dies.

    A failed save never stops the run: it is noted, and tried again. `failure` is the last save's.
    """

    def __init__(self, path: Path, *, overwrite: bool) -> None:
        from filelock import FileLock

        check_folder(path)
        if is_stream(path):
            raise InputError(f"{path} cannot keep a run. Give --save an ordinary file.")
        check_replaceable(path, by_a_run=True)
        self.failure: RunError | None = None
        self._latest: RunData | None = None
        self._path, self._overwrite = path, overwrite
        self._lock = FileLock(beside(path, "lock"), timeout=0)
        self._due = 0.0
        self._found: tuple[int, int] | None = None
        self._writing = False

    def __enter__(self) -> Self:
        with suppress(OSError):  # Each save tries again, and reports it.
            self._claim()
        self._found = self._stamp()
        self._check_free()
        return self

    def __exit__(self, *exception: object) -> None:
        self._release()

    def keeping(self, play: Callable[[Callable[[RunData], None]], RunData]) -> RunData:
        """Save a run as it is played, and at its end, however that comes.

        `play` is given a function to call with the run so far.
        """
        done = None
        try:
            done = play(self._now_and_then)
            self.save(done)
        except (KeyboardInterrupt, RunError, InputError) as stopped:
            if latest := done or getattr(stopped, "result", None) or self._latest:
                self.save(latest)
            is_ctrl_c = isinstance(stopped, KeyboardInterrupt)
            error = Interrupted().with_result(latest) if is_ctrl_c else stopped
            if self.failure:
                error.add_note(f"The result is not saved: {self.failure}")
            raise error from stopped.__cause__
        if self.failure:
            raise RunError(f"the result is not saved: {self.failure}").with_result(done)
        return done

    def _now_and_then(self, run: RunData) -> None:
        has_restarted = self._latest and run.in_python and not self._latest.in_python
        self._latest = run
        if has_restarted or time.monotonic() >= self._due:
            had_failed = self.failure
            self.save(run)
            if self.failure and not had_failed:
                note(f"The run goes on, but is not being saved: {self.failure}")

    def save(self, run: RunData) -> None:
        # An old file gives way only to games, unless its own have been found wrong.
        if self._found and not (run.games or run.in_python):
            return
        started = time.monotonic()
        try:
            if not self._lock.is_locked:
                self._claim()
            if not self._writing and self._stamp() not in (None, self._found):
                raise InputError(f"something else has replaced {self._path}. Move that away.")
            if len(data := encode(run)) > limits.SAVED_BYTES:
                raise InputError(f"it is too large for {self._path}, which keeps the games before.")
            self._writing = True  # Stays set if Ctrl-C comes before the new stamp is taken.
            write_file(self._path, data)
            self._found, self._writing, self.failure = self._stamp(), False, None
        except OSError as error:
            self.failure = RunError(unwritable(self._path, error))
        except (InputError, RunError) as error:
            self.failure, self._writing = RunError(str(error)), False
        # A huge histogram is saved less often, so that saving stays cheap.
        self._due = started + max(_EVERY, min(60.0, 100 * (time.monotonic() - started)))

    def _claim(self) -> None:
        try:
            self._lock.acquire()
        except TimeoutError:
            raise InputError(
                f"{self._path} is in use: another process is writing this run. Wait for it, or "
                "save to another file."
            ) from None

    def _release(self) -> None:
        if self._lock.is_locked:
            # Safe while it is held: filelock tries again if it gets a file that has been removed.
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
        self._lock.release()

    def _check_free(self) -> None:
        if not self._overwrite and self._found:
            self._release()
            raise InputError(
                f"{self._path} already exists. Go on with it by `cardlab resume`, choose another "
                "name, or add --overwrite."
            )

    def _stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            found = self._path.stat()
            return found.st_mtime_ns, found.st_size
        return None
