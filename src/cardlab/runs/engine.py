"""An engine takes a range of game numbers, and gives their rows. This file has Python's own."""

import threading
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, Self
from weakref import WeakKeyDictionary

from cardlab.basics.amounts import MILLION, Amount, millionths
from cardlab.basics.errors import InputError
from cardlab.basics.silence import silence
from cardlab.cards.card import Card, card_of, code_of
from cardlab.chance.stream import Chance, Purpose, game_key
from cardlab.results.pairs import Column, Series
from cardlab.results.rows import Columns, Wanted
from cardlab.results.tally import Counting, Tally
from cardlab.rules.cells import FLIP, ONE_FAIR_COIN, amount_in, cell_of
from cardlab.rules.coins import fair_flips
from cardlab.rules.moves import have_ended
from cardlab.rules.playing import Abandoned, finish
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
    remarks: int
    deck: bytes  # A byte for each card as dealt, if decks were asked for.

    @classmethod
    def of(cls, number: int, cells: Sequence[int], deck: bytes) -> Self:
        """From the numbers that `Plan.cells` lists, and that compiled code writes."""
        return cls(number, cells[0], list(map(amount_in, cells[1:-2])), cells[-2], cells[-1], deck)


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

    `select`, `series` and `_count` only fold the rows. An engine may do that faster.
    """

    def __init__(self, plan: Plan, stop: bytearray) -> None:
        self.plan, self.stop, self.log = plan, stop, Logbook()
        self.partner: Engine | None = None  # For another plan, if the job has one.

    @abstractmethod
    def rows(self, numbers: range, *, decks: bool = False) -> Iterator[Row]: ...

    def tally(self, numbers: range, by: str | None = None) -> Tally:
        whole, counting = self._from_sitting_start(numbers), Counting(self.plan.game, by)
        self._count(whole, counting)
        if whole.start < numbers.start:  # A sitting's sums cannot be made from a part of it.
            return counting.tally().plus(self.tally(range(whole.start, numbers.start), by), -1)
        return counting.tally()

    def series(
        self, numbers: range, measure: str | None, counting: Counting | None
    ) -> list[Series]:
        """The wins of a block at most, and then the measure. `counting` gets the games too."""
        game, rows = self.plan.game, list(self.rows(numbers))
        if counting:
            self._count_rows(rows, numbers, counting)
        won = Column(int(row.outcome == 0) for row in rows)
        wins = Series(won, Column(1 for _ in rows), won)
        if measure is None:
            return [wins]
        place, ends = game.measures.index(measure), have_ended(game.outcomes)
        amounts = [row.measures[place] for row in rows]
        ended = Column(int(ends[row.outcome]) for row in rows)
        values = ended * map(millionths, amounts)
        return [wins, Series(Column(map(cell_of, amounts)), ended, values, Fraction(1, MILLION))]

    def select(self, numbers: range, wanted: Wanted) -> Columns:
        """Each wanted game's number, outcome, figures and deck. Its coin is for `flips`."""
        outcomes, columns = self.plan.game.outcomes, wanted.no_rows()
        for row in self.rows(numbers, decks=wanted.deals or wanted.coins):
            if wanted.allowed[row.outcome]:
                figures = (*row.measures, row.period)[: wanted.figures]
                cells: list[object] = [row.number, outcomes[row.outcome], *figures]
                cells += [row.deck] * wanted.deals
                cells += [(row.remarks, row.deck)] * wanted.coins
                for column, cell in zip(columns, cells, strict=True):
                    column.append(cell)
        return wanted.joined(wanted.no_rows(), columns)

    def flips(self, number: int, remarks: int, deck: bytes) -> str:
        """As letters. Unless they follow from the stream alone, Python plays the game again."""
        if remarks < FLIP or remarks & ONE_FAIR_COIN:
            chance = Chance(game_key(self.plan.seed, Purpose.PLAY, number))
            return fair_flips(chance, remarks // FLIP)
        table = self.plan.table(number, list(map(card_of, deck)))
        table.landed = []
        with self._in_python(number), silence():
            finish(self.plan.rules, table, self._check_stop)
        return "".join(side[0] for side in table.landed)

    def _count(self, numbers: range, counting: Counting) -> None:
        self._count_rows(self.rows(numbers), numbers, counting)

    def _count_rows(self, rows: Iterable[Row], numbers: range, counting: Counting) -> None:
        dealing = self.plan.dealing
        for row in rows:
            counting.add_game(row.number, row.outcome, row.measures)
            following = row.number + 1
            if dealing.carried and following in (numbers.stop, dealing.sitting_start(following)):
                counting.end_sitting()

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

    def _not_exact(self, number: int) -> Mistake:
        with alone(self.plan), silence():
            fault = self.plan.fault_in(number, self.plan.deck(number))
        return Mistake(number, fault or self.plan.unsettled())


class ReadableEngine(Engine):
    """Python plays the rules as they are written."""

    def settle(self, number: int, dealt: list[Card]) -> tuple[Sequence[int], Sequence[Card]]:
        """Play a game that compiled code has given up. If it had a stand-in, play the real deal."""
        plan = self.plan
        with self._in_python(number):
            deck = plan.deck(number) if plan.deals else plan.after_own_shuffle(number, dealt)
            played = plan.play(number, deck, self._check_stop)
        return plan.cells(played), played.gathered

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
                raise self._not_exact(number)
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
