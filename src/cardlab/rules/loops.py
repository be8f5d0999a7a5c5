"""Noticing the first time that a position comes round again."""

from array import array
from collections.abc import Iterable, Mapping, Set
from hashlib import blake2b
from numbers import Real

from cardlab.basics.errors import InputError, quote
from cardlab.basics.numbers import plain
from cardlab.cards.card import Card, code_of
from cardlab.cards.player import Player
from cardlab.rules.moves import Loop

_DIGEST = 16  # Bytes. No two positions that were ever played will share so long a digest.


class LoopWatch:
    """Keeps only a digest of each position, since a game may pass through ten million.

    They lie end to end, with an open-addressed index: a dict would take five times the memory.
    """

    def __init__(self, kinds: bytes) -> None:
        self.loop: Loop | None = None
        self.turns = 0
        self._kinds, self._draws = kinds, 0
        self._digests, self._slots = bytearray(), array("I", [0]) * 64

    def repeats(self, position: tuple[object, ...], draws: int) -> bool:
        if draws != self._draws:
            self._draws = draws
            self._digests, self._slots = bytearray(), array("I", [0]) * 64
        digest = blake2b(self._spelled(position), digest_size=_DIGEST).digest()
        slot, kept = self._slot_for(digest), len(self._digests) // _DIGEST
        seen = self._slots[slot]
        if seen and not self.loop:
            period = kept + 1 - seen
            self.loop = Loop(self.turns - period, period)
        self.turns += 1
        self._digests += digest
        self._slots[slot] = kept + 1
        if 3 * kept > 2 * len(self._slots):
            self._slots = array("I", [0]) * (2 * len(self._slots))
            for count in range(1, kept + 2):
                self._slots[self._slot_for(self._digest(count))] = count
        return bool(seen)

    def _digest(self, count: int) -> bytearray:
        return self._digests[(count - 1) * _DIGEST : count * _DIGEST]

    def _slot_for(self, digest: bytes | bytearray) -> int:
        """The slot that has this digest's count, or else the empty one that it would go in."""
        slot = int.from_bytes(digest[:4]) % len(self._slots)
        while self._slots[slot] and self._digest(self._slots[slot]) != digest:
            slot = (slot + 1) % len(self._slots)
        return slot

    def _spelled(self, part: object) -> bytes:
        """Bytes that are equal only for equal parts of a position."""
        if isinstance(part, Card):
            return b"card %d," % self._kinds[code_of(part)]
        if isinstance(part, Player | Mapping):
            return self._spelled(part.cards() if isinstance(part, Player) else [*part.items()])
        if isinstance(part, Set):
            return b"{%b}" % b"".join(sorted(map(self._spelled, part)))
        if isinstance(part, Iterable) and not isinstance(part, str):
            items = list(part)
            if all(isinstance(item, Card) for item in items):
                return b"%d:" % len(items) + bytes(map(code_of, items)).translate(self._kinds)
            return b"(%b)" % b"".join(map(self._spelled, items))
        part = plain(part)
        if part is not None and not isinstance(part, Real | str):
            raise InputError(f"table.repeats takes numbers, cards and piles, not {quote(part)}.")
        return b"%a," % (int(part) if isinstance(part, int) else part)
