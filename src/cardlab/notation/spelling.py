"""The ways in which people spell one card, or a few run together."""

import re
from typing import NamedTuple

from cardlab.cards.card import (
    ACE,
    JOKER,
    KING,
    RANK_LETTERS,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
)

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"

RANKS = (
    {letter.lower(): rank for rank, letter in RANK_LETTERS.items() if ACE <= rank <= KING}
    | {name: rank for rank, name in enumerate(_RANK_NAMES.split(), start=1)}
    | {"t": 10}
)
NUMBERS = {str(rank): rank for rank in RANK_LETTERS if rank != JOKER}
SUITS = {
    spelling: suit
    for spellings in (
        SUIT_LETTERS.lower(),
        SUIT_SYMBOLS,
        "♧♢♡♤",
        SUIT_NAMES,
        [name.removesuffix("s") for name in SUIT_NAMES],
    )
    for suit, spelling in enumerate(spellings)
}


class Spelled(NamedTuple):
    """A card as typed. A suit or a rank alone leaves the other None; a dash leaves both."""

    suit: int | None
    rank: int | None

    def __str__(self) -> str:
        rank = [] if self.rank is None else [RANK_LETTERS[self.rank]]
        suit = [] if self.suit is None or self.rank == JOKER else [SUIT_LETTERS[self.suit]]
        return "-".join(rank + suit) or "-"


DASH, A_JOKER = Spelled(None, None), Spelled(0, JOKER)

# Unicode has a row for each suit, spades first, and a knight between the jack and the queen.
_PICTURES = dict.fromkeys("🃏🂿🃟", A_JOKER) | {
    chr(0x1F0A0 + 16 * (3 - suit) + rank + (rank > 11)): Spelled(suit, rank)
    for suit in range(4)
    for rank in range(ACE, KING + 1)
}
_CHARACTERS = dict.fromkeys("f0-", DASH) | {
    letter: Spelled(None, rank) for letter, rank in (RANKS | NUMBERS).items() if len(letter) == 1
}
_BESIDE_A_SUIT = RANKS | NUMBERS | {"0": 10}

_RANK = "(?P<rank>60|[1-5][0-9]|[0-9atjqk])"
_SUIT = "(?P<suit>[cdhs♣♦♥♠♧♢♡♤])"
# No letter is both a rank and a suit, so at most one of these fits a word.
_FORMS = (f"{_RANK}-?{_SUIT}", f"{_SUIT}-?{_RANK}", _SUIT, "(?P<rank>10|[2-9atjqk])|-")
_IN_FULL = r"(\w+)[ _-]of[ _-](\S+)"


def spell(word: str) -> list[Spelled]:
    """The cards in a word such as Ah, H10, AsKh, --K- or "ace of hearts". None: an empty list."""
    if not word.isascii():
        if all(letter in _PICTURES for letter in word):
            return [_PICTURES[letter] for letter in word]
        if any(letter.isalpha() and not letter.isascii() for letter in word):
            return []
    word = word.lower()
    if word == "joker":
        return [A_JOKER]
    if word in RANKS or word in SUITS:
        return [Spelled(SUITS.get(word), RANKS.get(word))]
    if full := re.fullmatch(_IN_FULL, word):
        rank, suit = full.groups()
        known = rank in _BESIDE_A_SUIT and suit in SUITS
        return [Spelled(SUITS[suit], _BESIDE_A_SUIT[rank])] if known else []
    if "1" not in word and "0" not in word and "f" not in word and (cards := by_character(word)):
        return cards  # The last of the forms, but quicker.
    for form in _FORMS:
        if not re.sub(form, "", word):
            parts = (match.groupdict("") for match in re.finditer(form, word))
            return [
                Spelled(SUITS.get(part.get("suit", "")), _BESIDE_A_SUIT.get(part.get("rank", "")))
                for part in parts
            ]
    return []


def by_character(word: str) -> list[Spelled]:
    """The cards in a word such as FFJ-Q or 00102, where each character is one."""
    if word.isascii() and set(word.lower()) <= _CHARACTERS.keys():
        return [_CHARACTERS[letter] for letter in word.lower()]
    return []


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def is_pair(one: str, other: str) -> bool:
    """Whether these are a rank and a suit, in that order."""
    return one.lower() in _BESIDE_A_SUIT and other.lower() in SUITS


def as_one_card(one: str, other: str) -> str | None:
    """A rank and a suit, in either order, as one word."""
    if is_pair(one, other):
        return f"{one} of {other}"
    return f"{other} of {one}" if is_pair(other, one) else None


def is_unmistakable(word: str) -> bool:
    """Whether a word spells cards in a way that a title does not. Room 12C may be a room."""
    cards = spell(word)
    if any(letter in _PICTURES for letter in word) or re.search("[01]", word.replace("10", "")):
        return False
    return bool(cards) and all((card.rank or 0) <= KING for card in cards)


def is_joker(word: str) -> bool:
    return word.lower().startswith("joker") or _PICTURES.get(word) == A_JOKER
