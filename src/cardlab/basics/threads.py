"""What long jobs share: threads that leave Ctrl-C working, and a clock for their play."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, TypeVar

Value = TypeVar("Value")


def cores() -> int:
    """The cores that this process may use, within any quota that a container sets."""
    try:
        from loky import cpu_count

        return int(cpu_count())
    except (ImportError, ValueError):  # A browser has no loky, and its variable may be no number.
        return os.cpu_count() or 1


@cache
def has_threads() -> bool:
    """Python in a browser has none."""
    try:
        threading.Thread(target=int).start()
    except RuntimeError:
        return False
    return True


class _Threads(Executor):
    """Unlike Python's own, they never keep it from exiting, even in a game that cannot end."""

    def __init__(self, size: int) -> None:
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._size, self._closed = 0, False
        self.grow_to(size)

    def grow_to(self, size: int) -> int:
        while self._size < size and has_threads():
            threading.Thread(target=self._serve, name="cardlab", daemon=True).start()
            self._size += 1
        return max(1, self._size)

    def submit(self, function: Any, /, *arguments: Any, **named: Any) -> Future[Any]:
        future, job = Future[Any](), partial(function, *arguments, **named)
        if self._size:
            self._jobs.put((future, job))
        else:
            future.set_result(job())
        return future

    def _serve(self) -> None:
        for future, job in iter(self._jobs.get, None):
            if not self._closed and future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except BaseException as error:
                    future.set_exception(error)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed = True
        for _ in range(self._size):
            self._jobs.put(None)


def threads(size: int) -> _Threads:
    """Threads that are not waited for on the way out. With none to be had, a job runs at once."""
    return _Threads(size)


class _SettingUp:
    """A clock that runs while code is compiled or loaded, which is no part of a run's speed."""

    def __init__(self) -> None:
        self._total = self._since = 0.0
        self._depth, self._lock = 0, threading.Lock()

    @contextmanager
    def __call__(self) -> Iterator[None]:
        self._change(+1)
        try:
            yield
        finally:
            self._change(-1)

    def _change(self, by: int) -> None:
        with self._lock:
            self._total, self._since = self.seconds(), time.perf_counter()
            self._depth += by

    def seconds(self) -> float:
        return self._total + (time.perf_counter() - self._since if self._depth else 0)


setting_up = _SettingUp()


def playing_time() -> float:
    return time.perf_counter() - setting_up.seconds()


def ready(future: Future[Any]) -> bool:
    """Wait, but only a moment: on Windows, Ctrl-C does not end an endless wait."""
    wait([future], timeout=0.1)
    return future.done()


def result_of(future: Future[Value]) -> Value:
    while not ready(future):
        pass
    return future.result()


def interruptibly(work: Callable[[bytearray], Value]) -> Value:
    """Ctrl-C cannot reach compiled code, so that runs on a thread and watches a flag."""
    stop = bytearray(1)
    try:
        with threads(1) as pool:
            future: Future[Value] = pool.submit(work, stop)
            return result_of(future)
    finally:
        stop[0] = 1
