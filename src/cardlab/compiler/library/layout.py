"""Where things lie in the memory that the caller provides, and how much room a game has."""

from typing import NamedTuple

from cardlab.compiler.instructions import CHUNK_BYTES

# The words that the code is given. SIZES has a hand's size for each player, and KINDS each card's
# kind. MASK, unless it is 0, turns eight cards into their kinds.
CARDS, PLAY_KEY, SHUFFLE_KEY, SHUFFLES, MASK, IS_PARTIAL, SIZES = range(7)
KINDS = 16
DOUBTS = KINDS + 256  # A count, and then pairs of cards on which a draw's `by` must agree.
GIVEN = DOUBTS + 256

# If the deck IS_PARTIAL, all but its top cards are this byte. They may be copied from pile to pile,
# but to take one out is a fault.
UNDEALT = 63  # No card has such a rank.

# When cards are dealt face down, the deck has a word for each. It is the card's byte, if that is
# known. Otherwise it has a stand-in's FACE, and above that its PLACE, counted from 1. A drawn card
# has its draw's start and size too. The code asks for a card by returning minus its word.
FACE, PLACE, DRAW_START, DRAW_SIZE = 255, 8, 24, 40
# The `gathered` area then has the cards as a draw sees them, which is in any order. This marks one
# that was opened by a look at its place.
SEEN_ALONE = 1 << 56

# The scratch area: a count for each card, and then what `table.repeats` keeps.
COUNTS, WRITTEN, POSITIONS = 0, 256, 257


class Room(NamedTuple):
    """The most that a list may hold, and the words for positions. Each is a power of two."""

    cards: int
    items: int
    positions: int


SLACK = CHUNK_BYTES  # A quick copy moves this many bytes, however few are wanted.
LONGEST_CONSTANT, LONGEST_DICT = 512, 2_000
LEAST_ROOM, MOST_ROOM = Room(2**9, 2**7, 2**16), Room(2**13, 2**13, 2**25)
FULL = {
    "cards": "a pile holds more cards than compiled code has room for",
    "items": "a list holds more items than compiled code has room for",
    "positions": "table.repeats is given more positions than compiled code has room for",
}
