"""From a game to LLVM's text. This needs only plain Python."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from types import FunctionType
from typing import cast

from cardlab.compiler import calls
from cardlab.compiler.attributes import ON_GAME
from cardlab.compiler.context import Function, Pass, Trouble
from cardlab.compiler.flow import DeadEnd
from cardlab.compiler.inference import Inference
from cardlab.compiler.library import harness
from cardlab.compiler.memory import POOL_BYTES
from cardlab.compiler.settings import summary
from cardlab.compiler.source import tree_of
from cardlab.compiler.values import UNBOUND, lift
from cardlab.rules.game import Game

ROOM = {"cards": 512, "items": 128}
AREAS = ("deck", "gathered", "given", "settings", "result", "arena", "pools", "scratch", "stop")
_MOST_PASSES = 60
_DECLARATIONS = """
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare i64 @llvm.ctpop.i64(i64)
declare i1 @llvm.expect.i1(i1, i1)
declare double @llvm.fabs.f64(double)
!0 = !{!"branch_weights", i32 1, i32 2000}
!1 = !{!"memory"}
"""


class NotCompiled(Exception):
    """The rules leave the subset. The message has the file, the line, the cause and the cure."""


@dataclass(frozen=True)
class Program:
    """One function, `play`, of the AREAS. It returns 0, or the number of a fault from 1 up."""

    text: str
    settings: tuple[str, ...]  # The game's attributes that it is to be given.
    assumes: dict[str, str | None]  # What `settings.summary` gave for each attribute that it uses.
    faults: tuple[Trouble, ...]
    arena_bytes: int
    pool_bytes: int


def translate(setup: harness.Setup, room: Mapping[str, int] = ROOM) -> Program:
    game, carried = setup.game, setup.carried
    inferred = Inference()
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 6000))  # Every call is followed inwards.
    for _ in range(_MOST_PASSES):
        inferred.learned = False
        p = Pass(inferred, game, carried, room)
        _run(p, setup)
        inferred.conclude()
        if not inferred.learned:
            break
    else:
        p.refusals.append(_at_play(game, "the type of a variable never settles. Keep each to one"))
    if p.refusals:
        raise NotCompiled(str(p.refusals[0]))
    assumes = {
        name: summary(game, name, name in p.constants) for name in (*p.settings, *p.constants)
    }
    sizes = p.fixed_bytes, p.pools * POOL_BYTES
    return Program(_text(p), tuple(p.settings), assumes, tuple(p.faults), *sizes)


def _run(p: Pass, setup: harness.Setup) -> None:
    entry = cast(FunctionType, harness.play)
    found = tree_of(entry)
    if not found:
        raise NotCompiled("cardlab is installed without its source. Install it with pip")
    for name in sorted(p.inferred.on_game):
        p.write((ON_GAME, name), UNBOUND)
    try:
        with suppress(DeadEnd):
            calls.run(p, Function(found[0], entry, ""), {"setup": lift(setup)})
            p.block.exit = "ret i64 0"
        p.settle_loops()
    except Exception as error:  # Whatever the compiler cannot follow, Python can still play.
        cause = f"the compiler cannot follow this code ({type(error).__name__}). Make it simpler"
        raise NotCompiled(str(_at_play(setup.game, cause))) from error


def _at_play(game: Game, cause: str) -> Trouble:
    code = getattr(type(game).play, "__code__", Game.play.__code__)
    return Trouble(code.co_filename, code.co_firstlineno, cause)


def _text(p: Pass) -> str:
    p.entry.exit = f"br label %{p.blocks[1].name}"
    areas = ", ".join(f"ptr {'noalias ' * (area != 'stop')}%{area}" for area in AREAS)
    lines = [f"define i64 @play({areas}) nounwind {{"]
    for block in p.blocks:
        lines += [f"{block.name}:", *block.phis, *block.lines, block.exit]
    lines += ["}", _DECLARATIONS]
    for tag in range(2, 2 * len(p.tags) + 2, 2):
        lines += [f"!{tag} = !{{!{tag + 1}, !{tag + 1}, i64 0}}"]
        lines += [f'!{tag + 1} = !{{!"t{tag}", !1, i64 0}}']
    return "\n".join(lines)
