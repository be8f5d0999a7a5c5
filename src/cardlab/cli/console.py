"""The two output streams: results on one; notes, progress and errors on the other."""

import io
import logging
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import Any, TextIO

import click

from cardlab.api.results import Face, data_behind, has_games, report_of
from cardlab.basics.errors import STOPS, InputError, log, note
from cardlab.basics.progress import reporting
from cardlab.views.blocks import Text
from cardlab.views.terminal import FANCY, Terminal
from cardlab.views.wording import safe

_BAR = "{percentage:3.0f}%|{bar}| {n_fmt} of {total_fmt} {unit}, {remaining} left"
_NO = ("", "0", "false", "no", "off")


def _tqdm() -> Any:
    """tqdm takes its defaults from TQDM_* variables as it is imported, and many values crash it."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("TQDM_")}
    try:
        from tqdm import tqdm
    finally:
        os.environ.update(hidden)
    # Its own lock is a semaphore, which Python reports as leaked after a quick exit.
    tqdm.set_lock(threading.RLock())
    return tqdm


class _Status(logging.Handler):
    """Prints each note once, and on a terminal keeps a progress bar under the notes."""

    def __init__(self) -> None:
        super().__init__()
        self.bar: Any = None
        self.said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := safe(record.getMessage())) not in self.said:
            self.said.add(message)
            if self.bar is not None:
                self.bar.clear()
            print(message, file=sys.stderr, flush=True)

    def advance(self, done: int, total: int, unit: str) -> None:
        if not sys.stderr.isatty() or os.environ.get("TQDM_DISABLE", "").lower() not in _NO:
            return
        if self.bar is not None and (self.bar.total, self.bar.unit) != (total, unit):
            self.clear()
        if self.bar is None:
            self.bar = _tqdm()(
                disable=False,
                total=total,
                initial=done,
                unit=unit,
                unit_scale=total >= 1000,
                leave=False,
                delay=0.3,
                dynamic_ncols=True,
                smoothing=0.1,
                bar_format=_BAR,
            )
        self.bar.update(done - self.bar.n)

    def clear(self) -> None:
        if self.bar is not None:
            self.bar.close()
            self.bar = None


_status = _Status()
_results: ContextVar[TextIO] = ContextVar("results")


@contextmanager
def console() -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    _status.said.clear()
    log.addHandler(_status)
    try:
        with reporting(_status.advance):
            yield
    finally:
        _status.clear()
        log.removeHandler(_status)


@contextmanager
def results_only() -> Iterator[None]:
    """Keep standard output for `say`. Whatever a game prints goes to standard error."""
    token = _results.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _results.reset(token)


def _output() -> TextIO:
    return _results.get(sys.stdout)


def terminal() -> Terminal:
    """What standard output can show."""
    encoding = _output().encoding or "ascii"
    colour = _output().isatty() and os.environ.get("TERM") != "dumb"
    return Terminal(
        width=min(110, shutil.get_terminal_size((100, 24)).columns),
        colour=(colour or bool(os.environ.get("FORCE_COLOR"))) and not os.environ.get("NO_COLOR"),
        fancy=FANCY.encode(encoding, "ignore").decode(encoding) == FANCY,
    )


def say(text: str) -> None:
    _status.clear()
    click.echo(text, _output(), color=True)  # Any colour in it is meant.


def say_bytes(data: bytes) -> None:
    click.echo(data, _output())


def say_json(data: object) -> None:
    import json

    say(json.dumps(data))


def complain(*messages: str) -> None:
    lines = "\n".join(messages).split("\n")
    print("cardlab:", "\n  ".join(map(safe, lines)), file=sys.stderr)


def present(
    work: Callable[[], Face],
    as_json: bool,
    tell: Callable[[Any], None] | None = None,
    brief: bool = False,
) -> None:
    """Print a result, also one that was cut short."""
    if brief and as_json:
        raise InputError("--brief and --json each say how to print the result. Leave one out.")

    def show(result: Face) -> None:
        if as_json:
            say_json(result.to_dict())
        elif tell:
            with redirect_stdout(_output()):
                tell(data_behind(result))
        else:
            blocks = list(report_of(result, brief))
            warnings = [
                each for each in blocks if brief and isinstance(each, Text) and each.warning
            ]
            say("\n".join(terminal().lines(each for each in blocks if each not in warnings)))
            for warning in warnings:
                note(warning.text)

    try:
        result = work()
    except STOPS as stopped:
        if has_games(stopped.result):
            show(stopped.result)
        raise
    show(result)
