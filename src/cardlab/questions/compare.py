"""How do runs differ? They are planned, and done in turn. Those that are done outlast a stop."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any, NamedTuple, TypeVar

from cardlab.basics import limits
from cardlab.basics.errors import (
    STOPS,
    InputError,
    Interrupted,
    RunError,
    blaming,
    choose,
    in_brief,
)
from cardlab.basics.threads import progress, reporting
from cardlab.loading.claims import examined
from cardlab.loading.description import description_of
from cardlab.loading.toml import write_setting
from cardlab.notation.deal import Deal
from cardlab.questions.simulate import new_run, play_on
from cardlab.questions.solve import solve
from cardlab.questions.varying import Vary, read_vary
from cardlab.results.comparison import Entry
from cardlab.results.goal import Goal
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData
from cardlab.rules.dealing import Dealing
from cardlab.rules.game_base import keys_of, with_keys
from cardlab.rules.ruleset import Ruleset
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Workers

Whole = TypeVar("Whole")


class PlannedRun(NamedTuple):
    plan: Plan
    goal: Goal


# Makes a game's run, with any of the options that can be varied changed.
Planner = Callable[..., PlannedRun]
Planned = tuple[Entry, PlannedRun]

_SHUFFLING = ("shuffles", "method")
_REFERENCE = "uniform"


def play_all(
    planned: Sequence[PlannedRun], workers: Workers, join: Callable[[tuple[RunData, ...]], Whole]
) -> Whole:
    """`join` makes the result from the runs: all of them, or those so far."""
    fresh = [new_run(each.plan, each.goal) for each in planned]
    done: list[RunData] = []
    report, before, total = progress.get(), 0, sum(each.goal.games for each in planned)
    with (
        _keeping(done, join),
        reporting(lambda games, _, unit: report(before + games, total, unit)),
        workers.pool([each.plan for each in planned]) as pool,
    ):
        for each, run in zip(planned, fresh, strict=True):
            try:
                done.append(play_on(each.plan, run, pool))
            except STOPS as stopped:
                if stopped.result and stopped.result.games:
                    done.append(stopped.result)
                raise
            before += each.goal.games
    return join(tuple(done))


def solve_all(
    plans: Sequence[tuple[str, Plan]],
    workers: Workers,
    max_deals: int,
    join: Callable[[tuple[SolutionData, ...]], Whole],
) -> Whole:
    """The same for exact odds. Each plan comes with its label."""
    done: list[SolutionData] = []
    report = progress.get()
    with _keeping(done, join), reporting(lambda *_: report(len(done), len(plans), "solved")):
        for label, plan in plans:
            report(len(done), len(plans), "solved")
            with blaming(label):
                done.append(solve(plan.rules, plan.dealing, workers, max_deals))
    return join(tuple(done))


@contextmanager
def _keeping(done: list[Any], join: Callable[[tuple[Any, ...]], object]) -> Iterator[None]:
    """Whatever is raised inside leaves with the result so far, or None if there is none."""

    def so_far() -> object:
        return join(tuple(done)) if done else None

    try:
        yield
    except STOPS as stopped:
        stopped.result = so_far()
        raise
    except KeyboardInterrupt:
        raise Interrupted().with_result(so_far()) from None
    except Exception as error:
        told = f"run {len(done) + 1} failed ({in_brief(error)}). Try it alone."
        raise RunError(told).with_result(so_far()) from error


def check_size(runs: int) -> None:
    if runs > limits.RUNS:
        raise InputError(f"the limit is {limits.RUNS:,} runs in a comparison. Ask for fewer.")


def of_games(games: Sequence[Ruleset], plan: Planner) -> list[Planned]:
    if len(games) < 2:
        raise InputError("give two games or more to compare, or one with --vary.")
    planned, seen = [], Counter[str]()
    for rules in games:
        title = description_of(rules).title
        seen[title] += 1
        label = title + f" #{seen[title]}" * (seen[title] > 1)
        planned.append((Entry(label, {}, rules.new_deck), plan(rules)))
    return planned


def of_values(games: Sequence[Ruleset], vary: Vary, plan: Planner) -> list[Planned]:
    """Every combination, with the last key changing fastest, and then any references."""
    if len(games) != 1:
        raise InputError("--vary takes one game. Give just one, or leave out --vary.")
    (rules,) = games
    own_keys = keys_of(rules.game)
    options = [*_SHUFFLING, *(name for name in ("games", "seed") if name not in own_keys)]
    tried: dict[str, list[Any]] = {}
    for typed, values in read_vary(vary):
        name = choose(typed, [*options, *own_keys], "key to vary:")
        if name in tried:
            raise InputError(f"{name} is varied twice. Give all its values in one --vary.")
        tried[name] = values
    check_size(prod(map(len, tried.values())))

    def planned(typed: dict[str, Any]) -> Planned:
        keys = {name: value for name, value in typed.items() if name not in options}
        changed = examined(with_keys(rules.game, keys)) if keys else rules
        run = plan(changed, **{name: typed[name] for name in options if name in typed})
        read = run.plan.dealing.to_dict() | {"games": run.goal.games, "seed": run.plan.seed}
        values = {name: (keys_of(changed.game) if name in keys else read)[name] for name in typed}
        return Entry(", ".join(_settings(values)), values, changed.new_deck), run

    runs = [planned(dict(zip(tried, each, strict=True))) for each in product(*tried.values())]
    return _with_references(runs) if "shuffles" in tried else runs


def _with_references(runs: list[Planned]) -> list[Planned]:
    """Runs that differ only in their shuffling share one run on uniform decks."""
    linked: list[Planned] = []
    references: list[Planned] = []
    places: dict[str, int] = {}
    for entry, run in runs:
        rest = {name: value for name, value in entry.values.items() if name not in _SHUFFLING}
        label = ", ".join([*_settings(rest), _REFERENCE])
        if label not in places:
            places[label] = len(runs) + len(references)
            uniform = replace(run.plan, dealing=_uniform(run.plan.dealing.given, entry))
            references.append(
                (Entry(label, rest, entry.deck, None, True), PlannedRun(uniform, run.goal))
            )
        linked.append((entry._replace(reference=places[label]), run))
    return linked + references


def _uniform(given: Deal | None, entry: Entry) -> Dealing:
    """The same cards in a uniformly random order. A given deck may have only some of the game's."""
    if not given or Counter(given.places) == Counter(entry.deck):
        return Dealing()
    return Dealing(given=replace(given, braces=((0, len(given.places)),), pattern=f"{{{given}}}"))


def _settings(values: dict[str, Any]) -> list[str]:
    return [write_setting(name, value) for name, value in values.items()]
