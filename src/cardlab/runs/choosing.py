"""Which engine plays: the one that was asked for, unless it cannot or is not worth the wait."""

import time
import timeit
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cardlab.basics import webassembly
from cardlab.basics.cache import NotKept, only_what_is_kept
from cardlab.basics.errors import InputError, note
from cardlab.basics.silence import silence
from cardlab.basics.threads import interruptibly, setting_up
from cardlab.chance.stream import Chance
from cardlab.kernels.available import is_known_to_work, lacking, ruled_out
from cardlab.rules.playing import Abandoned
from cardlab.runs.engine import Engine, Mistake, alone
from cardlab.runs.job import new_engine
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool

Begin = Callable[[Engine], object]  # It does a little of the work, to show what code that needs.

_MANY = 100_000  # Python plays no game so fast that so many are not worth a compile.
_TRIAL = 0.01  # Seconds of play, from which to judge the rest.
_A_COMPILE = 80_000  # It is mostly Python's work, and takes as long as to shuffle so many decks.

_spent_in_python = 0.0  # Since the last compile. Many short runs are worth one between them.


def choose_engine(plan: Plan, asked: str) -> str:
    """`asked`, if it can be had. Otherwise "readable" with a note, or for "compiled" an error."""
    if asked == "readable":
        return asked
    with setting_up():
        obstacle = _lack_for(plan) or (None if plan.built_in else plan.study.refusal)
    if not obstacle:
        return asked
    if asked == "compiled":
        raise InputError(f"cannot compile: {obstacle}. Or leave out --engine compiled.")
    note(f"Playing in plain Python, which is far slower: {obstacle}.")
    return "readable"


def _lack_for(plan: Plan) -> str | None:
    if not webassembly.IS_OFFERED:
        return lacking()
    return "in a browser, only Python opens cards one by one" if plan.setup.face_down else None


def quickest(pool: Pool, plan: Plan, games: float, begin: Begin) -> Pool:
    """For `auto`: code that is in the cache, or else Python if that would beat a compile."""
    if games > _MANY or not has_a_choice(pool, plan):
        return pool
    return with_kept_code(pool, plan, begin) or without_waiting(pool, plan, games)


def has_a_choice(pool: Pool, plan: Plan) -> bool:
    return pool.engine == "auto" and pool.is_local and not ruled_out() and plan.is_proved


def with_kept_code(pool: Pool, plan: Plan, begin: Begin) -> Pool | None:
    for name in ("auto", "compiled") if is_known_to_work() else ():
        with setting_up():
            if interruptibly(partial(_is_kept, plan, name, begin)):
                return replace(pool, engine=name)
    return None


def without_waiting(pool: Pool, plan: Plan, games: float) -> Pool:
    global _spent_in_python
    a_compile = _A_COMPILE * min(timeit.repeat(partial(Chance(0).shuffled, range(52)), number=1))
    for _ in range(3):  # A busy moment should not bring on a compile.
        with setting_up():
            seconds = _spent_in_python + games * _seconds_for_a_game(plan)
        if seconds < a_compile:
            _spent_in_python = seconds
            return pool.in_python()
    _spent_in_python = 0.0
    return pool


def _is_kept(plan: Plan, name: str, begin: Begin, stop: bytearray) -> bool:
    try:
        with only_what_is_kept(), suppress(Mistake):  # The run itself will report that.
            begin(new_engine(plan, name, stop))
    except NotKept:
        return False
    return True


def _seconds_for_a_game(plan: Plan) -> float:
    """If not even one ends in a moment, there is no knowing how long it may go on."""
    started, games = time.perf_counter(), 0

    def watch(*move: object) -> None:
        if time.perf_counter() - started > (_TRIAL if games else 5 * _TRIAL):
            raise Abandoned

    with alone(plan), silence(), suppress(Abandoned, InputError):
        for _ in replace(plan, deals=None).games_from(1, watch):
            games += 1
            watch()
    return (time.perf_counter() - started) / games if games else float("inf")
