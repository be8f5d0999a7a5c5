"""Grouping a distribution's values into few enough bars to draw."""

import math
from collections.abc import Iterable, Mapping
from itertools import accumulate, count
from typing import NamedTuple

from cardlab.basics.amounts import MILLION, Amount, from_millionths, millionths, spelled

FEW = 20  # Values. So many get a bar each, however far apart they lie.


class Bin(NamedTuple):
    low: Amount
    high: Amount | None  # None for a last bin that takes the whole tail.
    share: float

    def __str__(self) -> str:
        low = spelled(self.low, ",")
        if self.high is None:
            return f"{low}+"
        return low if self.low == self.high else f"{low} to {spelled(self.high, ',')}"


def is_scattered(values: Iterable[Amount]) -> bool:
    """Whether they are few, and even steps between them would mostly be empty."""
    scaled = sorted(map(millionths, values))
    return len(scaled) <= FEW and (scaled[-1] - scaled[0]) // _step(scaled) >= 2 * len(scaled)


def binned(shares: Mapping[Amount, float], most: int) -> list[Bin]:
    """About `most` bins at most. Unless the values are scattered, they are evenly spaced."""
    if is_scattered(shares):
        return [Bin(value, value, share) for value, share in sorted(shares.items())]
    scaled = {millionths(value): share for value, share in sorted(shares.items())}
    values = list(scaled)
    step = _step(values)
    if (values[-1] - values[0]) // step < max(most, 2 * FEW * (len(values) <= FEW)):
        steps = map(from_millionths, range(values[0], values[-1] + 1, step))
        return [Bin(value, value, shares.get(value, 0.0)) for value in steps]

    enough = 0.998 * sum(scaled.values())
    running = zip(values, accumulate(scaled.values()), strict=True)
    bulk = next((value for value, total in running if total >= enough), values[-1])
    widths = (step * factor * 10**power for power in count() for factor in (1, 2, 5))
    width = next(width for width in widths if bulk // width - values[0] // width < most)
    first, last = values[0] // width, bulk // width
    totals = [0.0] * (last - first + 2)
    for value, share in scaled.items():
        totals[min(value // width, last + 1) - first] += share
    unit = math.gcd(MILLION, *values)  # No value lies between a bin's high and the next one's low.
    bins = [
        Bin(from_millionths(low), from_millionths(low + width - unit), total)
        for low, total in zip(count(first * width, width), totals)
    ]
    return bins[:-1] + ([bins[-1]._replace(high=None)] if totals[-1] else [])


def _step(values: list[int]) -> int:
    """The step that all the values are apart, such as 2 if all are even."""
    return math.gcd(*(value - values[0] for value in values)) or 1
