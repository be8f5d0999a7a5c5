"""Each batch's decks, for every kernel: drawn at random, or taken from a list."""

from cardlab.chance.stream import draws_per_word
from cardlab.kernels.block import Block, game_key, game_keys, lanes_in
from cardlab.kernels.jit import Array, helper, inline, kernel, word
from cardlab.kernels.lanes import Kind, Lanes, call, exceeds, load, narrowed, spread, store, where
from cardlab.kernels.stream import DEAL_BITS, FRACTION, shuffle_into, word_at
from cardlab.kernels.widths import BYTES, HALVES, SHORTS, WIDTH
from cardlab.rules.dealing import LANES

SMALL = 64  # Up to so many cards, a pick fits a byte and its arithmetic fits 32 bits.
_SMALL_DRAWS, _LARGE_DRAWS = draws_per_word(SMALL), draws_per_word(SMALL + 1)
_LIMB = (1 << 26) - 1
_PAIRED = Kind(2 * WIDTH, 64)


@helper
def draw_small_picks(block: Block, batch: int, wanted: int) -> None:
    """For the first cards drawn in each lane: which of those left each is. They go in `spare`."""
    source = block.source
    words, picks, n = source.words, source.spare, source.pool
    for lane in range(0, LANES, WIDTH):
        store(words, (0, lane), game_keys(block, block.deal_key, batch, lane))
    for first in range(0, wanted, _SMALL_DRAWS):
        for lane in range(0, LANES, 2 * WIDTH):
            keys = load(words, (0, lane), _PAIRED)
            fraction = word_at(keys, word(first // _SMALL_DRAWS + 1))
            # The fraction's 55 bits, in three parts that can each be multiplied by up to 64.
            top, bottom = narrowed(fraction >> 32, HALVES), narrowed(fraction, HALVES)
            high, middle, low = top >> 6, (top & 63) << 20 | bottom >> 12, bottom >> 9 & 7
            for place in range(first, first + _SMALL_DRAWS):
                left = n - place
                low *= left
                middle = middle * left + (low >> 3)
                high = high * left + (middle >> 26)
                store(picks, (place, lane), high >> 26)
                high, middle, low = high & _LIMB, middle & _LIMB, low & 7


@inline
def _draw_large_picks(block: Block, batch: int, wanted: int) -> None:
    source = block.source
    for lane in range(0, LANES, WIDTH):
        keys = game_keys(block, block.deal_key, batch, lane)
        for first in range(0, wanted, _LARGE_DRAWS):
            fraction = word_at(keys, word(first // _LARGE_DRAWS + 1)) >> 64 - DEAL_BITS
            for place in range(first, first + _LARGE_DRAWS):
                fraction = (fraction & FRACTION) * (source.pool - place & 0xFFFF)
                store(source.shorts, (place, lane), fraction >> DEAL_BITS)


@inline
def _place_cards(block: Block, picks: Array, wanted: int, kind: Kind) -> None:
    """A pick counts only the cards still left. Going back through the earlier picks, and stepping
    over each one, turns it into a spot in the pool. Taking two at once keeps the processor busy.
    """
    for turn in range(0, wanted, 2):
        pick = load(picks, (turn, 0), kind)
        spot, second = pick + 1, _over(load(picks, (turn + 1, 0), kind) + 1, pick)
        for before in range(turn - 1, -1, -1):
            pick = load(picks, (before, 0), kind)
            spot, second = _over(spot, pick), _over(second, pick)
        store(block.decks, (block.source.drawn[turn], 0), _card_at(block, spot, kind))
        if turn + 1 < wanted:
            store(block.decks, (block.source.drawn[turn + 1], 0), _card_at(block, second, kind))


@inline
def _over(spot: Lanes, pick: Lanes) -> Lanes:
    return where(exceeds(spot, pick), spot + 1, spot)


@inline
def _card_at(block: Block, spot: Lanes, kind: Kind) -> Lanes:
    """Lanes cannot look a card up, but its byte is its spot, from 1, and the jumps up to there."""
    card, jumps = spot - 1, block.source.jumps
    for jump in range(len(jumps)):
        card += where(exceeds(spot, spread(jumps[jump, 0], kind)), spread(jumps[jump, 1], kind), 0)
    return card


@inline
def start_from_cards(block: Block) -> None:
    for place in range(block.size):
        store(block.decks, (place, 0), spread(block.source.cards[place], BYTES))


@inline
def _start(block: Block, cards: int) -> int:
    """Lay out the cards that are known, and say how many to draw for the top `cards` places."""
    drawn = block.source.drawn
    if len(drawn) < block.size:
        start_from_cards(block)
    return cards if cards < len(drawn) and not block.dealers.braces else len(drawn)


@kernel
def deal_small(block: Block, batch: int, cards: int) -> None:
    wanted = _start(block, cards)
    draw_small_picks(block, batch, wanted)
    _place_cards(block, block.source.spare, wanted, BYTES)
    if block.dealers.braces:
        call(block.dealers.braces, (block, batch))


@kernel
def deal_large(block: Block, batch: int, cards: int) -> None:
    wanted = _start(block, cards)
    _draw_large_picks(block, batch, wanted)
    _place_cards(block, block.source.shorts, wanted, SHORTS)
    if block.dealers.braces:
        call(block.dealers.braces, (block, batch))


@kernel
def shuffle_braces(block: Block, batch: int) -> None:
    braces = block.source.braces
    for lane in range(lanes_in(block, batch)):
        key, used = game_key(block, block.brace_key, batch, lane), word(0)
        for pair in range(len(braces)):
            cards = block.decks[braces[pair, 0] : braces[pair, 1], lane]
            used = shuffle_into(cards, cards, len(cards), key, used)


@kernel
def take_listed(block: Block, batch: int, cards: int) -> None:
    for lane in range(lanes_in(block, batch)):
        for place in range(block.size):
            block.decks[place, lane] = block.source.listed[batch * LANES + lane, place]
