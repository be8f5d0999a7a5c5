"""What a game is played with: the Table that it sees, and the Tabletop behind that."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from numbers import Real
from types import NoneType
from typing import Any, Literal, NamedTuple, get_args

from cardlab.basics.errors import InputError, choose, quote
from cardlab.basics.numbers import counted, plain
from cardlab.cards.card import RANK, Card, code_of
from cardlab.cards.coin import Side
from cardlab.chance.stream import Chance
from cardlab.notation.deal import Hands, cut_into
from cardlab.rules.coins import RecordedCoin, ScriptedCoin, TableCoin
from cardlab.rules.loops import LoopWatch

Look = Literal["stack", "pile", "row", "hand"]
By = Callable[[Card], Any]
Place = Card | Iterable[Card] | None  # A row may have piles, and gaps.
LivePile = Iterable[Place] | Callable[[], Iterable[Place]]
Places = dict[str, tuple[Card | None, ...]]


class View(NamedTuple):
    """How a pile is shown."""

    look: Look
    owner: str | None
    label: str | None
    at: tuple[float, float] | None


class Tabletop:
    """`sizes` are those of the hands, if they were given. `flips` are a script for the coin."""

    def __init__(
        self,
        cards: tuple[Card, ...],
        key: int,
        seats: int,
        sizes: tuple[int, ...],
        kinds: bytes,
        flips: Sequence[Side] | None,
    ) -> None:
        self.afresh = partial(Tabletop, cards, key, seats, sizes, kinds, flips)
        self.cards, self.seats, self.sizes = cards, seats, sizes
        self.chance, self.watch = Chance(key), LoopWatch(kinds)
        self.script = None if flips is None else ScriptedCoin(flips, self.chance)
        # A deck that is dealt face down puts its own in place of this.
        self.draw: Callable[[range, By | None], list[Any]] = partial(_draw_from, cards)
        self.drawn = self.coins = self.unfair_coins = 0
        self.landed: list[Side] | None = None  # Make it a list, to have every flip written down.
        self.piles: dict[str, LivePile] = {}
        self.views: dict[str, View] = {}

    def places(self) -> tuple[Places, list[Card]]:
        """What each pile on view holds, and those of its cards that are covered."""
        places: dict[str, tuple[Any, ...]] = {}
        covered: list[Card] = []
        for name, pile in self.piles.items():
            shown = tuple(pile() if callable(pile) else pile)
            is_plain = self.views[name].look != "row" or set(map(type, shown)) <= {Card, NoneType}
            places[name] = shown if is_plain else tuple(_spread_out(shown, covered))
        return places, covered

    def snapshot(self) -> dict[str, list[Card]]:
        """The piles on view, without their gaps."""
        return {
            name: [card for card in places if card is not None]
            for name, places in self.places()[0].items()
        }


class Table:
    """One game's `cards`, top card first, and its `chance`."""

    def __init__(self, top: Tabletop) -> None:
        self.cards, self.chance, self._top = top.cards, top.chance, top

    def show(
        self,
        name: str,
        pile: LivePile,
        look: Look = "pile",
        owner: str | None = None,
        *,
        label: str | None = None,
        at: tuple[float, float] | None = None,
    ) -> None:
        """Put a live pile, or a function that lists one, on view for the rest of the game.

        A "stack" lies face down and a "pile" face up; both are listed top card first, as is a
        "hand". A "row" is listed from the left, and may be of piles. Its cards count as held by
        `owner`. `label` is shown in place of the name. `at` places it: across and down the table,
        each from 0 to 1.
        """
        if isinstance(pile, Iterator) or not (callable(pile) or isinstance(pile, Iterable)):
            raise InputError(
                f"cannot show {quote(name)}. Give a list, a pile, or a function like player.cards."
            )
        choose(look, get_args(Look), "look")
        self._top.piles[name] = pile
        self._top.views[name] = View(look, owner or (name if look == "hand" else None), label, at)

    def draw(self, n: int = 1, by: By | None = None) -> list[Any]:
        """The next `n` cards from the top, sorted by rank and then suit.

        With `by`, the sorted list of `by(card)` instead. Either way, their order cannot be seen.
        """
        start, left = self._top.drawn, len(self.cards) - self._top.drawn
        if not isinstance(n := plain(n), int) or n < 0:
            raise InputError(f"table.draw takes a count of cards, from 0 up, not {quote(n)}.")
        if not (by is None or callable(by)):
            raise InputError("table.draw's `by` is a function of a card, such as Card.get_suit.")
        if n > left:
            raise InputError(
                f"table.draw({n}) goes past the end of the deck, which has {counted(left, 'card')} "
                "left. Draw fewer, or use more copies of the deck."
            )
        self._top.drawn += n
        return self._top.draw(range(start, start + n), by)

    def hands(self) -> Hands:
        """Each player's hand, top card first: as given, or dealt in turn onto the top of each."""
        if self._top.sizes:
            return cut_into(self.cards, self._top.sizes)
        seats = self._top.seats
        return tuple(self.cards[seat::seats][::-1] for seat in range(seats))

    def coin(self, heads: float = 0.5) -> TableCoin:
        """A coin that follows the seed, or the script given with --coin."""
        top, heads = self._top, plain(heads)
        top.coins, top.unfair_coins = top.coins + 1, top.unfair_coins + (heads != 0.5)
        if top.landed is not None:
            return RecordedCoin(heads, self.chance, top.landed)
        return top.script or TableCoin(heads, self.chance)

    def repeats(self, *position: object) -> bool:
        """Has this position come round again, with nothing left to chance in between?

        It is made of numbers, cards and piles, and must decide the rest of the game.
        """
        return self._top.watch.repeats(position, self.chance.draws())


def _spread_out(row: Iterable[Place], covered: list[Card]) -> Iterator[Card | None]:
    for place in row:
        cards = list(place) if isinstance(place, Iterable) else [place]
        covered += filter(None, cards[1:])
        yield from cards or [None]


def _draw_from(cards: Sequence[Card], places: range, by: By | None) -> list[Any]:
    return as_drawn(cards[places.start : places.stop], by)


def as_drawn(cards: Iterable[Card], by: By | None) -> list[Any]:
    if by is None:
        return sorted(cards, key=lambda card: (code_of(card) & RANK, code_of(card)))
    return sorted(_only_plain(by(card)) for card in cards)


def _only_plain(seen: Any) -> Any:
    """Anything else, such as a card, might sort level with another, and so show their order."""
    if isinstance(seen, tuple):
        for part in seen:
            _only_plain(part)
    elif not isinstance(plain(seen), Real | str):
        raise InputError(
            f"table.draw's `by` gave {quote(seen)}. Give a number, text, or a tuple of those."
        )
    return seen
