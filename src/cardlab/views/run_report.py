"""What is said about a run."""

from collections.abc import Iterator
from dataclasses import astuple

from cardlab.basics.numbers import counted
from cardlab.results.command_line import command_line
from cardlab.results.figures import Group
from cardlab.results.goal import leading_measure
from cardlab.results.intervals import Estimate
from cardlab.results.run import RunData
from cardlab.rules.moves import ENDLESS
from cardlab.views.bins import Bin, binned
from cardlab.views.blocks import Bars, Block, Command, Grid, Heading, Labelled, Text, rules
from cardlab.views.wording import (
    amount,
    estimated,
    figure,
    heading,
    one_in,
    percent,
    with_interval,
    words,
)


def run_report(run: RunData, brief: bool) -> Iterator[Block]:
    yield Labelled(list(headline(run, brief)))
    yield from (Text(note, warning=True) for note in run.notes)
    if run.by:
        yield Heading(f"By {words(run.grouped_by or '')}")
        yield _groups(run, list(run.by.values()))
    if brief:
        return
    for name in run.measures:
        yield Heading(heading(name))
        yield Text(summary_of(run, name))
        if bins := bins_of(run, name):
            yield Bars([(str(each), each.share) for each in bins])
    yield from rules(run.about)
    yield Heading("This run")
    yield Labelled(
        [("Shuffle", run.dealing.describe()), ("Seed", str(run.seed)), time_taken([run])]
    )
    if replays := worth_replaying(run):
        yield Heading("Replay a game")
    for caption, number in replays:
        line = command_line("play", run.about, run.dealing, seed=run.seed, number=number)
        yield Command(caption, line)


def headline(run: RunData, brief: bool) -> Iterator[tuple[str, str]]:
    about, played = run.about, ("Games played", f"{run.games:,}")
    if not about.has_wins:
        if lead := leading_measure(about):
            yield f"Mean {words(lead)}", with_interval(run.mean(lead), run.approximate)
        yield played
        return
    yield played
    winner = "" if about.outcomes[0] == "won" or brief else f" (by {about.outcomes[0]})"
    yield "Games won", f"{run.wins:,}{winner}"
    if brief or not run.games:
        return
    yield "Win rate", with_interval(run.win_estimate, run.approximate, share=True)
    yield "Odds", _odds(run.win_estimate)
    if about.outcomes != ("won", "lost"):
        counts = (
            f"{name} {n:,} ({percent(n / run.games, 3)})" for name, n in run.outcomes.items() if n
        )
        yield "Outcomes", ", ".join(counts)


def _groups(run: RunData, groups: list[Group]) -> Grid:
    columns = {"": [amount(group.value) for group in groups]}
    columns["Games"] = [f"{group.games:,}" for group in groups]
    if run.about.has_wins:
        rates = [estimated(Estimate(*astuple(group.win_rate)), share=True) for group in groups]
        columns["Win rate"] = [rate for rate, _ in rates]
        if groups[0].win_rate.low is not None:
            columns["95% interval"] = [interval for _, interval in rates]
    names = list(groups[0].outcomes) * run.about.has_wins
    header = [heading(run.grouped_by or ""), *list(columns)[1:], *names]
    counts = ([f"{group.outcomes[name]:,}" for group in groups] for name in names)
    return Grid([header, *map(list, zip(*columns.values(), *counts, strict=True))])


def summary_of(run: RunData, name: str) -> str:
    """A measure in a sentence or two."""
    measure = run.measures[name]
    if not measure.counts:
        return "No game ended, so there is no mean."
    values = min(measure.counts), measure.percentile(50) or 0, max(measure.counts)
    least, median, most = map(amount, values)
    spread = "" if measure.sd is None else f" The standard deviation is {figure(measure.sd)}."
    return (
        f"Mean {with_interval(run.mean(name))}, over {coverage(run, name)}. "
        f"The least is {least}, the median {median} and the greatest {most}.{spread}"
    )


def coverage(run: RunData, measure: str) -> str:
    """Which games a measure covers."""
    games = run.tally.measures[measure].counts.total()
    if games == run.games:
        return f"all {games:,} games" if games > 1 else counted(games, "game")
    return f"the {counted(games, 'game')} that ended, not those {' or '.join(endless(run))}"


def endless(run: RunData) -> list[str]:
    return [name.replace("loop", "looping") for name in ENDLESS if run.tally.outcomes[name]]


def _odds(rate: Estimate) -> str:
    value, low, high, _ = rate
    if low is None or high is None:
        return one_in(value or 0)
    if not value:
        return f"no win yet; at best about {one_in(high)}"
    return f"{one_in(value)} (between {one_in(high)} and {one_in(low)})"


def time_taken(runs: list[RunData]) -> tuple[str, str]:
    seconds, games = sum(run.seconds for run in runs), sum(run.games for run in runs)
    speed = f", {figure(games / seconds, 3)} games a second" if seconds else ""
    return "Time", f"{seconds:,.2f} s{speed}"


def worth_replaying(run: RunData) -> list[tuple[str, int]]:
    """Some games' numbers, with a caption for each."""
    about, tally = run.about, run.tally
    seen = [("The first win", tally.first_seen.get(about.outcomes[0]))] * about.has_wins
    for name, histogram in list(tally.measures.items())[:1]:
        if histogram.most:
            seen.append(
                (
                    f'The game with the greatest "{words(name)}" ({amount(histogram.most.value)})',
                    histogram.most.number,
                )
            )
    odd = [name for place, name in enumerate(about.outcomes) if place > 1 or name in ENDLESS]
    seen += [(f'The first "{name}"', tally.first_seen.get(name)) for name in odd]
    return [(caption, number) for caption, number in seen if number and run.repeatable]


def bins_of(run: RunData, name: str) -> list[Bin]:
    shares = run.shares(name)
    return binned(shares, 27 if len(shares) <= 27 else 18) if shares else []
