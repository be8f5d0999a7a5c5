"""Taking up a saved run again, if its game and its shuffle are still the same."""

from dataclasses import replace
from itertools import islice

from cardlab.basics.amounts import kept
from cardlab.basics.errors import InputError, note
from cardlab.basics.silence import silence
from cardlab.loading.description import description_of
from cardlab.loading.finding import load
from cardlab.loading.given import read_dealing
from cardlab.loading.usercode.code_digests import changed_code
from cardlab.loading.usercode.value_digests import changed_values
from cardlab.results.goal import Goal, leading_measure, read_goal
from cardlab.results.run import RunData
from cardlab.rules.dealing import Dealing
from cardlab.rules.ruleset import Ruleset
from cardlab.runs.code import DataWatch, files_of, values_of
from cardlab.runs.determinism import follows_its_seed
from cardlab.runs.plan import Plan
from cardlab.storage.format import rebuild_game


def reopened(
    saved: RunData, rules: Ruleset | None, method: object, games: object, precision: object
) -> tuple[Plan, RunData]:
    """The plan that goes on with a saved run, and the run with its new goal."""
    rules = _same_game(saved, rules)
    plan = Plan(rules, _same_dealing(saved, rules, method), saved.seed)
    run = replace(saved, goal=_extended(saved, games, precision))
    if not plan.built_in:
        run = _with_code_checked(plan, run)
    if run.precise and run.games < run.goal.games:
        note("The run's precision is reached already. To go on, give a finer --precision.")
    return plan, run


def _extended(run: RunData, games: object, precision: object) -> Goal:
    goal = read_goal(
        run.goal.games if games is None else games,
        run.goal.precision if precision is None else precision,
        run.goal.measure if run.goal.precision else leading_measure(run.about),
    )
    if goal.games < run.games:
        raise InputError(
            f"the run already has {run.games:,} games, and --games is the new total. Give more."
        )
    return goal


def _same_game(run: RunData, rules: Ruleset | None) -> Ruleset:
    about = run.about
    if rules is None:
        if not about.built_in:
            raise InputError(
                f"{about.name} is a game of one's own, and a saved run never starts code. "
                f"Name it again, as in --game {about.argument}"
            )
        rules = load(rebuild_game(about))
    given = description_of(rules)
    differs = InputError(f"the run is of {about.name}, and this game differs. Name the same one.")
    if (given.name, given.built_in) != (about.name, about.built_in):
        raise differs
    if about.built_in and given.keys != about.keys:
        raise InputError("the run has its own rules, and these differ. Leave out --game.")
    rules = load(
        rules.game, **{name: v for name, v in about.keys.items() if given.keys.get(name) != v}
    )
    if (tuple(rules.game.outcomes), tuple(rules.game.measures)) != (about.outcomes, about.measures):
        raise differs
    return rules


def _same_dealing(run: RunData, rules: Ruleset, method: object) -> Dealing:
    saved = run.dealing
    if method is None:
        if not saved.has_own_shuffle:
            return saved
        raise InputError(
            "the run has a shuffle of one's own, and a saved run never starts code. "
            f"Name it again, as in --method {saved.method}"
        )
    dealing = read_dealing(saved.shuffles, method, saved.new_deck, saved.given, rules=rules)
    names = ([step.built_in and step.name for step in each.steps] for each in (saved, dealing))
    if next(names) != next(names):
        raise InputError(
            f"the run's shuffle is {saved.method}, and this one differs. Name the same."
        )
    return dealing


def _with_code_checked(plan: Plan, run: RunData) -> RunData:
    """Formats 1 and 2 hold fewer digests, and none are whole for a game that does not compile.

    So the records are replayed too.
    """
    code, values, cure = files_of(plan), values_of(plan), "Restore its code, or start a new run."
    files = (name for part in run.code for name in changed_code(run.code[part], code.get(part, {})))
    if changed := list(files) or changed_values(run.values, values):
        raise InputError(
            f"{' and '.join(changed[:3])} changed after the run was saved, so {plan.game.name} "
            f"no longer plays by the same code. {cure}"
        )
    if run.repeatable and not _records_replay(plan, run):
        raise InputError(
            f"{plan.game.name} no longer plays the saved run's games the same way. {cure}"
        )
    values = DataWatch(plan).added_to(run.values | values)  # The replays may have read some.
    about = description_of(plan.rules)._replace(label=run.about.label)
    repeatable = run.repeatable and follows_its_seed(plan)
    alike = run.all_alike and repeatable
    return replace(
        run,
        about=about,
        dealing=plan.dealing,
        code=code,
        values=values,
        repeatable=repeatable,
        all_alike=alike,
    )


def _records_replay(plan: Plan, run: RunData) -> bool:
    """Do the games that a run names come out as it says? They are its rarest, so the best test."""
    tally = run.tally
    wanted: list[tuple[int, str | None, object]] = [
        (n, None, o) for o, n in tally.first_seen.items()
    ]
    for name, histogram in tally.measures.items():
        wanted += [(r.number, name, r.value) for r in (histogram.least, histogram.most) if r]
    with silence():
        for number, measure, value in wanted:
            opening = plan.dealing.sitting_start(number)
            ending = next(islice(plan.games_from(opening), number - opening, None)).ending
            amounts = {name: kept(each) for name, each in ending.measures.items()}
            if (amounts.get(measure) if measure else ending.outcome) != value:
                return False
    return True
