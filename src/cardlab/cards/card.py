"""A playing card."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from numbers import Integral
from typing import Any, NoReturn, Self

from cardlab.basics import limits
from cardlab.basics.errors import InputError, quote

SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RED_SUITS = (1, 2)
JOKER, ACE, KING = 0, 1, 13
_NAMED_RANKS = {JOKER: "Joker", ACE: "A", 11: "J", 12: "Q", KING: "K"}
RANK_LETTERS = {rank: _NAMED_RANKS.get(rank, str(rank)) for rank in range(limits.RANKS + 1)}

# A card as one byte: two bits of suit over six of rank.
RANK_BITS = 6
RANK, SUIT = 0x3F, 0xC0


class Comparable(ABC):
    """Anything with a `compare`, from which the four orderings follow."""

    def __init__(self) -> None:
        super().__init__()

    @abstractmethod
    def compare(self, other: Self, /) -> int:
        """Negative, zero or positive as this is below, level with or above the other."""

    def __lt__(self, other: Self) -> bool:
        return self.compare(other) < 0 if isinstance(other, Comparable) else NotImplemented

    def __le__(self, other: Self) -> bool:
        return self.compare(other) <= 0 if isinstance(other, Comparable) else NotImplemented

    def __gt__(self, other: Self) -> bool:
        return self.compare(other) > 0 if isinstance(other, Comparable) else NotImplemented

    def __ge__(self, other: Self) -> bool:
        return self.compare(other) >= 0 if isinstance(other, Comparable) else NotImplemented


class Card(Comparable):
    """An immutable card. Order goes by rank alone; equality goes by suit and rank."""

    __suit: int
    __rank: int

    def __init__(self, suit: int, rank: int) -> None:
        super().__init__()
        if not _within(suit, 0, 3):
            raise InputError(f"a suit is 0 (clubs) to 3 (spades), not {quote(suit)}.")
        if not _within(rank, 1, 13):
            raise InputError(f"a rank is 1 (ace) to 13 (king), not {quote(rank)}.")
        object.__setattr__(self, "_Card__suit", int(suit))
        object.__setattr__(self, "_Card__rank", int(rank))

    def get_suit(self) -> int:
        """Clubs 0, diamonds 1, hearts 2, spades 3."""
        return self.__suit

    def get_rank(self) -> int:
        """Ace 1 to king 13."""
        return self.__rank

    @property
    def suit(self) -> int:
        return self.get_suit()

    @property
    def rank(self) -> int:
        return self.get_rank()

    def is_red(self) -> bool:
        return self.__suit in RED_SUITS

    def compare(self, otherCard: "Card") -> int:
        """Negative, zero or positive by rank alone, ace low."""
        return self.__rank - otherCard.get_rank()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self.__suit == other.__suit and self.__rank == other.__rank

    def __hash__(self) -> int:
        return self.__suit * 16 + self.__rank

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    def __str__(self) -> str:
        if self.__rank == JOKER:
            return RANK_LETTERS[JOKER]
        return f"{RANK_LETTERS[self.__rank]}-{SUIT_LETTERS[self.__suit]}"

    def __repr__(self) -> str:
        return f"Card({self.__suit}, {self.__rank})"

    def _repr_html_(self) -> str:
        return drawn([self])


def any_card(suit: int, rank: int) -> Card:
    """A card that `Card` itself may refuse: a joker, or one of a rank above the king."""
    card = Card(suit, ACE)
    object.__setattr__(card, "_Card__rank", rank)
    return card


def code_of(card: Any) -> int:
    """It calls no method, since a program may replace those, say to make aces high."""
    code: int = card._Card__suit << RANK_BITS | card._Card__rank  # noqa: SLF001
    return code


def codes_of(cards: Iterable[Any]) -> bytes:
    return bytes([card._Card__suit << RANK_BITS | card._Card__rank for card in cards])  # noqa: SLF001


def card_of(code: int) -> Card:
    return any_card(code >> RANK_BITS, code & RANK)


def _within(value: object, low: int, high: int) -> bool:
    return type(value) is not bool and isinstance(value, Integral) and low <= int(value) <= high


def spaced(items: Iterable[object]) -> str:
    """The items on one line."""
    return " ".join(map(str, items))


def in_lines(cards: Iterable[Card]) -> str:
    """The cards, 13 to a line."""
    held = list(cards)
    return "\n".join(spaced(held[start : start + 13]) for start in range(0, len(held), 13))


def drawn(cards: Iterable[Card]) -> str:
    """The cards as small faces, for a notebook."""
    faces = "".join(
        f'<span title="{card}" style="width:2.2em;padding:.45em 0;border:1px solid #999;'
        "border-radius:.3em;background:#fff;text-align:center;font:600 1em/1.15 sans-serif;"
        f'color:{"#c0262d" if card.is_red() else "#1b1b1b"}">'
        f"{_face(card)}</span>"
        for card in cards
    )
    style = "display:flex;flex-wrap:wrap;gap:.2em;max-width:33.5em"
    return f'<div style="{style}">{faces or "no cards"}</div>'


def _face(card: Card) -> str:
    if card.get_rank() == JOKER:
        return "Jo<br>ker"
    return f"{RANK_LETTERS[card.get_rank()]}<br>{SUIT_SYMBOLS[card.get_suit()]}"
