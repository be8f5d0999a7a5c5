"""Riffles of decks that are held as bits."""

from cardlab.kernels.jit import Word, inline, word
from cardlab.kernels.lanes import Lanes, count_ones, either


@inline
def riffle_bits(low: Lanes, high: Lanes, from_top: Lanes) -> tuple[Lanes, Lanes]:
    """Riffle decks that are held as two bits a card, with the top card at bit 0.

    `from_top` has no bit set beyond the deck, and nor may `low` and `high`.
    """
    # A card of the top packet moves up by the number of zeros below its new place, and one of the
    # bottom packet by the number of ones. Those counts are worked out for all 64 places at once,
    # a binary digit at a time: `z4` marks the places that have a 4 in their count of zeros.
    z1, marks = _halve(~from_top << 1)
    z2, marks = _halve(marks)
    z4, marks = _halve(marks)
    z8, marks = _halve(marks)
    z16, marks = _halve(marks)
    z32 = 0 - marks  # At most one mark is left: the 32nd.
    # The ones below a place are the place's own number, less the zeros.
    o1, borrow = _subtract(word(0xAAAAAAAAAAAAAAAA), z1, z1 & 0)
    o2, borrow = _subtract(word(0xCCCCCCCCCCCCCCCC), z2, borrow)
    o4, borrow = _subtract(word(0xF0F0F0F0F0F0F0F0), z4, borrow)
    o8, borrow = _subtract(word(0xFF00FF00FF00FF00), z8, borrow)
    o16, borrow = _subtract(word(0xFFFF0000FFFF0000), z16, borrow)
    o32, borrow = _subtract(word(0xFFFFFFFF00000000), z32, borrow)
    zeros, ones, size = (z1, z2, z4, z8, z16, z32), (o1, o2, o4, o8, o16, o32), count_ones(from_top)
    return (
        either(from_top, _lift(low, zeros), _lift(low >> size, ones)),
        either(from_top, _lift(high, zeros), _lift(high >> size, ones)),
    )


@inline
def _lift(bits: Lanes, digits: tuple[Lanes, ...]) -> Lanes:
    """Give each place the bit that lies its count below it."""
    bits = either(digits[5], bits << 32, bits)
    bits = either(digits[4], bits << 16, bits)
    bits = either(digits[3], bits << 8, bits)
    bits = either(digits[2], bits << 4, bits)
    bits = either(digits[1], bits << 2, bits)
    return either(digits[0], bits << 1, bits)


@inline
def _subtract(digit: Word, less: Lanes, borrow: Lanes) -> tuple[Lanes, Lanes]:
    return digit ^ less ^ borrow, either(digit ^ less, less, borrow)


@inline
def _halve(marks: Lanes) -> tuple[Lanes, Lanes]:
    """The places with an odd number of marks at or below them, and every second mark."""
    odd = marks ^ marks << 1
    odd ^= odd << 2
    odd ^= odd << 4
    odd ^= odd << 8
    odd ^= odd << 16
    odd ^= odd << 32
    return odd, marks & ~odd
