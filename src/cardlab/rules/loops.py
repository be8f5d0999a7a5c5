"""Noticing the first time that a position comes round again."""

from array import array
from collections import deque
from collections.abc import Iterable, Mapping, Set
from numbers import Real
from struct import Struct
from typing import Any

from cardlab.basics.digests import quick_digest
from cardlab.basics.errors import InputError, quote
from cardlab.basics.numbers import plain
from cardlab.cards.card import Card, code_of, codes_of
from cardlab.cards.player import Player
from cardlab.rules.moves import Loop

_HALVES = Struct("QQ")  # A digest. No two positions that were ever played will share so long a one.


class LoopWatch:
    """Keeps only a digest of each position, since a game may pass through ten million.

    They lie end to end, with an open-addressed index: a dict would take five times the memory.
    """

    def __init__(self, kinds: bytes) -> None:
        self.loop: Loop | None = None
        self.turns = 0
        self.is_off = False  # For a game that is known to have no loop.
        self._kinds, self._draws = kinds, 0
        self._forget()

    def _forget(self) -> None:
        # A slot has 0, or the count of a position, from 1.
        self._lows, self._highs, self._slots = (
            array("Q", [0]),
            array("Q", [0]),
            array("I", [0]) * 64,
        )

    def repeats(self, position: tuple[object, ...], draws: int) -> bool:
        if self.is_off:
            return False
        if draws != self._draws:
            self._draws = draws
            self._forget()
        spelled = b"".join(map(self._spelled, position))
        low, high = _HALVES.unpack_from(quick_digest(spelled))
        lows, slots, count = self._lows, self._slots, len(self._lows)
        slot = low % len(slots)
        while (seen := slots[slot]) and (lows[seen] != low or self._highs[seen] != high):
            slot -= 1  # Below 0, it goes round to the end.
        if seen and not self.loop:
            self.loop = Loop(self.turns - (count - seen), count - seen)
        self.turns += 1
        if not seen:
            lows.append(low)
            self._highs.append(high)
            slots[slot] = count
            if 3 * count > 2 * len(slots):
                self._grow()
        return bool(seen)

    def _grow(self) -> None:
        self._slots = slots = array("I", [0]) * (size := 4 * len(self._slots))
        for count, low in enumerate(self._lows):
            slot = low % size
            while slots[slot]:
                slot -= 1
            slots[slot] = count

    def _spelled(self, part: Any) -> bytes:
        """Bytes that are equal only for equal parts of a position."""
        if type(part) in (list, tuple, deque):
            try:
                if not part or hasattr(part[0], "get_rank"):
                    return b"%d:%b" % (len(part), codes_of(part).translate(self._kinds))
            except AttributeError:  # Not all of them are cards.
                pass
            return b"(%b)" % b"".join(map(self._spelled, part))
        if isinstance(part, Card):
            return b"card %d," % self._kinds[code_of(part)]
        if isinstance(part, Player | Mapping):
            return self._spelled(part.cards() if isinstance(part, Player) else [*part.items()])
        if isinstance(part, Set):
            return b"{%b}" % b"".join(sorted(map(self._spelled, part)))
        if isinstance(part, Iterable) and not isinstance(part, str):
            return self._spelled(list(part))
        part = plain(part)
        if part is not None and not isinstance(part, Real | str):
            raise InputError(f"table.repeats takes numbers, cards and piles, not {quote(part)}.")
        return b"%a," % (int(part) if isinstance(part, int) else part)
