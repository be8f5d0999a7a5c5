"""Sending ranges of games to a pool, and taking their results back in order."""

import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from cardlab.basics.errors import InputError, RunError, note
from cardlab.basics.threads import playing_time, ready
from cardlab.basics.version import check_release, release
from cardlab.rules.dealing import LANES, SITTING
from cardlab.rules.witnesses import Witness
from cardlab.runs.audit import Audit
from cardlab.runs.code import Code
from cardlab.runs.data_watch import count_as_read, files_read
from cardlab.runs.determinism import outside_chance
from cardlab.runs.engines import calling_witnesses
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool
from cardlab.runs.processes import process_pool

Result = TypeVar("Result", covariant=True)

_GROWTH = 16  # A task is at most so many times the size of the last one finished.
_FULL_LANES = LANES * SITTING
_WORTH_PROCESSES, _WORTH_A_WORD = 3, 15  # Seconds of readable play.


class Job(Protocol[Result]):
    """It must pickle, and return soon once `stop[0]` is set."""

    @property
    def plan(self) -> Plan: ...

    @property
    def engine(self) -> str: ...

    def __call__(self, first: int, games: int, stop: bytearray, /) -> Result: ...


class _Done(NamedTuple, Generic[Result]):
    result: Result
    seconds: float
    witnesses: list[Witness]
    drew_outside: bool  # On a generator that the whole program shares.
    files: list[str]  # The data files that the game has read, perhaps in another process.


def _run(
    wanted: str, code: Code | None, gap: int, job: Job[Result], *games_and_stop: Any
) -> _Done[Result]:
    """One task, in whichever process has it."""
    check_release(release(), wanted)
    if code:
        code.check(job.plan)
    watching = gap and job.engine == "readable"
    started, before = playing_time(), watching and outside_chance()
    with calling_witnesses(gap) as witnesses:
        result = job(*games_and_stop)
    drew = (watching and outside_chance()) != before
    files = files_read(job.plan) if job.engine == "readable" else []
    return _Done(result, playing_time() - started, witnesses, drew, files)


class Tasks(Generic[Result]):
    """Games `done` + 1 to `end`, a few tasks for each worker, sized to take the pool's time.

    `cut` gives the furthest that a task may reach from a count of games. No task has more than
    `most` games. Games that no seed repeats are played in order, on one worker.
    """

    def __init__(
        self,
        job: Job[Result],
        done: int,
        end: int,
        pool: Pool,
        audit: Audit,
        *,
        cut: Callable[[int], int] | None = None,
        most: int = 10**15,
    ) -> None:
        self._job, self._end, self._cut, self._most = job, end, cut, most
        self._home = self._pool = pool
        self._audit, self._code = audit, None if pool.is_local else Code.of(job.plan)
        self._sent = self._done = done
        self._flying: deque[tuple[int, Future[_Done[Result]]]] = deque()
        self._stop = bytearray(1)
        self._readable, carried = job.engine == "readable", job.plan.dealing.carried
        self._alone = not audit.repeatable or (self._readable and pool.is_local)
        self._may_spread = self._alone and audit.repeatable and pool.size() > 1
        self._unit = SITTING if carried else 1 if self._readable else LANES
        # Empty lanes take as long as full ones, so a carried deck fills them from the start.
        quick = carried and not self._readable and (job.plan.dealing.shuffles or 0) <= 100
        self._size = self._least = _FULL_LANES if quick else self._unit
        self._cheapest, self._warned = math.inf, False

    def next_result(self) -> Result | None:
        """The next range's result, or None if it is not ready in a moment."""
        workers = 1 if self._alone else self._pool.size()
        try:
            while (
                len(self._flying) < (1 if self._alone else 2 * workers) and self._sent < self._end
            ):
                self._send(workers)
            if not ready(self._flying[0][1]):
                return None
            games, future = self._flying.popleft()
            result, seconds, witnesses, drew_outside, files = future.result()
        except (InputError, RunError):
            raise
        except CancelledError:
            raise RunError("lost the scheduler, or it dropped the work. Start it again.") from None
        except Exception as error:
            if self._pool is not self._home:  # What other processes cannot do, this one still can.
                self._come_home()
                return None
            cause = f"{type(error).__name__}: {error}".splitlines()[0][:300]
            raise RunError(f"a worker failed ({cause}). Check the workers.") from error
        self._done += games
        if files:
            count_as_read(self._job.plan, files)
        self._review(games, witnesses, drew_outside)
        self._resize(games, max(seconds, 1e-6) / games)
        if self._readable and seconds > 0.05:
            self._look_ahead(seconds / games * (self._end - self._done))
        return result

    def _review(self, games: int, witnesses: list[Witness], drew_outside: bool) -> None:
        audit = self._audit
        audit.repeatable &= not drew_outside
        audit.review(games, witnesses)
        if self._done == self._end:
            audit.catch_up()
        if not audit.repeatable:  # Other processes may all have seeded their generators alike.
            self._alone, self._may_spread = True, False
            if self._pool is not self._home:
                self._come_home()

    def _resize(self, games: int, cost: float) -> None:
        # Grow for as long as that makes a game cheaper.
        if not self._readable and cost < 0.7 * self._cheapest:
            self._least = max(self._least, min(2 * games, _FULL_LANES))
        self._cheapest = min(self._cheapest, cost)
        most = max(_GROWTH * games, self._size)
        self._size = max(self._least, int(min(self._pool.task_seconds / cost, most)))

    def _look_ahead(self, seconds: float) -> None:
        """Threads cannot share out plain Python, so a long readable run moves to processes."""
        if self._may_spread and seconds > _WORTH_PROCESSES:
            self._may_spread = False
            if spread := process_pool(self._job.plan, self._home.size()):
                self._pool, self._alone = spread, False
        seconds /= 1 if self._alone else self._pool.size()
        if seconds > _WORTH_A_WORD and not self._warned:
            self._warned = True
            most = "at most " if self._cut else ""
            note(f"This will take {most}about {_in_words(seconds)}.")

    def _send(self, workers: int) -> None:
        left, shared = self._end - self._sent, self._unit if self._readable else _FULL_LANES
        # Smaller tasks near the end let the workers finish together.
        size = min(self._size, self._most, max(left // (2 * workers), shared))
        unit = _FULL_LANES if size >= _FULL_LANES else self._unit
        end = min(max(self._sent + size, self._sent + unit) // unit * unit, self._end)
        if self._cut:
            end = min(end, self._cut(self._sent))
        gap, games = self._audit.gap * self._audit.repeatable, end - self._sent
        task: Any = (release(), self._code, gap, self._job, self._sent + 1, games, self._stop)
        self._flying.append((games, self._pool.executor.submit(_run, *task)))
        self._sent = end

    def _come_home(self) -> None:
        self._flying.clear()
        self._pool.close()
        self._pool, self._alone, self._sent = self._home, True, self._done

    def abandon(self) -> None:
        self._stop[0] = 1
        if self._pool is not self._home:
            self._come_home()
        for _, future in self._flying:
            future.cancel()


def _in_words(seconds: float) -> str:
    for unit, size in (("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} seconds"
