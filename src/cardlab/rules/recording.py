"""Playing a game, and keeping its steps."""

from array import array
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from numbers import Real
from types import NoneType
from typing import NamedTuple

from cardlab.basics import limits
from cardlab.basics.errors import InputError, quote
from cardlab.basics.numbers import counted
from cardlab.cards.card import Card
from cardlab.rules.coins import OutOfFlips
from cardlab.rules.moves import Ending, Move
from cardlab.rules.playing import finish
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.steps import Step
from cardlab.rules.table import Places, Tabletop, View

# A game is kept whole up to these sizes. Past them it keeps its opening, samples, and its close.
_MOST_STEPS, _MOST_CARDS_SHOWN = 20_000, 2_000_000
_OPENING, _MOST_SAMPLES, _CLOSE = 100, 400, 40
_LONGEST_ROUND = limits.CARDS + 4 * limits.PLAYERS  # A step for each card, and a few for each seat.
_CLOSING, _BACKLOG, _LONG = _CLOSE + _LONGEST_ROUND, 256, 100_000  # Moves.

_MARKS = ("highlight", "matching", "leaving", "face_down")

LaidBy = dict[int, str | None]


class Foresight(NamedTuple):
    """How a game will go. It must clear the table at least once in each longest round."""

    moves: int
    loops: bool


Foresee = Callable[[], Foresight | None]


def record(rules: Ruleset, table: Tabletop, foresee: Foresee) -> tuple[tuple[Step, ...], Ending]:
    """Play to the end, and keep the steps. The last one states the outcome.

    `foresee` is asked if the game goes on for long. Most of its moves then need no looking at.
    """
    recorder = _Recorder(table, foresee, built_in=rules.built_in)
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


class _Sight:
    """The table after a move. Every move gets one, so it is far quicker to make than a Step."""

    __slots__ = ("covered", "face_down", "laid_by", "move", "number", "out", "places")

    def __init__(self, number: int, move: Move, places: Places, face_down: dict[int, str]) -> None:
        self.number, self.move, self.places = number, move, places
        # These go by each card's id, since two decks hold equal cards.
        self.face_down = face_down  # The pile in which each was put so.
        self.laid_by: LaidBy | None = None  # Until it is needed.
        self.covered: Sequence[Card] = ()
        self.out: tuple[str, ...] = ()


class _Recorder:
    """A built-in game's moves need no check, and it never changes the lists that it gives them."""

    def __init__(self, table: Tabletop, foresee: Foresee, *, built_in: bool) -> None:
        self.table, self.foresee, self.built_in = table, foresee, built_in
        self.kept: list[_Sight] = []
        self.last = _Sight(0, Move("the deal"), {}, {})
        self.last.laid_by = {}
        self.latest = deque([self.last], maxlen=_CLOSING + _BACKLOG)
        self.turn_starts = array("I")  # For each call of `table.repeats`, the moves before it.
        self.out: tuple[str, ...] = ()
        self.stride = 1
        self.room = min(_MOST_STEPS, _MOST_CARDS_SHOWN // len(table.cards))
        self.moves = self.next_look = 0  # The first is known only by foresight.

    def watch(self, number: int, move: Move) -> None:
        if move.out is not None:
            self.note_out(move.out)
        if number < self.next_look:
            return
        self.look(number, move)
        if number % self.stride == 0 or number <= _OPENING:
            self.keep(number)
        elif number % _BACKLOG == 0:
            self.laid_by(-1)  # So that there is always one to work from.
        if number == _LONG and (foresight := self.foresee()) and not foresight.loops:
            self.table.watch.is_off, self.moves = True, foresight.moves
            while self.moves // self.stride > _MOST_SAMPLES:
                self.thin_out()

    def note_out(self, player: str) -> None:
        if player not in [view.owner for view in self.table.views.values()]:
            raise InputError(
                f"a Move's out is {quote(player)}, who has no pile on view. "
                "Use the name of a hand, or an owner, that was given to table.show."
            )
        if player not in self.out:
            self.out += (player,)

    def keep(self, number: int) -> None:
        self.laid_by(-1)
        self.kept.append(self.last)
        while len(self.kept) > self.room:
            self.thin_out()
        # A step may show what happened earlier in its round.
        self.next_look = min(number + self.stride, self.moves - _CLOSING) - _LONGEST_ROUND

    def thin_out(self) -> None:
        self.stride, self.room = 2 * self.stride, _OPENING + _MOST_SAMPLES
        self.kept[_OPENING:] = [s for s in self.kept[_OPENING:] if s.number % self.stride == 0]

    def look(self, number: int, move: Move) -> None:
        while len(self.turn_starts) < self.table.watch.turns:
            self.turn_starts.append(number - 1)
        (places, covered), face_down = self.table.places(), self.last.face_down
        if not self.built_in:
            move = _checked(move, places)
        if face_down or move.face_down:
            face_down = self.face_down(move, places)
        self.last = _Sight(number, move, places, face_down)
        self.last.covered, self.last.out = covered, self.out
        self.latest.append(self.last)

    def laid_by(self, index: int) -> LaidBy:
        """For each card that lies face up and is not held, the player who last held it.

        It is worked out from the last sight for which it is known, or that has no such card.
        """
        latest, start = self.latest, index
        while latest[start].laid_by is None and self.lying(latest[start]):
            start -= 1
        known = latest[start].laid_by = latest[start].laid_by or {}
        for place in range(start, index):
            before, views = latest[place].places, self.table.views
            hands = [(view.owner, before.get(n, ())) for n, view in views.items() if view.owner]
            known = latest[place + 1].laid_by = {
                card: known[card]
                if card in known
                else next((owner for owner, hand in hands if card in map(id, hand)), None)
                for card in self.lying(latest[place + 1])
            }
        return known

    def lying(self, sight: _Sight) -> list[int]:
        views = [(self.table.views[name], pile) for name, pile in sight.places.items()]
        if not any(view.owner for view, _ in views):
            return []
        piles = (pile for view, pile in views if not view.owner and view.look != "stack")
        return list(map(id, chain(*piles)))

    def face_down(self, move: Move, places: Places) -> dict[int, str]:
        before = self.last.face_down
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
        if self.last.places == self.table.places()[0]:  # What ended the game stays marked.
            ending = Move(words, matching=move.matching, label=move.label)
        self.look(self.last.number + 1, ending)

        # An abridged game closes unbroken, from a step at which no player's card was on the table.
        closing = range(-min(self.last.number, _CLOSING), 0)
        starts = (i for i in closing[-_CLOSE::-1] if not any(self.laid_by(i).values()))
        start = next(starts, closing[0]) if len(closing) >= _CLOSE else closing[0]
        earlier = (sight for sight in self.kept if sight.number < self.latest[start].number)
        steps = [_step(sight, sight.laid_by or {}) for sight in earlier]
        steps += (_step(self.latest[index], self.laid_by(index)) for index in range(start, 0))
        if loop := self.table.watch.loop:
            steps[-1] = replace(steps[-1], loop_start=max(1, self.turn_starts[loop.lead_in]))
        return tuple(steps)


def _step(sight: _Sight, laid_by: LaidBy) -> Step:
    number, move, places, face_down = sight.number, sight.move, sight.places, sight.face_down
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
        move.text,
        piles,
        highlight=_on_view(move.highlight, places),
        coin=_words(move.coin),
        matching=_on_view(move.matching, places),
        leaving=_on_view(move.leaving, places),
        face_down=tuple(card for card in cards if id(card) in face_down) if face_down else (),
        pile=move.pile,
        label=_words(move.label),
        event=_words(move.event),
        out=sight.out,
        covered=tuple(sight.covered),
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
    return move if type(move.text) is str else move._replace(text=str(move.text))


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
