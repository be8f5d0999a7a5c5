"""How many shuffles are enough: which runs agree with the uniform deck's, on what evidence.

docs/comparing.md gives the reasons.
"""

from collections import Counter
from collections.abc import Sequence
from math import hypot, inf, sqrt
from typing import NamedTuple

from cardlab.basics.amounts import Amount
from cardlab.basics.numbers import counted
from cardlab.results.goal import leading_measure
from cardlab.results.intervals import ENOUGH_SITTINGS, UNUSUAL, Estimate
from cardlab.results.run import RunData
from cardlab.rules.dealing import SITTING

_ERRORS = 3  # Figures differ if they are so many standard errors apart.
_GAMES = 1800  # Two independent runs of this size see a gap of a tenth of a standard deviation.
_BLUR = 0.25  # The widest gap that may go unseen, in standard deviations.
_MARGIN = 1.5  # A size that is forecast from a small run may come out too low.


class Verdict(NamedTuple):
    enough: int | None
    text: str


class _Figure(NamedTuple):
    """The win rate or a mean, in one run."""

    name: str
    estimate: Estimate
    counts: Counter[Amount]  # The games with each value.
    games: int  # All the run's games, also those that have no value.

    @property
    def unusual(self) -> int:
        return self.counts.total() - max(self.counts.values(), default=0)

    @property
    def deviation(self) -> float:
        mean = self.estimate.value or 0
        squares = sum(games * (value - mean) ** 2 for value, games in self.counts.items())
        return sqrt(squares / max(1, self.counts.total()))


def judge(runs: Sequence[RunData], reference: RunData) -> Verdict:
    """Find the count of shuffles from which on every run agrees with the reference."""
    uniform = _figures(reference)
    enough, judged, rough, doubt = None, [figure.name for figure in uniform], False, ""
    for run in sorted(runs, key=lambda run: -(run.dealing.shuffles or 0)):
        pairs = list(zip(_figures(run), uniform, strict=True))
        sharp = [one.name for one, other in pairs if _games_needed(one, other) == 0]
        shuffles = counted(run.dealing.shuffles or 0, "shuffle")
        too_few = "" if sharp else _too_few(pairs)
        if differing := [one.name for one, other in pairs if _differ(one, other)]:
            if enough is None:
                verb = "differs" if len(differing) == 1 else "differ"
                doubt = (
                    f"Even at the most shuffles tried, {' and '.join(differing)} {verb} from the "
                    f"uniform deck's. {too_few}"
                )
            break
        if too_few or _hardly_mixes(run):
            doubt = f"There is too little evidence to tell whether {shuffles} would do. " + (
                too_few
                or "That run's intervals carry a warning, so it cannot show agreement. Try more "
                "games, more shuffles, or --new-deck."
            )
            break
        enough, judged = run.dealing.shuffles, [name for name in judged if name in sharp] or sharp
        rough = rough or run.approximate
    sentences = [] if enough is None else _agreed(enough, judged, uniform)
    if rough:
        sentences.append("It is approximate, as the intervals are.")
    return Verdict(enough, " ".join([*sentences, doubt]).strip())


def _figures(run: RunData) -> list[_Figure]:
    wins = Counter[Amount]({1: run.wins, 0: run.games - run.wins})
    figures = [_Figure("the win rate", run.win_estimate, wins, run.games)]
    if leading_measure(run.about):
        figures.clear()
    for name in run.about.measures[:1]:
        words, counts = f"the mean {name.replace('_', ' ')}", run.tally.measures[name].counts
        figures.append(_Figure(words, run.mean(name), counts, run.games))
    return figures


def _differ(one: _Figure, uniform: _Figure) -> bool:
    mine, theirs = one.estimate, uniform.estimate
    if mine.value is None or theirs.value is None or mine.error is None or theirs.error is None:
        return False
    if not one.unusual and min(one.counts.total(), uniform.unusual) >= _GAMES / 2:
        return True  # It never varies, so a mean that matches is an accident.
    gap = abs(mine.value - theirs.value)
    return gap > 0 and gap >= _ERRORS * hypot(mine.error, theirs.error)


def _games_needed(one: _Figure, uniform: _Figure) -> float:
    """About how many games a run needs before this figure can show agreement. 0 if it has them."""
    needs = [0.0]
    for figure in (one, uniform):
        if (have := figure.counts.total()) < _GAMES:
            needs.append(figure.games * _GAMES / max(1, have))
    if uniform.unusual < UNUSUAL:
        needs.append(uniform.games * _MARGIN * UNUSUAL / max(1, uniform.unusual))
    if uniform.unusual:
        blur = _ERRORS * hypot(one.estimate.error or 0, uniform.estimate.error or 0)
        if (over := blur / (_BLUR * uniform.deviation or inf)) > 1:
            needs.append(one.games * _MARGIN * over**2)
    return max(needs)


def _hardly_mixes(run: RunData) -> bool:
    """Whether a run's intervals carry a warning that is not just for its being short."""
    return run.approximate and run.games >= ENOUGH_SITTINGS * SITTING


def _too_few(pairs: list[tuple[_Figure, _Figure]]) -> str:
    varying = [pair for pair in pairs if pair[1].unusual]
    needed = min(_games_needed(*pair) for pair in varying or pairs)
    rounded = next(
        size for power in range(3, 99) for k in (1, 2, 5) if (size := k * 10**power) >= needed
    )
    if varying:
        return f"To show agreement it would take about {rounded:,} games in each run."
    return (
        "The uniform deck's games all came out alike. If they ever differ, to show agreement it "
        f"would take at least {rounded:,} games in each run."
    )


def _agreed(enough: int, judged: list[str], uniform: list[_Figure]) -> list[str]:
    claim = f"{judged[0]} does not differ"
    if len(judged) > 1:
        claim = f"neither {' nor '.join(judged)} differs"
    return [
        f"From {counted(enough, 'shuffle')} on, {claim} from the uniform deck's by three standard "
        "errors.",
        *(
            f"These runs say too little about {figure.name} to judge by it."
            for figure in uniform
            if figure.name not in judged
        ),
        "This depends on the number of games: a longer run can see a smaller difference.",
    ]
