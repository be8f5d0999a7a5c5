"""Playing a game, and keeping its steps."""

from array import array
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from numbers import Real
from types import NoneType
from typing import Any, NamedTuple

from cardlab.basics import limits
from cardlab.basics.errors import InputError, quote
from cardlab.basics.numbers import counted
from cardlab.cards.card import Card
from cardlab.rules.coins import OutOfFlips
from cardlab.rules.moves import Ending, Move
from cardlab.rules.playing import finish
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.table import Tabletop, View

# A game is kept whole up to these sizes. Past them it keeps its opening, samples, and its close.
_MOST_STEPS, _MOST_CARDS_SHOWN = 20_000, 2_000_000
_OPENING, _MOST_SAMPLES, _CLOSE = 100, 400, 40
_LONGEST_ROUND = limits.CARDS + 4 * limits.PLAYERS  # A step for each card, and a few for each seat.

_MARKS = ("highlight", "matching", "leaving", "face_down")

Places = Mapping[str, tuple[Card | None, ...]]


@dataclass(frozen=True)
class Step:
    """The table just after a move. `number` counts from 1, and skips in an abridged game."""

    number: int
    text: str
    piles: Mapping[str, tuple[Card, ...]]
    highlight: tuple[Card, ...] = ()
    coin: str | None = None
    matching: tuple[Card, ...] = ()
    leaving: tuple[Card, ...] = ()
    face_down: tuple[Card, ...] = ()  # With those that earlier moves left so.
    pile: str | None = None
    label: str | None = None
    event: str | None = None
    gaps: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # Empty places, from 0.
    laid_by: Mapping[str, tuple[str | None, ...]] = field(default_factory=dict)  # Card by card.
    loop_start: int | None = None  # On a loop's last step: the step that had this position first.

    def to_dict(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "text": self.text,
            "piles": {name: names(cards) for name, cards in self.piles.items()},
            "highlight": names(self.highlight),
            "coin": self.coin,
            "matching": names(self.matching),
            "leaving": names(self.leaving),
            "face_down": names(self.face_down),
            "pile": self.pile,
            "label": self.label,
            "event": self.event,
            "gaps": {name: list(places) for name, places in self.gaps.items()},
            "laid_by": {name: list(owners) for name, owners in self.laid_by.items()},
            "loop_start": self.loop_start,
        }


def places_in(step: Step, name: str) -> list[Card | None]:
    """A pile, with None in each of its gaps."""
    places: list[Card | None] = list(step.piles.get(name, ()))
    for gap in step.gaps.get(name, ()):
        places.insert(gap, None)
    return places


def names(cards: Sequence[Card]) -> list[str]:
    return list(map(str, cards))


def record(rules: Ruleset, table: Tabletop) -> tuple[tuple[Step, ...], Ending]:
    """Play to the end, and keep the steps. The last one states the outcome."""
    recorder = _Recorder(table)
    try:
        ending = finish(rules, table, recorder.watch)
    except OutOfFlips as error:
        sizes = ", ".join(f"{name} {len(pile)}" for name, pile in table.snapshot().items())
        raise InputError(
            f'{error}. The game had got to "{recorder.last.move.text}" (cards: {sizes}). '
            "Add flips, or leave out --coin."
        ) from None
    for name, view in table.views.items():
        _check_view(name, view)
    with rules.mistakes():
        return recorder.close(_last_words(rules, ending)), ending


def _last_words(rules: Ruleset, ending: Ending) -> str:
    words = ending.reason or f"Outcome: {ending.outcome}."
    if ending.loop:
        lead_in, period = (counted(turns, rules.traits.turn) for turns in ending.loop)
        return f"{words} The loop has a lead-in of {lead_in} and a period of {period}."
    return words


class _Sight(NamedTuple):
    """The table after a move. Every move gets one, so it is quicker to make than a Step."""

    number: int
    move: Move
    places: Places
    laid_by: dict[int, str | None]  # By each card's id, since two decks hold equal cards.
    face_down: dict[int, str]  # The pile in which each was put so.


class _Recorder:
    def __init__(self, table: Tabletop) -> None:
        self.table = table
        self.steps: list[Step] = []
        self.last = _Sight(0, Move("the deal"), {}, {}, {})
        self.latest: deque[_Sight] = deque(maxlen=_CLOSE + _LONGEST_ROUND)
        self.turn_starts = array("I")  # For each call of `table.repeats`, the moves before it.
        self.stride = 1
        self.room = min(_MOST_STEPS, _MOST_CARDS_SHOWN // len(table.cards))

    def watch(self, number: int, move: Move) -> None:
        self.look(number, move)
        if number <= _OPENING or number % self.stride == 0:
            self.steps.append(_step(self.last))
            while len(self.steps) > self.room:
                self.stride *= 2
                self.room = _OPENING + _MOST_SAMPLES
                self.steps[_OPENING:] = [
                    step for step in self.steps[_OPENING:] if step.number % self.stride == 0
                ]

    def look(self, number: int, move: Move) -> None:
        while len(self.turn_starts) < self.table.watch.turns:
            self.turn_starts.append(number - 1)
        places = self.table.places()
        move = _checked(move, places)
        self.last = _Sight(number, move, places, self.laid_by(places), self.face_down(move, places))
        self.latest.append(self.last)

    def laid_by(self, places: Places) -> dict[int, str | None]:
        """For each card that lies face up and is not held, the player who last held it."""
        views, before = self.table.views, self.last
        hands = [(view.owner, before.places.get(n, ())) for n, view in views.items() if view.owner]
        if not hands:
            return {}
        return {
            card: before.laid_by[card]
            if card in before.laid_by
            else next((owner for owner, hand in hands if card in map(id, hand)), None)
            for name, view in views.items()
            if not view.owner and view.look != "stack"
            for card in map(id, places[name])
        }

    def face_down(self, move: Move, places: Places) -> dict[int, str]:
        before = self.last.face_down
        if not before and not move.face_down:
            return before
        turned = set(map(id, _on_view(move.face_down, places)))
        return {
            card: name
            for name, pile in places.items()
            for card in map(id, pile)
            if card in turned or before.get(card) == name
        }

    def close(self, words: str) -> tuple[Step, ...]:
        """All the steps that are kept, with a last one for the ending."""
        move, ending = self.last.move, Move(words)
        if self.last.places == self.table.places():  # What ended the game stays marked.
            ending = Move(words, matching=move.matching, label=move.label)
        self.look(self.last.number + 1, ending)

        # An abridged game closes unbroken, from a step at which no player's card was on the table.
        latest = list(self.latest)
        starts = range(len(latest) - _CLOSE, -1, -1)
        start = next((i for i in starts if not any(latest[i].laid_by.values())), 0)
        steps = [step for step in self.steps if step.number < latest[start].number]
        steps += map(_step, latest[start:])
        if loop := self.table.watch.loop:
            steps[-1] = replace(steps[-1], loop_start=max(1, self.turn_starts[loop.lead_in]))
        return tuple(steps)


def _step(sight: _Sight) -> Step:
    number, move, places, laid_by, face_down = sight
    piles, gaps = {}, {}
    for name, pile in places.items():
        kinds = set(map(type, pile))
        if kinds - {Card, NoneType}:
            raise InputError(
                f"the pile {quote(name)} holds something that is not a Card. "
                "List only cards, and None for a gap."
            )
        piles[name] = tuple(filter(None, pile))
        if NoneType in kinds:
            gaps[name] = tuple(place for place, card in enumerate(pile) if card is None)
    cards = chain.from_iterable(piles.values())
    return Step(
        number,
        str(move.text),
        piles,
        highlight=_on_view(move.highlight, places),
        coin=_words(move.coin),
        matching=_on_view(move.matching, places),
        leaving=_on_view(move.leaving, places),
        face_down=tuple(card for card in cards if id(card) in face_down) if face_down else (),
        pile=move.pile,
        label=_words(move.label),
        event=_words(move.event),
        gaps=gaps,
        laid_by={
            name: tuple(map(laid_by.get, map(id, pile)))
            for name, pile in piles.items()
            if laid_by and any(map(laid_by.get, map(id, pile)))
        },
    )


def _words(value: object) -> str | None:
    return None if value is None else str(value)


def _on_view(cards: Sequence[Card], places: Places) -> tuple[Card, ...]:
    """The very cards that lie on the table, where a game names some by making equal ones."""
    piles = sorted(places.values(), key=len)  # A marked card is seldom in a long pile.
    return tuple(
        card
        if id(card) in map(id, chain(*piles))
        else next((each for each in chain(*piles) if each and each == card), card)
        for card in cards
    )


def _checked(move: Move, places: Places) -> Move:
    """The move, with copies of its lists of cards: the game may go on to change them."""
    for name in _MARKS:
        given = getattr(move, name)
        if type(given) is tuple and not given:
            continue
        cards = tuple(given) if isinstance(given, Iterable) else None
        if cards is None or any(type(card) is not Card for card in cards):
            raise InputError(
                f"a Move's {name} is a list of cards, not {quote(given)}. Write {name}=[card]."
            )
        move = move._replace(**{name: cards})  # type: ignore[arg-type]
    if move.pile is not None and move.pile not in list(places):
        raise InputError(
            f"a Move's pile is {quote(move.pile)}, which is not the name of a pile on view. "
            "Use a name that was given to table.show."
        )
    _check_words(move.label, "a Move's label")
    _check_words(move.event, "a Move's event")
    return move


def _check_words(value: object, what: str) -> None:
    if value is not None and (isinstance(value, bool) or not isinstance(value, str | Real | Card)):
        raise InputError(f"{what} is {quote(value)}. Give a word or two, in quotes.")


def _check_view(name: str, view: View) -> None:
    _check_words(view.label, f"the label of {quote(name)}")
    if view.at is not None and not (
        isinstance(view.at, tuple | list)
        and len(view.at) == 2
        and all(isinstance(part, Real) and 0 <= round(float(part), 9) <= 1 for part in view.at)
    ):
        raise InputError(
            f"cannot show {quote(name)} at {quote(view.at)}. "
            "Give two numbers from 0 to 1, across and down, such as at=(0.5, 0)."
        )
