"""Cards for a game in plain Python, which have the dealer open them when they are looked at."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache, partial
from operator import attrgetter
from typing import Any

from cardlab.cards.card import Card, card_of, code_of
from cardlab.exact.dealer import Dealer, Detail, Pack
from cardlab.rules.table import By, as_drawn

_RANK, _SUIT = "_Card__rank", "_Card__suit"


class FaceDown(Card):
    """It lacks a Card's two variables, so that any use of one comes to `__getattr__`."""

    __class__ = Card  # type: ignore[assignment]

    def __init__(self, read: Callable[[str], int]) -> None:
        vars(self)["_read"] = read

    def __getattr__(self, name: str) -> int:
        if name not in (_RANK, _SUIT):
            raise AttributeError(name)
        return int(vars(self).setdefault(name, vars(self)["_read"](name)))

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return card_of, (code_of(self),)


class Narrated(FaceDown):
    """For a game whose result is proved to owe nothing to any text."""

    def __repr__(self) -> str:
        return "?-?"

    __str__ = __repr__


class KnownByItsBack(Narrated):
    """For a game in which, besides, no card can be equal to another."""

    __eq__, __hash__ = object.__eq__, object.__hash__


class FaceDownDeck:
    """It serves for one game after another. `finer` is set if a game needs more detail."""

    def __init__(self, pack: Pack) -> None:
        self._pack, detail = pack, pack.detail
        proved = KnownByItsBack if detail.by_backs else Narrated
        self._class = proved if detail.is_proved else FaceDown
        self._finer_for_part = cache(lambda name: pack.finer_for(attrgetter(name)))
        self._cards: list[Any] = list(pack.known)
        self._read_at = {place for place, card in enumerate(pack.known) if not card}
        self._is_trying = False
        self.finer: Detail | None = None

    def deal(self, dealer: Dealer, is_new_ground: Callable[[], bool]) -> tuple[Card, ...]:
        """`is_new_ground` says whether the game has gone beyond where earlier games went."""
        self._dealer, self._is_new_ground = dealer, is_new_ground
        while self._read_at:
            place = self._read_at.pop()
            self._cards[place] = self._class(partial(self._read_place, place))
        return tuple(self._cards)

    def draw(self, places: range, by: By | None) -> list[Any]:
        if by is not None:
            is_due = self._pack.detail.by_looks or self._is_new_ground()
            if is_due and not all(self._pack.known[place] for place in places):
                self._try_out(by)
            return as_drawn(self._dealer.draw(places), by)

        hand: list[Card] = []

        def read(index: int, name: str) -> int:
            if not hand:
                self._allow_for(_RANK if len(places) > 1 else name)
                hand.extend(as_drawn(self._dealer.draw(places), None))
            self._allow_for(name)
            return int(getattr(hand[index], name))

        return [self._class(partial(read, index)) for index in range(len(places))]

    def _read_place(self, place: int, name: str) -> int:
        self._read_at.add(place)
        self._allow_for(name)
        return int(getattr(self._dealer.look(place), name))

    def _try_out(self, by: By) -> None:
        self._is_trying = True
        try:
            finer = self._pack.finer_for(partial(_answer, by))
        finally:
            self._is_trying = False
        self.finer = self.finer or finer

    def _allow_for(self, name: str) -> None:
        detail = self._pack.detail
        if self._is_trying and not detail.by_looks:  # Then every game must try it, and so open it.
            self.finer = self.finer or replace(detail, by_looks=True)
        if not detail.is_proved:
            self.finer = self.finer or self._finer_for_part(name)


def _answer(by: By, card: Card) -> Hashable:
    """A card on which `by` fails is like no other. The game fails only if it draws that card."""
    try:
        return tuple(as_drawn([card], by))
    except Exception:
        return code_of(card)
