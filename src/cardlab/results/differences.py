"""One run's win rate or mean, less another's. docs/statistics.md gives the method."""

from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from cardlab.basics.amounts import Amount, Exact
from cardlab.results import intervals
from cardlab.results.intervals import Estimate, Moments, Sittings, Z
from cardlab.results.pairs import Pairs, Products
from cardlab.results.run import RunData


class _Figure(NamedTuple):
    """The win rate or a mean, in one run."""

    estimate: Estimate
    alone: Estimate  # As it would be if no game depended on another.
    moments: Moments
    sittings: Sittings | None
    ends: tuple[Amount, Amount]  # The least value that a game had, and the greatest.

    @property
    def mean(self) -> Fraction:
        return Fraction(self.moments.total, self.moments.games)

    @property
    def variance(self) -> float:
        """That of the mean, for independent games."""
        return float(self.moments.scatter / self.moments.games**3)

    @property
    def linked_variance(self) -> float:
        """The same, judged by the sittings if there are any."""
        if self.sittings is None or self.sittings.number < 2:
            return self.variance
        return self.sittings.variance(self.moments.total, self.moments.games)


def difference(run: RunData, base: RunData, measure: str | None = None) -> Estimate:
    """In the mean of the measure, or else in the win rate."""
    one, other = _figure(run, measure), _figure(base, measure)
    if not (one.moments.games and other.moments.games):
        return Estimate(None)
    gap = float(one.mean - other.mean)
    pairs = Pairs.of(run.tally.pairs[bool(measure)]) if run.tally.pairs else None
    if run.all_alike and base.all_alike:
        return Estimate(gap, error=0.0)
    if one.estimate.error is None or other.estimate.error is None:
        return Estimate(gap)
    if pairs and one.variance and other.variance:
        below, above = _paired_reach(one, other, pairs)
    else:
        below, above = _reach(one.estimate, other.estimate, 0, 0)
    # Runs that never vary say nothing of what a rare game might do.
    return Estimate(gap, gap - below, gap + above) if below or above else Estimate(gap)


def _figure(run: RunData, measure: str | None) -> _Figure:
    if measure is None:
        sittings = run.sittings(run.tally.outcome_spread[run.about.outcomes[0]])
        moments, alone = Moments(run.games, run.wins, run.wins), intervals.rate(run.wins, run.games)
        return _Figure(run.win_estimate, alone, moments, sittings, (0, 1))
    histogram, sittings = (
        run.tally.measures[measure],
        run.sittings(run.tally.measure_spread[measure]),
    )
    least, most = (record.value if record else 0 for record in (histogram.least, histogram.most))
    alone = intervals.mean(histogram.moments)
    return _Figure(run.mean(measure), alone, histogram.moments, sittings, (least, most))


def _reach(one: Estimate, other: Estimate, correlation: float, doubt: float) -> tuple[float, float]:
    """How far the interval goes below the difference, and above it, by Newcombe's method."""

    def joined(mine: float, theirs: float) -> float:
        return sqrt(max(0, mine**2 + theirs**2 - 2 * correlation * mine * theirs) + Z * Z * doubt)

    (below, above), (other_below, other_above) = _arms(one), _arms(other)
    return joined(below, other_above), joined(above, other_below)


def _arms(estimate: Estimate) -> tuple[float, float]:
    value, low, high, _ = estimate
    return (0, 0) if value is None or low is None or high is None else (value - low, high - value)


def _paired_reach(one: _Figure, other: _Figure, pairs: Pairs) -> tuple[float, float]:
    covariance = _covariance(one, other, pairs.games)
    correlation = covariance / sqrt(one.variance * other.variance)
    # As if one more game had differed each way. If none has, it is by as much as any could.
    widest = max(one.ends[1], other.ends[1]) - min(one.ends[0], other.ends[0])
    usual = float(pairs.squared_gaps / max(1, pairs.differing))
    squared_gap = usual + (widest**2 - usual) / float(pairs.differing + 1) ** 2
    doubt = 2 * squared_gap * max(0, correlation) / (one.moments.games * other.moments.games)
    below, above = _reach(one.alone, other.alone, correlation, doubt)

    counts = [each.sittings.number for each in (one, other) if each.sittings]
    if min(counts, default=0) < 2:
        return below, above
    alone = max(0, one.variance + other.variance - 2 * covariance) + doubt
    if len(counts) == 2:
        unbiased = sqrt(counts[0] * counts[1] / ((counts[0] - 1) * (counts[1] - 1)))
        covariance = unbiased * _covariance(one, other, pairs.sittings)
    linkage = max(1, *(each.linked_variance / each.variance for each in (one, other)))
    linked = max(0, one.linked_variance + other.linked_variance - 2 * covariance)
    variance, factor = intervals.widened(alone, Z, linked + doubt * linkage**2, min(counts))
    scale = factor / Z * sqrt(variance / alone)
    return below * scale, above * scale


def _covariance(one: _Figure, other: _Figure, products: Products) -> float:
    """That of the two means."""
    xy, xm, ny, nm = products
    total: Exact = xy - other.mean * xm - one.mean * ny + one.mean * other.mean * nm
    return float(total / (one.moments.games * other.moments.games))
