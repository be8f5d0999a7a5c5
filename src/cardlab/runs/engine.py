"""An engine takes a range of game numbers, and gives their rows. This file has Python's own."""

import threading
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self
from weakref import WeakKeyDictionary

from cardlab.basics.amounts import Amount, is_moved
from cardlab.basics.errors import InputError
from cardlab.basics.silence import silence
from cardlab.cards.card import code_of
from cardlab.exact.odds import OutOfReach
from cardlab.results.rows import Columns, Wanted
from cardlab.results.tally import Counting, Tally
from cardlab.rules.cells import DREW, amount_in
from cardlab.rules.playing import Abandoned
from cardlab.runs.plan import Plan
from cardlab.runs.witnesses import Witness, samples

# A user's game may keep its cards on itself, so each class has a lock. One that is stuck for ever
# in an interrupted run then holds up no other.
_LOCKS = WeakKeyDictionary[type, Any]()


class Row(NamedTuple):
    """How one game came out."""

    number: int
    outcome: int  # Its place among the game's outcomes, so 0 is a win.
    measures: Sequence[Amount]  # In the game's order. They mean nothing unless the game ended.
    period: int  # Of a loop, or else 0.
    deck: bytes  # A byte for each card as dealt, if decks were asked for.

    @classmethod
    def of(cls, number: int, cells: Sequence[int], deck: bytes) -> Self:
        """From the numbers that `Plan.cells` lists, and that compiled code writes."""
        return cls(number, cells[0], list(map(amount_in, cells[1:-2])), cells[-2], deck)


class Mistake(Exception):
    """Game `number` cannot be played. The games before it still count."""

    def __init__(self, number: int, error: Exception) -> None:
        self.number, self.error = number, error


@dataclass
class Logbook:
    """What an engine hands in with a task, besides the rows."""

    gap: int = 0  # One game in so many is a witness for the audit. With 0, none is.
    witnesses: list[Witness] = field(default_factory=list)
    engines: Counter[str] = field(default_factory=Counter)  # The games that each engine played.
    diagnostics: Counter[str] = field(default_factory=Counter)  # Why games were left to Python.


class Engine(ABC):
    """For one thread. Any method may raise a Mistake, or Abandoned once `stop[0]` is set.

    `select` and `_count` only fold the rows. They are here so that an engine can do that faster.
    """

    def __init__(self, plan: Plan, stop: bytearray) -> None:
        self.plan, self.stop, self.log = plan, stop, Logbook()

    @abstractmethod
    def rows(self, numbers: range, *, decks: bool = False) -> Iterator[Row]: ...

    def tally(self, numbers: range) -> Tally:
        whole = self._from_sitting_start(numbers)
        tally = self._count(whole)
        if whole.start < numbers.start:  # A sitting's sums cannot be made from a part of it.
            return tally.plus(self._count(range(whole.start, numbers.start)), -1)
        return tally

    def select(self, numbers: range, wanted: Wanted) -> Columns:
        """Each wanted game's number, outcome, figures and deck."""
        outcomes, columns = self.plan.game.outcomes, wanted.no_rows()
        for row in self.rows(numbers, decks=wanted.deals):
            if wanted.allowed[row.outcome]:
                figures = (*row.measures, row.period)[: wanted.figures]
                cells = (row.number, outcomes[row.outcome], *figures, row.deck)
                for column, cell in zip(columns, cells, strict=False):
                    column.append(cell)
        return wanted.joined(wanted.no_rows(), columns)

    def _count(self, numbers: range) -> Tally:
        counting, dealing = Counting(self.plan.game), self.plan.dealing
        for row in self.rows(numbers):
            counting.add_game(row.number, row.outcome, row.measures)
            following = row.number + 1
            if dealing.carried and following in (numbers.stop, dealing.sitting_start(following)):
                counting.end_sitting()
        return counting.tally()

    def _from_sitting_start(self, numbers: range) -> range:
        return range(self.plan.dealing.sitting_start(numbers.start), numbers.stop)

    @contextmanager
    def _in_python(self, number: int) -> Iterator[None]:
        try:
            with alone(self.plan):
                yield
        except InputError as error:
            raise Mistake(number, error) from None

    def _check_stop(self, *move: object) -> None:
        if self.stop[0]:
            raise Abandoned

    def _not_exact(self, number: int, remarks: int) -> Mistake:
        plan, name, deal = self.plan, self.plan.game.name, self.plan.spelled(number)
        if remarks & DREW:
            return Mistake(number, OutOfReach(f"{name} draws on chance in playing {deal}"))
        with self._in_python(number):
            measures = plan.play(number, plan.deck(number)).ending.measures
        moved = ", ".join(
            f"{each} at {value}" for each, value in measures.items() if is_moved(value)
        )
        told = (
            f"in the deal {deal}: {name} ended with {moved}. A measure is kept to six decimal "
            "places, so its odds would not be exact. Scale it: a third, times 3, is 1."
        )
        return Mistake(number, InputError(told))


class ReadableEngine(Engine):
    """Python plays the rules as they are written."""

    def rows(self, numbers: range, *, decks: bool = False) -> Iterator[Row]:
        plan, log, whole = self.plan, self.log, self._from_sitting_start(numbers)
        games, records = plan.games_from(whole.start, self._check_stop), plan.records()
        sampled = set(samples(plan.seed, whole, log.gap)) if log.gap else set()
        log.engines["readable"] += len(whole)
        for number in whole:
            self._check_stop()
            with self._in_python(number):
                played = next(games)
            cells = plan.cells(played)
            if cells[-1] and plan.must_be_exact:
                raise self._not_exact(number, cells[-1])
            is_witness = log.gap and (records.broken_by(cells) or number in sampled)
            deck = bytes(map(code_of, played.table.cards)) if decks or is_witness else b""
            if is_witness:
                log.witnesses.append(Witness(number, cells, number in sampled, deck))
            if number in numbers:
                yield Row.of(number, cells, deck)


@contextmanager
def alone(plan: Plan) -> Iterator[None]:
    """Goes round a game that Python plays in a run."""
    lock = nullcontext() if plan.built_in else _LOCKS.setdefault(type(plan.game), threading.RLock())
    with lock, silence() if plan.prints else nullcontext():
        yield
