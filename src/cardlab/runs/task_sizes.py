"""How many games go into a task. No result depends on it."""

import math

from cardlab.basics.numbers import length_of
from cardlab.rules.dealing import LANES, SITTING, Dealing

_GROWTH = 16  # A task is at most so many times the size of the last one finished.
_FULL_LANES = LANES * SITTING


class TaskSizes:
    """With `singly`, the games are not played in batches."""

    def __init__(self, dealing: Dealing, *, singly: bool) -> None:
        self._singly, self._cheapest = singly, math.inf
        self._unit = SITTING if dealing.carried else 1 if singly else LANES
        # Empty lanes take as long as full ones, so a carried deck fills them from the start.
        quick = dealing.carried and not singly and (dealing.shuffles or 0) <= 100
        self._size = self._least = _FULL_LANES if quick else self._unit

    def next_task(self, left: range, workers: int, most: int) -> range:
        """The first of these games. Where it can, it ends with a whole sitting or batch."""
        sent, shared = left.start - 1, self._unit if self._singly else _FULL_LANES
        # Smaller tasks near the end let the workers finish together.
        size = min(self._size, most, max(length_of(left) // (2 * workers - 1), shared))
        unit = _FULL_LANES if size >= _FULL_LANES else self._unit
        return left[: (sent + max(size, unit)) // unit * unit - sent]

    def learn(self, games: int, seconds: float, wanted_seconds: float) -> None:
        """From a task that is done. Tasks grow for as long as that makes a game cheaper."""
        cost = max(seconds, 1e-6) / games
        if not self._singly and cost < 0.7 * self._cheapest:
            self._least = max(self._least, min(2 * games, _FULL_LANES))
        self._cheapest = min(self._cheapest, cost)
        most = max(_GROWTH * games, self._size)
        self._size = max(self._least, int(min(wanted_seconds / cost, most)))
