"""Running a readable game to its ending."""

import io
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from threading import RLock

from cardlab.basics.errors import InputError, note, quote
from cardlab.cards.card import Card
from cardlab.cards.coin import Side
from cardlab.chance.stream import Chance, Purpose, game_key
from cardlab.rules.coins import ScriptedCoin
from cardlab.rules.endings import checked
from cardlab.rules.game import Game
from cardlab.rules.loops import LoopWatch
from cardlab.rules.moves import Ending, Move
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.table import Table, Tabletop

_LONG = 300_000
_ONE_SILENCE = RLock()  # Two threads that overlapped would leave the wrong stream in place.

Watch = Callable[[int, Move], None]


class Abandoned(BaseException):
    """Raised by a `watch` that has seen enough. It is no mistake of the game's."""


class MoveBudget:
    """Bounds a trial by counting moves, and not by timing, so that all machines agree."""

    def __init__(self, moves: float, longest: int | None = None) -> None:
        self.left, self.spent, self._longest = moves, 0, longest

    def spend(self, moves: int) -> None:
        self.left, self.spent = self.left - moves, self.spent + moves

    def watch(self, number: int, move: Move) -> None:
        self.spend(1)
        if self.left < 0 or number == self._longest:
            raise Abandoned


@contextmanager
def silence() -> Iterator[None]:
    """A game that is played a second time should not print a second time."""
    with _ONE_SILENCE, redirect_stdout(io.StringIO()):
        yield


def set_table(
    rules: Ruleset,
    cards: Sequence[Card],
    seed: int,
    number: int,
    sizes: tuple[int, ...] = (),
    script: Sequence[Side] | None = None,
) -> Tabletop:
    chance = Chance(game_key(seed, Purpose.PLAY, number))
    coin = None if script is None else ScriptedCoin(script, chance)
    seats = max(2, rules.game.players)
    return Tabletop(tuple(cards), chance, seats, sizes, LoopWatch(rules.kinds), coin)


def finish(rules: Ruleset, table: Tabletop, watch: Watch | None = None) -> Ending:
    """Play to the end, showing `watch` each move and its number."""
    game, own, most = rules.game, not rules.built_in, rules.max_moves
    with rules.mistakes():
        moves = game.play(Table(table))
        if not isinstance(moves, Generator):
            raise InputError(f"{game.name}.play must yield each Move, and then return an Ending.")
        number = 0
        try:
            while True:
                move = next(moves)
                number += 1
                if own:
                    _check_move(game, move)
                if most is not None and number > most:
                    return _cut_short(game, table, most)
                if number == _LONG:
                    note(f"One game has passed {_LONG:,} moves. Still playing.")
                if watch:
                    watch(number, move)
        except StopIteration as stop:
            ending: Ending = checked(game, stop.value) if own else stop.value
    return replace(ending, loop=table.watch.loop) if table.watch.loop else ending


def gather(rules: Ruleset, table: Tabletop, ending: Ending) -> list[Card]:
    """The cards as picked up for the next game: by default, the piles in the order shown."""
    with rules.mistakes():
        if ending.gathered is not None:
            cards = list(ending.gathered)
        else:
            cards = [card for pile in table.snapshot().values() for card in pile]
        if not rules.built_in and Counter(cards) != Counter(table.cards):
            raise InputError(
                f"{rules.game.name} cannot carry its deck over: its piles do not hold each card "
                "once. Show every pile, or give the Ending its `gathered` cards."
            )
    return cards


def _cut_short(game: Game, table: Tabletop, most: int) -> Ending:
    """A game that never got to its Ending has no measures, and is gathered as it was dealt."""
    if "unfinished" not in game.outcomes:
        raise InputError(
            f"{game.name} made over {most:,} moves in one game. If it can go on for ever, add "
            '"unfinished" to its outcomes, or use table.repeats. If not, raise max_moves.'
        )
    return Ending("unfinished", {}, f"The game has passed {most:,} moves: unfinished.", table.cards)


def _check_move(game: Game, move: object) -> None:
    if not isinstance(move, Move):
        raise InputError(f'{game.name}.play yielded {quote(move)}. Yield Move("a sentence").')
    if not isinstance(move.highlight, Iterable):
        raise InputError(f"{game.name}: a Move's highlight is a list of cards. Write [card].")
