"""`table.show`, compiled. A pile on view matters only as a way to gather a carried deck."""

from collections.abc import Iterator
from typing import Any

from cardlab.chance.stream import word_at
from cardlab.compiler.library.core import (
    by_type,
    give_up,
    has_method,
    is_constant,
    is_generator,
    is_look,
    refuse,
)
from cardlab.compiler.library.sequences import Cursor


def has_items(value: Any) -> Any:
    return isinstance(value, str) or has_method(value, "__iter__") or is_generator(value)


def check_view(pile: Any, look: Any) -> None:
    if is_generator(pile) or isinstance(pile, Cursor) or not (callable(pile) or has_items(pile)):
        give_up("this cannot be shown")
    if not is_look(look):
        give_up("there is no such look")


class Name:
    """A pile's name, as a digest of its letters, since compiled code makes no text."""

    def __init__(self, *pieces: Any) -> None:
        self.digest, self.is_known = 0, True
        for piece in pieces:
            self._add(piece)

    def _add(self, piece: Any) -> None:
        if is_constant(piece) and isinstance(piece, str):
            for letter in piece:
                self.digest = word_at(self.digest, ord(letter))
        elif type(piece) is int:
            self._add_digits(piece)
        else:
            self.is_known = False

    def _add_digits(self, number: int) -> None:
        if number < 0:
            self.digest = word_at(self.digest, ord("-"))
        number, unit = abs(number), 1
        while number // unit >= 10:
            unit *= 10
        while unit:
            self.digest = word_at(self.digest, ord("0") + number // unit % 10)
            unit //= 10


class Piles:
    """One that is shown under an earlier one's name takes its place."""

    def __init__(self) -> None:
        self._piles: dict[int, Any] = {}
        self._is_known = True

    def add(self, name: Any, pile: Any) -> None:
        if not isinstance(name, Name):
            name = Name(name if isinstance(name, str) else None)
        self._piles[name.digest] = pile
        if not name.is_known:
            self._is_known = False

    def cards(self, dealt: Any) -> Iterator[Any]:
        if not self._piles:
            yield from dealt
        if not self._is_known:
            refuse(
                "a carried deck is gathered from piles whose names cannot be told. Name each "
                'like "deck" or f"pile {number}" in its show, or give the Ending its `gathered`'
            )
        for pile in self._piles.values():
            for card in by_type(pile, lambda one: list(one() if callable(one) else one)):
                if card is not None:
                    yield card
