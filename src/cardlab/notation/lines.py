"""From a text or file to its lines of cards, without comments, titles, headers or other columns."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from cardlab.basics import limits
from cardlab.basics.errors import InputError, note, quote
from cardlab.notation.spelling import RANKS, is_joker, is_number, is_unmistakable, spell

LONGEST_WORD = 4 * limits.CARDS
_OPENING = 12  # The lines in which a header is looked for.
_HEADERS = ("card", "cards", "deck", "hand")
_HEADER_WORD = re.compile(
    r"card|deck|hand|deal|suit|player|seat|first|buyer|p[ _-]?[12]", re.IGNORECASE
)
SEATS = ("first", "second", "third", "fourth", "fifth", "sixth")
_SEAT_NUMBERS = {name: n for n, name in enumerate(SEATS, start=1)} | {"buyer": 1, "seller": 2}
_SEAT = re.compile(
    rf"(?:(?:hand|player|seat|p)[ _-]*([0-9])|({'|'.join(_SEAT_NUMBERS)}))"
    r"(?:[ _-]*(?:hand|card|player))?"
)
_NAME = re.compile(r"[^\W\d]{2}[\w .-]*")
_PLAIN = str.maketrans(
    dict.fromkeys("\ufeff\ufe0e\ufe0f\u200b\u200e\u200f\u2060", "")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("“”„‘’‚«»", '"')
)
# Cyrillic and Greek letters that pass for a rank or a suit.
_LOOK_ALIKES = str.maketrans("АаСсЕеНнКкОоТтЅѕЈјԁһΑΗΚκΤϹϲ", "AaCcEeHHKkOoTTSsJjdhAHKkTCc")
_LETTER = r"""[^\s,;"'\[\]/]"""
_SOMETHING = re.compile(f"/|{_LETTER}")
_JSON_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_SPREADSHEET_ERROR = re.compile(r'"?#(N/A|[A-Z/0]+[!?])"?[,;\t|]')  # Such a row is no comment.
_SEP = re.compile(r"""\s*"?sep=(.)[\s,;"]*""", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str
    with_comment: str = ""  # In a CSV file, a # in another column starts no comment.
    whole_deal: bool = False  # As a `deal` cell is, however short.
    one_cell: bool = False  # Its header calls it one deck or deal, so commas divide no hands.


class _Header(NamedTuple):
    delimiter: str
    columns: list[int]  # Those of the rank and the suit, of the hands, or the one that holds cards.
    names: list[str]
    deals: bool = False
    hands: bool = False


def lines_of(
    text: str, holds_cards: Callable[[Line], bool], *, deals: bool = False, hands: bool = False
) -> Iterator[Line]:
    """The lines that hold cards. With `deals`, each may be a deal, or a row with a `deal` cell.

    With `hands`, a row may have a cell for each player.
    """
    lines = _filled_lines(text)
    opening = list(islice(lines, _OPENING))
    delimiters = ",;\t|"
    if opening and (sep := _SEP.fullmatch(opening[0].text)):
        opening, delimiters = opening[1:], sep[1].strip(' "') + delimiters

    for index, line in enumerate(opening):
        header = _header(line, delimiters, deals, hands)
        below = opening[index + 1 : index + 2]
        if header and not (below and _header(below[0], delimiters, deals, hands)):
            for title in opening[:index]:
                _skip(title)
            return _below_header(text, line, header)
        if not below or holds_cards(line):
            break
    opening = _below_titles(opening, holds_cards, text)
    if hands and len(opening) > 1 and _names_columns(opening[0], holds_cards):
        _skip(opening.pop(0))
    return chain(opening, lines)


def cells_of(text: str) -> list[str]:
    """The filled cells of a row. Between tabs or semicolons, a comma is part of its cell."""
    for delimiter in "\t;,":
        if delimiter in text:
            cells = re.findall(f'(?:"[^"]*"|[^{delimiter}])+', text)
            if len(filled := list(filter(_SOMETHING.search, cells))) > 1:
                return filled
    return [text]


def _names_columns(line: Line, holds_cards: Callable[[Line], bool]) -> bool:
    """As "Team 1,Team 2" does, though its 2 could be a card."""
    names = [cell.strip().strip("\"'") for cell in cells_of(line.text)]
    return len(names) > 1 and not any(
        not _NAME.fullmatch(name)
        or holds_cards(line._replace(text=name))
        or any(_names_cards(word[:LONGEST_WORD]) for word in name.split() if len(word) > 1)
        for name in names
    )


def _filled_lines(text: str, *, table: bool = False) -> Iterator[Line]:
    text = _JSON_ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    # A line at a time, since a list of them would double the memory that a long file takes.
    parts = (match[0].splitlines() for match in re.finditer(r".*\n|.+", text))
    brackets: list[str] = []  # Those on lines of their own, which go with the next line.
    for number, whole in enumerate(chain.from_iterable(parts), start=1):
        whole = whole if whole.isascii() else whole.translate(_PLAIN)
        line = whole if table and _SPREADSHEET_ERROR.match(whole) else whole.partition("#")[0]
        if _SOMETHING.search(line):
            yield Line(number, "".join(brackets) + line, whole)
            brackets.clear()
        else:
            brackets += (letter for letter in line if letter in "[]")


def _below_header(text: str, top: Line, header: _Header) -> Iterator[Line]:
    def below(table: bool) -> Iterator[Line]:
        return (line for line in _filled_lines(text, table=table) if line.number > top.number)

    has_others = len(header.columns) < len(header.names)
    # "Cards, shuffled" above "AH, KS" is a title, and no column of it may be dropped.
    if len(header.names) == 1 or (
        not header.hands and _all_cards(islice(below(table=True), _OPENING))
    ):
        if has_others or len(header.names) == 1:
            _skip(top)
        one_cell = bool(re.fullmatch(r"\W*(deck|deal)\W*", top.text, re.IGNORECASE))
        return (line._replace(one_cell=one_cell) for line in below(table=False))
    if has_others and not header.deals:
        read = " and ".join(quote(header.names[column]) for column in header.columns)
        note(f"Of the columns in line {top.number}, read only {read}.")
    return _cells(below(table=True), header)


def _skip(line: Line) -> None:
    note(f"Skipped line {line.number}, {quote(line.text.strip())}, as a heading.")


def _below_titles(
    opening: list[Line], holds_cards: Callable[[Line], bool], text: str
) -> list[Line]:
    if len(opening) < 2 or not _is_title(opening[0].text):
        return opening
    first, second = opening[:2]
    if ":" not in first.text:
        keep = holds_cards(first) and not re.search(r"\bat\b", first.text)
    else:  # "Seed: 42" is a title, but "Player 1: 11 12" is the first of several labels.
        labels = any(":" in line.text for line in islice(_filled_lines(text), 1, 2 * limits.CARDS))
        bare = not _SOMETHING.search(first.text.rpartition(":")[2])
        keep = labels and (":" not in second.text if bare else holds_cards(first))
    if keep:
        return opening
    _skip(first)
    return opening[1:]


def _is_title(line: str) -> bool:
    line = unicodedata.normalize("NFKC", line).translate(_LOOK_ALIKES)
    words = [word.strip("().:!?*") for word in re.findall(rf"(?:{_LETTER}|(?<=\w)'(?=\w))+", line)]
    if len(words) == 1:
        return words[0].lower() in _HEADERS
    # Numbers and mistyped cards alone make no title.
    has_a_word = any(re.fullmatch(r"(?![ATJQK][CDHS])[^\W\d]{2,}", word) for word in words)
    return has_a_word and not any(_names_cards(word[:LONGEST_WORD]) for word in words)


def _names_cards(word: str) -> bool:
    # In a title a dash is punctuation, "at" is not an ace and a ten, and 52 is not two ranks.
    if word in ("-", "at") or (word.isdigit() and word.lower() not in RANKS):
        return False
    parts = [part for part in re.split(r"[-_|+]", word) if len(part) > 1 and not part.isdigit()]
    return any(is_unmistakable(part) or is_joker(part) for part in (word, *parts))


def _all_cards(lines: Iterable[Line]) -> bool:
    words = (word for line in lines for word in re.findall(f"{_LETTER}+", line.text))
    return all(
        word.lower() == "of" or (is_unmistakable if is_number(word) else spell)(word[:LONGEST_WORD])
        for word in words
    )


def _header(line: Line, delimiters: str, deals: bool, hands: bool) -> _Header | None:
    if len(line.with_comment) > LONGEST_WORD or not _HEADER_WORD.search(line.text):
        return None
    if line.text.rstrip(" \t\xa0,;").strip(" \xa0\"'").lower() in _HEADERS + ("deal",) * deals:
        return _Header(",", [0], [line.text])
    for delimiter in delimiters:
        _, cells = next(_rows([line], delimiter, strict=False))
        names = [name.lower().removesuffix("s") for name in cells]
        names = [
            "rank" if name in ("value", "face") and "rank" not in names else name for name in names
        ]
        for wanted in [["deal"]] * deals + [["rank", "suit"], ["card"]]:
            if all(names.count(name) == 1 for name in wanted):
                columns = [names.index(name) for name in wanted]
                return _Header(delimiter, columns, cells, wanted == ["deal"])
        if hands and len(seats := _seats(names)) > 1:
            return _Header(delimiter, seats, cells, hands=True)
    return None


def _seats(names: list[str]) -> list[int]:
    """The columns with names such as "hand 1" or "second", in seat order."""
    found = {column: seat for column, name in enumerate(names) if (seat := _SEAT.fullmatch(name))}
    return sorted(found, key=lambda at: int(found[at][1] or _SEAT_NUMBERS[found[at][2]]))


def _rows(
    lines: Iterable[Line], delimiter: str, *, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line, and its cells. A cell in quotes may run over several lines."""
    numbers: list[int] = []

    def texts() -> Iterator[str]:
        for line in lines:
            numbers.append(line.number)
            yield line.with_comment.rstrip(" ") + "\n"

    try:
        for row in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=strict):
            yield numbers[0], [cell.partition("#")[0].strip().strip("'") for cell in row]
            numbers.clear()
    except csv.Error as error:
        raise InputError(f"line {numbers[0]} is not CSV: {error}. Check its quotes.") from None


def _cells(lines: Iterable[Line], header: _Header) -> Iterator[Line]:
    """Each row's card, deal or hands."""
    for number, row in _rows(lines, header.delimiter):
        if not any(row):
            continue
        if any(row[len(header.names) :]):
            raise InputError(
                f"line {number} has more cells than the header. Take some out, or put "
                "quotes round those that belong together."
            )
        cells = [row[column] for column in header.columns if column < len(row) and row[column]]
        if header.hands:
            if len(cells) < len(header.columns):
                raise InputError(f"line {number} lacks a hand. Give each player at least one card.")
            yield Line(number, " / ".join(cells))
            continue
        if not cells:
            raise InputError(
                f"line {number} has no {'deal' if header.deals else 'card'}. Fill it in."
            )
        if len(cells) == 2 and is_joker(cells[0]):
            cells.pop()
        yield Line(number, " of ".join(cells), whole_deal=header.deals, one_cell=header.deals)
