"""A game as cardlab has loaded it: its rules, and all that has been learned of them."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from cardlab.basics.errors import InputError
from cardlab.cards.card import RANK_BITS, Card
from cardlab.rules import deck_keys
from cardlab.rules.counters import counters_of
from cardlab.rules.game import Game
from cardlab.rules.mistakes import own_mistakes
from cardlab.rules.traits import BUILT_IN, Traits, traits_of

if TYPE_CHECKING:
    from cardlab.notation.reader import Notation


@dataclass(frozen=True)
class Ruleset:
    """`loading.finding.load` makes one. The defaults are right for a built-in game."""

    game: Game
    patches: tuple[str, ...] = ()  # What the program has replaced in cardlab's own classes.
    sees_all: bool = False  # It may look at what it is said to ignore.
    only_as_stated: bool = False  # It ignores that, but its base's finer kinds may not be alike.
    unproved: bool = False  # It does not compile, so it is taken at its word.

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def built_in(self) -> bool:
        return type(self.game) in BUILT_IN and not self.patches

    @property
    def traits(self) -> Traits:
        return traits_of(self.game)

    @cached_property
    def max_moves(self) -> Any:
        return setting_of(self.game, "max_moves")

    @cached_property
    def counters(self) -> tuple[str, ...]:
        return counters_of(self.game)

    @cached_property
    def ignored(self) -> Literal["suits", "ranks"] | None:
        return None if self.sees_all else setting_of(self.game, "ignores")

    @cached_property
    def new_deck(self) -> tuple[Card, ...]:
        return deck_keys.new_deck(self.game)

    @cached_property
    def alike_ranks(self) -> frozenset[int] | None:
        """Those of its base game's `card_rule`, if they still count as one kind."""
        holds = self.traits.card_rule and self.ignored == "suits" and not self.only_as_stated
        return self.traits.alike(self.game) if holds else None

    @cached_property
    def kinds(self) -> bytes:
        """For each card's byte, one that is the same for cards that the game cannot tell apart."""
        return bytes(map(self._kind, range(256)))

    def _kind(self, code: int) -> int:
        suit, rank = divmod(code, 1 << RANK_BITS)
        if self.alike_ranks and rank in self.alike_ranks:
            return min(self.alike_ranks)
        return {"suits": rank, "ranks": suit, None: code}[self.ignored]

    @property
    def notation(self) -> "Notation":
        from cardlab.notation.reader import Notation

        if self.traits.has_dashes:
            return Notation(self.new_deck, self.ignored, plain=self.alike_ranks)
        return Notation(self.new_deck, self.ignored, tens_alike=bool(self.alike_ranks))

    def check_deck(self, cards: Sequence[Card | None]) -> None:
        """Refuse a given deck that cannot be played."""
        if self.traits.needs_whole_deck and len(cards) < len(self.new_deck):
            raise InputError(
                f"{self.game.name} needs its whole deck of {len(self.new_deck)} cards, not "
                f"{len(cards)}. Give them all, or change suits or ranks."
            )
        deck_keys.check_card_each(self.game.players, len(cards), "Give a longer deck.")

    def mistakes(self) -> AbstractContextManager[None]:
        """Goes round a call of the game's code. A built-in game makes none of the user's."""
        return nullcontext() if self.built_in else own_mistakes(in_play=True)


def setting_of(game: Game, name: str) -> Any:
    """`ignores` or `max_moves`, unless the game has a key of that name for its own use."""
    return getattr(Game if name in (each.name for each in fields(game)) else game, name)
