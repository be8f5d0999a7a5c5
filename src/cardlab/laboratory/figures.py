"""A run, in the words and the numbers that the page shows and saves."""

from cardlab.laboratory.sheets import Data
from cardlab.results.command_line import command_line
from cardlab.results.goal import leading_measure
from cardlab.results.intervals import Estimate
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData
from cardlab.views.csv_files import csv_text
from cardlab.views.run_report import bins_of, headline, summary_of, time_taken, worth_replaying
from cardlab.views.wording import estimated, heading, percent, safe, words

_COLUMNS = (
    "game",
    "decks",
    "seed",
    "games",
    "wins",
    "figure",
    "estimate",
    "low",
    "high",
    "command",
)


def figures_of(run: RunData) -> Data:
    about, (name, estimate) = run.about, lead_of(run)
    text, interval = estimated(estimate, share=about.has_wins)
    command = command_line("simulate", about, run.dealing, seed=run.seed, games=run.games)
    known = (
        about.title,
        run.dealing.brief(),
        run.seed,
        run.games,
        run.wins if about.has_wins else None,
    )
    facts = [fact for fact in headline(run, brief=False) if fact[0] not in (name, "Win rate")]
    return {
        "title": safe(about.title),
        "decks": run.dealing.brief(),
        "seed": str(run.seed),  # It may be too long for JavaScript's numbers.
        "games": run.games,
        "goal": run.goal.games,
        "lead": {
            "name": safe(name),
            "isShare": about.has_wins,
            "text": text,
            "interval": ""
            if interval == "none"
            else f"{'approximate ' * run.approximate}95% interval {interval}",
            **dict(zip(("value", "low", "high"), estimate, strict=False)),
        },
        "facts": [list(map(safe, fact)) for fact in (*facts, time_taken([run]))],
        "notes": run.notes,
        "histograms": [_histogram(run, each) for each in about.measures] or [_outcomes(run)],
        "replays": [[safe(caption), number] for caption, number in worth_replaying(run)],
        "command": command,
        "csv": [csv_text([_COLUMNS]), csv_text([(*known, name, *estimate[:3], command)])],
    }


def lead_of(result: RunData | SolutionData) -> tuple[str, Estimate]:
    """The figure that answers the question, and its name."""
    if measure := leading_measure(result.about):
        return f"Mean {words(measure)}", result.mean(
            measure if measure in result.measures else None
        )
    first = result.about.outcomes[0]
    return "Win rate" if first == "won" else f"Win rate ({first})", result.win_estimate


def _histogram(run: RunData, measure: str) -> Data:
    bins, games = bins_of(run, measure), run.tally.measures[measure].games
    rows = [(each.low, each.high, round(each.share * games), each.share) for each in bins]
    return {
        "measure": measure,
        "name": safe(heading(measure)),
        "summary": summary_of(run, measure),
        "areRanges": any(each.high not in (each.low, None) for each in bins),
        "bars": [_bar(str(each), each.share) | {"span": each[:2]} for each in bins],
        "csv": csv_text([(f"{measure}_from", f"{measure}_to", "games", "share"), *rows]),
    }


def _outcomes(run: RunData) -> Data:
    rows = [(name, games, games / run.games) for name, games in run.outcomes.items()]
    return {
        "measure": None,
        "name": "Outcomes",
        "summary": "",
        "areRanges": False,
        "bars": [_bar(name, share) | {"span": name} for name, _, share in rows],
        "csv": csv_text([("outcome", "games", "share"), *rows]),
    }


def _bar(label: str, share: float) -> Data:
    return {"label": safe(label), "share": share, "text": percent(share, 3)}
