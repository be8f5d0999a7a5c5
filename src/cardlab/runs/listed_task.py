"""The tasks of `each` for deals that the user lists."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from typing import NamedTuple, cast

from cardlab.cards.card import card_of, code_of
from cardlab.notation.deal import Deal
from cardlab.results.rows import Columns
from cardlab.rules.dealing import Dealing
from cardlab.runs.engines import Mistake, engine_for, readable_games
from cardlab.runs.plan import Plan, Played
from cardlab.runs.row_task import FindRows, Stretch, deal_text

_BUNDLE = 8192  # Deals. Every task takes a whole bundle with it to its worker.

Shape = tuple[int, tuple[int, ...]]  # The number of cards, and the size of each given hand.


class Bundle(NamedTuple):
    """Deals packed small, since a file may hold millions."""

    first: int  # The number of the first.
    cards: bytes  # The deals end to end, a byte a card.
    shapes: list[Shape]

    def decks(self, first: int, games: int) -> list[tuple[bytes, Shape]]:
        ends = accumulate(size for size, _ in self.shapes)
        asked = islice(
            zip(ends, self.shapes, strict=True), first - self.first, first - self.first + games
        )
        return [(self.cards[end - shape[0] : end], shape) for end, shape in asked]


def bundles_of(deals: Iterator[Deal]) -> list[Bundle]:
    bundles: list[Bundle] = []
    known: dict[Shape, Shape] = {}  # So that equal shapes are one object.
    while some := list(islice(deals, _BUNDLE)):
        cards = bytes([code_of(card) for deal in some for card in deal.places if card])
        shapes = [(len(deal.places), deal.sizes) for deal in some]
        shapes = list(map(known.setdefault, shapes, shapes))
        bundles.append(Bundle(1 + len(bundles) * _BUNDLE, cards, shapes))
    return bundles


def plan_for(plan: Plan, deck: bytes, shape: Shape) -> Plan:
    return replace(plan, dealing=Dealing(given=Deal(tuple(map(card_of, deck)), shape[1])))


def sample_plans(plan: Plan, bundles: Iterable[Bundle]) -> list[Plan]:
    """One for the first deck and one for the first hands, as the rules compile apart for each."""
    found: dict[bool, Plan] = {}
    for bundle in bundles:
        for number, (_, sizes) in enumerate(bundle.shapes, bundle.first):
            if bool(sizes) not in found:
                found[bool(sizes)] = plan_for(plan, *bundle.decks(number, 1)[0])
    return list(found.values())


@dataclass(frozen=True)
class FindListedRows(FindRows):
    bundle: Bundle

    def _played(self, first: int, games: int, stop: bytearray) -> Iterator[tuple[int, Played]]:
        for number, deal in enumerate(self.bundle.decks(first, games), first):
            for played in readable_games(plan_for(self.plan, *deal), number, 1, stop):
                yield number, played

    def _compiled_rows(self, first: int, games: int, stop: bytearray) -> Columns:
        try:
            return super()._compiled_rows(first, games, stop)
        except Mistake:  # It may have been in a stand-in, which is no game of the user's.
            return self._readable_rows(first, games, stop)

    def _stretches(self, first: int, games: int, stop: bytearray) -> Iterator[Stretch]:
        """An engine takes deals of one shape, and a game's chance follows from its number.

        So each shape is played in turn, with its first deal standing in for those of other shapes.
        """
        import numpy as np

        from cardlab.kernels.block import in_order

        deals, by_shape = self.bundle.decks(first, games), defaultdict(list)
        for place, (_, shape) in enumerate(deals):
            by_shape[shape].append(place)
        rows = np.zeros((1 + self._figures, games), np.int64)
        for shape, places in by_shape.items():
            span, stand_in = deals[places[0] : places[-1] + 1], deals[places[0]][0]
            cards = bytearray().join(deck if its == shape else stand_in for deck, its in span)
            # A new view of the same flag, since a thread keeps one engine for each flag.
            flag = cast(bytearray, memoryview(stop))
            plan = plan_for(self.plan, stand_in, shape)
            block = engine_for(plan, self.engine, flag, very_cards=True).play(
                first + places[0], len(span), np.frombuffer(cards, np.uint8).reshape(len(span), -1)
            )
            if stop[0]:
                return
            for column, row in enumerate(rows):
                row[places] = in_order(block, column)[np.subtract(places, places[0])]
        yield Stretch(first, rows.__getitem__, lambda at: [deals[n][0] for n in at.tolist()])

    def _deal(self, number: int, deck: bytes) -> str:
        _, sizes = self.bundle.shapes[number - self.bundle.first]
        return deal_text(deck, sizes, self.plan.game.players)
