"""What is said about a comparison."""

from collections.abc import Iterator

from cardlab.results.comparison import Compared, ComparisonData, measure_of
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData
from cardlab.rules.moves import ENDLESS
from cardlab.views.blocks import Block, Grid, Heading, Labelled, Text, rules
from cardlab.views.run_report import coverage, endless, time_taken
from cardlab.views.verdict import figures_of, gap_shown, verdict
from cardlab.views.wording import estimated, figure, heading, one_in, percent, words

_LARGEST_SHOWN = 10**15  # A longer fraction would not fit in the table.


def comparison_report(comparison: ComparisonData, brief: bool) -> Iterator[Block]:
    yield from map(Text, verdict(comparison))
    table = _solutions(comparison) if comparison.exact else _runs(comparison)
    labels = ["Run", *comparison.labels]
    yield Grid([[label, *row] for label, row in zip(labels, table, strict=True)])
    if not brief:
        yield from _differences(comparison)
        yield from _outcomes(comparison)
    notes = (note for note in comparison.notes if note not in comparison.shuffles_verdict)
    yield from (Text(note, warning=True) for note in notes if not (brief and comparison.complete))
    yield from (note for note in _run_notes(comparison) if note.warning or not brief)
    if brief:
        return

    first, varied = comparison.runs[0], comparison.varied
    for run in [first] if varied else comparison.runs:
        yield from rules(run.about)
    if keys := [name for name in varied if name in first.about.keys]:
        yield Text(f"Those are the first run's. The others differ only in {' and '.join(keys)}.")
    yield Heading("These runs")
    yield Labelled(list(_facts(comparison)))


def _runs(comparison: ComparisonData) -> list[list[str]]:
    runs: tuple[RunData, ...] = comparison.runs
    names = _measures(comparison)
    wins = [["Win rate", "95% interval", "Odds"]]
    means = [[_mean_heading(names), "95% interval"]]
    for run in runs:
        odds = one_in(run.wins / run.games) if run.wins else "no win"
        wins.append([*estimated(run.win_estimate, share=True), odds])
        measure = measure_of(run, comparison.measure)
        mean, interval = estimated(run.mean(measure)) if measure else ("", "")
        means.append([_named(mean, measure, names), interval])
    rows = _side_by_side(comparison, wins, means)
    if len({run.games for run in runs}) > 1:
        for row, games in zip(rows, ["Games", *(f"{run.games:,}" for run in runs)], strict=True):
            row.insert(0, games)
    return rows


def _solutions(comparison: ComparisonData) -> list[list[str]]:
    names = _measures(comparison)
    wins, means = [["Win probability", "Odds", "Fraction"]], [[_mean_heading(names)]]
    for each in comparison.runs:
        measure = measure_of(each, comparison.measure)
        win, mean = each.win_probability, each.mean(measure).value
        fraction = str(win) if win.denominator < _LARGEST_SHOWN else "(see --json)"
        wins.append([percent(each.win_estimate.value or 0, 6), one_in(win, 6), fraction])
        means.append(["" if mean is None else _named(figure(mean, 6), measure, names)])
    return _side_by_side(comparison, wins, means)


def _side_by_side(
    comparison: ComparisonData, wins: list[list[str]], means: list[list[str]]
) -> list[list[str]]:
    """Each has a heading, and a row for each run. What no game has is left out."""
    has_wins = [run.about.has_wins for run in comparison.runs]
    cells = zip(wins, [True, *has_wins], strict=True)
    wins = [[cell * is_shown for cell in row] * any(has_wins) for row, is_shown in cells]
    has_means = bool(_measures(comparison))
    return [one + other * has_means for one, other in zip(wins, means, strict=True)]


def _measures(comparison: ComparisonData) -> set[str]:
    return {name for run in comparison.runs if (name := measure_of(run, comparison.measure))}


def _mean_heading(names: set[str]) -> str:
    return f"Mean {words(*names)}" if len(names) == 1 else "Mean"


def _named(mean: str, measure: str | None, names: set[str]) -> str:
    """A mean, and what it is of if the heading cannot say."""
    return mean if len(names) == 1 else f"{mean} {words(measure or '')}".strip()


def _differences(comparison: ComparisonData) -> Iterator[Block]:
    """Between two runs, the verdict has said it all."""
    figures = [each for each in figures_of(comparison) if each.gaps]
    has_verdict = len(comparison.runs) == 2 and not comparison.shuffles_verdict
    if not (comparison.base and figures) or has_verdict:
        return
    width = 1 if comparison.exact else 2
    rows = [["Run"], *([each.label] for each in comparison.differences)]
    for each in figures:
        rows[0] += [heading(each.name) + ", in points" * each.share, "95% interval"][:width]
        for row in rows[1:]:
            gap = each.gaps.get(row[0])
            row += (("", "") if gap is None else gap_shown(gap, each.share))[:width]
    yield Heading(f"Differences from {comparison.base[0].label}")
    yield Grid(rows)


def _outcomes(comparison: ComparisonData) -> Iterator[Block]:
    """Unless every game that was not won was simply lost."""
    others = [[name for name, n in list(run.outcomes.items())[1:] if n] for run in comparison.runs]
    if any(len(names) > 1 or set(names) & set(ENDLESS) for names in others):
        yield Heading("Outcomes")
        yield _table_of_outcomes(comparison)
    elif wins := {run.about.outcomes[0] for run in comparison.runs if run.about.has_wins} - {"won"}:
        yield Text(f"A win is the outcome {' or '.join(sorted(wins))}.")


def _table_of_outcomes(comparison: ComparisonData) -> Block:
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
        measure = measure_of(run, comparison.measure)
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
    if len({run.dealing.describe() for run in runs}) > 1:
        shuffle = f"For {comparison.labels[0]}, and likewise for the others: {shuffle}"
    if not comparison.exact and len({run.games for run in runs}) == 1:
        yield "Games", f"{first.games:,} each"
    yield "Shuffle", shuffle
    if not comparison.exact:
        shared = len({run.seed for run in runs}) == 1
        yield "Seed", str(first.seed) if shared else "As in each run's label."
        yield time_taken(list(runs))
