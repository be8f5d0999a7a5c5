"""From a game to its instructions and the facts about it. This needs only plain Python."""

import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FunctionType
from typing import Any, cast

from cardlab.basics import webassembly
from cardlab.cards.card import Card
from cardlab.cards.linked import LinkedList, Node
from cardlab.chance import stream
from cardlab.compiler import calls, constants, primitives
from cardlab.compiler.attributes import ON_GAME
from cardlab.compiler.context import Function, Pass
from cardlab.compiler.face_down import settle_looks
from cardlab.compiler.flow import DeadEnd
from cardlab.compiler.inference import Fatal, Inference
from cardlab.compiler.influence import influential
from cardlab.compiler.instructions import SUCCESS
from cardlab.compiler.library import harness
from cardlab.compiler.memory import POOL_BYTES
from cardlab.compiler.outside import Outside
from cardlab.compiler.program import Facts, Look, NotCompiled, Program
from cardlab.compiler.setup import Setup
from cardlab.compiler.source import source_of
from cardlab.compiler.values import UNBOUND, lift
from cardlab.rules import table
from cardlab.rules.patches import patches_to

Entry = Callable[[Any], None]  # It is given the setup.

_IMITATED = (Card, LinkedList, Node, table, table.Table, stream, stream.Chance)


def translate(setup: Setup, outside: Outside, entry: Entry = harness.play) -> Program:
    """`outside` is left with all that was read, whether or not the rules compile."""
    for patch in patches_to(setup.game):
        if patch.owner in _IMITATED:
            outside.is_whole = False
            raise NotCompiled(f"{patch} has been replaced. Override a rule of the game instead")
    inferred = Inference()
    inferred.on_game |= set(setup.counters)
    if not webassembly.IS_OFFERED:  # A browser's own stack would overflow first, fatally.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 6000))  # Calls are followed inwards.
    try:
        while inferred.learned:
            inferred.learned = False
            _run(p := Pass(setup, inferred, outside, primitives.TABLE), cast(FunctionType, entry))
            inferred.conclude()
    finally:
        outside.forget(setup.game, inferred.on_game)  # They are play's own variables.
    if p.refusals:
        raise NotCompiled(str(p.refusals[0]))
    sizes = p.fixed_bytes, p.pools * POOL_BYTES
    facts, sight = _facts(p), settle_looks(p) if setup.face_down else None
    p.placing.rewrite(p.blocks)
    return Program(pickle.dumps(p.blocks), facts, tuple(p.settings), tuple(p.faults), *sizes, sight)


def _run(p: Pass, entry: FunctionType) -> None:
    if not (source := source_of(entry)):
        raise NotCompiled("cardlab is installed without its source. Install it with pip")
    for name in sorted(p.inferred.on_game):
        p.write((ON_GAME, name), UNBOUND)
    try:
        with suppress(DeadEnd):
            constants.check_class(p, type(p.game))
            calls.run(p, Function(source.node, entry, ""), {"setup": lift(p.setup)})
            p.block.exit = SUCCESS
        p.settle_loops()
    except Fatal as cause:
        raise NotCompiled(str(p.diagnostic_of(cause))) from None
    except Exception as error:  # Whatever the compiler cannot follow, Python can still play.
        p.outside.is_whole = False
        crash = f"cardlab's compiler has failed here ({type(error).__name__}). Please report it"
        raise NotCompiled(str(p.diagnostic_of(Fatal(crash)))) from error


def _facts(p: Pass) -> Facts:
    counting = influential(p.blocks)
    looks = {look for register, look in p.looks.items() if register in counting}
    if Look.TWINS in looks and p.makes_cards:  # To find the ace of spades is to look.
        looks |= {Look.SUITS, Look.RANKS}
    if {Look.TWINS, Look.DRAW_ORDER} <= looks and p.reads_deal:  # To see which is first is to look.
        looks.add(Look.SUITS)
    if Look.RANKS_BY_RULE in looks and p.rule_has_state:  # The rule may change as play goes on.
        looks.add(Look.RANKS)
    return Facts(frozenset(looks), p.draws, p.prints)
