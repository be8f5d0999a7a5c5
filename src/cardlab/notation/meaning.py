"""Which cards each word stands for. For digits, that depends on the game and on the other words."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from cardlab.basics.errors import InputError, note
from cardlab.cards.card import spaced
from cardlab.notation.scanning import CLOSE, MARKS, OPEN, Word
from cardlab.notation.spelling import NUMBERS, Spelled, by_character, is_number, spell

Meant = tuple[Word, list[Spelled]]  # A mark, such as ? or a brace, has no cards.


@dataclass(frozen=True)
class Meaning:
    ranks: Collection[int]  # Those in the deck.
    has_plain_cards: bool

    def is_card(self, text: str) -> bool:
        """Whether a word could be one card or more."""
        return bool(
            text in MARKS
            or text in NUMBERS
            or spell(text)
            or (self.has_plain_cards and by_character(text))
        )

    def of(self, hands: list[list[Word]]) -> list[list[Meant]]:
        characters = self.has_plain_cards and any(
            self._needs_characters(word.text) for hand in hands for word in hand
        )
        meant = []
        for hand in hands:
            alone = sum(word.text not in (OPEN, CLOSE) for word in hand) == 1
            meant.append([(word, self._cards(word, alone, characters)) for word in hand])
        return meant

    def is_rank(self, text: str) -> bool:
        return NUMBERS.get(text) in self.ranks

    def _needs_characters(self, text: str) -> bool:
        unusual = re.search("[Ff01]", text.replace("10", ""))
        return bool(unusual and by_character(text)) and not self.is_rank(text)

    def _cards(self, word: Word, alone: bool, characters: bool) -> list[Spelled]:
        if word.text in MARKS:
            return []
        if is_number(word.text):
            return self._digits(word, alone and word.times is None, characters)
        if cards := (characters and by_character(word.text)) or spell(word.text):
            return cards
        raise _not_a_card(word)

    def _digits(self, word: Word, alone: bool, characters: bool) -> list[Spelled]:
        text = word.text
        if characters and (alone or len(text) == 1):
            return by_character(text)
        if characters and self.is_rank(text):
            raise InputError(
                f"{word} could be one card or, as other words here have a character a card, the "
                f"cards {spaced(by_character(text))}. Add its suit, or put in a space."
            )
        if self.is_rank(text) or (text in NUMBERS and (len(text) == 1 or text == "10")):
            return [Spelled(None, NUMBERS[text])]
        parts = by_character(text) if characters else _split(text)
        if not parts:
            raise _not_a_card(word)
        if not alone:
            raise InputError(
                f"{word} could be one card, of a rank that the deck lacks, or the cards "
                f"{_some(parts)}. Put spaces between cards, or raise ranks."
            )
        longer = _split(text, [rank for rank in self.ranks if 10 < rank < 20])
        if longer and longer != parts:
            raise InputError(
                f"{word} could be {_some(parts)}, or {_some(longer)}. Put spaces between cards."
            )
        if text in NUMBERS:
            note(f"Read {word} as two cards, since the deck has no such rank.")
        return parts


def _split(digits: str, teens: Collection[int] = ()) -> list[Spelled]:
    """A card for each digit, but for tens and for these teens."""
    parts = re.findall("|".join([*(f"{teen}(?!0)" for teen in teens), "10", "."]), digits)
    return [] if "0" in parts else [Spelled(None, int(part)) for part in parts]


def _some(cards: list[Spelled]) -> str:
    return spaced(cards[:13]) + " and so on" * (len(cards) > 13)


def _not_a_card(word: Word) -> InputError:
    # A file of nothing but symbols has no zero byte to show that it is UTF-16.
    data = word.text.encode("cp1252", "replace")
    if any(spell(data.decode(order, "replace")) for order in ("utf-16-le", "utf-16-be")):
        return InputError(f"{word} looks like UTF-16 with no byte order mark. Save it as UTF-8.")
    for letter in word.text:
        if not letter.isascii() and not spell(letter):
            name = f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip()
            return InputError(f"{word} holds the character {name}. Retype it in plain letters.")
    if "*" in word.text:
        return InputError(f"{word} is not a count and one card. Write it like 5*S or 3*?.")
    title = " A title that names a rank or a suit needs a # before it." * (word.line == 1)
    return InputError(f"{word} is not a card. Write them like A-H, 10c or Ace of Hearts.{title}")
