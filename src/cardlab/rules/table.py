"""What a game is played with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from cardlab.basics.errors import InputError, choose, quote
from cardlab.basics.numbers import plain
from cardlab.cards.card import Card
from cardlab.cards.coin import Side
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


class Table:
    """One game's `cards`, top card first, and its `chance`."""

    def __init__(
        self,
        cards: Sequence[Card],
        chance: Chance,
        players: int,
        kinds: bytes,
        sizes: tuple[int, ...] = (),
        script: Sequence[Side] | None = None,
    ) -> None:
        self.cards = tuple(cards)
        self.chance = chance
        self._seats, self._sizes = max(2, players), sizes
        self._script = None if script is None else ScriptedCoin(script, chance)
        self._has_coin = False
        self._piles: dict[str, LivePile] = {}
        self._views: dict[str, View] = {}
        self._watch = LoopWatch(kinds)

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
        self._piles[name] = pile
        self._views[name] = View(look, owner or (name if look == "hand" else None), label, at)

    def hands(self) -> Hands:
        """Each player's hand, top card first: as given, or dealt in turn onto the top of each."""
        if self._sizes:
            return cut_into(self.cards, self._sizes)
        return tuple(self.cards[seat :: self._seats][::-1] for seat in range(self._seats))

    def coin(self, heads: float = 0.5) -> TableCoin:
        """A coin that follows the seed, or the script given with --coin."""
        self._has_coin = True
        return self._script or TableCoin(plain(heads), self.chance)

    def repeats(self, *position: object) -> bool:
        """Has this position come round again, with nothing left to chance in between?

        It is made of numbers, cards and piles, and must decide the rest of the game.
        """
        return self._watch.repeats(position, self.chance.draws())

    def _places(self) -> dict[str, tuple[Card | None, ...]]:
        return {
            name: tuple(pile() if callable(pile) else pile) for name, pile in self._piles.items()
        }

    def _snapshot(self) -> dict[str, tuple[Card, ...]]:
        """The piles on view, without their gaps."""
        return {
            name: tuple(card for card in places if card is not None)
            for name, places in self._places().items()
        }
