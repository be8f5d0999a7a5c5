"""`table.repeats` for a built-in game, whose positions are known to decide all that follows.

So it is enough to keep a few of them, and to play a game again to learn more.

1. Brent's method: keep the position after longer and longer spells, and wait for it to come back.
   That gives the period. A game that ends first may have repeated unseen, before some limit cut it
   off. If so its last position is on the loop, so two more playings keep that and look for it.
2. Then find where the loop starts: keep evenly spaced positions, and see which is the first to
   come back one period later. Each playing narrows the range, until it is one turn.
"""

from collections.abc import Iterator
from typing import Any

from cardlab.cards.card import Card
from cardlab.compiler.library.core import code_of, give_up, peek, poke
from cardlab.compiler.library.layout import KINDS, POSITIONS

KEPT, WIDTH = 63, 1024  # Positions, and the numbers in each. They fit the least Room.
_UNWATCHED = 40  # Turns. Most games end or draw on chance sooner, and a loop can wait.

SEARCH, KEEP_LAST, FIND_LAST, NARROW = range(4)
_SIZE, _CARD = 1 << 60, 2 << 60  # So that neither is taken for a game's number.


def _numbers(part: Any) -> Iterator[int]:
    if isinstance(part, Card):
        yield _CARD + peek("given", KINDS + code_of(part))
    elif isinstance(part, int):
        yield part
    else:
        yield _SIZE + len(part)
        for each in part:
            yield from _numbers(each)


def _keep(position: Any, slot: int) -> None:
    place = POSITIONS + slot * WIDTH
    for number in _numbers(position):
        if place == POSITIONS + (slot + 1) * WIDTH:
            give_up("a position is too large for compiled code")
        poke("scratch", place, number)
        place += 1


def _is_kept(position: Any, slot: int) -> bool:
    place = POSITIONS + slot * WIDTH
    for number in _numbers(position):
        if peek("scratch", place) != number:
            return False
        place += 1
    return True


class Watch:
    """The loop starts somewhere from turn `low` to turn `high`."""

    def __init__(self) -> None:
        self.task = SEARCH
        self.low = self.high = self.period = self.last = self.turn = 0
        self.begin()

    def begin(self) -> None:
        self.turn = self.keep_at = self.check_at = self.kept = self.checked = self.draws = 0
        self.answered = self.again = False
        if self.task == NARROW:
            self.keep_at, self.check_at = self.low, self.low + self.period
        elif self.task == KEEP_LAST:
            self.keep_at, self.check_at = self.last, self.last + 1
        elif self.task == FIND_LAST:
            self.keep_at, self.check_at = -1, self.low

    def repeats(self, position: Any, draws: int) -> bool:
        turn, task = self.turn, self.task
        self.turn += 1
        if task == SEARCH and (draws != self.draws or turn == 0):
            self.draws, self.low = draws, turn
            self.keep_at, self.check_at = turn + _UNWATCHED, turn + _UNWATCHED + 1
        if turn >= self.check_at:
            self._checked(turn, _is_kept(position, self.checked))
        if turn == self.keep_at and not self.answered:
            _keep(position, self.kept)
            self._kept(turn)
        return self.answered

    def _step(self) -> int:
        return (self.high - self.low) // KEPT + 1

    def _kept(self, turn: int) -> None:
        if self.task == SEARCH:
            self.high, self.keep_at = turn, 4 * turn - 3 * self.low + 8
        elif self.task == KEEP_LAST:
            self._play_again(FIND_LAST)
        elif turn < self.high:
            self.kept, self.keep_at = self.kept + 1, min(turn + self._step(), self.high)

    def _checked(self, turn: int, same: bool) -> None:
        if self.task == SEARCH:
            if same:
                self.period = turn - self.high
                self._play_again(NARROW)
        elif self.task == FIND_LAST:
            if turn < self.last and same:
                self.high, self.period = turn, self.last - turn
            elif turn == self.last and self.period:
                self._play_again(NARROW)
        elif not same:
            if turn == self.high + self.period:
                give_up("the position given to table.repeats does not decide the game")
            self.check_at = min(turn + self._step(), self.high + self.period)
            self.checked += 1
        elif self.checked == 0 or self._step() == 1:
            self.answered = True
        else:
            start = self.low + (self.checked - 1) * self._step() + 1
            self.low, self.high = start, turn - self.period
            self._play_again(NARROW)

    def _play_again(self, task: int) -> None:
        """The quickest way to end this playing is to tell the game that it has looped."""
        self.task, self.answered, self.again = task, True, True

    def wants_another_playing(self, may_be_cut_off: bool) -> bool:
        if self.task == SEARCH and may_be_cut_off and self.turn > self.low + 1:
            self.task, self.last, self.again = KEEP_LAST, self.turn - 1, True
        return self.again
