"""Does a game follow its seed? One that compiles does. Any other is played twice, and watched."""

import random
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from cardlab.basics.errors import InputError
from cardlab.basics.silence import silence
from cardlab.rules.moves import Move
from cardlab.rules.playing import Abandoned, MoveBudget
from cardlab.runs.plan import Plan, Played

_PAIRS, _MOVES = 32, 12_000
_ALIKE_GAMES, _ALIKE_MOVES = 20_000, 1_000_000
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def outside_chance() -> object:
    """The state of the generators that every program shares. It changes whenever one is used."""
    import pickle

    shared = getattr(sys.modules.get("numpy.random"), "get_state", tuple)
    return random.getstate(), pickle.dumps(shared())


def follows_its_seed(plan: Plan, first: int = 1) -> bool:
    """In Python, each of a few games is played twice running, and then all are played once more."""
    if plan.is_proved:
        return True
    trial, stories, before = _Trial(plan, _MOVES), [], outside_chance()
    with trial.running():
        for number, played in islice(enumerate(plan.games_from(first, trial.watch), first), _PAIRS):
            stories.append((number, played.table.cards, trial.story(played)))
            if trial.story(plan.play(number, played.table.cards, trial.watch)) != stories[-1][2]:
                return False
    trial = _Trial(plan, _MOVES)
    with trial.running():
        for number, cards, story in stories:
            if trial.story(plan.play(number, cards, trial.watch)) != story:
                return False
    return outside_chance() == before


def why_unrepeatable(plan: Plan) -> str:
    return (
        f"{plan.game.name} draws on chance from outside the table, or remembers earlier games. "
        "Use table.chance, and keep nothing on self."
    )


def refuse_the_random_module(plan: Plan) -> None:
    if plan.is_proved:
        return
    before, trial = random.getstate(), _Trial(plan, _MOVES)
    with trial.running():
        plan.play(1, plan.deck(1), trial.watch)
    if random.getstate() != before:
        raise InputError(
            f"{plan.game.name} draws on Python's random module, so no seed could replay it. "
            "Use table.chance or table.coin()."
        )


def are_all_alike(plan: Plan, games: int) -> bool:
    """Whether every game must be the same: the same cards, and nothing left to chance."""
    if not plan.dealing.fixed:
        return False
    if plan.rules.built_in:
        return not plan.rules.traits.draws(plan.game)
    program = plan.study.program
    if program and not program.facts.draws:
        return True
    # A game that compiles keeps nothing, so its first deal speaks for all.
    trial, first, before = _Trial(plan, _ALIKE_MOVES), None, outside_chance()
    with trial.running():
        for played in islice(plan.games_from(1, trial.watch), 1 if program else _ALIKE_GAMES):
            story = trial.story(played)
            if played.table.chance.draws() or story != (first := first or story):
                return False
            if not (games := games - 1):
                break
    return first is not None and outside_chance() == before


class _Trial(MoveBudget):
    """Plays games in silence, and is abandoned after so many moves."""

    def __init__(self, plan: Plan, moves: int) -> None:
        super().__init__(moves)
        self.plan = plan
        self._told: list[str] = []

    def watch(self, number: int, move: Move) -> None:
        self._told.append(str(move.text))
        super().watch(number, move)

    def story(self, played: Played) -> object:
        """All that can be seen of the game just played."""
        told, self._told = _ADDRESS.sub("", "\n".join(self._told)), []
        self.spend(1)
        return told, self.plan.cells(played), list(played.gathered)

    @contextmanager
    def running(self) -> Iterator[None]:
        """A mistake in the game is left for the real run, which keeps the games before it."""
        with silence(), suppress(Abandoned, InputError):
            yield
