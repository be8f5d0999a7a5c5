"""Running a readable game to its ending."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cardlab.basics.errors import InputError, note, quote
from cardlab.basics.silence import silence
from cardlab.cards.card import Card
from cardlab.cards.coin import Side
from cardlab.chance.stream import Purpose, game_key
from cardlab.rules.counters import reset
from cardlab.rules.endings import BadEnding, checked
from cardlab.rules.game import Game
from cardlab.rules.mistakes import place_of_return
from cardlab.rules.moves import Ending, Move
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.table import Table, Tabletop
from cardlab.rules.traits import BUILT_IN

_LONG = 300_000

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


def set_table(
    rules: Ruleset,
    cards: Sequence[Card],
    seed: int,
    number: int,
    sizes: tuple[int, ...] = (),
    script: Sequence[Side] | None = None,
) -> Tabletop:
    key, seats = game_key(seed, Purpose.PLAY, number), max(2, rules.game.players)
    return Tabletop(tuple(cards), key, seats, sizes, rules.kinds, script)


def finish(rules: Ruleset, table: Tabletop, watch: Watch | None = None) -> Ending:
    """Play to the end, showing `watch` each move and its number."""
    try:
        with rules.mistakes():
            return played_out(rules, table, watch)
    except BadEnding as error:
        raise InputError(f"{_where_it_returns(rules, table)}{error}") from None


def played_out(rules: Ruleset, table: Tabletop, watch: Watch | None) -> Ending:
    game, own, most = rules.game, not rules.built_in, rules.max_moves
    reset(game, rules.counters)
    moves: Any = game.play(Table(table))
    if not isinstance(moves, Generator):
        return _with_loop(checked(rules, moves), table)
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
        ending: Ending = stop.value
    return _with_loop(checked(rules, ending) if own else ending, table)


def _with_loop(ending: Ending, table: Tabletop) -> Ending:
    return replace(ending, loop=table.watch.loop) if table.watch.loop else ending


def _where_it_returns(rules: Ruleset, table: Tabletop) -> str:
    """The game is played again, since to watch every game for this would be slow."""

    def again() -> None:
        with silence(), suppress(Exception):
            played_out(rules, table.afresh(), None)

    is_inherited = any(type(rules.game).play is cls.play for cls in BUILT_IN)
    return "" if is_inherited else place_of_return(again)


def gather(rules: Ruleset, table: Tabletop, ending: Ending) -> list[Card]:
    """The cards as picked up for the next game: the piles as shown, or else as they were dealt."""
    with rules.mistakes():
        if ending.gathered is not None:
            cards = list(ending.gathered)
        elif table.piles:
            cards = [card for pile in table.snapshot().values() for card in pile]
        else:
            cards = list(table.cards)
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
