"""One task of `each`: a range of game numbers in, the wanted rows out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from cardlab.basics.limits import RANKS
from cardlab.cards.card import card_of, code_of
from cardlab.notation.deal import cut_into
from cardlab.results.rows import Columns, Wanted
from cardlab.rules.playing import NO_MEASURE
from cardlab.runs.engines import Mistake, engine_for, readable_games
from cardlab.runs.plan import Plan, Played

if TYPE_CHECKING:
    from cardlab.kernels.jit import Array

_NAMES = {code_of(card): str(card) for card in map(card_of, range(256)) if card.get_rank() <= RANKS}


class Found(NamedTuple):
    columns: Columns
    games: int  # How many were played.
    mistake: Mistake | None = None  # If there is one, the rows stop short of it.


class Stretch(NamedTuple):
    """Games that compiled code has played, one after another from game `first`."""

    first: int
    column: Callable[[int], "Array"]  # Of an engine's rows.
    decks: Callable[["Array"], list[bytes]]  # At these places.


@dataclass(frozen=True)
class FindRows:
    """Once `stop[0]` is set a call returns soon, with rows that must not be used.

    Until the rows are finished, a deal is a byte for each card.
    """

    plan: Plan
    engine: str
    wanted: Wanted

    def __call__(self, first: int, games: int, stop: bytearray) -> Found:
        if not games:
            return Found(self.wanted.no_rows(), 0)
        try:
            if self.engine == "readable":
                columns = self._readable_rows(first, games, stop)
            else:
                columns = self._compiled_rows(first, games, stop)
        except Mistake as mistake:
            # Sittings are played side by side, so an earlier game may have a mistake too.
            before = self(first, max(0, mistake.number - first), stop)
            return before if before.mistake else before._replace(mistake=mistake)
        return Found(self._finished(columns), games)

    def _played(self, first: int, games: int, stop: bytearray) -> Iterable[tuple[int, Played]]:
        opening = self.plan.dealing.sitting_start(first)
        return enumerate(readable_games(self.plan, opening, first - opening + games, stop), opening)

    def _readable_rows(self, first: int, games: int, stop: bytearray) -> Columns:
        wanted, columns = self.wanted, self.wanted.no_rows()
        for number, played in self._played(first, games, stop):
            outcome, *values = self.plan.row(played)
            if number >= first and wanted.allowed[outcome]:
                deck = [bytes(map(code_of, played.table.cards))] if wanted.deals else []
                row = (number, played.ending.outcome, *values[: self._figures], *deck)
                for column, cell in zip(columns, row, strict=True):
                    column.append(cell)
        return wanted.joined(wanted.no_rows(), columns)

    def _stretches(self, first: int, games: int, stop: bytearray) -> Iterator[Stretch]:
        deals, end = self.wanted.deals, first + games
        engine = engine_for(self.plan, self.engine, stop, very_cards=deals)
        from cardlab.kernels.block import CAPACITY, in_order
        from cardlab.kernels.picking import recorded_decks

        for start in range(self.plan.dealing.sitting_start(first), end, CAPACITY):
            block = engine.play(start, min(CAPACITY, end - start), record=deals)
            yield Stretch(start, partial(in_order, block), partial(recorded_decks, block))

    def _compiled_rows(self, first: int, games: int, stop: bytearray) -> Columns:
        import numpy as np

        from cardlab.kernels.picking import greatest, with_outcome

        wanted, columns = self.wanted, self.wanted.no_rows()
        names = np.array(self.plan.game.outcomes, object)
        for start, column, decks in self._stretches(first, games, stop):
            if stop[0]:
                break
            outcomes, skipped = column(0), max(0, first - start)
            if wanted.top:
                values, best = column(wanted.by - 1), columns[wanted.by]
                to_beat = best[-1] if len(best) == wanted.top else NO_MEASURE
                places = np.flatnonzero(values[skipped:] > to_beat) + skipped
                places = greatest(
                    values, with_outcome(outcomes, wanted.allowed, places), wanted.top
                )
            else:
                places = with_outcome(outcomes, wanted.allowed, np.arange(skipped, len(outcomes)))
            if len(places):
                found = [(places + start).tolist(), names[outcomes[places]].tolist()]
                found += [column(1 + figure)[places].tolist() for figure in range(self._figures)]
                columns = wanted.joined(columns, [*found, decks(places)] if wanted.deals else found)
        return columns

    @property
    def _figures(self) -> int:
        """How many columns are measures, or the period."""
        return len(self.wanted.names) - 2 - self.wanted.deals

    def _finished(self, columns: Columns) -> Columns:
        game = self.plan.game
        for place, name in enumerate(self.wanted.names):
            cells = columns[place]
            if name == "deal":
                columns[place] = list(map(self._deal, columns[0], cells))
            elif name == "period":
                columns[place] = [period or None for period in cells]
            elif name in game.measures and game._setting("max_moves") and NO_MEASURE in cells:
                columns[place] = [None if value == NO_MEASURE else value for value in cells]
        return columns

    def _deal(self, number: int, deck: bytes) -> str:
        dealing = self.plan.dealing
        if self.engine != "readable" and dealing.has_own_shuffle:
            # Compiled code records the deck before a shuffle of one's own.
            deck = bytes(map(code_of, self.plan.deck(number, list(map(card_of, deck)))))
        return deal_text(deck, dealing.sizes, self.plan.game.players)


def deal_text(deck: bytes, sizes: tuple[int, ...], players: int) -> str:
    """The deck for one player. For several, their hands as `Table.hands` gives them."""
    names = tuple([_NAMES[code] for code in deck])
    if players == 1:
        return " ".join(names)
    hands = cut_into(names, sizes) if sizes else [names[n::players][::-1] for n in range(players)]
    return " / ".join(map(" ".join, hands))
