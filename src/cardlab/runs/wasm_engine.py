"""The compiled engine of a browser. It needs neither NumPy nor threads."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from cardlab.basics.amounts import millionths
from cardlab.cards.card import card_of, codes_of
from cardlab.results.tally import Counting
from cardlab.rules.cells import amount_in
from cardlab.rules.dealing import Dealing
from cardlab.rules.moves import have_ended
from cardlab.runs.engine import Engine, ReadableEngine, Row
from cardlab.runs.listed_deals import ListedDeals
from cardlab.runs.plan import Plan
from cardlab.runs.wasm_player import Entry, WasmPlayer
from cardlab.runs.witnesses import Witness, samples


class WasmEngine(Engine):
    def __init__(self, plan: Plan, stop: bytearray) -> None:
        super().__init__(plan, stop)
        self._players: dict[object, WasmPlayer] = {}

    def rows(self, numbers: range, *, decks: bool = False) -> Iterator[Row]:
        for player, block in self._blocks(numbers, decks):
            wanted = block[max(0, numbers.start - block.start) :]
            for number, cells in zip(wanted, player.rows(wanted), strict=True):
                yield Row.of(number, cells, self._deck(player, number) if decks else b"")

    def _deck(self, player: WasmPlayer, number: int) -> bytes:
        if not self.plan.dealing.has_own_shuffle:
            return player.deck(number)
        return codes_of(self.plan.after_own_shuffle(number, [*map(card_of, player.deck(number))]))

    def _count(self, numbers: range, counting: Counting) -> None:
        for player, _ in self._blocks(numbers, decks=False):
            games, totals = [0] * len(counting.outcomes), [0] * len(counting.measures)
            for (measure, outcome), entries in _grouped(player).items():
                counts = {amount_in(entry.cell): entry.games for entry in entries}
                counting.add(measure, outcome, counts, [entry.first for entry in entries])
                games[outcome] = sum(counts.values())
                if self.plan.dealing.carried and totals and counting.ended[outcome]:
                    totals[measure] += sum(millionths(value) * n for value, n in counts.items())
            if self.plan.dealing.carried:
                counting.add_sitting(games, totals)

    def _blocks(self, numbers: range, decks: bool) -> Iterator[tuple[WasmPlayer, range]]:
        """A player that has just played some of the games, and their numbers."""
        plan, log = self.plan, self.log
        # Python cannot deal a carried deck again without playing the games before it.
        record = decks or bool(plan.dealing.carried and log.gap)
        for dealing, alike in self._by_shape(self._from_sitting_start(numbers)):
            player = self._player(dealing)
            for start in range(0, len(alike), player.capacity):
                self._check_stop()
                block = alike[start : start + player.capacity]
                player.play(
                    block,
                    [codes_of(plan.deck(n)) for n in block] if plan.deals else (),
                    record=record,
                )
                log.engines["compiled"] += len(block) - player.left_to_python.total()
                log.engines["readable"] += player.left_to_python.total()
                log.diagnostics.update(player.left_to_python)
                for place, cells in enumerate(player.rows(block) if plan.must_be_exact else ()):
                    if cells[-1]:
                        raise self._not_exact(block[place])
                if log.gap:
                    log.witnesses += self._witnesses(player, block)
                yield player, block

    def _by_shape(self, numbers: range) -> Iterator[tuple[Dealing, range]]:
        """Only listed deals can differ in their number of cards, or their hands' sizes."""
        deals = self.plan.deals
        if not isinstance(deals, ListedDeals):
            yield self.plan.dealing, numbers
            return
        for _, group in groupby(numbers, deals.shape):
            alike = list(group)
            yield deals.dealing(alike[0]), range(alike[0], alike[-1] + 1)

    def _player(self, dealing: Dealing) -> WasmPlayer:
        """The last one is kept, and serves for as long as the deals have its shape."""
        plan, shape = self.plan, (dealing.given and len(dealing.given.places), dealing.sizes)
        if shape not in self._players:
            studied = None if plan.built_in or dealing != plan.dealing else plan.study
            settle = ReadableEngine(plan, self.stop).settle
            self._players = {shape: WasmPlayer(plan.rules, dealing, plan.seed, settle, studied)}
        return self._players[shape]

    def _witnesses(self, player: WasmPlayer, block: range) -> Iterator[Witness]:
        plan, ended = self.plan, have_ended(self.plan.game.outcomes)
        sampled, holders = set(samples(plan.seed, block, self.log.gap)), set[int]()
        for (_, outcome), entries in _grouped(player).items():
            holders.add(entries[0].first)
            for end in (min, max) if ended[outcome] else ():
                holders.add(end(entries, key=lambda entry: amount_in(entry.cell)).first)
        for number in sorted(sampled | holders):
            deck = following = None
            if plan.dealing.carried:
                deck = player.deck(number)
                following = player.deck(number + 1) if number + 1 in block else None
            (cells,) = player.rows(range(number, number + 1))
            yield Witness(number, cells, number in sampled, deck, following)


def _grouped(player: WasmPlayer) -> dict[tuple[int, int], list[Entry]]:
    """By measure and outcome, in the order of their first games."""
    groups = defaultdict(list)
    for entry in player.entries():
        groups[entry.measure, entry.outcome].append(entry)
    return groups
