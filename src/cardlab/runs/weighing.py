"""One task of a count: a range of distinct deals in, a tally of their weights out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardlab.basics.errors import InputError
from cardlab.cards.card import Card
from cardlab.exact.odds import OutOfReach
from cardlab.exact.orders import Listing, cards_at
from cardlab.notation.deal import Deal
from cardlab.results.tally import Counting, Tally
from cardlab.runs.engines import engine_for, readable_games
from cardlab.runs.plan import Plan

if TYPE_CHECKING:
    from cardlab.kernels.block import Block
    from cardlab.kernels.block_player import Engine


class SeedlessPlan(Plan):
    """A game goes by its deal, since no seed would bring that back."""

    def name_of(self, number: int, deck: Sequence[Card] = ()) -> str:
        return f"the deal {self.spelled(deck)}"

    def spelled(self, deck: Sequence[Card]) -> str:
        return str(Deal(tuple(deck), self.dealing.sizes))


@dataclass(frozen=True)
class ListedPlan(SeedlessPlan):
    """Its games are the deals of a listing, round and round."""

    listing: Listing

    def deck(self, number: int, gathered: Sequence[Card] = ()) -> list[Card]:
        return self.listing.deal((number - 1) % self.listing.deals + 1)


def unsteady(plan: Plan) -> InputError:
    return InputError(
        f"{plan.game.name} has no exact odds, since the deal alone does not settle its result. "
        "Keep nothing from one game to the next, and use no outside chance such as `random`."
    )


def _left_to_chance(plan: ListedPlan, number: int) -> OutOfReach:
    return OutOfReach(
        f"{plan.game.name} draws on chance in playing {plan.spelled(plan.deck(number))}"
    )


@dataclass(frozen=True)
class WeighRange:
    """Gives the deals played and their tally, or else the reason why there is no fraction."""

    plan: ListedPlan
    engine: str

    def __call__(self, first: int, deals: int, stop: bytearray) -> tuple[int, Tally] | Exception:
        game = self.plan.game
        total = Counting(game.outcomes, game.measures).tally()
        count = self._count_readable if self.engine == "readable" else self._count_compiled
        try:
            for weight, numbers in self.plan.listing.stretches(first, deals):
                counting = Counting(game.outcomes, game.measures)
                count(counting, numbers, stop)
                total = total.plus(counting.tally(), weight)
        except (OutOfReach, InputError) as refusal:
            return refusal
        return deals, total

    def _count_compiled(self, counting: Counting, numbers: range, stop: bytearray) -> None:
        engine = engine_for(self.plan, self.engine, stop, very_cards=True)
        from cardlab.kernels.histogram import count_into

        count_into(counting, _InTurn(self.plan, engine), numbers.start, len(numbers))

    def _count_readable(self, counting: Counting, numbers: range, stop: bytearray) -> None:
        plan = self.plan
        games = readable_games(plan, numbers.start, len(numbers), stop)
        for number, played in zip(numbers, games, strict=False):
            outcome, *values, chance = plan.row(played)
            if chance and not plan.game._built_in:
                raise _left_to_chance(plan, number)
            for measure in range(max(1, len(counting.measures))):
                counting.add(measure, outcome, values[measure], 1, number)


@dataclass(frozen=True)
class _InTurn:
    """An Engine that plays a listing's deals."""

    plan: ListedPlan
    engine: "Engine"

    def play(self, first: int, games: int) -> "Block":
        from cardlab.kernels import permutations
        from cardlab.kernels.block import in_order

        listing, filled = self.plan.listing, 0
        decks = permutations.empty_decks(games, self.engine.block.size)
        while filled < games:
            which, index = listing.find(first + filled)
            case = listing.cases[which]
            cards = cards_at(case, listing.kinds, index) if index else case.cards
            rows = decks[filled : filled + case.size - index]
            permutations.fill(rows, cards, case.groups, case.spare, listing.kinds)
            filled += len(rows)
        block = self.engine.play(first, games, listed=decks)
        is_own = not (self.plan.game._built_in or block.stop[0])
        if is_own and (chance := in_order(block, -1)).any():
            raise _left_to_chance(self.plan, first + int(chance.argmax()))
        return block
