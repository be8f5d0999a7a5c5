"""One whole game, compiled: the table is set, the game is played, and its row is written."""

from collections.abc import Iterator
from numbers import Real
from typing import Any

from cardlab.basics.errors import InputError
from cardlab.chance.stream import Chance, word_at
from cardlab.compiler.library.brent import Watch
from cardlab.compiler.library.core import (
    code_of,
    dealt_cards,
    draw_order,
    give_up,
    is_generator,
    item,
    leave_card,
    leave_to_python,
    note_chance,
    peek,
    poke,
    put,
    scaled,
    set_attribute,
    size,
)
from cardlab.compiler.library.draws import drawn_face_down
from cardlab.compiler.library.layout import (
    CARDS,
    COUNTS,
    PLAY_KEY,
    SHUFFLE_KEY,
    SHUFFLES,
    SIZES,
)
from cardlab.compiler.library.measures import cell_for
from cardlab.compiler.library.positions import Positions
from cardlab.compiler.library.shown_piles import Piles, check_view, has_items
from cardlab.compiler.setup import Setup
from cardlab.rules.cells import NO_MEASURE, remarks_on
from cardlab.rules.coins import TableCoin
from cardlab.rules.moves import Ending, Move
from cardlab.rules.table import Table


class _Narration:
    """In place of a built-in game's Move, which is never even made."""


NARRATION = _Narration()


def play(setup: Setup) -> None:
    cards = dealt_cards(peek("given", CARDS))
    if setup.steps:
        cards = shuffled(cards, setup.steps, is_trusted=False)
    watch: Any = Watch() if setup.built_in else Positions(setup.room.positions)
    for name in setup.counters:
        set_attribute(setup.game, name, getattr(type(setup.game), name))
    while True:
        table: Any = Table(cards, Chance(peek("given", PLAY_KEY)), setup, watch)  # type: ignore[call-arg]
        ending = _ending(setup, table)
        if not (setup.built_in and watch.wants_another_playing(ending.outcome == "unfinished")):
            # Inside the loop, so that no object seems to outlast its turn.
            _write_row(setup, table, ending, watch.period, cards)
            return
        watch.begin()


def _write_row(setup: Setup, table: Any, ending: Any, period: int, cards: Any) -> None:
    """rules/cells.py says what is in it."""
    game = setup.game
    columns = len(game.measures)
    poke("result", 0, game.outcomes.index(ending.outcome))
    rounded, given = False, 0
    for column, name in enumerate(game.measures, start=1):
        if ending.measures is None:
            poke("result", column, NO_MEASURE)
        else:
            is_counted = name in setup.counters and name not in ending.measures
            cell, is_moved = cell_for(getattr(game, name) if is_counted else ending.measures[name])
            poke("result", column, cell)
            rounded, given = rounded | is_moved, given + (not is_counted)
    if ending.measures is not None and len(ending.measures) != given:
        give_up("the Ending has other measures than the game")
    period = period or (0 if ending.loop is None else ending.loop[1])
    poke("result", columns + 1, 0 if ending.measures is None else period)
    remarks = remarks_on(table.chance, table.coins_made, table.unfair_coins_made, rounded)
    if not setup.counts_moves:
        poke("result", columns + 2, remarks)
    if setup.carried:
        is_given = ending.gathered is not None
        gathered = list(ending.gathered) if is_given else list(table.shown_piles.cards(cards))
        if not setup.built_in:
            _check_same_cards(gathered, cards)
        for place, card in enumerate(gathered):
            leave_card(card, place)


def _ending(setup: Setup, table: Any) -> Any:
    game: Any = setup.game
    ending: Any = None

    def moves() -> Iterator[Any]:
        nonlocal ending
        playing = game.play(table)
        if is_generator(playing):
            ending = yield from playing
        else:
            ending = playing

    count = 0
    for move in moves():
        if move is not NARRATION and not (isinstance(move, Move) and has_items(move.highlight)):
            give_up("play yields something that is not a Move")
        if setup.max_moves is not None or setup.counts_moves:
            count += 1
        if setup.max_moves is not None and count > setup.max_moves:
            if "unfinished" not in game.outcomes:
                leave_to_python("a game goes past max_moves")
            return Ending("unfinished", None, "", table.cards)  # type: ignore[arg-type]
    if setup.counts_moves:
        poke("result", len(game.measures) + 2, count)
    if isinstance(ending, str):
        ending = Ending(ending)
    if not isinstance(ending, Ending) or ending.measures is None:
        give_up("play does not return an Ending")
    return ending


def shuffled(cards: Any, steps: Any, *, is_trusted: bool) -> Any:
    deck, chance = list(cards), Chance(peek("given", SHUFFLE_KEY))
    for _ in range(peek("given", SHUFFLES)):
        for step in steps:
            mixed = list(step(list(deck), chance))
            if not is_trusted:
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


def _only_plain(seen: Any) -> Any:
    if isinstance(seen, tuple):
        for part in seen:
            _only_plain(part)
    elif not isinstance(seen, Real | str):
        raise InputError
    return seen


class CompiledChance:
    key: int
    used: int

    def word(self) -> int:
        note_chance()
        self.used += 1
        return word_at(self.key, self.used)

    def below(self, n: int) -> Any:
        if n < 1:
            raise ValueError
        return scaled(self.word(), n)

    def shuffled(self, items: Any) -> Any:
        """Two places at a time, and with none of a list's checks."""
        mixed, place = list(items), 1
        while place < size(mixed):
            word = self.word()
            _swap_back(mixed, place, word)
            if place + 1 < size(mixed):
                _swap_back(mixed, place + 1, word >> 32)
            place += 2
        return mixed


def _swap_back(items: Any, place: int, bits: int) -> None:
    other, moved = (bits & 0xFFFFFFFF) * (place + 1) >> 32, item(items, place)
    put(items, place, item(items, other))
    put(items, other, moved)


class CompiledTable:
    def __init__(self, cards: Any, chance: Chance, setup: Setup, watch: Any) -> None:
        self.cards, self.chance, self._setup, self._watch = cards, chance, setup, watch
        self.shown_piles = Piles()
        self._drawn = self.coins_made = self.unfair_coins_made = 0

    def show(
        self,
        name: Any,
        pile: Any,
        look: Any = "pile",
        owner: Any = 0,
        *,
        label: Any = 0,
        at: Any = 0,
    ) -> None:
        check_view(pile, look)
        if self._setup.carried:
            self.shown_piles.add(name, pile)

    def draw(self, n: int = 1, by: Any = None) -> Any:
        start = self._drawn
        is_sound = isinstance(n, int) and (by is None or callable(by))
        if not is_sound or not 0 <= n <= len(self.cards) - start:
            raise InputError
        self._drawn += n
        if self._setup.face_down:
            cards = drawn_face_down(start, n, by)
        else:
            cards = self.cards[start : start + n]
        if by is None:
            return list(cards) if n == 1 else sorted(cards, key=draw_order)
        return sorted(_only_plain(by(card)) for card in cards)

    def hands(self) -> Any:
        return tuple(self._hand(seat) for seat in self._setup.seats)

    def _hand(self, seat: int) -> Any:
        if self._setup.hands_given:
            start = sum(peek("given", SIZES + earlier) for earlier in range(seat))
            return self.cards[start : start + peek("given", SIZES + seat)]
        seats, last = len(self._setup.seats), len(self.cards) - 1
        places = range(last - (last - seat) % seats, -1, -seats)
        return tuple(item(self.cards, place) for place in places)

    def coin(self, heads: float = 0.5) -> TableCoin:
        self.coins_made += 1
        self.unfair_coins_made += heads != 0.5
        return TableCoin(heads, self.chance)

    def repeats(self, *position: Any) -> Any:
        return self._repeats(position)

    def _repeats(self, position: Any) -> Any:
        return self._watch.repeats(position, self.chance.draws())
