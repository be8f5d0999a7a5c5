"""What decides every game of a run."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, cast

from cardlab.basics import limits
from cardlab.basics.amounts import is_moved, kept
from cardlab.basics.errors import InputError, blaming
from cardlab.basics.numbers import read_count
from cardlab.cards.card import Card
from cardlab.cards.coin import Side
from cardlab.notation.deal import Deal
from cardlab.rules.cells import DREW, NO_MEASURE, cell_of, remarks_on
from cardlab.rules.dealing import Dealing
from cardlab.rules.game import Game
from cardlab.rules.moves import Ending, have_ended
from cardlab.rules.playing import Watch, finish, gather, set_table
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.table import Tabletop
from cardlab.runs.listed_deals import ListedDeals
from cardlab.runs.witnesses import Records

if TYPE_CHECKING:  # One game that is built in needs none of these, and should not wait for them.
    from cardlab.compiler.program import Sight
    from cardlab.compiler.setup import Setup
    from cardlab.compiler.study import Study
    from cardlab.exact.orders import DistinctDeals
    from cardlab.exact.row_rules import RowRules
    from cardlab.exact.tree import Branches

Deals: TypeAlias = "ListedDeals | DistinctDeals | Branches"


class Played(NamedTuple):
    """One game, played readably."""

    table: Tabletop
    ending: Ending
    gathered: Sequence[Card]  # Empty unless the deck is carried over.


@dataclass(frozen=True)
class Plan:
    rules: Ruleset
    dealing: Dealing
    seed: int
    deals: Deals | None = None  # In place of those that the seed would deal.

    @property
    def game(self) -> Game:
        return self.rules.game

    def __getstate__(self) -> dict[str, Any]:
        """Another process must look at the game for itself."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def setup(self) -> Setup:
        from cardlab.compiler.setup import Setup

        setup, is_face_down = Setup.of(self.rules, self.dealing), hasattr(self.deals, "pack")
        return setup.with_face_down(self.branches.pack.deal.cards) if is_face_down else setup

    @cached_property
    def study(self) -> Study:
        """The compiler's verdict."""
        from cardlab.compiler.study import study

        return study(self.setup)

    @cached_property
    def row_rules(self) -> RowRules | None:
        """If the game is a user's variant that the facts reduce to a row game."""
        from cardlab.exact.bags import fresh
        from cardlab.exact.odds import OutOfReach
        from cardlab.exact.row_rules import of_variant

        with suppress(OutOfReach):
            if not isinstance(self.deals, ListedDeals):  # Those may each have other cards.
                return of_variant(self.rules, self.dealing.given or fresh(self.rules.new_deck))
        return None

    @property
    def branches(self) -> Branches:
        """Only for a plan whose cards are dealt face down."""
        return cast("Branches", self.deals)

    def with_branches(self, **changes: Any) -> Plan:
        """The same cards, so the compiler's verdict still holds."""
        changed = replace(self, deals=replace(self.branches, **changes))
        vars(changed).update({"study": self.study} if "study" in vars(self) else {})
        return changed

    @property
    def sight(self) -> Sight | None:
        """If it compiles, and its cards are dealt face down."""
        return self.study.program.sight if self.study.program else None

    @property
    def is_proved(self) -> bool:
        """Whether it is known to keep nothing between games, and to call nothing outside."""
        return self.built_in or bool(self.study.program)

    @property
    def prints(self) -> bool:
        """Whether it compiles and calls `print`. That is narration, which only `play` shows."""
        program = None if self.built_in else self.study.program
        return bool(program and program.facts.prints)

    @property
    def must_be_exact(self) -> bool:
        """Whether no game may draw or be rounded. A built-in one says beforehand if it draws."""
        return self._is_a_count and not self.built_in

    @property
    def _is_a_count(self) -> bool:
        return self.deals is not None and not isinstance(self.deals, ListedDeals)

    @property
    def built_in(self) -> bool:
        """Whether no user's code has a part in it."""
        return self.rules.built_in and not self.dealing.has_own_shuffle

    def table(
        self, number: int, deck: Sequence[Card], script: Sequence[Side] | None = None
    ) -> Tabletop:
        return set_table(self.rules, deck, self.seed, number, self.hand_sizes(number), script)

    def hand_sizes(self, number: int) -> tuple[int, ...]:
        if isinstance(self.deals, ListedDeals):
            return self.deals.shape(number).hands
        return self.dealing.sizes

    def deck(self, number: int, gathered: Sequence[Card] = ()) -> list[Card]:
        if self.deals:
            return self.deals.deal(number)
        with blaming(f"in {self.name_of(number)}"):
            return self.dealing.deck(self.rules.new_deck, gathered, self.seed, number)

    def after_own_shuffle(self, number: int, deck: list[Card]) -> list[Card]:
        """From the deck that a kernel deals. It leaves a user's shuffle to the compiled rules."""
        opens = self.dealing.carried and self.dealing.sitting_start(number) == number
        return self.deck(number, deck) if self.dealing.has_own_shuffle and not opens else deck

    def play(self, number: int, deck: Sequence[Card], watch: Watch | None = None) -> Played:
        table = self.table(number, deck)
        try:
            ending = finish(self.rules, table, watch)
            gathered = gather(self.rules, table, ending) if self.dealing.carried else ()
        except InputError as error:
            raise InputError(f"in {self.name_of(number, deck)}: {error}") from error.__cause__
        return Played(table, ending, gathered)

    def games_from(self, first: int, watch: Watch | None = None) -> Iterator[Played]:
        """Play the readable game on and on from the start of a sitting."""
        gathered: Sequence[Card] = ()
        for number in range(first, limits.GAMES + 1):
            played = self.play(number, self.deck(number, gathered), watch)
            gathered = played.gathered
            yield played

    def cells(self, played: Played) -> list[int]:
        """Its row, as rules/cells.py lays it out."""
        table, ending, values = played.table, played.ending, played.ending.measures
        rounded = any(map(is_moved, values.values()))
        return [
            self.game.outcomes.index(ending.outcome),
            *(cell_of(kept(values[name])) if values else NO_MEASURE for name in self.game.measures),
            ending.loop[1] if ending.loop else 0,
            remarks_on(table.chance, table.coins, table.unfair_coins, rounded),
        ]

    def records(self) -> Records:
        return Records(have_ended(self.game.outcomes), len(self.game.measures))

    def name_of(self, number: int, deck: Sequence[Card] = ()) -> str:
        """A mistake in a game of one's own may show only on some deals."""
        if self._is_a_count:  # No seed would bring the game back.
            return f"the deal {Deal(tuple(deck or self.deck(number)), self.dealing.sizes)}"
        return f"game {number} of seed {self.seed}"

    def fault_in(self, number: int, deck: Sequence[Card]) -> Exception | None:
        """Why this deal stands in the way of exact odds, if it does."""
        from cardlab.exact.odds import OutOfReach

        name, deal = self.game.name, self.name_of(number, deck)
        try:
            played = self.play(number, deck)
        except InputError as error:
            return error
        if self.cells(played)[-1] & DREW:
            return OutOfReach(f"{name} draws on chance in playing {deal}")
        moved = [
            f"{n} at {value}" for n, value in played.ending.measures.items() if is_moved(value)
        ]
        told = (
            f"in {deal}: {name} ended with {', '.join(moved)}. A measure is kept to six decimal "
            "places, so its odds would not be exact. Scale it: a third, times 3, is 1."
        )
        return InputError(told) if moved else None

    def unsettled(self) -> InputError:
        return InputError(
            f"{self.game.name} has no exact odds, since the deal alone does not settle its result. "
            "Keep nothing from one game to the next, and use no outside chance such as `random`. "
            "Compare cards with == and not `is`, and give table.draw a `by` that has no effects."
        )


def read_seed(seed: object) -> int:
    if seed is None:
        return random.SystemRandom().getrandbits(32)
    return read_count(seed, "seed", 0, limits.SEED)
