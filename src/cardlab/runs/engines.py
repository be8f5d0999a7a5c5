"""Which engine plays a plan, and the rows that each gives."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, Any

from cardlab.basics.errors import InputError, note
from cardlab.basics.threads import result_of, setting_up, threads
from cardlab.cards.card import Card, code_of
from cardlab.kernels.available import lacking
from cardlab.rules.playing import Abandoned, Watch
from cardlab.rules.witnesses import Witness, samples
from cardlab.runs.code import study_of
from cardlab.runs.plan import Plan, Played

if TYPE_CHECKING:
    from cardlab.kernels.block_player import Engine

_ONE_GAME_AT_A_TIME = threading.RLock()  # A user's game may keep its cards on itself.
_kept = threading.local()


class Mistake(InputError):
    """A user's code failed in game `number`."""

    number = 0


def choose_engine(plan: Plan, asked: str) -> str:
    """`asked`, if it can be had. Otherwise "readable" with a note, or for "compiled" an error."""
    if asked == "readable":
        return asked
    with setting_up():
        obstacle = lacking() or (None if plan.built_in else study_of(plan).refusal)
    if not obstacle:
        return asked
    if asked == "compiled":
        raise InputError(f"cannot compile: {obstacle}. Or leave out --engine compiled.")
    note(f"Playing in plain Python, which is far slower: {obstacle}.")
    return "readable"


@contextmanager
def calling_witnesses(gap: int) -> Iterator[list[Witness]]:
    """Round a task: the engines hand in its witnesses here, unless `gap` is 0."""
    witnesses: list[Witness] = []
    _kept.gap, _kept.witnesses = gap, witnesses
    try:
        yield witnesses
    finally:
        _kept.gap = 0


def alone(plan: Plan) -> AbstractContextManager[object]:
    return nullcontext() if plan.built_in else _ONE_GAME_AT_A_TIME


def interruptibly(work: Callable[[bytearray], Any]) -> Any:
    """Ctrl-C cannot reach compiled code, so that runs on a thread and watches a flag."""
    stop = bytearray(1)
    try:
        with threads(1) as pool:
            return result_of(pool.submit(work, stop))
    finally:
        stop[0] = 1


def readable_games(plan: Plan, first: int, games: int, stop: bytearray) -> Iterator[Played]:
    """From the start of a sitting. It ends early if `stop[0]` is set."""
    played, numbers = plan.games_from(first, _watching(stop)), range(first, first + games)
    gap, records = getattr(_kept, "gap", 0), plan.records()
    sampled = set(samples(plan.seed, numbers, gap)) if gap else set()
    with suppress(Abandoned):
        for number in numbers:
            if stop[0]:
                return
            game = _in_game(plan, number, played.__next__)
            if gap and (records.broken_by(row := plan.row(game)) or number in sampled):
                deck, sizes = bytes(map(code_of, game.table.cards)), plan.dealing.sizes
                _kept.witnesses.append(Witness(number, row, number in sampled, deck, sizes))
            yield game


def _watching(stop: bytearray) -> Watch:
    def watch(number: int, move: object) -> None:
        if stop[0]:
            raise Abandoned

    return watch


def _in_game(plan: Plan, number: int, play: Callable[[], Played]) -> Played:
    try:
        with alone(plan):
            return play()
    except InputError as error:
        mistake = Mistake(str(error))
        mistake.number = number
        raise mistake from error.__cause__


def engine_for(plan: Plan, engine: str, stop: bytearray, *, very_cards: bool = False) -> "Engine":
    """This thread's Engine for the run that `stop` stands for. Its play may raise a Mistake."""
    with setting_up():
        from cardlab.kernels.block_player import Engine

    def settle(number: int, deck: list[Card]) -> tuple[Sequence[int], Sequence[Card]]:
        def play() -> Played:
            return plan.play(number, plan.after_own_shuffle(number, deck), _watching(stop))

        with suppress(Abandoned):
            played = _in_game(plan, number, play)
            return plan.row(played), played.gathered
        return [0] * (len(plan.game.measures) + 3), deck

    if getattr(_kept, "stop", None) is not stop:
        options = {"tuned": engine == "auto", "very_cards": very_cards}
        _kept.engine = Engine(plan.game, plan.dealing, plan.seed, stop, settle, **options)
        _kept.stop = stop
    found: Engine = _kept.engine
    found.witnesses = _kept.witnesses if getattr(_kept, "gap", 0) else None
    return found
