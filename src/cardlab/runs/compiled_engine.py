"""The engine that runs machine code. It plays games in blocks, and folds them with NumPy."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import numpy as np

from cardlab.basics.amounts import Amount
from cardlab.basics.threads import setting_up
from cardlab.cards.card import card_of, code_of
from cardlab.exact.odds import OutOfReach
from cardlab.exact.orders import DistinctDeals, cards_at
from cardlab.kernels import permutations
from cardlab.kernels.block import CAPACITY, Block, Kernel, in_order, position_of
from cardlab.kernels.block_player import BlockPlayer
from cardlab.kernels.histogram import Counted, Histograms
from cardlab.kernels.jit import Array
from cardlab.kernels.tuned.choosing import tuned_kernels, variant_kernels
from cardlab.results.pairs import Series
from cardlab.results.rows import Columns, Wanted
from cardlab.results.tally import Counting
from cardlab.rules.cells import NO_MEASURE, cell_of
from cardlab.rules.dealing import LANES, SITTING, Dealing
from cardlab.rules.moves import have_ended
from cardlab.runs.columns import amounts_in, extremes, in_order_of_size, measure_series, win_series
from cardlab.runs.engine import Engine, ReadableEngine, Row, alone
from cardlab.runs.listed_deals import ListedDeals
from cardlab.runs.plan import Plan
from cardlab.runs.witnesses import Witness, samples

_TUNED_SPEED = 16  # So many times as fast, so the audit gets as many samples in a second.


class CompiledEngine(Engine):
    """With `tuned`, kernels that were written by hand play the games that they can."""

    def __init__(self, plan: Plan, stop: bytearray, *, tuned: bool) -> None:
        super().__init__(plan, stop)
        self._tuned = tuned
        self._players: dict[object, BlockPlayer] = {}

    def rows(self, numbers: range, *, decks: bool = False) -> Iterator[Row]:
        for block in self._blocks(numbers, decks):
            places = np.arange(max(0, numbers.start - block.first), block.games)
            batches, lanes = position_of(block, places)
            cells = block.results[batches, :, lanes].tolist()
            dealt = self._decks(block, places) if decks else [b""] * len(places)
            yield from map(Row.of, (places + block.first).tolist(), cells, dealt)

    def select(self, numbers: range, wanted: Wanted) -> Columns:
        names, columns = np.array(self.plan.game.outcomes, object), wanted.no_rows()
        self._tuned &= not wanted.coins  # Such a kernel does not count the flips.
        for block in self._blocks(numbers, wanted.deals or wanted.coins):
            outcomes, skipped = in_order(block, 0), max(0, numbers.start - block.first)
            if wanted.top:
                places = _best(block, skipped, wanted, columns[wanted.by])
            else:
                places = _allowed(outcomes, wanted, np.arange(skipped, block.games))
            if len(places):
                found = [(places + block.first).tolist(), names[outcomes[places]].tolist()]
                found += [amounts_in(in_order(block, 1 + n)[places]) for n in range(wanted.figures)]
                decks = self._decks(block, places) if wanted.deals or wanted.coins else []
                found += [decks] * wanted.deals
                if wanted.coins:
                    found.append(
                        list(zip(in_order(block, -1)[places].tolist(), decks, strict=True))
                    )
                columns = wanted.joined(columns, found)
        return columns

    def series(
        self, numbers: range, measure: str | None, counting: Counting | None
    ) -> list[Series]:
        (block,), game = self._blocks(numbers, decks=False), self.plan.game
        if counting:
            _count_blocks([block], counting)
        outcomes = in_order(block, 0)
        if measure is None:
            return [win_series(outcomes)]
        cells = in_order(block, 1 + game.measures.index(measure))
        ended = np.array(have_ended(game.outcomes), np.int64)[outcomes]
        return [win_series(outcomes), measure_series(cells, ended)]

    def _count(self, numbers: range, counting: Counting) -> None:
        _count_blocks(self._blocks(numbers, decks=False), counting)

    def _blocks(self, numbers: range, decks: bool) -> Iterator[Block]:
        """Each is good only until the next is asked for."""
        whole = self._from_sitting_start(numbers)
        for start in range(0, len(whole), CAPACITY):
            block = self._block(whole[start : start + CAPACITY], decks)
            self._check_stop()
            if self.plan.must_be_exact and (remarks := in_order(block, -1)).any():
                raise self._not_exact(block.first + int(np.flatnonzero(remarks)[0]))
            if self.log.gap:
                is_tuned = any(player.tuned for player in self._players.values())
                gap = self.log.gap * (_TUNED_SPEED if is_tuned else 1)
                self.log.witnesses += _witnesses(block, self.plan, gap)
            yield block

    def _block(self, numbers: range, decks: bool) -> Block:
        dealing, deals = self.plan.dealing, self.plan.deals
        if isinstance(deals, ListedDeals):
            return self._block_of_listed(numbers, deals)
        player = self.player(dealing, real_cards=decks or bool(deals))
        size = player.block.size
        listed = _distinct_decks(deals, numbers, size) if isinstance(deals, DistinctDeals) else None
        # Python cannot deal a carried deck again without playing the games before it.
        return self._play(player, numbers, listed, decks or bool(dealing.carried and self.log.gap))

    def _block_of_listed(self, numbers: range, deals: ListedDeals) -> Block:
        """A block has deals of one shape, and a game's chance follows from its number.

        So each shape is played in turn, with its first deal standing in for those of other shapes.
        """
        shapes, by_shape = list(map(deals.shape, numbers)), defaultdict(list)
        for place, shape in enumerate(shapes):
            by_shape[shape].append(place)
        columns = len(self.plan.game.measures) + 3
        results = np.zeros((-(-len(numbers) // LANES), columns, LANES), np.int64)
        for shape, places in by_shape.items():
            span = numbers[places[0] : places[-1] + 1]
            own = (n if shapes[n - numbers.start] == shape else span.start for n in span)
            cards = np.frombuffer(bytearray().join(map(deals.codes, own)), np.uint8)
            player = self.player(deals.dealing(span.start), real_cards=True)
            block = self._play(player, span, cards.reshape(len(span), -1), record=False)
            batches, lanes = position_of(block, np.array(places))
            from_batches, from_lanes = position_of(block, np.array(places) - places[0])
            results[batches, :, lanes] = block.results[from_batches, :, from_lanes]
        return block._replace(first=numbers.start, games=len(numbers), results=results)

    def _play(
        self, player: BlockPlayer, numbers: range, listed: Array | None, record: bool
    ) -> Block:
        block = player.play(numbers.start, len(numbers), listed, record)
        left = player.left_to_python
        self.log.engines["tuned" if player.tuned else "compiled"] += len(numbers) - left.total()
        self.log.engines["readable"] += left.total()
        self.log.diagnostics.update(left)
        return block

    def player(self, dealing: Dealing, *, real_cards: bool) -> BlockPlayer:
        """The last one is kept, and serves for as long as the deals have its shape."""
        shape = dealing.given and len(dealing.given.places), dealing.sizes, real_cards
        if shape not in self._players:
            plan = self.plan
            studied = None if plan.built_in or dealing != plan.dealing else plan.study
            settle = ReadableEngine(plan, self.stop).settle
            parts = plan.rules, dealing, plan.seed, self.stop, settle, studied
            self._players = {shape: (player := BlockPlayer(*parts))}
            player.tuned = self._tuned_kernels(player.block, dealing, real_cards)
        return self._players[shape]

    def _tuned_kernels(self, block: Block, dealing: Dealing, real_cards: bool) -> list[Kernel]:
        plan, how = self.plan, (block, dealing, real_cards)
        if not self._tuned or dealing.has_own_shuffle:
            return []
        if plan.built_in:
            return tuned_kernels(plan.game, *how)
        with suppress(OutOfReach), alone(plan), setting_up():
            if row := plan.row_rules:
                kept = row.kept if row.has_own_moves else None
                return variant_kernels(row.game, kept, row.winning, *how)
        return []

    def _decks(self, block: Block, places: Array) -> list[bytes]:
        plan, numbers = self.plan, (places + block.first).tolist()
        if isinstance(plan.deals, ListedDeals):
            return list(map(plan.deals.codes, numbers))
        batches, lanes = position_of(block, places)
        cards = np.ascontiguousarray(block.record[batches, :, lanes])
        decks: list[bytes] = cards.view(f"V{block.size}").ravel().tolist()
        if not plan.dealing.has_own_shuffle:
            return decks
        dealt = (list(map(card_of, deck)) for deck in decks)
        return [bytes(map(code_of, deck)) for deck in map(plan.after_own_shuffle, numbers, dealt)]


def _count_blocks(blocks: Iterable[Block], counting: Counting) -> None:
    def take(entries: Iterable[Counted]) -> None:
        for measure, outcome, cells, games, firsts in entries:
            counting.add(measure, outcome, dict(zip(amounts_in(cells), games, strict=True)), firsts)

    histograms = Histograms(counting.ended, len(counting.measures))
    for block in blocks:
        take(histograms.add(block))
        for sitting in histograms.sittings(block) if block.carried else ():
            counting.add_sitting(*sitting)
    take(histograms.entries())


def _distinct_decks(deals: DistinctDeals, numbers: range, size: int) -> Array:
    decks, filled = permutations.empty_decks(len(numbers), size), 0
    while filled < len(numbers):
        which, index = deals.find(numbers[filled])
        case = deals.cases[which]
        cards = cards_at(case, deals.kinds, index) if index else case.cards
        rows = decks[filled : filled + case.size - index]
        permutations.fill(rows, cards, case.groups, case.spare, deals.kinds)
        filled += len(rows)
    return decks


def _allowed(outcomes: Array, wanted: Wanted, places: Array) -> Array:
    return places if all(wanted.allowed) else places[np.array(wanted.allowed)[outcomes[places]]]


def _best(block: Block, skipped: int, wanted: Wanted, so_far: list[Amount]) -> Array:
    """The places of the games that may join the `top`: the best first, and then in order."""
    assert wanted.top
    is_full = len(so_far) == wanted.top
    cells = np.append(in_order(block, wanted.by - 1), cell_of(so_far[-1]) if is_full else 0)
    sizes = in_order_of_size(cells) * wanted.sign
    places = np.flatnonzero(sizes[skipped:-1] > (sizes[-1] if is_full else NO_MEASURE)) + skipped
    places = _allowed(in_order(block, 0), wanted, places)
    if len(places) > wanted.top:
        held = sizes[places]
        places = places[held >= np.partition(held, -wanted.top)[-wanted.top]]
    return places[np.argsort(-sizes[places], kind="stable")[: wanted.top]]


def _witnesses(block: Block, plan: Plan, gap: int) -> Iterator[Witness]:
    numbers = range(block.first, block.first + block.games)
    sampled = {number - block.first for number in samples(plan.seed, numbers, gap)}
    for place in sorted(sampled.union(_record_holders(block, have_ended(plan.game.outcomes)))):
        batch, lane = position_of(block, place)
        deck = following = None
        if block.carried:
            deck = block.record[batch, :, lane].tobytes()
            if batch + 1 < SITTING and place + 1 < block.games:
                following = block.record[batch + 1, :, lane].tobytes()
        cells = block.results[batch, :, lane].tolist()
        yield Witness(numbers[place], cells, place in sampled, deck, following)


def _record_holders(block: Block, ended: Sequence[bool]) -> Iterator[int]:
    outcomes = in_order(block, 0).astype(np.uint8)
    letters = outcomes.tobytes()
    firsts = {outcome: letters.find(outcome) for outcome in range(len(ended))}
    yield from (place for place in firsts.values() if place >= 0)

    counted = None
    if any(place >= 0 and not ended[outcome] for outcome, place in firsts.items()):
        counted = np.flatnonzero(np.array(ended)[outcomes])
    for column in range(1, block.results.shape[1] - 2):
        cells = in_order(block, column)
        if counted is None:
            yield from extremes(cells)
        elif len(counted):
            yield from counted[extremes(cells[counted])].tolist()
