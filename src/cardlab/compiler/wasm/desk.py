"""Where things lie at the start of a module's memory, counted in words.

Python sets these for a block of games, and the dealer in compiler/library/ works from them.
"""

from dataclasses import dataclass

from cardlab.basics import limits
from cardlab.compiler.library.layout import SLACK, UNDEALT
from cardlab.compiler.setup import Setup

# The block. PLACE is how many of its games are done, and FAULT is what the last game returned.
FIRST, GAMES, PLACE, FAULT, IS_RECORDING = range(5)
UNPLAYED = -1

# The deal. Only the top cards are DEALT, from the FEWEST up, for as long as that is enough.
SOURCE, SIZE, DEALT, FEWEST, SHUFFLES, POOL_SIZE, DRAWS, DRAWS_PER_WORD, BRACE_PAIRS = range(5, 14)
DEAL_KEY, BRACE_KEY, SHUFFLE_KEY, PLAY_KEY = range(14, 18)
DRAWN, CARRIED, LISTED = range(3)  # The sources. Listed decks come from the records.

# A row has so many CELLS. The next four each hold the word at which something starts.
CELLS, ROWS, RECORDS, SLOTS, NEXT_ENTRY, SLOT_MASK = range(18, 24)

# An entry counts the games that had one CELL. Its KIND is its measure and, below that, the outcome.
KIND, CELL, COUNT, FIRST_PLACE, ENTRY = range(5)
COLUMN_SHIFT = 20

# Each of these has room for the largest deck. PLACES has each known card's byte, or else OPEN.
_ROOM = limits.CARDS + SLACK
DECK, GATHERED, PLACES, POOL, BRACES, PICKS, INDICES, END = range(24, 24 + 8 * _ROOM, _ROOM)
OPEN = -1
EIGHT_UNDEALT = int.from_bytes([UNDEALT] * 8)


@dataclass(frozen=True)
class DealerSetup(Setup):
    """Its `steps` are those of a built-in shuffle, and its game is never played."""

    has_braces: bool = False
    index_bits: int = 8  # More than any card's place in the pool needs.
