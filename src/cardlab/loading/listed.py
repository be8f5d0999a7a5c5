"""Many deals, each wholly known, from a file or a list."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from cardlab.basics import limits
from cardlab.basics.errors import InputError, blaming, note, quote
from cardlab.basics.files import PathLike, as_path
from cardlab.basics.numbers import counted
from cardlab.basics.reading import read_standard_input, read_text
from cardlab.notation.deal import Deal
from cardlab.notation.lines import Line
from cardlab.notation.reader import as_text, card_as_text
from cardlab.rules.ruleset import Ruleset

_FILE_BYTES = 256 * 10**6


def deals_in_file(rules: Ruleset, path: PathLike) -> Iterator[Deal]:
    """A deal for each line, or for each `deal` cell of a CSV file. A bad one stops the rest."""
    if path == "-":
        source, text = "standard input", read_standard_input(_FILE_BYTES)
    else:
        source, text = str(path), read_text(as_path(path), _FILE_BYTES, pipes=True)
    return _some(source, _Reader(rules).in_text(text))


def deals_in_list(rules: Ruleset, items: Iterable[object]) -> Iterator[Deal]:
    """A deal for each item: a text, a list of cards, or a hand for each player."""
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise InputError(f'given takes a list of deals, like ["AH KS"], not {quote(items)}.')
    return _some("given", _Reader(rules).in_list(items))


def _some(source: str, deals: Iterator[Deal]) -> Iterator[Deal]:
    with blaming(source):
        first = next(deals, None)
        if first is None:
            raise InputError("there are no deals. Give at least one.")
        yield first
        yield from deals


class _Reader:
    def __init__(self, rules: Ruleset) -> None:
        self.rules, self.notation, self.size = rules, rules.notation, len(rules.new_deck)
        self.players = rules.game.players
        self.joining: bool | None = None  # The first short lines decide it.
        self.noted_short = False

    def in_list(self, items: Iterable[object]) -> Iterator[Deal]:
        for number, item in enumerate(items, start=1):
            with blaming(f"deal {number}"):
                hands = False
                if isinstance(item, Iterable) and not isinstance(item, str | bytes):
                    item = parts = list(islice(item, limits.CARDS + 1))
                    # A list of one card a player is the same deal, as a deck or as hands.
                    texts = len(parts) == self.players and all(type(p) is str for p in parts)
                    hands = texts or any(card_as_text(part) is None for part in parts)
                text = as_text(item, hands=hands and self.players > 1)
                lines = list(self.notation.lines(text, self.players))
                deal = self.checked(self.notation.read_listed(lines, self.players))
            yield deal

    def in_text(self, text: str) -> Iterator[Deal]:
        short: list[tuple[Line, Deal]] = []
        held = 0
        for line in self.notation.lines(text, self.players, deals=True):
            deal = self.read([line])
            if deal.sizes or len(deal.places) == self.size or line.whole_deal:
                yield from self.unjoined(short)
                yield from self.each([(line, deal)])
                short, held = [], 0
            elif ":" in line.text and self.players > 1:
                raise InputError(
                    f"line {line.number} could be a short deck or one hand. Take out its label, "
                    "or put all the hands of a deal on one line."
                )
            elif self.joining is False:
                yield from self.each([(line, deal)])
            else:
                short.append((line, deal))
                held += len(deal.places)
                if held >= self.size:
                    yield from self.joined(short) if held == self.size else self.unjoined(short)
                    short, held = [], 0
        yield from self.unjoined(short)

    def joined(self, short: list[tuple[Line, Deal]]) -> Iterator[Deal]:
        lines = [line for line, _ in short]
        try:
            deck = self.read(lines)
        except InputError as error:
            if self.joining:
                raise
            note(f"Each line is a deal, since together they make no whole deck: {error}")
            self.joining = False
            yield from self.each(short)
            return
        if not self.joining:
            note(f"Joined short lines that add up to whole decks, starting with {_span(lines)}.")
        self.joining = True
        yield deck

    def unjoined(self, short: list[tuple[Line, Deal]]) -> Iterator[Deal]:
        if short and self.joining:
            held = sum(len(deal.places) for _, deal in short)
            raise InputError(
                f"{_span([line for line, _ in short])}: that is {counted(held, 'card')}, where "
                f"earlier short lines add up to decks of {self.size}. Make this deck whole too."
            )
        if len(short) > 1 and sum(len(deal.places) for _, deal in short) > self.size:
            self.joining = False
        yield from self.each(short)

    def each(self, deals: list[tuple[Line, Deal]]) -> Iterator[Deal]:
        for line, deal in deals:
            try:
                self.checked(deal)
            except InputError as error:
                raise InputError(f"{_span([line])}: {error}") from None
            yield deal

    def read(self, lines: list[Line]) -> Deal:
        try:
            return self.notation.read_listed(lines, self.players)
        except InputError as error:
            raise InputError(f"{_span(lines)}: {error}") from None

    def checked(self, deal: Deal) -> Deal:
        if not deal.sizes:
            self.rules.check_deck(deal.places)
        if len(deal.places) < self.size and not self.noted_short:
            self.noted_short = True
            cards = counted(len(deal.places), "card")
            note(f"Playing with short decks: the first has {cards} of {self.size}.")
        return deal


def _span(lines: list[Line]) -> str:
    first, last = lines[0].number, lines[-1].number
    return f"line {first}" if first == last else f"lines {first} to {last}"
