"""Checking what a game of one's own gives back."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

from cardlab.basics.amounts import MOST_DECIMAL, MOST_WHOLE
from cardlab.basics.errors import InputError, quote
from cardlab.basics.numbers import plain
from cardlab.rules.game import Game
from cardlab.rules.moves import Ending
from cardlab.rules.ruleset import Ruleset


class BadEnding(InputError):
    """The game has returned by the time that this shows, so no traceback has its line."""


def checked(rules: Ruleset, ending: object) -> Ending:
    """With each of the game's measures, in order. They are not yet rounded."""
    game = rules.game
    if isinstance(ending, str):
        ending = Ending(ending)
    if not isinstance(ending, Ending):
        raise BadEnding(
            f"{game.name}.play returned {quote(ending)}. Return an Ending, or the name of an "
            f"outcome, such as {game.outcomes[0]!r}."
        )
    if ending.outcome not in game.outcomes:
        raise BadEnding(f"{game.name} ended as {quote(ending.outcome)}. Add that to its outcomes.")
    if not isinstance(ending.measures, Mapping):
        raise BadEnding(
            f"{game.name} ended with {quote(ending.measures)}. Give a dict of measures."
        )
    given = {name: getattr(game, name) for name in rules.counters} | dict(ending.measures)
    for name in given:
        if name not in game.measures:
            raise BadEnding(f"{game.name} ended with {quote(name)}. Add that to its measures.")
    for name in game.measures:
        if name not in given:
            raise BadEnding(
                f"{game.name} ended without the measure {name}. Give it in an Ending, or make it "
                f"a counter: write {name} = 0 in the class, with no annotation."
            )
    measures = {name: _measure(game, name, plain(given[name])) for name in game.measures}
    return replace(ending, measures=measures)


def _measure(game: Game, name: str, given: Any) -> int | float | Fraction:
    def refusal(cure: str) -> BadEnding:
        return BadEnding(f"{game.name} ended with {name} at {quote(given)}. {cure}.")

    if not isinstance(given, Real) or given != given:
        raise refusal("Give it a number")
    value: int | float | Fraction = _as_pythons(given)
    if not -MOST_WHOLE < value < MOST_WHOLE:
        raise refusal("A measure must be above -10^18 and below 10^18, so count in larger units")
    if not -MOST_DECIMAL < value < MOST_DECIMAL and round(Fraction(value), 6).denominator > 1:
        raise refusal("A measure with decimals must be above -10^9 and below 10^9, so round it")
    return value


def _as_pythons(number: Any) -> Any:
    if isinstance(number, Fraction):
        return number
    return int(number) if isinstance(number, Integral) else float(number)
