"""Where things lie at the start of a module's memory, counted in words.

Python sets these for a block of games, and the dealer in compiler/library/ works from them.
"""

from dataclasses import dataclass

from cardlab.basics import limits
from cardlab.compiler.library.layout import SLACK
from cardlab.compiler.setup import Setup

# The block. PLACE is how many of its games are done, and FAULT is what the last game returned.
FIRST, GAMES, PLACE, FAULT, IS_RECORDING = range(5)
UNPLAYED = -1

# The deal. Only the top cards are DEALT, from the FEWEST up, for as long as that is enough.
SOURCE, SIZE, DEALT, FEWEST, SHUFFLES, POOL_SIZE, DRAWS_PER_WORD, BRACE_PAIRS = range(5, 13)
DEAL_KEY, BRACE_KEY, SHUFFLE_KEY, PLAY_KEY = range(13, 17)
DRAWN, CARRIED, LISTED = range(3)  # The sources. Listed decks come from the records.

# A row has so many CELLS. The next four each hold the word at which something starts.
CELLS, ROWS, RECORDS, SLOTS, NEXT_ENTRY, SLOT_MASK = range(17, 23)

# An entry counts the games that had one CELL. Its KIND is its measure and, below that, the outcome.
KIND, CELL, COUNT, FIRST_PLACE, ENTRY = range(5)
COLUMN_SHIFT = 20

# Each of these has room for the largest deck. PLACES has each known card's byte, or else OPEN.
_ROOM = limits.CARDS + SLACK
DECK, GATHERED, PLACES, BRACES, POOL, LEFT, END = range(24, 24 + 7 * _ROOM, _ROOM)
OPEN = -1

# The POOL, and what is LEFT of it, lie in packets of 64 cards. Each has eight words of cards,
# after a word whose bytes count the cards up to the end of each.
PACKET = 9


def as_packets(pool: bytes) -> bytes:
    packets = (pool[start : start + 64] for start in range(0, len(pool), 64))
    counted = (
        bytes(min(len(each), end) for end in range(8, 65, 8)) + each.ljust(64) for each in packets
    )
    return b"".join(counted)


@dataclass(frozen=True)
class DealerSetup(Setup):
    """Its `steps` are those of a built-in shuffle, and its game is never played."""

    has_braces: bool = False
