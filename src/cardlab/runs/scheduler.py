"""Sharing out a range of games among workers, and taking their answers back in order."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from dataclasses import replace
from typing import Any, Self

from cardlab.basics import limits, webassembly
from cardlab.basics.errors import InputError, RunError, in_brief, note
from cardlab.basics.numbers import length_of
from cardlab.basics.progress import progress
from cardlab.basics.threads import ready
from cardlab.runs.audit import Audit
from cardlab.runs.choosing import choose_engine
from cardlab.runs.code import Code, count_as_read
from cardlab.runs.determinism import follows_its_seed, refuse_the_random_module
from cardlab.runs.job import Answer, Done, EngineChoice, Job, Question
from cardlab.runs.plan import Deals, Plan
from cardlab.runs.pools import Pool
from cardlab.runs.processes import process_pool
from cardlab.runs.task_sizes import TaskSizes

_WORTH_PROCESSES, _WORTH_A_WORD = 3, 15  # Seconds of readable play.
_OFTEN = 0.002  # A share of games left to Python that is enough to slow a run.


class Scheduler:
    """It picks the engine, shows progress towards `total` games, and has the audit check them.

    Use it in a `with`, which stops whatever is still being played. Games that no seed repeats are
    played in order, on one worker. A `partner` is a plan whose games have been played before, and
    the name of its engine. A question finds that in `engine.partner`.
    """

    def __init__(
        self,
        plan: Plan,
        pool: Pool,
        total: int,
        *,
        done: int = 0,
        unit: str = "games",
        repeatable: bool | None = None,
        partner: tuple[Plan, str] | None = None,
    ) -> None:
        if repeatable is None:
            refuse_the_random_module(plan)
            repeatable = follows_its_seed(plan)
        chosen = [(plan, choose_engine(plan, pool.engine)), *filter(None, [partner])]
        self._choices = [
            EngineChoice(each, engine, None if pool.is_local else Code.of(each))
            for each, engine in chosen
        ]
        self.audit = Audit(plan, self._choices[0].engine, repeatable)
        self.done, self._total, self._unit = done, total, unit
        self.engines, self._diagnostics = Counter[str](), Counter[str]()
        self._home = self._pool = pool
        self._readable = any(engine == "readable" for _, engine in chosen)
        dealing = max((each.dealing for each, _ in chosen), key=lambda dealing: dealing.carried)
        singly = self._readable or webassembly.IS_OFFERED or plan.setup.face_down
        self._sizes = TaskSizes(dealing, singly=singly)
        self._flying: deque[tuple[range, Future[Any]]] = deque()
        self._job: Job[Any] | None = None
        self._tried_processes = self._told_time = self._told_slowness = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._come_home()
        self._drop_tasks()

    def answers(
        self,
        question: Question[Answer],
        numbers: range,
        deals: "Deals | None" = None,
        *,
        most: int = limits.GAMES,
        cut: Callable[[int], int] | None = None,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> Iterator[Answer]:
        """One for each task, in order. A game's mistake is raised after those before it.

        No task has more than `most` games. `cut` gives the last game that a task may have, from the
        game before its first. `meanwhile` is called several times a second.
        """
        assert numbers.step == 1
        self._drop_tasks()  # The last question may have been left before its end.
        own, *partners = self._choices
        plan = replace(own.plan, deals=deals) if deals else own.plan
        self._job = job = Job(question, own._replace(plan=plan), *partners)
        while numbers:
            progress.get()(self.done, self._total, self._unit)
            meanwhile()
            if not (done := self._next_done(job, numbers, most, cut)):
                continue
            self.done, numbers = self.done + done.games, numbers[done.games :]
            self._review(plan, done, is_last=not numbers)
            if done.games:
                self._pace(done, may_stop_early=bool(cut))
                yield done.answer
            if done.error:
                raise done.error

    @property
    def _alone(self) -> bool:
        """Whether one task must follow another. Threads cannot share out plain Python."""
        return not self.audit.repeatable or (self._readable and self._pool.is_local)

    def _workers(self) -> int:
        return 1 if self._alone else self._pool.size()

    def _next_done(
        self, job: Job[Answer], numbers: range, most: int, cut: Callable[[int], int] | None
    ) -> Done[Answer] | None:
        """Keep two tasks in hand for each worker. None if the first is not done in a moment."""
        workers, flying = self._workers(), self._flying
        unsent = range(flying[-1][0].stop, numbers.stop) if flying else numbers
        try:
            while unsent and len(flying) < (1 if self._alone else 2 * workers):
                task = self._sizes.next_task(unsent, workers, most)
                task = task[: cut(task.start - 1) - task.start + 1] if cut else task
                flying.append((task, self._pool.executor.submit(job, task, self.audit.gap)))
                unsent = unsent[length_of(task) :]
            return flying.popleft()[1].result() if ready(flying[0][1]) else None
        except (InputError, RunError):
            raise
        except CancelledError:
            raise RunError("lost the scheduler, or it dropped the work. Start it again.") from None
        except Exception as error:
            if self._pool is self._home:
                raise RunError(
                    f"a worker failed ({in_brief(error)}). Check the workers."
                ) from error
            self._come_home()  # What other processes cannot do, this one still can.
            return None

    def _review(self, plan: Plan, done: Done[Any], *, is_last: bool) -> None:
        count_as_read(plan, done.files)
        self.audit.repeatable &= not done.drew_outside
        self.audit.review(plan, done.games, done.log.witnesses)
        if is_last or done.error:
            self.audit.catch_up()
        if self._pool is not self._home and not self.audit.repeatable:
            self._come_home()  # Other processes may all have seeded their generators alike.
        self.engines += done.log.engines
        self._diagnostics += done.log.diagnostics
        is_slow = self._diagnostics.total() > max(10, _OFTEN * self.engines.total())
        if is_slow and not self._told_slowness:
            self._told_slowness = True
            cause = self._diagnostics.most_common(1)[0][0]
            note(f"Some games are played again in plain Python, which is slow: {cause}.")

    def _pace(self, done: Done[Any], *, may_stop_early: bool) -> None:
        """Size the next tasks. A long readable run moves to processes, and says how long it is."""
        self._sizes.learn(done.games, done.seconds, self._pool.task_seconds)
        if not self._readable or done.seconds <= 0.05:
            return
        seconds, home = done.seconds / done.games * (self._total - self.done), self._home
        may_spread = self.audit.repeatable and not self._tried_processes
        if may_spread and seconds > _WORTH_PROCESSES and (cores := home.cores()) > 1:
            self._tried_processes = True
            self._pool = process_pool([each.plan for each in self._choices], cores) or home
        seconds /= self._workers()
        if seconds > _WORTH_A_WORD and not self._told_time:
            self._told_time = True
            note(f"This will take {'at most ' * may_stop_early}about {_in_words(seconds)}.")

    def _come_home(self) -> None:
        """Leave any other processes. Their tasks are sent again, if they are still wanted."""
        if self._pool is not self._home:
            self._flying.clear()
            self._pool.close()
            self._pool = self._home

    def _drop_tasks(self) -> None:
        if self._job:
            self._job.stop[0] = 1
        while self._flying:
            self._flying.pop()[1].cancel()


def _in_words(seconds: float) -> str:
    for unit, size in (("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} seconds"
