"""Which engine plays a plan, and the rows that each gives."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from itertools import islice
from typing import TYPE_CHECKING, Any

from cardlab.basics.errors import InputError, note
from cardlab.basics.threads import result_of, setting_up, threads
from cardlab.cards.card import Card
from cardlab.fast.available import lacking
from cardlab.rules.playing import Abandoned, Watch
from cardlab.runs.plan import Plan, Played

if TYPE_CHECKING:
    from cardlab.fast.engine import Engine

_CHECKED_GAMES, _CHECKED_MOVES = 12, 20_000
_ONE_GAME_AT_A_TIME = threading.RLock()  # A user's game may keep its cards on itself.
_kept = threading.local()


class Mistake(InputError):
    """A user's code failed in game `number`."""

    number = 0


def choose_engine(plan: Plan, asked: str, repeatable: bool = True) -> str:
    """`asked`, if it can be had. Otherwise "readable" with a note, or for "compiled" an error."""
    if asked == "readable":
        return asked
    with setting_up():
        obstacle = lacking() or (None if plan.built_in else _why_not_compiled(plan))
    if not obstacle and not repeatable:
        obstacle = f"{plan.game.name} does not follow its seed"
    if not obstacle:
        return asked
    if asked == "compiled":
        raise InputError(f"cannot compile: {obstacle}. Or leave out --engine compiled.")
    note(f"Playing in plain Python, which is far slower: {obstacle}.")
    return "readable"


def _why_not_compiled(plan: Plan) -> str | None:
    """As a last guard, a run's first games are played both ways."""
    from cardlab.compiler.translate import NotCompiled
    from cardlab.fast.engine import in_order

    rows, moves = list[list[int]](), iter(range(_CHECKED_MOVES))

    def count_move(number: int, move: object) -> None:
        if next(moves, None) is None:
            raise Abandoned

    def compiled_rows(stop: bytearray) -> list[list[int]]:
        engine = engine_for(plan, "compiled", stop)
        engine.prepare()
        with suppress(Abandoned, InputError):  # The run itself reports a mistake.
            rows.extend(map(plan.row, islice(plan.games_from(1, count_move), _CHECKED_GAMES)))
        if not rows:
            return []
        block = engine.play(1, len(rows))
        columns = (in_order(block, column).tolist() for column in range(len(rows[0])))
        return list(map(list, zip(*columns, strict=True)))

    try:
        compiled = interruptibly(compiled_rows)
    except NotCompiled as error:
        return str(error)
    except Mistake:
        compiled = []
    if compiled == rows:
        return None
    code = type(plan.game).play.__code__
    return (
        f"{code.co_filename}, line {code.co_firstlineno}: the compiled rules do not play the first "
        "games as Python does. If they call table.repeats, give it all that decides the game"
    )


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
    played = plan.games_from(first, _watching(stop))
    with suppress(Abandoned):
        for number in range(first, first + games):
            if stop[0]:
                return
            yield _in_game(plan, number, played.__next__)


def _watching(stop: bytearray) -> Watch:
    def watch(number: int, move: object) -> None:
        if stop[0]:
            raise Abandoned

    return watch


def _in_game(plan: Plan, number: int, play: Callable[[], Played]) -> Played:
    try:
        with nullcontext() if plan.built_in else _ONE_GAME_AT_A_TIME:
            return play()
    except InputError as error:
        mistake = Mistake(str(error))
        mistake.number = number
        raise mistake from error.__cause__


def engine_for(plan: Plan, engine: str, stop: bytearray, *, very_cards: bool = False) -> "Engine":
    """This thread's Engine for the run that `stop` stands for. Its play may raise a Mistake."""
    with setting_up():
        from cardlab.fast.engine import Engine

    dealing = plan.dealing

    def settle(number: int, deck: list[Card]) -> tuple[Sequence[int], Sequence[Card]]:
        def play() -> Played:
            cards, opens = deck, dealing.carried and dealing.sitting_start(number) == number
            if not opens and not all(step.built_in for step in dealing.steps):
                cards = plan.deck(number, deck)  # The compiled rules were to shuffle it.
            return plan.play(number, cards, _watching(stop))

        with suppress(Abandoned):
            played = _in_game(plan, number, play)
            return plan.row(played), played.gathered
        return [0] * (len(plan.game.measures) + 3), deck

    if getattr(_kept, "stop", None) is not stop:
        options = {"tuned": engine == "auto", "very_cards": very_cards}
        _kept.engine, _kept.stop = (
            Engine(plan.game, dealing, plan.seed, stop, settle, **options),
            stop,
        )
    found: Engine = _kept.engine
    return found
