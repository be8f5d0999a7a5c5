"""Which runs a comparison has: one for each game, or for each combination of varied values."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any, NamedTuple

from cardlab.basics import limits
from cardlab.basics.errors import InputError, choose
from cardlab.loading.description import description_of
from cardlab.loading.finding import ruleset_of
from cardlab.loading.toml import write_setting
from cardlab.notation.deal import Deal
from cardlab.questions.varying import CARDS, Vary, read_vary, values_of
from cardlab.results.comparison import Entry
from cardlab.results.goal import Goal
from cardlab.rules.dealing import Dealing
from cardlab.rules.game_base import keys_of, with_keys
from cardlab.rules.ruleset import Ruleset
from cardlab.runs.plan import Plan


class PlannedRun(NamedTuple):
    plan: Plan
    goal: Goal


# Makes a game's run, with any of the options that can be varied changed.
Planner = Callable[..., PlannedRun]
Planned = tuple[Entry, PlannedRun]

_SHUFFLING, _LUCK = ("shuffles", "method"), ("games", "seed")
_REFERENCE = "uniform"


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
    options = [*_SHUFFLING, *(name for name in (*_LUCK, *CARDS) if name not in own_keys)]
    tried: dict[str, list[Any]] = {}
    for typed, values in read_vary(vary):
        name = choose(typed, [*options, *own_keys], "key to vary:")
        if name in tried:
            raise InputError(f"{name} is varied twice. Give all its values in one --vary.")
        tried[name] = values_of(values, of_cards=name in CARDS and name in options)
    check_size(prod(map(len, tried.values())))

    def planned(typed: dict[str, Any]) -> Planned:
        keys = {name: value for name, value in typed.items() if name not in options}
        changed = ruleset_of(with_keys(rules.game, keys)) if keys else rules
        run = plan(changed, **{name: typed[name] for name in options if name in typed})
        read = run.plan.dealing.to_dict() | {"games": run.goal.games, "seed": run.plan.seed}
        values = {name: (keys_of(changed.game) if name in keys else read)[name] for name in typed}
        rest = {n: value for n, value in values.items() if n in keys or n not in _LUCK}
        label, but_for_luck = (", ".join(_settings(each)) for each in (values, rest))
        entry = Entry(label, values, changed.new_deck)
        return entry if rest == values else entry._replace(but_for_luck=but_for_luck), run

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


def read_against(planned: Sequence[Planned], against: object) -> int | None:
    """The place of the run that the others are set against, unless they are part of each other."""
    labels, (first, run) = [entry.label for entry, _ in planned], planned[0]
    if "games" not in first.values or "games" in keys_of(run.plan.game):
        return 0 if against is None else labels.index(choose(against, labels, "run for --against:"))
    if against is not None:
        raise InputError(
            "runs that vary games are part of each other, and have no differences. Leave out "
            "--against."
        )
    return None
