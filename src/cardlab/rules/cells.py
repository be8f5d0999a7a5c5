"""A game's row as whole numbers of 64 bits, which every engine writes alike.

The cells are the outcome's index, each measure, a loop's period or 0, and the remarks.
"""

from cardlab.basics.amounts import MILLION, MOST_WHOLE, Amount, millionths

NO_MEASURE = -(2**63)  # For a game that `max_moves` cut short.
DECIMAL = 2**62  # The cell of an amount that is not whole is this, plus its millionths.

# The remarks are bits.
DREW = 1  # The game drew on chance.
ROUNDED = 2  # Rounding has moved a measure.


def cell_of(amount: Amount) -> int:
    return amount if isinstance(amount, int) else DECIMAL + millionths(amount)


def amount_in(cell: int) -> Amount:
    return cell if cell < MOST_WHOLE else (cell - DECIMAL) / MILLION
