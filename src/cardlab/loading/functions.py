"""A game that is written as a function. Here it becomes a Game, and nothing below can tell."""

import inspect
import math
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass, field, make_dataclass
from functools import cached_property, partial
from numbers import Real
from operator import attrgetter
from typing import Any, ClassVar

from cardlab.basics.errors import InputError, quote
from cardlab.basics.numbers import plain
from cardlab.basics.silence import silence
from cardlab.chance.stream import deal
from cardlab.rules.endings import BadEnding
from cardlab.rules.game import Game
from cardlab.rules.moves import Ending, Move
from cardlab.rules.playing import MoveBudget, played_out, set_table
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.table import Table

_PARTS_OF_A_GAME = ("name", "outcomes", "measures", "play", "describe")
_TRIAL_DEALS, _TRIAL_MOVES = 50, 100_000
_AS_A_CLASS = """\
class {name}(cardlab.Game):
    outcomes = ("won", "lost", "tie")
    measures = ("score",)

    def play(self, table):
        ...
        return cardlab.Ending("won", {{"score": 3}})"""


class _GivesNumbers(BadEnding):
    """The function is taken to give True or False, until it has given a number."""


@dataclass(frozen=True, kw_only=True)
class FunctionGame(Game):
    _written: ClassVar[Any]  # The function.
    _by_place: ClassVar[tuple[Any, ...]]  # For each of its other parameters, what gets the key.
    _by_name: ClassVar[tuple[str, ...]]

    def play(self, table: Table) -> Generator[Move, None, Ending]:
        answer = self._function(table, *(key(self) for key in self._by_place))
        if inspect.isgenerator(answer):
            answer = yield from answer
        answer = plain(answer)
        if isinstance(answer, bool) and not self.measures:
            return Ending("won" if answer else "lost")
        if isinstance(answer, bool) or not isinstance(answer, Real):
            raise BadEnding(self._complaint(answer))
        if not self.measures:
            raise _GivesNumbers(self._complaint(answer))
        return Ending("done", {"value": answer})  # type: ignore[dict-item]

    @cached_property
    def _function(self) -> Callable[..., Any]:
        """Compiled code takes no **keywords."""
        return partial(self._written, **{name: getattr(self, name) for name in self._by_name})

    def _complaint(self, answer: object) -> str:
        name = self.name.title().replace("_", "") if self.name.isidentifier() else "Mine"
        return (
            f"{self.name} returned {quote(answer)}. A function must return True or False in every "
            "game, or else a number in every game. For anything more, write a class:\n"
            + _AS_A_CLASS.format(name=name)
        )


def as_written(thing: Any) -> Any:
    """The function behind a game's class, if there is one. Otherwise the thing itself."""
    is_made = isinstance(thing, type) and issubclass(thing, FunctionGame)
    return thing._written if is_made else thing  # noqa: SLF001


def class_for(function: Any) -> type[FunctionGame]:
    named = function.func if isinstance(function, partial) else function
    keys = _keys_of(function, named)
    members = {
        "__doc__": named.__doc__,
        "_written": staticmethod(function),
        "_by_place": tuple(attrgetter(key.name) for key in keys if key.kind < key.KEYWORD_ONLY),
        "_by_name": tuple(key.name for key in keys if key.kind == key.KEYWORD_ONLY),
    }
    fields = [(key.name, key.annotation, field(default=_default(key))) for key in keys]
    cls = make_dataclass(
        named.__name__, fields, bases=(FunctionGame,), namespace=members, frozen=True, kw_only=True
    )
    # By these, the function's file and its definition are found.
    cls.__module__, cls.__qualname__ = named.__module__, named.__qualname__
    return cls


def _keys_of(function: Any, named: Any) -> list[inspect.Parameter]:
    code = getattr(inspect.unwrap(named), "__code__", None)
    start = f"{code.co_filename}, line {code.co_firstlineno}: " if code else ""
    start += named.__name__
    given = inspect.signature(function).parameters.values()
    taken = [each for each in given if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    if not taken or taken[0].kind == taken[0].KEYWORD_ONLY:
        raise InputError(f"{start} takes no table. Make that its first parameter.")
    for key in taken[1:]:
        if key.default is key.empty:
            raise InputError(
                f"{start} has no default for {key.name}. Each parameter after the table is a key, "
                f"so write it like {key.name}=5."
            )
        if key.name in _PARTS_OF_A_GAME or key.name.startswith("_"):
            raise InputError(f"{start} has a parameter {key.name}, which no key may be. Rename it.")
        if key.name != "ranks" and type(key.default) not in (int, float, bool, str):
            raise InputError(
                f"{start} has {quote(key.default)} for {key.name}. Each parameter after the table "
                "is a key, so give it an int, float, bool or str, or make it a constant."
            )
    return taken[1:]


def _default(key: inspect.Parameter) -> object:
    """A dataclass takes no list, as `ranks` may be."""
    return tuple(key.default) if isinstance(key.default, list) else key.default


def settle_outcomes(game: FunctionGame) -> None:
    """The first deal that the function can play shows what it gives. Every game is held to that."""
    if game.measures:
        return
    rules, budget = Ruleset(game), MoveBudget(math.inf)
    for number in range(1, _TRIAL_DEALS + 1):
        table = set_table(rules, deal(rules.new_deck, 0, number), 0, number)
        with silence(), suppress(InputError):  # A run reports a mistake, with its game's number.
            try:
                with rules.mistakes():
                    played_out(rules, table, budget.watch)
            except _GivesNumbers:
                vars(game).update(outcomes=("done",), measures=("value",))
            return
        if budget.spent > _TRIAL_MOVES:
            return
