"""Compiled code plays one long game ahead of Python, so that its replay knows what to keep."""

from collections.abc import Sequence
from dataclasses import replace

from cardlab.basics.threads import interruptibly
from cardlab.cards.card import Card
from cardlab.chance.stream import Purpose, game_key
from cardlab.kernels.compiled_rules import CompiledRules
from cardlab.rules.recording import Foresight
from cardlab.runs.plan import Plan


def foresee(plan: Plan, number: int, deck: Sequence[Card]) -> Foresight | None:
    """None if the compiled code gives the game up."""
    setup = replace(plan.setup, carried=False, steps=(), counts_moves=True)
    rules, key = (
        CompiledRules(setup, plan.dealing, len(deck)),
        game_key(plan.seed, Purpose.PLAY, number),
    )
    if interruptibly(lambda stop: rules.play_one(deck, key, stop)):
        return None
    *_, period, moves = rules.workplace.result.tolist()
    return Foresight(moves, loops=period > 0)
