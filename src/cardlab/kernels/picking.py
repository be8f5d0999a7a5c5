"""Picking the wanted games out of a block, before any of them costs Python's time."""

from collections.abc import Sequence

import numpy as np

from cardlab.kernels.block import Block
from cardlab.kernels.jit import Array
from cardlab.rules.dealing import LANES, SITTING


def with_outcome(outcomes: Array, allowed: Sequence[bool], among: Array) -> Array:
    """Those of the places `among` whose outcome is allowed."""
    return among if all(allowed) else among[np.array(allowed)[outcomes[among]]]


def greatest(values: Array, among: Array, count: int) -> Array:
    """The `count` places with the greatest values: greatest first, and then in order."""
    if len(among) > count:
        held = values[among]
        among = among[held >= np.partition(held, -count)[-count]]
    return among[np.argsort(-values[among], kind="stable")[:count]]


def recorded_decks(block: Block, places: Array) -> list[bytes]:
    """The decks that were dealt at these places in the block, a byte a card."""
    if block.carried:
        lanes, batches = np.divmod(places, SITTING)
    else:
        batches, lanes = np.divmod(places, LANES)
    cards = np.ascontiguousarray(block.record[batches, :, lanes])
    decks: list[bytes] = cards.view(f"V{block.size}").ravel().tolist()
    return decks
