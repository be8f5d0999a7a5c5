"""cardlab.compare"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

from cardlab.api.delivering import deliver
from cardlab.api.results import Face
from cardlab.api.simulate import Run
from cardlab.api.solve import Solution
from cardlab.basics.errors import InputError, choose, quote
from cardlab.basics.files import PathLike
from cardlab.basics.inputs import remembering_inputs
from cardlab.basics.numbers import Count, plain
from cardlab.loading.finding import GameLike, file_of, load
from cardlab.loading.given import (
    MethodLike,
    TypedHands,
    or_standard_input,
    read_dealing,
    read_given,
)
from cardlab.notation.deal import Cards
from cardlab.questions import compare as comparing
from cardlab.questions.lineup import PlannedRun, check_size, of_games, of_values, read_against
from cardlab.questions.solve import read_max_deals
from cardlab.questions.varying import Vary
from cardlab.results.goal import leading_measure, read_goal
from cardlab.rules.ruleset import Ruleset
from cardlab.runs.plan import Plan, read_seed
from cardlab.runs.pools import read_workers
from cardlab.views.blocks import Block
from cardlab.views.comparison_report import comparison_report
from cardlab.views.outputs import Outputs


class Comparison(Face):
    """`runs`, in the order of their `labels`. If the shuffles vary, uniform decks come last."""

    labels: tuple[str, ...]
    complete: bool

    @property
    def runs(self) -> tuple[Any, ...]:
        """Each is a Run or, with `exact=True`, a Solution."""
        return tuple(map(Solution if self._data.exact else Run, self._data.runs))

    def _report(self, brief: bool) -> Iterator[Block]:
        return comparison_report(self._data, brief)


@remembering_inputs()
def compare(
    *rule_sets: GameLike | Sequence[GameLike],
    vary: Vary | None = None,
    against: str | None = None,
    exact: bool = False,
    games: Count | None = None,
    seed: Count | None = None,
    shuffles: Count | None = None,
    method: MethodLike | None = None,
    new_deck: bool = False,
    deck: Cards | None = None,
    deck_file: PathLike | None = None,
    hands: TypedHands | None = None,
    precision: float | str | None = None,
    workers: Count | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    engine: str | None = None,
    max_deals: Count | None = None,
    plot: PathLike | None = None,
    csv: PathLike | None = None,
    measure: str | None = None,
) -> Comparison:
    """Run several games with one seed, or one game with `vary="shuffles=1..10"` or the like.

    `vary={"ranks": [4, 8], "suits": [2, 4]}` runs every combination. `exact=True` solves each.
    """
    named: list[Any] = [
        game for each in rule_sets for game in (each if isinstance(each, list | tuple) else [each])
    ]
    check_size(len(named))
    loaded, shared_seed = [load(game) for game in named], read_seed(seed)
    if deck_file == "-":
        deck, deck_file = "-", None
    cards: dict[str, Any] = {"deck": or_standard_input(deck), "hands": or_standard_input(hands)}
    options: dict[str, Any] = {"shuffles": shuffles, "method": method, "games": games, "seed": seed}
    if not isinstance(exact := plain(exact), bool):
        raise InputError(f"exact must be True or False, not {quote(exact)}.")
    if exact:
        others = {"precision": precision, "scheduler": scheduler, "executor": executor}
        _refuse_for_exact(options | others | {"new-deck": new_deck or None})
    elif max_deals is not None:
        raise InputError("--max-deals needs --exact. Add that, or leave it out.")
    most = read_max_deals(max_deals)

    def plan(rules: Ruleset, **varied: Any) -> PlannedRun:
        for name, value in varied.items():
            if (options | cards)[name] is not None:
                raise InputError(f"--{name} is both set and varied. Leave one out.")
            if value is None:
                raise InputError(f"cannot vary {name} over None. Leave that value out.")
        if exact:
            _refuse_for_exact({name: varied[name] for name in varied if name not in cards})
        now: dict[str, Any] = options | cards | {"seed": shared_seed} | varied
        held = read_given(rules, now["deck"], deck_file, now["hands"])
        dealing = read_dealing(now["shuffles"], now["method"], new_deck, held, rules=rules)
        goal = read_goal(now["games"], precision, leading_measure(rules.game))
        return PlannedRun(Plan(rules, dealing, read_seed(now["seed"])), goal)

    planned = of_games(loaded, plan) if vary is None else of_values(loaded, vary, plan)
    base, where = read_against(planned, against), read_workers(workers, executor, scheduler, engine)
    if measure is not None:
        names = (name for _, run in planned for name in run.plan.game.measures)
        measure = choose(measure, names, "measure")
    outputs = Outputs([], plot=plot, csv=csv, keep=map(file_of, loaded))
    work = partial(comparing.compare, planned, where, base, measure, most if exact else None)
    return deliver(work, outputs, Comparison)


def _refuse_for_exact(options: dict[str, Any]) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"--exact simulates nothing, so it takes no {name}. Leave one out.")
