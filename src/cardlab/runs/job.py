"""A job puts one question to ranges of a plan's games. Each call is a task, for any worker."""

import threading
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from cardlab.basics import webassembly
from cardlab.basics.numbers import length_of
from cardlab.basics.threads import playing_time, setting_up
from cardlab.basics.version import check_release, release
from cardlab.rules.playing import Abandoned
from cardlab.runs.code import Code, files_read
from cardlab.runs.determinism import outside_chance
from cardlab.runs.engine import Engine, Logbook, Mistake, ReadableEngine
from cardlab.runs.plan import Plan

Answer = TypeVar("Answer")

# Folds the rows of some games into an answer. It and its answer must pickle.
Question = Callable[[Engine, range], Answer]


class Done(NamedTuple, Generic[Answer]):
    games: int
    answer: Answer  # None if there were no games.
    log: Logbook
    error: Exception | None = None  # What the next game raised, if the task stopped short.
    seconds: float = 0
    drew_outside: bool = False  # On a generator that the whole program shares.
    files: tuple[str, ...] = ()  # The data files that the game has read, perhaps in a worker.


class EngineChoice(NamedTuple):
    """A plan, and the name of its engine. Any other process must have the same `code`."""

    plan: Plan
    engine: str
    code: Code | None


class Job(Generic[Answer]):
    """With a `partner`, the question can have the same games played by another plan too."""

    def __init__(
        self, question: Question[Answer], own: EngineChoice, partner: EngineChoice | None = None
    ) -> None:
        self.plan, self.stop = own.plan, bytearray(1)
        self._own, self._partner, self._question, self._release = own, partner, question, ""
        self._engines: dict[int, Engine] = {}  # One for each thread.

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_engines": {}, "_release": self._release or release()}

    def __call__(self, numbers: range, gap: int) -> Done[Answer] | None:
        """None if the job was stopped. One game in each `gap` is a witness."""
        if self._release:  # It has been sent here from another process.
            check_release(release(), self._release)
        for choice in filter(None, (self._own, self._partner)):
            if choice.code:
                choice.code.check(choice.plan)
        in_python = self._own.engine == "readable"
        watched = outside_chance if gap and in_python else tuple
        started, before = playing_time(), watched()
        try:
            done = self._ask(numbers, gap)
        except Abandoned:
            return None
        files = tuple(files_read(self.plan)) if in_python else ()
        seconds = playing_time() - started
        return done._replace(seconds=seconds, drew_outside=watched() != before, files=files)

    def _ask(self, numbers: range, gap: int) -> Done[Any]:
        thread = threading.get_ident()
        if thread not in self._engines:
            self._engines[thread] = made = new_engine(self.plan, self._own.engine, self.stop)
            if self._partner:
                made.partner = new_engine(self._partner.plan, self._partner.engine, self.stop)
        engine = self._engines[thread]
        engine.log = log = Logbook(gap)
        try:
            answer = self._question(engine, numbers) if numbers else None
            return Done(length_of(numbers), answer, log)
        except Mistake as mistake:
            # Sittings are played side by side, so an earlier game may have a mistake too.
            before = self._ask(range(numbers.start, mistake.number), gap)
            return before._replace(error=before.error or mistake.error)


def new_engine(plan: Plan, name: str, stop: bytearray) -> Engine:
    if name == "readable":
        return ReadableEngine(plan, stop)
    with setting_up():  # Only now, since each brings a back end.
        if webassembly.IS_OFFERED:
            from cardlab.runs.wasm_engine import WasmEngine

            return WasmEngine(plan, stop)
        from cardlab.runs.compiled_engine import CompiledEngine
    return CompiledEngine(plan, stop, tuned=name == "auto")
