"""What a game is played with: the Table that it sees, and the Tabletop behind that."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from cardlab.basics.errors import InputError, choose, quote
from cardlab.basics.numbers import plain
from cardlab.cards.card import Card
from cardlab.chance.stream import Chance
from cardlab.notation.deal import Hands, cut_into
from cardlab.rules.coins import ScriptedCoin, TableCoin
from cardlab.rules.loops import LoopWatch

Look = Literal["stack", "pile", "row", "hand"]
LivePile = Iterable[Card | None] | Callable[[], Iterable[Card | None]]  # None is a gap.


class View(NamedTuple):
    """How a pile is shown."""

    look: Look
    owner: str | None
    label: str | None
    at: tuple[float, float] | None


@dataclass
class Tabletop:
    cards: tuple[Card, ...]
    chance: Chance
    seats: int
    sizes: tuple[int, ...]  # Of the hands, if they were given.
    watch: LoopWatch
    script: ScriptedCoin | None
    has_coin: bool = False
    piles: dict[str, LivePile] = field(default_factory=dict)
    views: dict[str, View] = field(default_factory=dict)

    def places(self) -> dict[str, tuple[Card | None, ...]]:
        return {
            name: tuple(pile() if callable(pile) else pile) for name, pile in self.piles.items()
        }

    def snapshot(self) -> dict[str, list[Card]]:
        """The piles on view, without their gaps."""
        return {
            name: [card for card in places if card is not None]
            for name, places in self.places().items()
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
        "hand". A "row" is listed from the left. Its cards count as held by `owner`. `label` is
        shown in place of the name. `at` places it: across and down the table, each from 0 to 1.
        """
        if isinstance(pile, Iterator) or not (callable(pile) or isinstance(pile, Iterable)):
            raise InputError(
                f"cannot show {quote(name)}. Give a list, a pile, or a function like player.cards."
            )
        choose(look, get_args(Look), "look")
        self._top.piles[name] = pile
        self._top.views[name] = View(look, owner or (name if look == "hand" else None), label, at)

    def hands(self) -> Hands:
        """Each player's hand, top card first: as given, or dealt in turn onto the top of each."""
        if self._top.sizes:
            return cut_into(self.cards, self._top.sizes)
        seats = self._top.seats
        return tuple(self.cards[seat::seats][::-1] for seat in range(seats))

    def coin(self, heads: float = 0.5) -> TableCoin:
        """A coin that follows the seed, or the script given with --coin."""
        self._top.has_coin = True
        return self._top.script or TableCoin(plain(heads), self.chance)

    def repeats(self, *position: object) -> bool:
        """Has this position come round again, with nothing left to chance in between?

        It is made of numbers, cards and piles, and must decide the rest of the game.
        """
        return self._top.watch.repeats(position, self.chance.draws())
