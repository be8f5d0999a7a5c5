"""The one reader of decks and hands.

A text goes through lines.py, scanning.py, meaning.py and patterns.py, in that order.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from numbers import Integral

from cardlab.basics import limits
from cardlab.basics.errors import InputError, quote
from cardlab.basics.numbers import counted
from cardlab.cards.card import RANK_LETTERS, Card
from cardlab.notation.deal import Deal, Hands
from cardlab.notation.lines import SEATS, Line, cells_of, lines_of
from cardlab.notation.meaning import Meaning
from cardlab.notation.patterns import deal_of
from cardlab.notation.picker import Picker
from cardlab.notation.scanning import MARKS, Word, by_brackets, scan
from cardlab.notation.spelling import Spelled, as_one_card, by_character, spell

_GAPS = str.maketrans(dict.fromkeys(",;[]'\"", " "))
_COUNTS = ("no", "one", "two", "three", "four", "five", "six")


@dataclass(frozen=True)
class Notation:
    """Reads cards for a game with this `deck`.

    `ignores` is "ranks" or "suits" if the game does, so that they may be left out.
    `plain` holds the ranks that a dash stands for, in a game that has dashes.
    With `tens_alike`, a 10 without a suit is any card from the ten up.
    """

    deck: Sequence[Card]
    ignores: str | None = None
    plain: frozenset[int] | None = None
    tens_alike: bool = False

    def read_deal(self, typed: object, players: int = 1, *, known: bool = False) -> Deal:
        """A deck or, for several players, a hand each. Unless `known`, it may be a pattern."""
        text = as_text(typed, hands=players > 1)
        if len(text) > limits.TEXT_BYTES:
            raise InputError(f"the text is over the limit of 1 MB, and of {limits.CARDS} cards.")
        lines = self.lines(text, players)
        opening = list(islice(lines, 2))
        hands = scan(chain(opening, lines), self._meaning.is_card)
        if players > 1 and len(hands) == 1:
            hands = by_brackets(hands[0])
        if players > 1 and len(hands) == 1:
            cells = self._cells(opening)
            if any(map(self._is_several, cells)):
                hands = cells
        return self._deal(hands, players, known)

    def lines(self, text: str, players: int, *, deals: bool = False) -> Iterator[Line]:
        return lines_of(text, self._holds_cards, deals=deals, hands=players > 1)

    def read_listed(self, lines: Sequence[Line], players: int) -> Deal:
        """One of many deals, wholly known: a deck, or hands if it is divided or has a cell each."""
        if deal := self._read_quickly(lines, players):
            return deal
        hands = scan(lines, self._meaning.is_card)
        if len(hands) == 1 and len(bracketed := by_brackets(hands[0])) == players:
            hands = bracketed
        if len(hands) > 1 and players == 1:
            raise InputError("it is divided into hands, and this game has one player. Give a deck.")
        cells = self._cells(lines) if len(hands) == 1 and players > 1 else []
        if len(cells) == players and all(map(self._is_several, cells)):
            hands = cells
        deal = self._deal(hands, players if len(hands) > 1 else 1, known=True)
        # A cell such as 3*A only saves typing, in a deck with a card in each cell.
        uncounted = (cell for cell in cells if len(cell) != 1 or not cell[0].times)
        if not deal.sizes and any(map(self._is_several, uncounted)):
            raise InputError(
                f"its {len(cells)} cells could be one deck, or hands for {players} players. For "
                "hands, put a / between them and nothing else in the row. For a deck, put only "
                "spaces between its cards."
            )
        return deal

    def dashes(self, hands: Hands) -> str | None:
        """The hands as record hunters write them, in a game that has dashes."""
        if self.plain is None:
            return None
        letters = RANK_LETTERS | {10: "T"} | dict.fromkeys(self.plain, "-")
        spelled = [[letters[card.get_rank()] for card in hand] for hand in hands]
        # Without spaces, Joker or 14 would not read back, nor would a 2 and a 3 where 23 is a rank.
        unclear = any(len(letter) > 1 for letter in chain(*spelled)) or any(
            len(hand) > 1 and self._meaning.is_rank("".join(hand)) for hand in spelled
        )
        gap = " " * unclear
        return f"{gap}/{gap}".join(map(gap.join, spelled))

    def _deal(self, hands: list[list[Word]], players: int, known: bool) -> Deal:
        if hands == [[]]:
            raise _no_cards()
        if players == 1 and len(hands) > 1:
            raise InputError(
                "a /, a | or a label divides two hands. Take it out, or give the cards as --hands."
            )
        if len(hands) != players:
            raise InputError(
                f"that is {counted(len(hands), 'hand')} for {players} players. Give "
                f'{_COUNTS[players]} hands with a / between them, such as "A-H 2-C / K-S".'
            )
        if known and (mark := next((w for w in chain(*hands) if w.text in MARKS), None)):
            raise InputError(f"{mark} leaves cards to chance, and here each must be named.")
        deal = deal_of(self._meaning.of(hands), self.deck, self._picker)
        if 0 in deal.sizes:
            which = SEATS[deal.sizes.index(0)]
            raise InputError(f"the {which} hand is empty. Give each player at least one card.")
        if not deal.places:
            raise _no_cards()
        return deal

    def _cells(self, lines: Sequence[Line]) -> list[list[Word]]:
        """The words in each cell, if this is one undivided row of several cells."""
        texts = _row(lines)
        if len(texts) < 2:
            return []
        return scan([lines[0]._replace(text="/".join(texts))], self._meaning.is_card)

    def _is_several(self, cell: list[Word]) -> bool:
        """Whether it holds more than one card."""
        if len(cell) != 1:
            return bool(cell)
        text, times = cell[0].text, cell[0].times or 1
        is_rank = self._meaning.is_rank(text)
        return times > 1 or (not is_rank and len(spell(text) or by_character(text)) > 1)

    def _read_quickly(self, lines: Sequence[Line], players: int) -> Deal | None:
        """A good deal in the commonest spellings. For anything else, None."""
        text = " ".join(line.text for line in lines)
        hands = [_words(hand) for hand in text.split("/")]
        if len(hands) < players and 1 < len(cells := _row(lines)) < len(hands[0]):
            if any(mark in text for mark in "/:['"):  # These may divide it otherwise.
                return None
            hands = list(map(_words, cells))
            if len(hands) != players or min(map(len, hands)) < 2:
                return None
        quotes = text.count('"') + text.count("'")
        flat = text.count("[") < 2 and quotes in (0, 2 * len(hands[0]))
        if len(hands) < players and not (flat and len(hands[0]) > players):
            return None  # Brackets or quotes may divide it into hands.
        if not text.isascii() or len(hands) not in (1, players) or not all(hands):
            return None
        try:
            picked = self._picker.pick([self._common[word] for hand in hands for word in hand])
        except KeyError:
            return None
        if -1 in picked:
            return None
        sizes = tuple(map(len, hands)) if len(hands) > 1 else ()
        return Deal(tuple(map(self.deck.__getitem__, picked)), sizes)

    def _holds_cards(self, line: Line) -> bool:
        """Whether a line has cards, and nothing else but labels."""
        try:
            words = list(chain(*scan([line], self._meaning.is_card)))
        except InputError:
            return False
        return bool(words) and all(self._meaning.is_card(word.text) for word in words)

    @cached_property
    def _meaning(self) -> Meaning:
        return Meaning({card.get_rank() for card in self.deck}, self.plain is not None)

    @cached_property
    def _picker(self) -> Picker:
        return Picker(self.deck, self.ignores, self.plain, self.tens_alike)

    @cached_property
    def _common(self) -> dict[str, Spelled]:
        common: dict[str, Spelled] = {}
        for card in self._picker.fits:
            name = str(card).upper()
            short = name.replace("-", "") or name
            common |= dict.fromkeys((name, short, short.replace("10", "T")), card)
            if card.suit is None and card.rank:
                common[str(card.rank)] = card
        if 10 not in self._meaning.ranks:
            common.pop("10", None)
        return common


def _words(text: str) -> list[str]:
    return text.upper().translate(_GAPS).split()


def _row(lines: Sequence[Line]) -> list[str]:
    """The texts of the cells, without any label, if these lines are one row of a table."""
    is_row = len(lines) == 1 and not lines[0].one_cell
    return cells_of(lines[0].text.rpartition(":")[2]) if is_row else []


def _no_cards() -> InputError:
    return InputError("there are no cards. Give some, such as: A-H 10-C K-S.")


def as_text(typed: object, *, hands: bool = False) -> str:
    """Text for what a program gives: cards in a list or, with `hands`, a list of such hands."""
    if isinstance(typed, str):
        return typed
    if isinstance(typed, Iterable) and not isinstance(typed, bytes):
        if hands:
            return " / ".join(map(as_text, islice(typed, limits.PLAYERS + 1)))
        names = [card_as_text(item) for item in islice(typed, limits.CARDS + 1)]
        if None not in names:
            return ", ".join(map(str, names))
    raise InputError(f"cards are given as text or as a list of Card, not {quote(typed)}.")


def card_as_text(item: object) -> str | None:
    """Text for a Card, a word, a rank's number, or a rank and a suit. Otherwise None."""
    if isinstance(item, Card | str):
        return str(item)
    if isinstance(item, Integral) and not isinstance(item, bool):
        return str(item) if 0 <= int(item) <= limits.RANKS else None
    if isinstance(item, tuple | list) and len(item) == 2:
        one, other = (card_as_text(p) or "" if isinstance(p, str | Integral) else "" for p in item)
        return as_one_card(one, other)
    return None
