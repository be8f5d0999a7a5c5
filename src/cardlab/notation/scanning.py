"""From lines of cards to their words, each with its place, hand by hand."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count, groupby
from typing import NamedTuple

from cardlab.basics import limits
from cardlab.basics.errors import InputError, quote
from cardlab.notation.lines import LONGEST_WORD, Line
from cardlab.notation.spelling import as_one_card, is_number, is_pair

ANY, REST, OPEN, CLOSE = MARKS = ("?", "...", "{", "}")
_DIVIDERS = ("/", "|")
_MOST_WORDS = 6 * limits.CARDS  # A card may take two words, between braces.
_DEEPEST = 5

_LETTERS = r"""(?:[^\s,;"'\[\]()/|{}:….]|\.(?!\.\.))+"""
_TOKEN = re.compile(
    rf"""(?:(?P<times>[0-9]{{1,9}})\s*[*×]\s*)?(?P<word>{_LETTERS}(?:\s+of\s+{_LETTERS})?|\.\.\.|…)"""
    r"""|["'\[\]()/|{}:]""",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(?<!\w)\w{1,2}(\.\.\.|…)\w{1,2}(?!\w)")
_HALF_KNOWN = re.compile(r"(10|[^?-])-?\?|\?-?(10|[^?-])")


class Word(NamedTuple):
    text: str
    line: int
    place: int
    times: int | None = None  # The 5 of 5*S.
    within: tuple[int, ...] = ()  # A number for each bracket round it, outermost first.
    quotes: int = 0  # A number for the quotes round it, if there are any.

    def __str__(self) -> str:
        text = self.text if self.times is None else f"{self.times}*{self.text}"
        return f"{quote(text)} (line {self.line}, place {self.place})"


def scan(lines: Iterable[Line], is_card: Callable[[str], bool]) -> list[list[Word]]:
    """The words of each hand. A deck is one hand."""
    hands: list[list[Word]] = [[]]
    labels: list[Word] = []
    labelled, stretch = False, 0  # The words since the last label, divider or line break.
    opens_line, line = True, 0
    for word in _words(lines):
        if word.line != line:
            stretch, opens_line, line = 0, True, word.line
        if word.text in _DIVIDERS:
            hands.append([])
            labelled, stretch, opens_line = False, 0, True
        elif word.text == ":":
            start = len(hands[-1]) - stretch
            start += _label_start(hands[-1][start:], word, opens_line, is_card)
            label, hands[-1] = hands[-1][start:], hands[-1][:start]
            labels.append(label[0]._replace(text=" ".join(part.text for part in label)))
            if hands[-1] or labelled:
                hands.append([])
            labelled, stretch, opens_line = True, 0, False
        else:
            hands[-1].append(word)
            stretch += 1
    _check_order(labels)
    _check_unnumbered(hands[0])
    return [list(_paired(hand)) for hand in hands]


def by_brackets(words: list[Word]) -> list[list[Word]]:
    """The hands of [["AS"], ["KH"]] or ("--J", "Q--"), which need no divider."""
    paths = [(*word.within, word.quotes) for word in words]
    for depth in range(min(map(len, paths), default=0)):
        around = [path[depth] for path in paths]
        if len(set(around)) > 1 and all(around):
            groups = groupby(zip(around, words, strict=True), key=lambda pair: pair[0])
            return [[word for _, word in group] for _, group in groups]
    return [words]


def _words(lines: Iterable[Line]) -> Iterator[Word]:
    numbers, total = count(1), count(1)
    brackets: list[int] = []
    for line in lines:
        if glued := _RANGE.search(line.text):
            raise InputError(
                f"{quote(glued[0])} (line {line.number}) could be a run of cards, or two cards "
                "with all the others between them. Name each card, or put spaces round the dots."
            )
        quotes, places = 0, count(1)
        for match in _TOKEN.finditer(line.text):
            text = " ".join((match["word"] or match[0]).split()).replace("…", REST)
            if text in "[(":
                brackets.append(next(numbers))
            elif text in "])":
                del brackets[-1:]
            elif text in "\"'":
                quotes = 0 if quotes else next(numbers)
            else:
                times = int(match["times"]) if match["times"] else None
                within = tuple(brackets[:_DEEPEST])
                word = Word(text, line.number, next(places), times, within, quotes)
                if len(text) > LONGEST_WORD:
                    raise InputError(f"{word} is too long: the limit is {limits.CARDS} cards.")
                if next(total) > _MOST_WORDS:
                    raise too_many_cards(word)
                yield from _parts(word) if ANY in text and text != ANY else [word]


def too_many_cards(word: Word) -> InputError:
    return InputError(f"{word} makes too many cards: the limit is {limits.CARDS}.")


def _parts(word: Word) -> list[Word]:
    """S??S is four words."""
    if _HALF_KNOWN.fullmatch(word.text):
        raise InputError(
            f"{word} could be one card that is half known, or two cards. Leave out the ? for one, "
            "where the game ignores that half, or put in a space for two."
        )
    if word.times is not None:
        return [word]
    return [word._replace(text=part) for part in re.findall(r"\?|[^?]+", word.text)]


def _label_start(
    words: list[Word], colon: Word, opens_line: bool, is_card: Callable[[str], bool]
) -> int:
    """Where the label starts, among the words before a colon. It must swallow no card."""
    texts = [word.text for word in words]
    whole = opens_line and texts and not set(texts) & set(MARKS)
    if whole and (len(texts) == 1 or not is_card(texts[0])):
        return 0
    roles = {"player", "hand", "seat"} & {text.lower() for text in texts[-2:]}
    if roles and len(texts) > 1 and not is_card(texts[-2]):
        return len(texts) - 2
    if texts and not is_card(texts[-1]):
        return len(texts) - 1
    raise InputError(f"{colon} ends no label. Start a line with one, such as Player 1:.")


def _check_order(labels: list[Word]) -> None:
    seats = [re.fullmatch(r"\D*([0-9])", label.text) for label in labels]
    if all(seats):
        order = [seat[1] for seat in seats if seat]
        for label, number, due in zip(labels, order, sorted(order), strict=True):
            if number != due:
                raise InputError(
                    f"{label} is out of order, so the hands could go by their labels or by their "
                    "places. Put them in order."
                )


def _check_unnumbered(words: list[Word]) -> None:
    """In lines such as 1 AH, 2 KS and 3 QD, the numbers are hardly meant as cards."""
    rows = [list(row) for _, row in groupby(words, key=lambda word: word.line)]
    if len(rows) > 2 and all(len(row) == 2 and is_number(row[0].text) for row in rows):
        firsts = [row[0].text for row in rows]
        counting = any(firsts == [str(start + i) for i in range(len(rows))] for start in (0, 1))
        if counting and not all(is_pair(row[0].text, row[1].text) for row in rows):
            raise InputError(
                f"{rows[0][0]} and the numbers below it could be cards, or count the lines. "
                "Put the cards on one line, or add a header such as number,card."
            )


def _paired(words: list[Word]) -> Iterator[Word]:
    """A rank and a suit that have a line or a pair of brackets to themselves are one card."""
    for _, run in groupby(words, key=lambda word: word.within or word.line):
        group = list(run)
        if len(group) == 2 and group[0].times is None and group[1].times is None:
            card = as_one_card(group[0].text, group[1].text)
            group = [group[0]._replace(text=card)] if card else group
        yield from group
