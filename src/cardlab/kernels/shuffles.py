"""The shuffles, for a whole batch at once.

Each method is a kernel, so that a run compiles only its own. It is given the batch, how many steps
have been made, and how many words of the stream they have used. It gives that count afresh.
"""

from cardlab.kernels.block import Block, game_keys, lanes_in
from cardlab.kernels.decks import start_from_cards
from cardlab.kernels.jit import Array, Word, helper, inline, kernel, word
from cardlab.kernels.lanes import (
    Kind,
    Lanes,
    call,
    count_ones,
    either,
    exceeds,
    is_raised,
    load,
    narrowed,
    spread,
    store,
    where,
)
from cardlab.kernels.stream import DEAL_BITS, word_at
from cardlab.kernels.widths import BYTES, SHORTS, WIDTH, WORDS
from cardlab.rules.dealing import LANES

# The rows of `shorts` past the deck's places: a count for each lane, and a bit for each place.
_COUNT, _BITS = 0, 1
_AT_ONCE = 32
_SOME = Kind(_AT_ONCE, 16)


@kernel
def shuffle_batch(block: Block, batch: int, cards: int) -> None:
    source, steps = block.source, block.dealers.steps
    if not block.carried:
        start_from_cards(block)
    for lane in range(0, LANES, WIDTH):
        store(source.words, (0, lane), game_keys(block, block.shuffle_key, batch, lane))
    made = used = 0
    for _ in range(source.shuffles):
        if is_raised(block.stop):
            return
        for step in range(len(steps)):
            used = call(steps[step], (block, batch, made, used))
            made += 1
    if made & 1:
        for place in range(block.size):
            store(block.decks, (place, 0), load(source.spare, (place, 0), BYTES))


@inline
def _old_and_new(block: Block, made: int) -> tuple[Array, Array]:
    """Each step fills one array from the other. Both are [place, lane]."""
    return (block.source.spare, block.decks) if made & 1 else (block.decks, block.source.spare)


@kernel
def riffle(block: Block, batch: int, made: int, used: int) -> int:
    source, n, (old, new) = block.source, block.size, _old_and_new(block, made)
    used = _draw_bits(source.words, source.shorts, n, used, 1)
    _riffle(source.shorts, n)
    _gather(old, new, source.shorts, n, lanes_in(block, batch))
    return used


@kernel
def overhand(block: Block, batch: int, made: int, used: int) -> int:
    source, n, (old, new) = block.source, block.size, _old_and_new(block, made)
    used = _draw_bits(source.words, source.shorts, n, used, 3)
    _overhand(source.shorts, n)
    _gather(old, new, source.shorts, n, lanes_in(block, batch))
    return used


@kernel
def cut(block: Block, batch: int, made: int, used: int) -> int:
    source, n, (old, new) = block.source, block.size, _old_and_new(block, made)
    _draw_cut(source.words, source.shorts, n, used + 1, 0)
    _cut(old, new, source.shorts, n)
    return used + 1


@kernel
def cut_merge(block: Block, batch: int, made: int, used: int) -> int:
    source, n, (old, new) = block.source, block.size, _old_and_new(block, made)
    _draw_cut(source.words, source.shorts, n, used + 1, 1)
    _cut(old, new, source.shorts, n)
    _merge(old, new, source.shorts, n)
    return used + 1


@kernel
def in_fixed_order(block: Block, batch: int, made: int, used: int) -> int:
    orders, (old, new) = block.source.orders, _old_and_new(block, made)
    step = made % len(orders)
    for place in range(block.size):
        store(new, (place, 0), load(old, (orders[step, place], 0), BYTES))
    return used


BY_CHANCE = {"riffle": riffle, "overhand": overhand, "cut": cut, "cut-merge": cut_merge}


@helper
def _draw_bits(words: Array, room: Array, n: int, used: int, each: int) -> int:
    """A bit for each place, sixteen to a row, which is 1 only if `each` fair bits all are."""
    for lane in range(0, LANES, WIDTH):
        keys, ones, turn = load(words, (0, lane), WORDS), spread(0, WORDS), used
        for start in range(0, n, 64):
            bits = ~spread(0, WORDS) >> (start + 64 - n) * (start + 64 > n)
            for _ in range(each):
                turn += 1
                bits &= word_at(keys, word(turn))
            ones += count_ones(bits)
            for part in range(4):
                store(room, (n + _BITS + start // 16 + part, lane), bits >> 16 * part)
        store(room, (n + _COUNT, lane), ones)
    return turn


@helper
def _riffle(origins: Array, n: int) -> None:
    for lane in range(0, LANES, _AT_ONCE):
        top = bits = spread(0, _SOME)
        bottom = load(origins, (n + _COUNT, lane), _SOME)
        for place in range(n):
            bits = (
                bits >> 1 if place & 15 else load(origins, (n + _BITS + place // 16, lane), _SOME)
            )
            bit = bits & 1
            store(origins, (place, lane), either(0 - bit, top, bottom) * LANES)
            top, bottom = top + bit, bottom + (bit ^ 1)


@helper
def _overhand(origins: Array, n: int) -> None:
    """The deck is turned over, and each packet is turned back: so find each packet's two ends."""
    for lane in range(0, LANES, _AT_ONCE):
        start = bits = spread(0, _SOME)
        for place in range(n):
            bits = (
                bits >> 1 if place & 15 else load(origins, (n + _BITS + place // 16, lane), _SOME)
            )
            store(origins, (n - 1 - place, lane), start)
            start = either(0 - (bits & 1), spread(place + 1, _SOME), start)
        before, depth = spread(-1, _SOME), spread(0, _SOME)
        for place in range(n):
            start = load(origins, (place, lane), _SOME)
            depth = where(start == before, depth + 1, 0)
            store(origins, (place, lane), (start + depth) * LANES)
            before = start


@helper
def _gather(old: Array, new: Array, origins: Array, n: int, lanes: int) -> None:
    """An origin is counted in bytes from the first row, which saves a product for each card."""
    for place in range(n):
        row, wanted = new[place], origins[place]
        for first in range(0, lanes, 8):
            _gather_four(old, row, wanted, word(first))
            _gather_four(old, row, wanted, word(first + 4))


@inline
def _gather_four(old: Array, row: Array, wanted: Array, a: Word) -> None:
    b, c, d = a + word(1), a + word(2), a + word(3)
    row[a], row[b] = old[0, wanted[a] + a], old[0, wanted[b] + b]
    row[c], row[d] = old[0, wanted[c] + c], old[0, wanted[d] + d]


@helper
def _draw_cut(words: Array, room: Array, n: int, used: int, more: int) -> None:
    for lane in range(0, LANES, WIDTH):
        fraction = word_at(load(words, (0, lane), WORDS), word(used)) >> 64 - DEAL_BITS
        store(room, (n + _COUNT, lane), (fraction * (n & 0xFFFF) >> DEAL_BITS) + more)


@inline
def _where_bytes(mask: Lanes) -> Lanes:
    return narrowed(where(mask, spread(0xFF, SHORTS), 0), BYTES)


@helper
def _cut(old: Array, new: Array, room: Array, n: int) -> None:
    """Turn each deck round by its count, one binary digit of the count at a time."""
    count = load(room, (n + _COUNT, 0), SHORTS)
    source, by = old, 1
    while True:
        moves = _where_bytes(count & by != 0)
        # The top cards are kept below the deck, since their own places are filled first.
        for place in range(by):
            store(new, (n + place, 0), load(source, (place, 0), BYTES))
        for place in range(n):
            lower = load(source if place + by < n else new, (place + by, 0), BYTES)
            store(new, (place, 0), either(moves, lower, load(source, (place, 0), BYTES)))
        source, by = new, 2 * by
        if by > n:
            return


@helper
def _merge(deck: Array, turned: Array, room: Array, n: int) -> None:
    """The two packets end at the bottoms of the deck and of the same deck cut. Fills that."""
    count = load(room, (n + _COUNT, 0), SHORTS)
    top_is_longer = exceeds(count + count, spread(n, SHORTS))
    pairs, swapped = where(top_is_longer, n - count, count), _where_bytes(top_is_longer)
    for place in range(n):  # From the top, so that no card is overwritten before it is taken.
        height = n - 1 - place
        low, cut_off = (
            load(deck, (n - 1 - height // 2, 0), BYTES),
            load(turned, (n - 1 - height // 2, 0), BYTES),
        )
        dropped = either(swapped, cut_off, low) if height & 1 else either(swapped, low, cut_off)
        surplus = either(swapped, load(deck, (place, 0), BYTES), load(turned, (place, 0), BYTES))
        in_pairs = _where_bytes(exceeds(pairs, spread(height // 2, SHORTS)))
        store(turned, (place, 0), either(in_pairs, dropped, surplus))
