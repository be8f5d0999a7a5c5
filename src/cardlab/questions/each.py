"""How did each game go? The wanted rows are handed on in order, as they come."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import repeat
from typing import Self

from cardlab.basics.errors import InputError, RunError, note
from cardlab.basics.limits import RANKS
from cardlab.basics.numbers import length_of
from cardlab.cards.card import card_of, code_of
from cardlab.notation.deal import cut_into
from cardlab.results.rows import Columns, Wanted
from cardlab.rules.cells import NO_MEASURE
from cardlab.rules.dealing import LANES, SITTING
from cardlab.runs.audit import Disagreement
from cardlab.runs.choosing import choose_engine, quickest
from cardlab.runs.determinism import why_unrepeatable
from cardlab.runs.engine import Engine
from cardlab.runs.listed_deals import ListedDeals
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool, Workers
from cardlab.runs.scheduler import Scheduler

Take = Callable[[Columns], None]

_NAMES = {code_of(card): str(card) for card in map(card_of, range(256)) if card.get_rank() <= RANKS}


@dataclass(frozen=True)
class Listing:
    plan: Plan
    numbers: range
    wanted: Wanted
    workers: Workers
    listed: Sequence[ListedDeals] = ()

    @property
    def games(self) -> int:
        return length_of(self.numbers)

    @property
    def fewest_rows(self) -> int:
        """As many as are certain before any game is played."""
        return self.games if all(self.wanted.allowed) and not self.wanted.top else 0

    def in_python(self, disagreement: Disagreement) -> Self:
        note(disagreement.told("the run starts again in plain Python"))
        return replace(self, workers=replace(self.workers, engine="readable"))

    def play(self, take: Take) -> None:
        """If it is cut short, `take` has had the rows of the games so far.

        A Disagreement comes out only if `take` has had rows, which are then not to be trusted.
        """
        wanted, best, done, taken, stop = self.wanted, self.wanted.no_rows(), 0, False, None
        try:
            with self.workers.pool([self.plan]) as pool, self._scheduler(pool) as scheduler:
                for columns in self._answers(scheduler):
                    if wanted.top:
                        best = wanted.joined(best, columns)
                    elif columns[0]:
                        taken = True
                        take(columns)
                    done = scheduler.done
        except Disagreement as disagreement:
            if taken:
                raise
            self.in_python(disagreement).play(take)
            return
        except (KeyboardInterrupt, InputError, RunError) as error:
            stop = error
        if best[0]:
            take(best)
        if stop:
            if done:
                note(f"Incomplete: stopped after {done:,} of {self.games:,} games.")
            raise stop

    def _scheduler(self, pool: Pool) -> Scheduler:
        plan, *others = self._samples()
        for other in others:
            pool = replace(pool, engine=choose_engine(other, pool.engine))
        deals = self.listed[0] if self.listed else None
        begin = partial(_wanted_rows, self.wanted, numbers=(deals or self).numbers[:1])
        pool = quickest(pool, replace(plan, deals=deals) if deals else plan, self.games, begin)
        return Scheduler(plan, pool, self.games)

    def _samples(self) -> list[Plan]:
        """One plan for a listed deck and one for listed hands, as the rules compile apart."""
        found: dict[bool, Plan] = {}
        for deals in self.listed:
            for number in deals.numbers:
                if (are_hands := bool(deals.shape(number).hands)) not in found:
                    found[are_hands] = replace(self.plan, dealing=deals.dealing(number))
        return list(found.values()) or [self.plan]

    def _answers(self, scheduler: Scheduler) -> Iterator[Columns]:
        question, told = partial(_wanted_rows, self.wanted), False
        # A task's rows wait in memory. A carried deck needs a sitting for each lane.
        most = LANES * SITTING if self.plan.dealing.carried else 2**15
        most = self.games if self.wanted.top else most
        parts: Sequence[ListedDeals | None] = self.listed or [None]
        for deals in parts:
            numbers = deals.numbers if deals else self.numbers
            for columns in scheduler.answers(question, numbers, deals, most=most):
                if not (told or scheduler.audit.repeatable):
                    told = True
                    note(f"No seed can repeat these rows: {why_unrepeatable(self.plan)}")
                yield columns


def _wanted_rows(wanted: Wanted, engine: Engine, numbers: range) -> Columns:
    """As users get them: each deal is text, and None stands for what a game does not have."""
    columns, plan = engine.select(numbers, wanted), engine.plan
    for place, name in enumerate(wanted.names):
        cells = columns[place]
        if name == "deal":
            sizes, players = map(plan.hand_sizes, columns[0]), repeat(plan.game.players)
            columns[place] = list(map(_deal_text, cells, sizes, players))
        elif wanted.coins and name == "coin":
            games = zip(columns[0], cells, strict=True)
            columns[place] = [engine.flips(number, *coin) or None for number, coin in games]
        elif name == "period":
            columns[place] = [period or None for period in cells]
        elif name in plan.game.measures and plan.rules.max_moves and NO_MEASURE in cells:
            columns[place] = [None if value == NO_MEASURE else value for value in cells]
    return columns


def _deal_text(deck: bytes, sizes: tuple[int, ...], players: int) -> str:
    """The deck for one player. For several, their hands as `Table.hands` gives them."""
    names = tuple([_NAMES[code] for code in deck])
    if players == 1:
        return " ".join(names)
    hands = cut_into(names, sizes) if sizes else [names[n::players][::-1] for n in range(players)]
    return " / ".join(map(" ".join, hands))
