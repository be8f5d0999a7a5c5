"""A game's row as whole numbers of 64 bits, which every engine writes alike.

The cells are the outcome's index, each measure, a loop's period or 0, and the remarks.
"""

from cardlab.basics.amounts import MILLION, MOST_WHOLE, Amount, millionths
from cardlab.chance.stream import Chance

NO_MEASURE = -(2**63)  # For a game that `max_moves` cut short.
DECIMAL = 2**62  # The cell of an amount that is not whole is this, plus its millionths.

# The remarks are a sum of these.
DREW = 1  # The game drew on chance.
ROUNDED = 2  # Rounding has moved a measure.
ONE_FAIR_COIN = 4  # It had no other chance, so its flips follow from its number and their count.
FLIP = 8  # For each flip of a coin.


def cell_of(amount: Amount) -> int:
    return amount if isinstance(amount, int) else DECIMAL + millionths(amount)


def amount_in(cell: int) -> Amount:
    return cell if cell < MOST_WHOLE else (cell - DECIMAL) / MILLION


def remarks_on(chance: Chance, coins: int, unfair_coins: int, rounded: bool) -> int:
    has_no_other = chance.used == chance.flips + 63 >> 6  # A word serves for 64 fair flips.
    is_simple = chance.flips > 0 and coins == 1 and not unfair_coins and has_no_other
    drew = chance.draws() > 0
    return DREW * drew + ROUNDED * rounded + ONE_FAIR_COIN * is_simple + FLIP * chance.flips
