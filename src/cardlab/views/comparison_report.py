"""What is said about a comparison."""

from collections.abc import Iterator

from cardlab.results.comparison import Compared, ComparisonData, measure_of
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData
from cardlab.rules.moves import ENDLESS
from cardlab.views.blocks import Block, Grid, Heading, Labelled, Text, rules
from cardlab.views.run_report import coverage, endless, time_taken
from cardlab.views.wording import estimated, figure, one_in, percent, words

_LARGEST_SHOWN = 10**15  # A longer fraction would not fit in the table.


def comparison_report(comparison: ComparisonData) -> Iterator[Block]:
    table = _solutions(comparison.runs) if comparison.exact else _runs(comparison.runs)
    labels = ["Run", *comparison.labels]
    yield Grid([[label, *row] for label, row in zip(labels, table, strict=True)])
    yield Heading("Outcomes")
    yield _outcomes(comparison)
    yield from (Text(note, warning=True) for note in comparison.notes)
    yield from _run_notes(comparison)

    first, varied = comparison.runs[0], comparison.varied
    for run in [first] if varied else comparison.runs:
        yield from rules(run.about)
    if keys := [name for name in varied if name in first.about.keys]:
        yield Text(f"Those are the first run's. The others differ only in {' and '.join(keys)}.")
    yield Heading("These runs")
    yield Labelled(list(_facts(comparison)))


def _runs(runs: tuple[RunData, ...]) -> list[list[str]]:
    rows = [["Win rate", "95% interval", "Odds", _mean_heading(runs), "95% interval"]]
    for run in runs:
        mean, interval = estimated(run.mean(measure_of(run))) if measure_of(run) else ("", "")
        odds = one_in(run.wins / run.games) if run.wins else "no win"
        rows.append(
            [*estimated(run.win_estimate, share=True), odds, _named(mean, run, runs), interval]
        )
    if not any(map(measure_of, runs)):
        rows = [row[:3] for row in rows]
    if len({run.games for run in runs}) > 1:
        for row, games in zip(rows, ["Games", *(f"{run.games:,}" for run in runs)], strict=True):
            row.insert(0, games)
    return rows


def _solutions(solutions: tuple[SolutionData, ...]) -> list[list[str]]:
    rows = [["Win probability", "Odds", "Fraction", _mean_heading(solutions)]]
    for each in solutions:
        win, mean = each.win_probability, each.mean(measure_of(each)).value
        fraction = str(win) if win.denominator < _LARGEST_SHOWN else "(see --json)"
        named = "" if mean is None else _named(figure(mean, 6), each, solutions)
        rows.append([percent(each.win_estimate.value or 0, 6), one_in(win, 6), fraction, named])
    return rows if any(map(measure_of, solutions)) else [row[:3] for row in rows]


def _shared_measure(runs: tuple[Compared, ...]) -> str | None:
    measures = set(filter(None, map(measure_of, runs)))
    return measures.pop() if len(measures) == 1 else None


def _mean_heading(runs: tuple[Compared, ...]) -> str:
    return f"Mean {words(_shared_measure(runs) or '')}".strip()


def _named(mean: str, run: Compared, runs: tuple[Compared, ...]) -> str:
    """A mean, and what it is of if the heading cannot say."""
    return mean if _shared_measure(runs) else f"{mean} {words(measure_of(run) or '')}".strip()


def _outcomes(comparison: ComparisonData) -> Block:
    """In columns, unless the games are so unlike that most cells would be blank."""
    names, rows = comparison.outcomes, comparison.rows
    if any(set(names) <= set(run.outcomes) for run in comparison.runs):
        cells = ([entry.label, *(_outcome(run, name) for name in names)] for entry, run in rows)
        return Grid([["Run", *names], *cells])

    def listed(run: Compared) -> str:
        occurred = (name for name, amount in run.outcomes.items() if amount)
        return ", ".join(f"{name} {_outcome(run, name)}" for name in occurred)

    return Labelled([(entry.label, listed(run)) for entry, run in rows])


def _outcome(run: Compared, name: str) -> str:
    """Blank if the game has no such outcome."""
    amount = run.outcomes.get(name)
    if not amount:
        return "" if amount is None else "0"
    if isinstance(run, SolutionData):
        return percent(float(amount), 6)
    return f"{amount:,} ({percent(float(amount / run.games))})"


def _run_notes(comparison: ComparisonData) -> Iterator[Text]:
    """Each note once, with the runs that it is about."""
    about: dict[str, list[str]] = {}
    for entry, run in comparison.rows:
        measure = measure_of(run)
        if isinstance(run, RunData):
            notes = [*run.notes]
            if measure and endless(run):
                notes.append(f"The mean covers {coverage(run, measure)}.")
        else:
            notes = [run.odds.method]
            if measure and any(map(run.outcomes.get, ENDLESS)):
                notes.append("The mean covers the deals that end.")
        for note in notes:
            about.setdefault(note, []).append(entry.label)
    shuffled = [entry.label for entry, _ in comparison.rows if not entry.is_reference]
    for note, labels in about.items():
        if len(labels) < len(comparison.runs):
            named = ("; " if len(comparison.varied) > 1 else ", ").join(labels)
            note = f"{'Every shuffled run' if labels == shuffled else named}: {note}"
        yield Text(note, warning=not comparison.exact)


def _facts(comparison: ComparisonData) -> Iterator[tuple[str, str]]:
    runs, first = comparison.runs, comparison.runs[0]
    shuffle = first.dealing.describe()
    if {"shuffles", "method"} & set(comparison.varied):
        shuffle = f"For {comparison.labels[0]}, and likewise for the others: {shuffle}"
    if not comparison.exact and len({run.games for run in runs}) == 1:
        yield "Games", f"{first.games:,} each"
    yield "Shuffle", shuffle
    if not comparison.exact:
        shared = len({run.seed for run in runs}) == 1
        yield "Seed", str(first.seed) if shared else "As in each run's label."
        yield time_taken(list(runs))
