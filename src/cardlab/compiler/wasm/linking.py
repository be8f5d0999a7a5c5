"""One module, from a game's program and a dealer. Its `play` goes on for a whole block of games."""

import pickle
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from cardlab.compiler.instructions import BasicBlock
from cardlab.compiler.library import dealer, layout
from cardlab.compiler.outside import Outside
from cardlab.compiler.program import Program
from cardlab.compiler.setup import Setup
from cardlab.compiler.study import roots_of
from cardlab.compiler.translate import translate
from cardlab.compiler.wasm import binary, desk
from cardlab.compiler.wasm.addresses import Places, reserved_bytes
from cardlab.compiler.wasm.binary import I32, constant, op
from cardlab.compiler.wasm.render import render
from cardlab.rules.game import Game

_GAME, _DEALER = range(2)
_FAULT = constant(I32, 8 * desk.FAULT)
_PLAY = [
    *(op("loop"), op("call", _DEALER), op("i64.eqz"), op("if")),
    *(_FAULT, op("call", _GAME), op("i64.store", 0, 0), op("br", 1)),
    *(op("end"), op("end"), _FAULT, op("i64.load", 0, 0)),
]


class Module(NamedTuple):
    """`game` plays the deck that is in place. `play` gives 0, or the fault that has stopped it."""

    code: bytes
    areas: dict[str, int]  # The game's, in bytes.
    spare: int  # The first byte of the room that was asked for.


@lru_cache(16)
def dealer_for(steps: tuple[Callable[..., Any], ...], has_braces: bool) -> Program:
    plain = Game(), True, False, steps, None, True, b"", ()
    setup = desk.DealerSetup(*plain, has_braces=has_braces)
    return translate(setup, Outside(roots_of(setup)), dealer.between_games)


def link(
    setup: Setup, game: Program, settings: Sequence[int], dealer: Program, spare: int
) -> Module:
    """The `settings` are built in. A list among them must still be written to its area."""
    return _link(
        game, tuple(settings), dealer, len(setup.game.measures), setup.room.positions, spare
    )


@lru_cache(16)
def _link(
    game: Program,
    settings: Sequence[int],
    dealer: Program,
    measures: int,
    positions: int,
    spare: int,
) -> Module:
    free = 8 * desk.END

    def take(size: int) -> int:
        nonlocal free
        start, free = free, free + (size + 2 * layout.SLACK) // layout.SLACK * layout.SLACK
        return start

    def function(program: Program, areas: dict[str, int], words: dict[int, int]) -> bytes:
        blocks: list[BasicBlock] = pickle.loads(program.instructions)
        size = program.arena_bytes + layout.SLACK + reserved_bytes(blocks)
        own = range(start := take(size), start + size)
        return render(
            blocks, Places(areas | {"arena": start, "pools": take(program.pool_bytes)}, own, words)
        )

    areas = {
        "deck": 8 * desk.DECK,
        "gathered": 8 * desk.GATHERED,
        "given": take(8 * layout.GIVEN),
        "settings": take(8 * len(settings)),
        "result": take(8 * measures + 24),
        "stop": take(1),
        "scratch": take(8 * (layout.POSITIONS + positions + layout.SLACK)),
    }
    built_in = {areas["settings"] + 8 * place: word for place, word in enumerate(settings)}
    functions = {
        "game": function(game, areas, built_in),
        "dealer": function(dealer, areas | {"gathered": areas["deck"], "scratch": 0}, {}),
        "play": binary.function([], b"".join(_PLAY)),
    }
    start = take(spare)
    return Module(binary.module(functions, free), areas, start)
