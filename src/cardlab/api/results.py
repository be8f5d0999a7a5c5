"""The results as users get them. Each is a thin face on the data that the rest of cardlab uses."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from inspect import get_annotations
from operator import attrgetter
from typing import Any

from cardlab.basics.amounts import Amount
from cardlab.cards.card import Card
from cardlab.notation.deal import Hands
from cardlab.results.figures import Group, Measure, Rate
from cardlab.results.mixing import Mixed
from cardlab.results.solution import Distribution, ExactGroup
from cardlab.rules.moves import Loop
from cardlab.rules.steps import Step
from cardlab.views.showing import as_html, as_text


@dataclass(frozen=True, repr=False)
class Face:
    """Each name that a subclass annotates is read from the data. No other part of it shows."""

    _data: Any

    def __init_subclass__(cls) -> None:
        for name in get_annotations(cls):
            setattr(cls, name, property(attrgetter(f"_data.{name}")))

    def to_dict(self) -> dict[str, Any]:
        """What --json prints."""
        return dict(self._data.to_dict())

    def __repr__(self) -> str:
        return repr(self._data)

    def __str__(self) -> str:
        return as_text(self._data)

    def _repr_html_(self) -> str:
        return as_html(self._data)


data_behind = attrgetter("_data")


class Run(Face):
    """Games 1 to `games` of a seed. `wins` had the first outcome."""

    seed: int
    games: int
    wins: int
    complete: bool  # False if the run was stopped early.
    outcomes: dict[str, int]
    win_rate: Rate
    rates: dict[str, Rate]
    measures: dict[str, Measure]
    by: dict[Amount, Group] | None


class Solution(Face):
    """The exact `win_probability`, `outcomes` and `measures`, and the `method` that gave them."""

    win_probability: Fraction
    outcomes: dict[str, Fraction]
    measures: dict[str, Distribution]
    by: dict[Amount, ExactGroup] | None
    method: str


class Comparison(Face):
    """`runs`, in the order of their `labels`. If the shuffles vary, uniform decks come last."""

    labels: tuple[str, ...]
    complete: bool

    @property
    def runs(self) -> tuple[Any, ...]:
        """Each is a Run or, with `exact=True`, a Solution."""
        return tuple(map(Solution if self._data.exact else Run, self._data.runs))


class Mixing(Face):
    """`rows` has one for each count of shuffles. `period` is None if the method draws on chance."""

    method: str
    cards: int
    games: int
    seed: int
    period: int | None
    rows: tuple[Mixed, ...]
    complete: bool
    uniform: dict[str, Fraction]


class PlayedGame(Face):
    """One game's `outcome`, `measures`, `deck` and `steps`."""

    outcome: str
    measures: Mapping[str, Amount]
    deck: tuple[Card, ...]
    hands: Hands | None
    steps: tuple[Step, ...]
    loop: Loop | None
