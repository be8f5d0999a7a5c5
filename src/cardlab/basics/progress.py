"""How a long job says how far it has got."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Progress = Callable[[int, int, str], None]

# Called with the work done, the work in all, and their unit. The command line draws a bar.
progress: ContextVar[Progress] = ContextVar("progress", default=lambda done, total, unit: None)


@contextmanager
def reporting(report: Progress) -> Iterator[None]:
    token = progress.set(report)
    try:
        yield
    finally:
        progress.reset(token)
