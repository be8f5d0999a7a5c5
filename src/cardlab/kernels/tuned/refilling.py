"""What the fast first passes share: lanes that each take the next deal when their game is over.

A first pass may leave a game UNSETTLED, and another engine then plays it from the start.
"""

from collections.abc import Callable
from typing import Any

from cardlab.kernels.block import UNSETTLED, Block, batches, next_decks
from cardlab.kernels.jit import Array, helper, inline
from cardlab.kernels.lanes import is_raised
from cardlab.rules.dealing import LANES

PLAYING = 254  # In place of an outcome's index.

# The first rows of the lanes' state: the three results, and which game of the block it is.
OUTCOME, FIRST_MEASURE, SECOND_MEASURE, GAME, OWN_ROWS = range(5)
NO_GAME = -1


def in_lanes(
    width: int,
    deal: Callable[[Block, Any], None],
    take: Callable[[Block, Any, Array, int, int, int], None],
    advance: Callable[[Any, Array], None],
) -> Callable[[Block, Any, Array], None]:
    """A function of a block, a game's own `room` and the lanes' `state` that plays the block.

    `deal` prepares a batch's decks, `take` starts one of them in a lane, and `advance` plays some
    steps in every lane.
    """

    @helper
    def play(block: Block, room: Any, state: Array) -> None:
        for lane in range(width):
            state[OUTCOME, lane], state[GAME, lane] = UNSETTLED, NO_GAME
        batch, ready, taken, playing = -1, 0, 0, True
        while playing and not is_raised(block.stop):
            playing = False
            for lane in range(width):
                if state[OUTCOME, lane] != PLAYING:
                    _report(block, state, lane)
                    if taken == ready and batch + 1 < batches(block):
                        batch += 1
                        ready, taken = next_decks(block, batch, block.size), 0
                        deal(block, room)
                    if taken == ready:
                        continue
                    state[OUTCOME, lane], state[GAME, lane] = PLAYING, batch * LANES + taken
                    take(block, room, state, lane, batch, taken)
                    taken += 1
                playing = True
            advance(room, state)

    return play


@inline
def _report(block: Block, state: Array, lane: int) -> None:
    if state[GAME, lane] != NO_GAME:
        batch, place = divmod(state[GAME, lane], LANES)
        results = block.results[batch]
        results[OUTCOME, place] = state[OUTCOME, lane]
        results[FIRST_MEASURE, place] = state[FIRST_MEASURE, lane]
        results[SECOND_MEASURE, place] = state[SECOND_MEASURE, lane]
        state[GAME, lane] = NO_GAME
