"""`table.repeats` for a user's game, where a position need not decide all that follows it.

As in Python, every position since the last draw on chance is kept. Each is spelled out in words,
which lie end to end in the scratch area, and a hash of them leads to any that might be equal.
"""

from typing import Any

from cardlab.cards.card import Card
from cardlab.cards.player import Player
from cardlab.chance.stream import word_at
from cardlab.compiler.library.core import (
    code_of,
    eight_cards,
    has_method,
    holds_cards,
    item,
    leave_to_python,
    number_for,
    peek,
    poke,
    refuse,
    size,
)
from cardlab.compiler.library.layout import FULL, KINDS, MASK, POSITIONS, WRITTEN
from cardlab.compiler.library.mappings import DictView

# A word's top byte says what it is. From 1 to 7, it is a count of cards, and the rest has them.
_NUMBER, _OTHER, _END = 8 << 56, 9 << 56, 10 << 56
_OLDER, _TURN, _SIZE, _WORDS = range(4)  # What is kept of a position.
_BUCKETS = 16  # There is one for so many words of room.
_UNORDERED = (set, frozenset, DictView)


class Positions:
    """A position is known by how many words had ever been written before it.

    So nothing is ever cleared: what was written before `since` is simply out of date.
    """

    def __init__(self, room: int) -> None:
        self.buckets = room // _BUCKETS
        self.first, self.last = POSITIONS + self.buckets, POSITIONS + room
        self.since = peek("scratch", WRITTEN)
        self.turn = self.draws = self.period = self.end = self.hash = 0

    def repeats(self, position: Any, draws: int) -> bool:
        written = peek("scratch", WRITTEN)
        if draws != self.draws:
            self.draws, self.since = draws, written
        start = self._place_of(written)
        self.end, self.hash, self.turn = start + _WORDS, 0, self.turn + 1
        self._spell(position)
        poke("scratch", start + _SIZE, self.end - start)

        bucket = POSITIONS + (word_at(self.hash, 1) & self.buckets - 1)
        older = peek("scratch", bucket)
        while older > self.since:
            kept = self._place_of(older - 1)
            if self._is_same(kept, start):
                self.period = self.period or self.turn - peek("scratch", kept + _TURN)
                return True
            older = peek("scratch", kept + _OLDER)
        poke("scratch", start + _OLDER, peek("scratch", bucket))
        poke("scratch", start + _TURN, self.turn)
        poke("scratch", bucket, written + 1)
        poke("scratch", WRITTEN, written + self.end - start)
        return False

    def _place_of(self, written: int) -> Any:
        return self.first + written - self.since

    def _is_same(self, one: int, other: int) -> bool:
        for place in range(_SIZE, self.end - other):
            if peek("scratch", one + place) != peek("scratch", other + place):
                return False
        return True

    def _write(self, word: int) -> None:
        if self.end >= self.last:
            leave_to_python(FULL["positions"])
        poke("scratch", self.end, word)
        self.end, self.hash = self.end + 1, self.hash << 7 ^ self.hash >> 57 ^ word

    def _spell(self, part: Any) -> None:
        if isinstance(part, int):
            self._write(_NUMBER)
            self._write(int(part))
        elif part is None or isinstance(part, str | float):
            self._write(_OTHER + number_for(part))
        elif isinstance(part, Player):
            as_built = type(part).cards is Player.cards
            # Its hand is private by the rules of the class, and `cards` would copy it each round.
            self._spell(part._Player__hand if as_built else part.cards())  # type: ignore[attr-defined]  # noqa: SLF001
        elif holds_cards(part):
            self._spell_pile(part)
        elif has_method(part, "__iter__") and not isinstance(part, _UNORDERED):
            self._spell_items(part.items() if isinstance(part, dict) else part)
        else:
            refuse("table.repeats is compiled for whole numbers, cards and piles. Give those")

    def _spell_items(self, items: Any) -> None:
        word = cards = count = 0
        for each in items:
            count += 1
            if isinstance(each, Card):
                word, cards = word | _kind_of(each) << 8 * cards, cards + 1
            if cards == 7 or (cards and not isinstance(each, Card)):
                self._write(cards << 56 | word)
                word = cards = 0
            if not isinstance(each, Card):
                self._spell(each)
        if cards:
            self._write(cards << 56 | word)
        self._write(_END + count)

    def _spell_pile(self, pile: Any) -> None:
        """The same words, made seven cards at a time if a mask turns a card into its kind."""
        mask = peek("given", MASK)
        for place in range(0, size(pile), 7):
            cards = min(7, size(pile) - place)
            is_at_hand, word = eight_cards(pile, place)
            if mask and is_at_hand:
                word &= mask & (1 << 8 * cards) - 1
            else:
                word = 0
                for step in range(cards):
                    word |= _kind_of(item(pile, place + step)) << 8 * step
            self._write(cards << 56 | word)
        self._write(_END + size(pile))


def _kind_of(card: Card) -> Any:
    return peek("given", KINDS + code_of(card))
