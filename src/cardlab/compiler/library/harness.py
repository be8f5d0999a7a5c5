"""One whole game, compiled: the table is set, the game is played, and its row is written."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from cardlab.chance.stream import Chance
from cardlab.compiler.library.core import (
    by_type,
    code_of,
    dealt_cards,
    give_up,
    has_method,
    is_constant,
    is_generator,
    leave_card,
    peek,
    poke,
    scaled,
)
from cardlab.compiler.library.repeating import COUNTS, Watch
from cardlab.rules.coins import TableCoin
from cardlab.rules.dealing import Dealing
from cardlab.rules.game import Game
from cardlab.rules.moves import Ending, Move
from cardlab.rules.playing import MOST_MEASURE, NO_MEASURE
from cardlab.rules.table import Table

# The words that the code is given. A hand's size follows for each player, and then KINDS.
CARDS, PLAY_KEY, SHUFFLE_KEY, SHUFFLES, SIZES = range(5)


class _Narration:
    """In place of a built-in game's Move, which is never even made."""


NARRATION = _Narration()


@dataclass(frozen=True)
class Setup:
    game: Game
    carried: bool
    hands_given: bool
    steps: tuple[Callable[..., Any], ...]  # Of a shuffle that the code is to make before it plays.
    max_moves: int | None

    @classmethod
    def of(cls, game: Game, dealing: Dealing) -> Self:
        """A shuffle of one's own is compiled with the game, and so are the steps beside it."""
        own = not all(step.built_in for step in dealing.steps)
        steps = tuple(getattr(step.apply, "function", step.apply) for step in dealing.steps * own)
        return cls(game, dealing.carried, bool(dealing.sizes), steps, game._setting("max_moves"))

    @property
    def seats(self) -> tuple[int, ...]:
        return (0, 1, 2, 3, 4, 5)[: max(2, self.game.players)]


def play(setup: Setup) -> None:
    game, watch = setup.game, Watch()
    cards = dealt_cards(peek("given", CARDS))
    if setup.steps:
        cards = _shuffled(cards, setup.steps)
    while True:
        table: Any = Table(cards, Chance(peek("given", PLAY_KEY)), setup, watch)  # type: ignore[arg-type]
        ending = _ending(game, table, setup.max_moves)
        if not watch.wants_another_playing(not game._built_in or ending.outcome == "unfinished"):
            # Inside the loop, so that no object seems to outlast its turn.
            _write_row(setup, table, ending, watch, cards)
            return
        watch.begin()


def _write_row(setup: Setup, table: Any, ending: Any, watch: Watch, cards: Any) -> None:
    """The row is the outcome's index, each measure, a loop's period, and 1 if chance was used."""
    game = setup.game
    columns = len(game.measures)
    poke("result", 0, game.outcomes.index(ending.outcome))
    if ending.measures is not None and len(ending.measures) != columns:
        give_up("the Ending has other measures than the game")
    for column, name in enumerate(game.measures, start=1):
        poke(
            "result",
            column,
            NO_MEASURE if ending.measures is None else _whole(ending.measures[name]),
        )
    period = watch.period if watch.answered else 0 if ending.loop is None else ending.loop[1]
    poke("result", columns + 1, 0 if ending.measures is None else period)
    poke("result", columns + 2, table.chance.draws() > 0)
    if setup.carried:
        gathered = list(table.shown_cards()) if ending.gathered is None else list(ending.gathered)
        if not game._built_in:
            _check_same_cards(gathered, cards)
        for place, card in enumerate(gathered):
            leave_card(card, place)


def _ending(game: Any, table: Any, max_moves: int | None) -> Any:
    ending: Any = None

    def moves() -> Iterator[Any]:
        nonlocal ending
        ending = yield from game.play(table)

    count = 0
    for move in moves():
        if move is not NARRATION and not (isinstance(move, Move) and _has_items(move.highlight)):
            give_up("play yields something that is not a Move")
        if table._setup.carried:
            table._has_begun = True
        if max_moves is not None:
            count += 1
            if count > max_moves:
                if "unfinished" not in game.outcomes:
                    give_up("a game goes past max_moves")
                return Ending("unfinished", None, "", table.cards)  # type: ignore[arg-type]
    if not isinstance(ending, Ending) or ending.measures is None:
        give_up("play does not return an Ending")
    return ending


def _has_items(value: Any) -> Any:
    return has_method(value, "__iter__") or is_generator(value)


def _whole(measure: Any) -> Any:
    if not isinstance(measure, int) or not -MOST_MEASURE < measure < MOST_MEASURE:
        give_up("a measure is not a whole number")
    return measure


def _shuffled(cards: Any, steps: Any) -> Any:
    deck, chance = list(cards), Chance(peek("given", SHUFFLE_KEY))
    for _ in range(peek("given", SHUFFLES)):
        for step in steps:
            mixed = list(step(list(deck), chance))
            _check_same_cards(mixed, deck)
            deck.clear()
            deck += mixed
    return tuple(deck)


def _check_same_cards(cards: Any, deck: Any) -> None:
    for card in cards:
        poke("scratch", COUNTS + code_of(card), 0)
    for card in deck:
        poke("scratch", COUNTS + code_of(card), peek("scratch", COUNTS + code_of(card)) + 1)
    shortfall = -(len(cards) != len(deck))
    for card in cards:
        left = peek("scratch", COUNTS + code_of(card)) - 1
        poke("scratch", COUNTS + code_of(card), left)
        shortfall |= left
    if shortfall < 0:
        give_up("a card is lost or repeated")


def _listed(pile: Any) -> Any:
    return by_type(pile, lambda one: list(one() if callable(one) else one))


class CompiledChance:
    word: Callable[[], int]

    def below(self, n: int) -> Any:
        if n < 1:
            raise ValueError
        return scaled(self.word(), n)


class CompiledTable:
    def __init__(self, cards: Any, chance: Chance, setup: Setup, watch: Watch) -> None:
        self.cards, self.chance, self._setup, self._watch = cards, chance, setup, watch
        self._piles: dict[Any, Any] = {}
        self._has_begun = self._may_have_replaced = False

    def show(
        self, name: Any, pile: Any, look: Any = "", owner: Any = 0, *, label: Any = 0, at: Any = 0
    ) -> None:
        if not self._setup.carried:
            return
        if not is_constant(name):  # It was put together during play, and is taken to be new.
            name = len(self._piles)
            self._may_have_replaced |= self._has_begun
        self._piles[name] = pile

    def shown_cards(self) -> Iterator[Any]:
        for name, pile in self._piles.items():
            cards = _listed(pile)
            if self._may_have_replaced and isinstance(name, int) and not any(cards):
                give_up("a pile may have been shown again under its old name")
            for card in cards:
                if card is not None:
                    yield card

    def hands(self) -> Any:
        return tuple(self._hand(seat) for seat in self._setup.seats)

    def _hand(self, seat: int) -> Any:
        if self._setup.hands_given:
            start = sum(peek("given", SIZES + earlier) for earlier in range(seat))
            return self.cards[start : start + peek("given", SIZES + seat)]
        seats, last = len(self._setup.seats), len(self.cards) - 1
        return (
            self.cards[last - (last - seat) % seats :: -seats] if last >= seat else self.cards[:0]
        )

    def coin(self, heads: float = 0.5) -> TableCoin:
        return TableCoin(heads, self.chance)

    def repeats(self, *position: Any) -> bool:
        return self._watch.repeats(position, self.chance.draws())
