"""A run's figures, as plain values."""

from bisect import bisect_left
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate

from cardlab.basics.amounts import Amount
from cardlab.basics.errors import InputError, quote
from cardlab.basics.numbers import read_number


@dataclass(frozen=True)
class Rate:
    """A share of all the games, with its 95% interval. Whatever cannot be known is None."""

    estimate: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Group:
    """The games that ended with one `value` of a measure."""

    value: Amount
    games: int
    outcomes: dict[str, int]
    win_rate: Rate


@dataclass(frozen=True)
class Measure:
    """The `mean`, its 95% interval, the `counts` of each value and `sd`, of games that ended."""

    mean: float | None
    low: float | None
    high: float | None
    counts: dict[Amount, int] = field(repr=False)
    sd: float | None

    def percentile(self, p: float) -> Amount | None:
        """The least value that at least p% of the games do not exceed."""
        share = (read_number(p) or Fraction(0)) / 100
        if not 0 < share <= 1:
            raise InputError(f"a percentile is above 0 and up to 100, not {quote(p)}.")
        running = list(accumulate(self.counts.values()))
        return list(self.counts)[bisect_left(running, share * running[-1])] if running else None
