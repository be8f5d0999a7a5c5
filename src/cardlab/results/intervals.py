"""95% intervals, and when those of a carried deck are fragile. docs/statistics.md says why."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from cardlab.basics.amounts import Exact
from cardlab.rules.dealing import SITTING, Dealing

Z = 1.959963984540054
ENOUGH_SITTINGS = 30
UNUSUAL = 30  # Games without the commonest value. With fewer, a standard error means little.


class Estimate(NamedTuple):
    """`error` is the standard error. Whatever cannot be known is None."""

    value: float | None
    low: float | None = None
    high: float | None = None
    error: float | None = None

    def misses(self, truth: float) -> bool:
        return self.low is not None and self.high is not None and not self.low <= truth <= self.high


class Moments(NamedTuple):
    """So many games, the total of their values, and the total of their squares."""

    games: int
    total: Exact
    squares: Exact

    @property
    def variance(self) -> float:
        """That of one game, with n - 1 below the line. There must be two games."""
        return float(self.scatter / (self.games * (self.games - 1)))

    @property
    def scatter(self) -> Exact:
        """0 if all the games are alike."""
        return self.squares * self.games - self.total**2


class Sittings(NamedTuple):
    """How many sittings there were, and their three sums from the Tally."""

    number: int
    sums: Sequence[Exact]

    def variance(self, total: Exact, games: int) -> float:
        """The variance of total / games, judged by how much the sittings differ."""
        yy, yn, nn = self.sums
        squares = yy * games**2 - 2 * total * games * yn + total**2 * nn
        return float(squares * self.number / ((self.number - 1) * games**4))


def rate(wins: int, games: int, sittings: Sittings | None = None, linked: float = 1) -> Estimate:
    """Wilson's interval. Linked games count as fewer independent ones.

    If all or none were won, the sittings cannot say how many count as one, and `linked` does.
    """
    if not games:
        return Estimate(None)
    p = wins / games
    independent = wins * (games - wins) / games**3
    variance, z = _by_sittings(independent, Z, wins, games, sittings)
    shrink = z * z / games * (variance / independent if independent else linked)
    half = sqrt(z * z * variance + shrink * shrink / 4)
    low, high = ((p + shrink / 2 + side * half) / (1 + shrink) for side in (-1, 1))
    return Estimate(p, low if wins else 0.0, high if wins < games else 1.0, sqrt(variance))


def mean(moments: Moments, sittings: Sittings | None = None) -> Estimate:
    """Student's interval."""
    games, total, _ = moments
    if games < 2:
        return Estimate(float(total / games) if games else None)
    independent = float(moments.scatter / (games * games * (games - 1)))
    variance, t = _by_sittings(independent, student(games - 1), total, games, sittings)
    value, error = float(total / games), sqrt(variance)
    return Estimate(value, value - t * error, value + t * error, error)


def linkage(moments: Moments, sittings: Sittings) -> float:
    """How many games count as one, judged by a measure. If that never varies, a whole sitting."""
    linked, alone = (mean(moments, each).error for each in (sittings, None))
    return max(1.0, (linked / alone) ** 2 if linked and alone else moments.games / sittings.number)


def _by_sittings(
    independent: float, factor: float, total: Exact, games: int, sittings: Sittings | None
) -> tuple[float, float]:
    if sittings is None or sittings.number < 2 or not independent:
        return independent, factor
    return widened(independent, factor, sittings.variance(total, games), sittings.number)


def widened(
    independent: float, factor: float, between: float, sittings: int
) -> tuple[float, float]:
    """The variance to use, and how many standard errors make 95%."""
    t = student(sittings - 1)
    # A few sittings can agree by luck, so they may widen the interval but not narrow it.
    trusted = between and sittings >= ENOUGH_SITTINGS
    if trusted or t * t * between > factor * factor * independent:
        return between, t
    return independent, factor


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to three decimals."""
    if freedom <= 4:
        return (12.7062, 4.3027, 3.1824, 2.7764)[freedom - 1]
    # The Cornish-Fisher series in 1 / freedom.
    terms = (Z, 2.372271, 2.822499, 2.555850, 1.589534)
    return sum(term / (1.0 * freedom) ** power for power, term in enumerate(terms))


WELL_MIXED = 7  # Riffles.
_STIRS = ("riffle", "overhand", "cut-merge")  # The other built-in methods reach only a few orders.
UNLINKED = 2.0  # A spread up to so many times that of independent games may be luck.
_SHIFT = 0.2  # In standard errors.


def riffles(dealing: Dealing) -> int:
    return (dealing.shuffles or 0) * sum(step.name == "riffle" for step in dealing.steps)


def longest_streak(dealing: Dealing, linkages: Iterable[float]) -> float:
    """How alike games in a row may be. A linkage is how many count as one, on average."""
    if not dealing.carried or riffles(dealing) >= WELL_MIXED:
        return 0
    linked = max(linkages)
    if riffles(dealing):
        return linked if linked > UNLINKED else 0
    if dealing.shuffles and any(step.name in _STIRS for step in dealing.steps):
        return min(SITTING, 10 * linked) if linked > UNLINKED else 0
    return SITTING


def is_fragile(estimate: Estimate, least: float, most: float, games: int, streak: float) -> bool:
    """Would one more streak of the most extreme games move the estimate by much of its error?"""
    if estimate.value is None or estimate.error is None or not streak:
        return False
    reach = max(estimate.value - least, most - estimate.value)
    return streak * reach / games > _SHIFT * estimate.error
