"""Grouping a distribution's values into few enough bars to draw."""

import math
from collections.abc import Mapping
from itertools import accumulate, count
from typing import NamedTuple


class Bin(NamedTuple):
    low: int
    high: int | None  # None for a last bin that takes the whole tail.
    share: float

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low:,}+"
        return f"{self.low:,}" if self.low == self.high else f"{self.low:,}-{self.high:,}"


def spacing(shares: Mapping[int, float]) -> int:
    """The step that all the values are apart, such as 2 if all are even."""
    least = min(shares)
    return math.gcd(*(value - least for value in shares)) or 1


def binned(shares: Mapping[int, float], most: int) -> list[Bin]:
    """About `most` bins at most, all of one width but for the tail."""
    values, step = sorted(shares), spacing(shares)
    if (values[-1] - values[0]) // step < most:
        return [Bin(v, v, shares.get(v, 0.0)) for v in range(values[0], values[-1] + 1, step)]
    enough = 0.998 * sum(shares.values())
    running = zip(values, accumulate(shares[value] for value in values), strict=True)
    bulk = next((value for value, total in running if total >= enough), values[-1])
    widths = (step * factor * 10**power for power in count() for factor in (1, 2, 5))
    width = next(width for width in widths if bulk // width - values[0] // width < most)
    first, last = values[0] // width, bulk // width
    totals = [0.0] * (last - first + 2)
    for value in values:
        totals[min(value // width, last + 1) - first] += shares[value]
    lows = range(first * width, (last + 1) * width, width)
    bins = [Bin(low, low + width - 1, total) for low, total in zip(lows, totals, strict=False)]
    return bins + ([Bin((last + 1) * width, None, totals[-1])] if totals[-1] else [])
