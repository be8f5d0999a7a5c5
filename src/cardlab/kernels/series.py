"""The inner loop of the series method: sums of products of series, modulo a prime."""

from typing import NamedTuple

from cardlab.kernels.jit import Array, inline, kernel
from cardlab.kernels.lanes import Kind, Lanes, any_lane, load, spread, store

POINTS = 16  # The points that are worked out at once.
SUMS = Kind(POINTS, 64)


class Schedule(NamedTuple):
    cards: int
    stride: int
    order: Array  # The unknowns, in the order of working.
    stages: Array  # Where each stage of that order starts. The last stage holds the answers.
    offsets: Array  # [series]: its degrees are this, plus multiples of the stride.
    starts: Array  # [series]: where its products start.
    factors: Array  # [product, 2]


@kernel
def fill(schedule: Schedule, values: Array, spans: Array, prime: int) -> None:
    """`values` is [series, degree // stride, point]. `spans` bounds each series' non-zero part."""
    last = len(schedule.stages) - 2
    for stage in range(last + 1):
        # Nothing is made of the answers, so only their highest degree is needed.
        for degree in range(schedule.cards if stage == last else 0, schedule.cards + 1):
            index, offset = divmod(degree, schedule.stride)
            for series in schedule.order[schedule.stages[stage] : schedule.stages[stage + 1]]:
                if schedule.offsets[series] != offset:
                    continue
                total = _coefficient(schedule, values, spans, series, index)
                if any_lane(total != 0):
                    total %= prime
                    spans[series, 0], spans[series, 1] = min(spans[series, 0], index), index
                store(values, (series, index, 0), total)


@inline
def _coefficient(schedule: Schedule, values: Array, spans: Array, series: int, index: int) -> Lanes:
    total = spread(0, SUMS)
    for term in range(schedule.starts[series], schedule.starts[series + 1]):
        left, right = schedule.factors[term, 0], schedule.factors[term, 1]
        both = index - (schedule.offsets[left] + schedule.offsets[right] >= schedule.stride)
        low = max(spans[left, 0], both - spans[right, 1])
        high = min(spans[left, 1], both - spans[right, 0])
        for i in range(low, high + 1):
            total += load(values, (left, i, 0), SUMS) * load(values, (right, both - i, 0), SUMS)
    return total
