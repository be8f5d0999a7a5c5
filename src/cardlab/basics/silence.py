"""Dropping what a game prints, and nothing that any other thread prints meanwhile."""

import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_silent: list[int] = []  # The threads, once for each `silence` that they are in.
_changing = threading.Lock()


class _Filter:
    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def write(self, text: str) -> Any:
        is_dropped = threading.get_ident() in _silent or self.stream is None
        return len(text) if is_dropped else self.stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


_recent = deque[_Filter](maxlen=8)  # Python 3.11 crashes if a stream is freed during a print.


@contextmanager
def silence() -> Iterator[None]:
    with _changing:
        if not isinstance(sys.stdout, _Filter):
            if not _recent or _recent[-1].stream is not sys.stdout:
                _recent.append(_Filter(sys.stdout))
            sys.stdout = _recent[-1]
        _silent.append(threading.get_ident())
    try:
        yield
    finally:
        with _changing:
            _silent.remove(threading.get_ident())
            if not _silent and isinstance(sys.stdout, _Filter):
                sys.stdout = sys.stdout.stream
