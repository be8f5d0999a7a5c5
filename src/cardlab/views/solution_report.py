"""What is said about exact odds."""

from collections.abc import Iterator
from dataclasses import astuple
from fractions import Fraction

from cardlab.basics.amounts import spelled
from cardlab.basics.numbers import counted
from cardlab.results.goal import leading_measure
from cardlab.results.solution import Distribution, ExactGroup, SolutionData
from cardlab.views.bins import binned
from cardlab.views.blocks import Bars, Block, Grid, Heading, Labelled, Text, rules
from cardlab.views.wording import amount, decimal, figure, heading, one_in, percent, words

_MOST_ROWS, _BARS, _LONGEST_FRACTION = 60, 18, 80


def solution_report(solution: SolutionData, brief: bool) -> Iterator[Block]:
    about = solution.about
    if facts := list(_headline(solution)):
        yield Labelled(facts)
    if not brief or not facts:
        deals = solution.odds.deals
        yield Text(solution.method + (f" That took {counted(deals, 'deal')}." if deals else ""))
    if solution.by and about.has_wins:
        yield Heading(f"By {words(solution.grouped_by or '')}")
        yield _groups(heading(solution.grouped_by or ""), list(solution.by.values()))
    if brief:
        return

    # Otherwise the chance of a win says it all.
    if any(list(solution.outcomes.values())[2:]):
        yield Heading("Outcomes")
        yield from _table("Outcome", list(solution.outcomes.items()))
    for name, distribution in solution.measures.items():
        yield Heading(heading(name))
        yield from _measure(name, distribution)
    yield from rules(about)
    yield Text(solution.dealing.describe())


def _headline(solution: SolutionData) -> Iterator[tuple[str, str]]:
    win, about = solution.win_probability, solution.about
    if about.has_wins:
        winner = "" if about.outcomes[0] == "won" else f" (for {about.outcomes[0]})"
        yield from [("Win probability", f"{win}{winner}"), ("As a decimal", decimal(win))]
        yield "Odds", one_in(win, 7)
    elif (lead := leading_measure(about)) and (mean := solution.measures[lead].mean) is not None:
        yield from [(f"Mean {words(lead)}", str(mean)), ("As a decimal", decimal(mean))]


def _groups(title: str, groups: list[ExactGroup]) -> Grid:
    rows = [[title, "Probability", "Win probability", "As a fraction"]]
    rows += [
        [amount(value), decimal(chance), decimal(win), str(win)]
        for value, chance, win in map(astuple, groups)
    ]
    fits = all(len(row[-1]) <= _LONGEST_FRACTION for row in rows)
    return Grid(rows if fits else [row[:-1] for row in rows])


def deals_covered(distribution: Distribution) -> str | None:
    """Which deals a measure covers, unless it covers them all."""
    if (ended := sum(distribution.probabilities.values())) == 1:
        return None
    share = percent(float(ended))
    return f"the {share} of deals that end" if float(share[:-1]) < 100 else "the deals that end"


def _measure(name: str, distribution: Distribution) -> Iterator[Block]:
    chances, mean = distribution.probabilities, distribution.mean
    if mean is None:
        yield Text("No deal ends, so there is no mean.")
        return
    covered = deals_covered(distribution)
    over = f", over {covered}. The probabilities are out of all deals" if covered else ""
    spread = f"The standard deviation is {figure(distribution.sd or 0, 6)}."
    yield Text(f"Mean {decimal(mean)}{over}. {spread}")
    if len(chances) <= _MOST_ROWS:
        yield from _table(heading(name), [(spelled(value), p) for value, p in chances.items()])
        return
    yield Text(
        f"Least {amount(min(chances))}, most {amount(max(chances))}. "
        f"For the fractions of all {len(chances):,} values, use --csv or --json."
    )
    bins = binned({value: float(p) for value, p in chances.items()}, _BARS)
    yield Bars([(str(each), each.share) for each in bins])


def _table(title: str, chances: list[tuple[str, Fraction]]) -> Iterator[Block]:
    rows = [[title, "Probability", "Odds", "Fraction"]]
    rows += [[label, decimal(p), one_in(p), str(p)] for label, p in chances]
    if all(len(row[-1]) <= _LONGEST_FRACTION for row in rows):
        yield Grid(rows)
    else:
        yield Grid([row[:-1] for row in rows])
        yield Text("The fractions are too long to show here. For those, use --csv or --json.")
