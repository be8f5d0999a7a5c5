"""What the compiler proves of a game, having followed every path through it.

That it compiles at all is the first fact: it keeps nothing from one game to the next, and calls
nothing outside, so its seed repeats it.
"""

from dataclasses import dataclass
from enum import Enum, auto


class Look(Enum):
    """Something about the cards on which a game's result may depend."""

    SUITS = auto()
    RANKS = auto()
    RANKS_BY_RULE = auto()  # Only as the game's `_card_rule` gives them, such as `demand`.
    TWINS = auto()  # Whether two dealt cards are equal. With no twins, that is only which is which.


@dataclass(frozen=True)
class Facts:
    looks: frozenset[Look]
    draws: bool  # Whether any path draws on the table's chance.
