"""What is said about a run."""

from collections.abc import Iterator, Mapping

from cardlab.basics.amounts import Amount
from cardlab.basics.numbers import counted
from cardlab.results.command_line import command_line
from cardlab.results.run import RunData
from cardlab.rules.moves import ENDLESS
from cardlab.views.bins import binned
from cardlab.views.blocks import Bars, Block, Command, Heading, Labelled, Text, rules
from cardlab.views.wording import amount, estimated, figure, heading, one_in, percent, words


def run_report(run: RunData) -> Iterator[Block]:
    about, tally = run.about, run.tally
    winner = "" if about.outcomes[0] == "won" else f" (by {about.outcomes[0]})"
    facts = [("Games played", f"{run.games:,}"), ("Games won", f"{run.wins:,}{winner}")]
    if run.games:
        facts += _rate_facts(run)
    if about.outcomes != ("won", "lost") and run.games:
        counts = (
            f"{name} {n:,} ({percent(n / run.games, 3)})" for name, n in run.outcomes.items() if n
        )
        facts.append(("Outcomes", ", ".join(counts)))
    yield Labelled(facts)
    yield from (Text(note, warning=True) for note in run.notes)

    for name, histogram in tally.measures.items():
        yield Heading(heading(name))
        if not (histogram.least and histogram.most):
            yield Text("No game ended, so there is no mean.")
            continue
        mean, interval = estimated(run.mean(name))
        within = "" if interval == "none" else f" (95% interval {interval})"
        measure = run.measures[name]
        values = histogram.least.value, measure.percentile(50) or 0, histogram.most.value
        least, median, most = map(amount, values)
        yield Text(
            f"Mean {mean}{within}, over {coverage(run, name)}. "
            f"The least is {least}, the median {median} and the greatest {most}."
            + ("" if measure.sd is None else f" The standard deviation is {figure(measure.sd)}.")
        )
        yield _bars(run.shares(name))

    yield from rules(about)
    yield Heading("This run")
    yield Labelled(
        [("Shuffle", run.dealing.describe()), ("Seed", str(run.seed)), time_taken([run])]
    )
    if run.repeatable and (replays := list(_replays(run))):
        yield Heading("Replay a game")
        yield from replays


def coverage(run: RunData, measure: str) -> str:
    """Which games a measure covers."""
    games = run.tally.measures[measure].counts.total()
    if games == run.games:
        return f"all {games:,} games" if games > 1 else counted(games, "game")
    return f"the {counted(games, 'game')} that ended, not those {' or '.join(endless(run))}"


def endless(run: RunData) -> list[str]:
    return [name.replace("loop", "looping") for name in ENDLESS if run.tally.outcomes[name]]


def _rate_facts(run: RunData) -> list[tuple[str, str]]:
    rate, interval = estimated(run.win_estimate, share=True)
    value, low, high, _ = run.win_estimate
    if low is None or high is None:
        return [("Win rate", rate), ("Odds", one_in(value or 0))]
    about = "approximate " if run.approximate else ""
    odds = f"no win yet; at best about {one_in(high)}"
    if value:
        odds = f"{one_in(value)} (between {one_in(high)} and {one_in(low)})"
    return [("Win rate", f"{rate} ({about}95% interval {interval})"), ("Odds", odds)]


def time_taken(runs: list[RunData]) -> tuple[str, str]:
    seconds, games = sum(run.seconds for run in runs), sum(run.games for run in runs)
    speed = f", {figure(games / seconds, 3)} games a second" if seconds else ""
    return "Time", f"{seconds:,.2f} s{speed}"


def _replays(run: RunData) -> Iterator[Command]:
    about, tally = run.about, run.tally
    seen = [("The first win", tally.first_seen.get(about.outcomes[0]))]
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
    for caption, number in seen:
        if number:
            line = command_line("play", about, run.dealing, seed=run.seed, number=number)
            yield Command(caption, line)


def _bars(shares: Mapping[Amount, float]) -> Bars:
    most = 27 if len(shares) <= 27 else 18
    return Bars([(str(each), each.share) for each in binned(shares, most)])
