"""Playing a block's games one at a time with a game's compiled rules."""

import pickle
from collections.abc import Iterable
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from cardlab.basics.digests import digest
from cardlab.basics.version import PACKAGE, source_digest
from cardlab.cards.card import Card, code_of
from cardlab.compiler.instructions import AREAS
from cardlab.compiler.library import layout
from cardlab.compiler.program import Diagnostic, NotCompiled, Program
from cardlab.compiler.settings import as_words, left_as_usual
from cardlab.compiler.setup import Setup
from cardlab.compiler.study import Study, study
from cardlab.kernels import machine
from cardlab.kernels.block import (
    Block,
    aligned,
    batches,
    decks_to_settle,
    game_key,
    is_unsettled,
)
from cardlab.kernels.jit import Array, inline, kernel, word
from cardlab.kernels.lanes import call, is_raised, load, spread, store
from cardlab.kernels.widths import WIDTH, WORDS
from cardlab.rules.dealing import LANES, Dealing

Words = tuple[tuple[int, int], ...]  # Each with its place.

FEW_CARDS = 8  # They fill a word.
_EIGHT_UNDEALT = int.from_bytes([layout.UNDEALT] * 8)
_PATIENCE = 16  # After so many batches, half as many cards are tried.


class Workplace(NamedTuple):
    """A program's address, and the memory that it works in."""

    address: int
    shuffles: int  # Those that the program makes itself.
    deck: Array  # Eight cards to a word, unless they are dealt face down.
    gathered: Array
    given: Array
    settings: Array
    result: Array
    arena: Array
    pools: Array
    scratch: Array
    packed: Array  # [word, lane]: the batch's decks.
    faults: Array  # [lane]


class CompiledRules:
    """A game's machine code, made when it is first wanted, for a deck of this size."""

    def __init__(
        self, setup: Setup, dealing: Dealing, size: int, studied: Study | None = None
    ) -> None:
        self.setup, self._dealing, self._size, self._studied = setup, dealing, size, studied

    @cached_property
    def workplace(self) -> Workplace:
        program, refusal, _ = self._studied or study(self.setup)
        if not program:
            raise NotCompiled(refusal)
        usual = left_as_usual(self.setup.game, program.settings)
        self._faults, self._code = program.faults, machine_code(program.instructions, usual)
        return _workplace_for(self.setup, self._dealing, program, self._code, self._size)

    def play_one(self, deck: Iterable[Card], key: int, stop: bytearray) -> int:
        """With no kernel. Gives 0 or the number of a fault, and the workplace has the row."""
        at, flag = self.workplace, np.frombuffer(stop, np.uint8)
        at.deck.view(np.uint8)[: self._size] = list(map(code_of, deck))
        at.given[layout.PLAY_KEY] = key
        return self._code.call(*(getattr(at, name, flag).ctypes.data for name in AREAS))

    def fault(self, number: int) -> Diagnostic:
        return self._faults[number - 1]

    def made_room(self, faults: Iterable[int]) -> bool:
        """If a list was full, the next workplace has larger ones."""
        if larger := self.setup.with_more_room({self.fault(number).cause for number in faults}):
            self.setup, self._studied = larger, None
            del self.workplace
        return bool(larger)


@lru_cache(64)
def machine_code(pickled: bytes, usual: Words) -> machine.MachineCode:
    """It is kept by its instructions, so an edited game cannot meet its old code."""
    source = [source_digest(PACKAGE / "compiler" / file) for file in ("instructions.py", "llvm.py")]
    return machine.load((digest(pickled), usual, source), partial(_render, pickled, usual))


def _render(pickled: bytes, usual: Words) -> list[str]:
    from cardlab.compiler import llvm

    return [llvm.render(pickle.loads(pickled), usual)]


def _workplace_for(
    setup: Setup, dealing: Dealing, program: Program, code: machine.MachineCode, size: int
) -> Workplace:
    words = size if setup.face_down else (size + 7) // 8
    return Workplace(
        address=code.address,
        shuffles=(dealing.shuffles or 0) * bool(setup.steps),
        deck=aligned((words + layout.SLACK,), np.uint64),
        gathered=aligned((words,), np.uint64),
        given=np.array(setup.given(size, dealing.sizes), np.uint64),
        settings=np.array([*as_words(setup.game, program.settings), *[0] * layout.SLACK], np.int64),
        result=np.zeros(len(setup.game.measures) + 3, np.int64),
        arena=aligned((program.arena_bytes + layout.SLACK,), np.uint8),
        pools=aligned((program.pool_bytes + layout.SLACK,), np.uint8),
        scratch=aligned((layout.POSITIONS + setup.room.positions + layout.SLACK,), np.int64),
        packed=aligned((words, LANES), np.uint64),
        faults=np.zeros(LANES, np.int64),
    )


@kernel
def play(block: Block, at: Workplace, start: int, least: int) -> int:
    """Play the UNSETTLED games from batch `start` on, and stop after a batch that has faults.

    Gives that batch, or else -1. The decks of its faulty games are left as they were dealt.
    Only the top cards are dealt, from the `least` up. A game that reads further has a fault, and
    its batch is then dealt again with twice as many.
    """
    batch, cards = start, least
    while batch < batches(block):
        lanes = decks_to_settle(block, batch, cards if cards < block.size else block.size)
        is_clean = not lanes or _play_batch(block, at, batch, lanes, cards)
        if is_raised(block.stop):
            break
        if is_clean:
            batch += 1
            if batch % _PATIENCE == 0 and cards > least:
                cards //= 2
        elif cards < block.size:
            cards *= 2
        else:
            return batch
    return -1


@inline
def _play_batch(block: Block, at: Workplace, batch: int, lanes: int, cards: int) -> bool:
    """Whether no game had a fault."""
    is_partial, results, is_clean = cards < block.size, block.results[batch], True
    words = cards // 8 if is_partial else len(at.packed)
    _pack(block.decks, at.packed, words)
    for part in range(words, len(at.packed)):
        at.deck[part] = _EIGHT_UNDEALT
    at.given[layout.IS_PARTIAL] = is_partial
    at.given[layout.SHUFFLES] = at.shuffles if batch or not block.carried else 0
    for lane in range(lanes):
        if not is_unsettled(block, batch, lane):
            continue
        for part in range(words):
            at.deck[word(part)] = at.packed[word(part), word(lane)]
        at.given[layout.PLAY_KEY] = game_key(block, block.play_key, batch, lane)
        if at.shuffles:
            at.given[layout.SHUFFLE_KEY] = game_key(block, block.shuffle_key, batch, lane)
        fault = run(at, block.stop)
        if is_raised(block.stop) or (fault and is_partial):
            return False
        if fault:
            at.faults[lane], is_clean = fault, False
            continue
        for column in range(len(at.result)):
            results[word(column), word(lane)] = at.result[word(column)]
        for part in range(words * block.carried):
            at.packed[word(part), word(lane)] = at.gathered[word(part)]
    if block.carried:
        _unpack(at.packed, block.decks)
    return is_clean


@inline
def run(at: Workplace, stop: Array) -> int:
    """Play one game, and give 0 or the number of a fault."""
    areas = (at.deck, at.gathered, at.given, at.settings, at.result, at.arena, at.pools, at.scratch)
    fault: int = call(at.address, areas + (stop,))  # noqa: RUF005
    return fault


@inline
def _pack(decks: Array, packed: Array, words: int) -> None:
    for part in range(words):
        for lane in range(0, LANES, WIDTH):
            eight = spread(0, WORDS)
            for place in range(8 * part + 7, 8 * part - 1, -1):
                eight = eight << 8 | load(decks, (place, lane), WORDS)
            store(packed, (part, lane), eight)


@inline
def _unpack(packed: Array, decks: Array) -> None:
    for part in range(len(packed)):
        for lane in range(0, LANES, WIDTH):
            eight = load(packed, (part, lane), WORDS)
            for place in range(8 * part, 8 * part + 8):
                store(decks, (place, lane), eight)
                eight >>= 8
