"""A row game as equations between power series. docs/exact.md explains them.

Cards are reduced to their kinds, 0, 1, ..., and a series counts sequences of cards, with one
variable for each kind. Every unknown series is a sum of products of two series.
"""

from array import array
from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import count, product
from math import gcd
from typing import NamedTuple

from cardlab.exact.odds import OutOfReach

Row = tuple[int, ...]
# How play from a row ends: it shrinks to this remainder, or the deck runs out with so many left.
Fate = Row | int
Reductions = Mapping[Row, Row | None]
KindCounts = tuple[int, ...]  # So many cards of each kind.
# For each row and each set of cards to come, what one order of those cards counts for.
StartPositions = Mapping[Row, Mapping[KindCounts, int]]
Products = Iterator[tuple[int, int]]

_MOST_TERMS = 2_600_000
ONE = 0  # Series 0 is the constant 1, and series 1 + k is "one card of kind k".


class Role(IntEnum):
    """What an unknown series counts. Each degree is worked out in this order."""

    NEXT_CARD = 0  # The ways that `row`, one card short of a window, is dealt to and meets `fate`.
    WINDOW = 1  # The ways that the window `row`, about to be dealt to, meets `fate`.
    REACHED = 2  # The ways that the game comes to have `row` as its whole row.
    ANSWER = 3  # The ways that the game ends with `fate` cards left.


class Unknown(NamedTuple):
    role: Role
    row: Row
    fate: Fate = ()


class Equations:
    """The rest of a game, from the `positions` that it may be in, with `cards` still to deal.

    `kept` gives, for each window, what the move leaves of it, or None if no move fits.
    """

    def __init__(
        self, kept: Reductions, repeat: bool, positions: StartPositions, cards: int
    ) -> None:
        self._kept, self._repeat, self._positions, self.cards = kept, repeat, positions, cards
        self._size = size = len(next(iter(kept)))
        self._kinds = range(1 + max(kept)[0])
        # Cards leave in multiples of this, so only every `stride`-th degree of a series is used.
        self.stride = gcd(*(size - len(rest) for rest in kept.values() if rest is not None)) or 1
        self._find_remainders()
        self._find_rows()

        # Two more sorts of series are known, and are constants. One divides by the cards that a
        # position still has to deal, which picks out their term. The other is its number of ways.
        numbers = count(1 + len(self._kinds))
        wanted = dict.fromkeys(counts for each in positions.values() for counts in each)
        ways = dict.fromkeys(ways for each in positions.values() for ways in each.values())
        self.wanted = {counts: next(numbers) for counts in wanted}
        self.ways = {each: next(numbers) for each in ways}
        self.known = next(numbers)

        self.unknowns: list[Unknown] = []
        self._numbers: dict[Unknown, int] = {}
        self._longest = max(map(len, positions))
        lefts = range(self._longest + cards, -1, -self.stride)
        self.answers = {left: self._number(Role.ANSWER, (), left) for left in lefts}
        self.factors = array("i")  # Two for each product.
        self.starts = array("i", [0])  # Where each unknown's products start.
        for unknown in self.unknowns:  # The list grows as equations mention new unknowns.
            for pair in self._products(*unknown):
                self.factors.extend(pair)
            self.starts.append(len(self.factors) // 2)
            _check_terms(self.starts[-1])

    def offsets(self) -> list[int]:
        """For each series, what is left over when its degrees are divided by the stride."""
        growth = [0] * self.known
        growth[1 : 1 + len(self._kinds)] = [1] * len(self._kinds)
        for role, row, fate in self.unknowns:
            start = len(row) if role in (Role.NEXT_CARD, Role.WINDOW) else self._longest
            end = row if role is Role.REACHED else fate
            growth.append((end if isinstance(end, int) else len(end)) - start)
        return [each % self.stride for each in growth]

    def _find_remainders(self) -> None:
        """Find the remainders that can happen, so that no equation mentions any other."""
        self._dealt_to: dict[Row, set[Row]] = {window: set() for window in self._kept}
        self._after_card: dict[Row, set[Row]] = {}
        found = -1
        while found < (found := sum(map(len, self._dealt_to.values()))):
            work = 0
            for row in product(self._kinds, repeat=self._size - 1):
                self._after_card[row] = {
                    rest for kind in self._kinds for rest in self._remainders((*row, kind), True)
                }
            for window, remainders in self._dealt_to.items():
                if self._repeat and self._kept[window] is not None:
                    continue
                for rest in self._after_card[window[1:]]:
                    row = (window[0], *rest)
                    more = self._remainders(row, self._repeat) if row in self._kept else {row}
                    remainders |= more
                    work += len(more)
            _check_terms(work)

    def _remainders(self, window: Row, look: bool) -> set[Row]:
        rest = self._kept[window] if look else None
        return self._dealt_to[window] if rest is None else {rest}

    def _find_rows(self) -> None:
        """Find the whole rows that matter, and for each, the rows and remainders that lead to it.

        Rows that grow longer are left to the windows' own series.
        """
        self._leading_to: dict[Row, list[tuple[Row, Row]]] = {row: [] for row in self._positions}
        newest, terms = list(self._positions), 0
        for _ in range(self.cards):  # Each step deals at least one card.
            rows, newest = newest, []
            for row in rows:
                for rest, following in self._steps(row):
                    if following not in self._leading_to:
                        newest.append(following)
                    self._leading_to.setdefault(following, []).append((row, rest))
                    terms += 1
                # Every row also has a term in each of the answers.
                _check_terms(terms + len(self._leading_to) * (self.cards // self.stride))

    def _steps(self, row: Row) -> Iterator[tuple[Row, Row]]:
        """What may next lie at the row's right end, and what the whole row is then."""
        under, top = self._split(row)
        if len(top) < self._size - 1:
            yield from (((*top, kind), (*row, kind)) for kind in self._kinds)
            return
        for rest in self._after_card[top]:
            following = under + rest
            while self._repeat and (less := self._kept.get(following[-self._size :])) is not None:
                following = following[: -self._size] + less
            yield rest, following

    def _split(self, row: Row) -> tuple[Row, Row]:
        """The cards that will lie under the next window, and those that will be in it."""
        return row[: 1 - self._size], row[1 - self._size :]

    def _number(self, role: Role, row: Row, fate: Fate = ()) -> int:
        unknown = Unknown(role, row, fate)
        if unknown not in self._numbers:
            self._numbers[unknown] = self.known + len(self.unknowns)
            self.unknowns.append(unknown)
        return self._numbers[unknown]

    def _series(self, window: Row, fate: Fate, look: bool) -> int | None:
        """The series that takes a window to a fate, or None if nothing does."""
        if look and self._kept[window] is not None:
            return ONE if self._kept[window] == fate else None
        possible = fate >= self._size if isinstance(fate, int) else fate in self._dealt_to[window]
        return self._number(Role.WINDOW, window, fate) if possible else None

    def _products(self, role: Role, row: Row, fate: Fate) -> Products:
        if role is Role.NEXT_CARD:
            return self._from_next_card(row, fate)
        if role is Role.WINDOW:
            return self._from_window(row, fate)
        return self._ending_with(fate) if isinstance(fate, int) else self._reaching(row)

    def _from_next_card(self, row: Row, fate: Fate) -> Products:
        for kind in self._kinds:
            if (then := self._series((*row, kind), fate, look=True)) is not None:
                yield 1 + kind, then

    def _from_window(self, window: Row, fate: Fate) -> Products:
        """Hide the leftmost card, deal, follow the new window to its fate, put the card back."""
        hidden, row = window[0], window[1:]
        if fate == self._size:  # The deck runs out now.
            yield ONE, ONE
        if isinstance(fate, int):
            yield self._number(Role.NEXT_CARD, row, fate - 1), ONE
        for rest in self._after_card[row]:
            back = (hidden, *rest)
            then = self._series(back, fate, self._repeat) if back in self._kept else None
            if back == fate or then is not None:
                yield self._number(Role.NEXT_CARD, row, rest), ONE if then is None else then

    def _reaching(self, row: Row) -> Products:
        """The game starts with this row, or comes to it from another."""
        for counts, ways in self._positions.get(row, {}).items():
            yield self.ways[ways], self.wanted[counts]
        for before, rest in self._leading_to[row]:
            _, top = self._split(before)
            short = len(top) < self._size - 1
            step = 1 + rest[-1] if short else self._number(Role.NEXT_CARD, top, rest)
            yield self._number(Role.REACHED, before), step

    def _ending_with(self, left: int) -> Products:
        """The deck runs out at one of the whole rows, or while more cards lie on it."""
        for row in self._leading_to:
            under, top = self._split(row)
            if len(row) == left:
                yield self._number(Role.REACHED, row), ONE
            elif len(top) == self._size - 1 and len(row) < left <= len(row) + self.cards:
                then = self._number(Role.NEXT_CARD, top, left - len(under))
                yield self._number(Role.REACHED, row), then


def _check_terms(terms: int) -> None:
    if terms > _MOST_TERMS:
        raise OutOfReach("too many equations")
