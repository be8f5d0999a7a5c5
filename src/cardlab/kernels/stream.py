"""The stream, compiled. `word_at` works on one number or on Lanes."""

from cardlab.chance import stream
from cardlab.kernels.jit import Array, Word, inline, word

STEP, MIX_1, MIX_2 = word(stream.STEP), word(stream.MIX_1), word(stream.MIX_2)
DEAL_BITS = stream.DEAL_BITS
FRACTION = (1 << DEAL_BITS) - 1


@inline
def word_at(key: Word, position: Word) -> Word:
    """Both must be unsigned: in compiled code, unsigned mixed with signed is a float."""
    mixed = key + position * STEP
    mixed = (mixed ^ mixed >> word(30)) * MIX_1
    mixed = (mixed ^ mixed >> word(27)) * MIX_2
    return mixed ^ mixed >> word(31)


@inline
def shuffle_into(target: Array, source: Array, size: int, key: Word, used: Word) -> Word:
    """`Chance.shuffled`, for the first `size` cards. The two arrays may be one."""
    target[0] = source[0]
    for place in range(1, size, 2):
        used += word(1)
        random = word_at(key, used)
        _insert(target, source, word(place), random & word(0xFFFFFFFF))
        if place + 1 < size:
            _insert(target, source, word(place + 1), random >> word(32))
    return used


@inline
def _insert(target: Array, source: Array, place: Word, random: Word) -> None:
    card, other = source[place], random * (place + word(1)) >> word(32)
    target[place] = target[other]
    target[other] = card
