"""Where a run's tasks go: threads here, a given executor, or a Dask cluster."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache

from cardlab.basics import limits
from cardlab.basics.errors import InputError, choose, note, quote
from cardlab.basics.numbers import read_count
from cardlab.basics.threads import cores, playing_time, threads
from cardlab.runs.plan import Plan

ENGINES = ("auto", "compiled", "readable")
_TO_SET_UP, _TO_COUNT = 0.01, 0.15  # Seconds: more threads, and the import that counts cores.


@dataclass(frozen=True)
class Pool:
    executor: Executor
    size: Callable[[], int]  # Workers just now. It raises a RunError if the pool has failed.
    task_seconds: float
    engine: str = "auto"  # As it was asked for.
    is_local: bool = False  # Whether these are cardlab's own threads.
    cores: Callable[[], int] = lambda: 1  # How many of this machine's may be used in the end.
    close: Callable[[], None] = lambda: None

    def in_python(self) -> "Pool":
        return replace(self, engine="readable")


@dataclass(frozen=True)
class Workers:
    """The options that choose a pool, checked."""

    count: int | None = None
    executor: Executor | None = None
    scheduler: str | None = None  # The address of a Dask cluster.
    engine: str = "auto"

    @contextmanager
    def pool(self, plans: Sequence[Plan]) -> Iterator[Pool]:
        for name in dict.fromkeys(plan.game.name for plan in plans if plan.prints):
            note(f"{name} calls print, which shows only in the replay of one game.")
        if self.scheduler is not None:
            from cardlab.runs.cluster import connect

            with connect(self.scheduler, plans) as cluster:
                yield replace(cluster, engine=self.engine)
        elif self.executor:
            yield Pool(self.executor, lambda: self.count or cores(), 0.5, self.engine)
        else:
            with threads(1) as executor:
                size = self._growing(executor.grow_to)
                yield Pool(executor, size, 0.2, self.engine, is_local=True, cores=self._cores)

    def _cores(self) -> int:
        """More workers than cores would only add memory."""
        return min(self.count or cores(), cores())

    def _growing(self, grow_to: Callable[[int], int]) -> Callable[[], int]:
        """A short run ends on one thread, or on two, before the cores are even counted."""
        allowed, opened = cache(self._cores), playing_time()

        def size() -> int:
            seconds = playing_time() - opened
            if self.count == 1 or seconds < _TO_SET_UP:
                return 1
            is_early = seconds < _TO_COUNT and "loky" not in sys.modules
            wanted = min(2, os.cpu_count() or 1) if is_early else allowed()
            return min(wanted, grow_to(wanted))

        return size


def read_workers(
    workers: object, executor: object = None, scheduler: object = None, engine: object = None
) -> Workers:
    if executor is not None and not isinstance(executor, Executor):
        raise InputError(f"executor must be a concurrent.futures.Executor, not {quote(executor)}.")
    if scheduler is not None and (executor is not None or workers is not None):
        raise InputError("a cluster brings its own workers. With --scheduler, give no others.")
    count = None if workers is None else read_count(workers, "workers", 1, limits.WORKERS)
    chosen = choose("auto" if engine is None else engine, ENGINES, "engine")
    return Workers(count, executor, None if scheduler is None else str(scheduler), chosen)
