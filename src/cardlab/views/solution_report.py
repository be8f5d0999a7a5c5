"""What is said about exact odds."""

from collections.abc import Iterator
from fractions import Fraction

from cardlab.basics.amounts import spelled
from cardlab.results.solution import Distribution, SolutionData
from cardlab.views.bins import binned
from cardlab.views.blocks import Bars, Block, Grid, Heading, Labelled, Text, rules
from cardlab.views.wording import amount, decimal, figure, heading, one_in, percent

_MOST_ROWS, _BARS, _LONGEST_FRACTION = 60, 18, 80


def solution_report(solution: SolutionData) -> Iterator[Block]:
    win, about = solution.win_probability, solution.about
    winner = "" if about.outcomes[0] == "won" else f" (for {about.outcomes[0]})"
    facts = [("Win probability", f"{win}{winner}"), ("As a decimal", decimal(win))]
    yield Labelled([*facts, ("Odds", one_in(win, 7))])
    yield Text(solution.method)
    # Otherwise the chance of a win says it all.
    if any(list(solution.outcomes.values())[2:]):
        yield Heading("Outcomes")
        yield from _table("Outcome", list(solution.outcomes.items()))
    for name, distribution in solution.measures.items():
        yield Heading(heading(name))
        yield from _measure(name, distribution)
    yield from rules(about)
    yield Text(solution.dealing.describe())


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
