"""Measuring a shuffle. The measuring is a game, so that it gets every engine and every method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from cardlab.basics import limits
from cardlab.basics.errors import InputError
from cardlab.basics.numbers import read_count
from cardlab.exact import riffles
from cardlab.exact.period import period
from cardlab.loading.given import read_dealing
from cardlab.notation.deal import Deal
from cardlab.questions.compare import play_all
from cardlab.questions.lineup import PlannedRun
from cardlab.questions.varying import read_values
from cardlab.results.goal import Goal
from cardlab.results.mixing import MEASURES, Mean, Mixed, MixingData
from cardlab.results.run import RunData
from cardlab.rules.dealing import Dealing
from cardlab.rules.game import Game
from cardlab.rules.moves import Ending, Move, Playing
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.table import Table
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Workers

MOST_CARDS = 4 * limits.RANKS


@dataclass(frozen=True, kw_only=True)
class _Inspection(Game):
    """Look for what is left of the order of a new deck."""

    name = "mixing"
    outcomes = ("measured",)
    measures = MEASURES

    def play(self, table: Table) -> Playing:
        size = len(table.cards)
        ranks = (size + 3) // 4
        places = [0] * size  # Where each card is now, in the order of the new deck.
        for place, card in enumerate(table.cards):
            places[card.get_suit() * ranks + card.get_rank() - 1] = place
        yield Move("The deck is spread out.")

        rising, kept = 1, 0
        for first in range(size - 1):
            if places[first + 1] < places[first]:
                rising += 1
            if places[first + 1] == places[first] + 1:
                kept += 1
        return Ending("measured", {"rising_sequences": rising, "neighbours_kept": kept})


def read_plans(shuffles: object, method: object, cards: object, seed: int) -> list[Plan]:
    """A plan for each count of shuffles, which starts from the top of a new deck of four suits."""
    size = read_count(cards, "cards", 2, MOST_CARDS)
    rules = Ruleset(_Inspection(ranks=(size + 3) // 4))
    ordered = Deal(rules.new_deck[:size])
    typed = read_values(shuffles) or [shuffles]
    if len(typed) > limits.RUNS:
        raise InputError(f"the limit is {limits.RUNS:,} counts of shuffles. Ask for fewer.")
    counts = [read_count(count, "shuffles", 0, limits.SHUFFLES) for count in typed]
    dealing = read_dealing(counts[0], method, False, ordered)
    return [Plan(rules, replace(dealing, shuffles=count), seed) for count in counts]


def measure(plans: Sequence[Plan], games: int, workers: Workers) -> MixingData:
    first = plans[0]
    ordered = first.dealing.given.draw(first.seed, 1) if first.dealing.given else []
    method, restoring = str(first.dealing.method), period(ordered, first.dealing.steps)

    def join(runs: tuple[RunData, ...]) -> MixingData:
        rows = tuple(_row(run, len(ordered)) for run in runs)
        rest = sum(run.seconds for run in runs), len(plans)
        return MixingData(method, len(ordered), games, first.seed, restoring, rows, *rest)

    return play_all([PlannedRun(plan, Goal(games)) for plan in plans], workers, join)


def _row(run: RunData, cards: int) -> Mixed:
    means = (Mean(each.value, each.low, each.high) for each in map(run.mean, MEASURES))
    return Mixed(run.dealing.shuffles or 0, run.games, _distance(run.dealing, cards), *means)


def _distance(dealing: Dealing, cards: int) -> Fraction | None:
    count = (dealing.shuffles or 0) * len(dealing.steps)
    riffled = all(step.built_in and step.name == "riffle" for step in dealing.steps)
    return riffles.distance(cards, count) if riffled and count <= riffles.MOST_RIFFLES else None
