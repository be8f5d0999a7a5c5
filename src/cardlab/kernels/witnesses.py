"""Picking out of a block the games that Python is to play again."""

from collections.abc import Iterator, Sequence

import numpy as np

from cardlab.kernels.block import Block, in_order
from cardlab.rules.dealing import LANES, SITTING
from cardlab.rules.witnesses import COMPILED_GAP, Witness, samples


def witnesses_of(
    block: Block, seed: int, ended: Sequence[bool], sizes: tuple[int, ...]
) -> Iterator[Witness]:
    """`ended` says, for each outcome, whether its games count in the measures."""
    numbers = range(block.first, block.first + block.games)
    sampled = {number - block.first for number in samples(seed, numbers, COMPILED_GAP)}
    for place in sorted(sampled.union(_record_holders(block, ended))):
        batch, lane = divmod(place, SITTING)[::-1] if block.carried else divmod(place, LANES)
        deck = following = None
        if len(block.source.listed):
            deck = block.source.listed[place, : block.size].tobytes()
        elif block.carried:
            deck = block.record[batch, :, lane].tobytes()
            if batch + 1 < SITTING and place + 1 < block.games:
                following = block.record[batch + 1, :, lane].tobytes()
        row = block.results[batch, :, lane].tolist()
        yield Witness(numbers[place], row, place in sampled, deck, sizes, following)


def _record_holders(block: Block, ended: Sequence[bool]) -> Iterator[int]:
    outcomes = in_order(block, 0).astype(np.uint8)
    letters = outcomes.tobytes()
    firsts = {outcome: letters.find(outcome) for outcome in range(len(ended))}
    yield from (place for place in firsts.values() if place >= 0)

    counted = None
    if any(place >= 0 and not ended[outcome] for outcome, place in firsts.items()):
        counted = np.flatnonzero(np.array(ended)[outcomes])
    for column in range(1, block.results.shape[1] - 2):
        values = in_order(block, column)
        if counted is None:
            yield from (int(values.argmin()), int(values.argmax()))
        elif len(counted):
            yield from counted[[values[counted].argmin(), values[counted].argmax()]].tolist()
