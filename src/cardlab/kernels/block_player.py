"""Playing a block of games: by tuned kernels, then compiled rules, then Python."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from cardlab.cards.card import Card
from cardlab.compiler.setup import Setup
from cardlab.compiler.study import Study
from cardlab.kernels import compiled_rules
from cardlab.kernels.block import UNSETTLED, Block, Kernel, batches, in_order
from cardlab.kernels.block_setup import decode, encode, new_block, with_dealers
from cardlab.kernels.compiled_rules import CompiledRules
from cardlab.kernels.jit import Array
from cardlab.rules.dealing import LANES, SITTING, Dealing
from cardlab.rules.ruleset import Ruleset

# Plays a game readably from its number and the deck as a dealer left it. Gives its row, and the
# gathered cards.
Settle = Callable[[int, list[Card]], tuple[Sequence[int], Sequence[Card]]]


class BlockPlayer:
    """For one thread. rules/cells.py says what is in a row. Tuned kernels write no remarks."""

    def __init__(
        self,
        rules: Ruleset,
        dealing: Dealing,
        seed: int,
        stop: bytearray,
        settle: Settle,
        studied: Study | None,
    ) -> None:
        self.block = new_block(rules, dealing, seed, stop)
        self.left_to_python = Counter[str]()  # The last block's games, by the reason.
        self.tuned: list[Kernel] = []  # Any that its owner finds for it.
        self._rules = CompiledRules(Setup.of(rules, dealing), dealing, self.block.size, studied)
        self._dealing, self._settle = dealing, settle

    def play(
        self, first: int, games: int, listed: Array | None = None, record: bool = False
    ) -> Block:
        """Up to CAPACITY games. On a carried deck, `first` must start a sitting.

        `listed` is [game, place]: decks to play in place of the dealing's. With `record`, the
        block keeps each deck as it was dealt.
        """
        block = self.block._replace(first=first, games=games)
        used = batches(block)
        if listed is not None:
            block = block._replace(source=block.source._replace(listed=listed))
        if record:
            block = block._replace(record=self._record[:used])
        outcomes = block.results[:used, 0]
        if self.tuned and "loop" in self._rules.setup.game.outcomes:
            block.results[:used, -2] = 0  # Only the compiled rules write a period.
        outcomes[:] = UNSETTLED
        self.left_to_python.clear()
        for kernel in (*self.tuned, self._play_compiled):
            kernel(block)
            if block.stop[0] or not self._any_unsettled(block, outcomes):
                break
        return block

    def _any_unsettled(self, block: Block, outcomes: Array) -> bool:
        whole = block.games % (LANES * SITTING if block.carried else LANES) == 0
        return bool((outcomes if whole else in_order(block, 0)).max() == UNSETTLED)

    @cached_property
    def _record(self) -> Array:
        return np.empty((SITTING, self.block.size, LANES), np.uint8)

    def _play_compiled(self, block: Block) -> None:
        block, batch, rules = with_dealers(block, self._dealing), -1, self._rules
        is_whole = (
            self._dealing.shuffles is not None or len(block.record) or len(block.source.listed)
        )
        least = block.size if is_whole else compiled_rules.FEW_CARDS
        while (batch := compiled_rules.play(block, rules.workplace, batch + 1, least)) >= 0:
            lanes = np.flatnonzero(rules.workplace.faults).tolist()
            faults = rules.workplace.faults[lanes].tolist()
            rules.workplace.faults[:] = 0
            if rules.made_room(faults):
                block.results[:, 0], batch = UNSETTLED, -1
                continue
            start = block.first + batch * (1 if block.carried else LANES)
            for lane, fault in zip(lanes, faults, strict=True):
                if block.stop[0]:
                    return
                number = start + int(block.offsets[lane])
                deck = block.decks[: block.size, lane]
                block.results[batch, :, lane], gathered = self._settle(number, decode(deck))
                self.left_to_python[str(rules.fault(fault))] += 1
                if block.carried:
                    deck[:] = encode(gathered)
