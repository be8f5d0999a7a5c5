"""What is done between games where there are no kernels: a row is counted, and a deck is dealt.

Here `scratch` is the whole of a module's memory, which compiler/wasm/desk.py lays out. Both `deck`
and `gathered` are the game's deck.
"""

from typing import Any

from cardlab.chance.stream import DEAL_BITS, STEP, Chance, word_at
from cardlab.compiler.library import harness, layout
from cardlab.compiler.library.core import (
    card_of,
    count_ones,
    dealt_cards,
    leave_card,
    leave_to_python,
    peek,
    poke,
)
from cardlab.compiler.wasm import desk
from cardlab.compiler.wasm.desk import DealerSetup

_FRACTION = 2**DEAL_BITS - 1
_ONES = int.from_bytes([1] * 8)
_TOPS = int.from_bytes([128] * 8, signed=True)
_PATIENCE = 256  # After so many games, half as many cards are tried.


def _get(word: int) -> Any:
    return peek("scratch", word)


def _set(word: int, value: int) -> None:
    poke("scratch", word, value)


def between_games(setup: DealerSetup) -> None:
    """It returns when a game is ready to be played."""
    fault, place, cards = _get(desk.FAULT), _get(desk.PLACE), _get(desk.DEALT)
    if fault == 0:
        _keep_row(place)
        place += 1
        if place % _PATIENCE == 0 and cards > _get(desk.FEWEST):
            cards >>= 1
    elif fault != desk.UNPLAYED:
        if cards >= _get(desk.SIZE):
            leave_to_python("a game has a fault")
        cards *= 2  # It may only have read a card that was not dealt.
    _set(desk.PLACE, place)
    _set(desk.DEALT, cards)
    if place == _get(desk.GAMES):
        leave_to_python("all the games have been played")
    _deal(setup, place, cards)


def _deal(setup: DealerSetup, place: int, cards: int) -> None:
    number, size, source = _get(desk.FIRST) + place, _get(desk.SIZE), _get(desk.SOURCE)
    words, opens = size + 7 >> 3, source == desk.CARRIED and place == 0
    record = _get(desk.RECORDS) + place * words
    poke("given", layout.PLAY_KEY, word_at(_get(desk.PLAY_KEY), number))
    poke("given", layout.SHUFFLE_KEY, word_at(_get(desk.SHUFFLE_KEY), number))
    poke("given", layout.SHUFFLES, 0 if opens else _get(desk.SHUFFLES))
    poke("given", layout.IS_PARTIAL, cards < size)
    if source == desk.DRAWN or opens:
        _draw(Chance(word_at(_get(desk.DEAL_KEY), number)), min(cards, size))
    else:
        _copy(desk.DECK, record if source == desk.LISTED else desk.GATHERED, words)
    if setup.has_braces:
        _shuffle_braces(Chance(word_at(_get(desk.BRACE_KEY), number)), list(dealt_cards(size)))
    if setup.steps:
        _lay_out(harness.shuffled(dealt_cards(size), setup.steps, is_trusted=True))
    if _get(desk.IS_RECORDING):
        _copy(record, desk.DECK, words)


def _draw(chance: Chance, cards: int) -> None:
    """The top cards of what `Deal.draw` gives. Its `pop` would take as long as a game."""
    left, place, fraction, draws = _get(desk.POOL_SIZE), 0, 0, 0
    _copy(desk.LEFT, desk.POOL, (left + 63 >> 6) * desk.PACKET)
    while place < cards:
        code = _get(desk.PLACES + place)
        if code == desk.OPEN:
            if not draws:
                fraction, draws = chance.word() >> 64 - DEAL_BITS, _get(desk.DRAWS_PER_WORD)
            fraction, left, draws = (fraction & _FRACTION) * left, left - 1, draws - 1
            code = _take(fraction >> DEAL_BITS & 511)
        leave_card(card_of(code), place)
        place += 1
    for word in range(cards + 7 >> 3, _get(desk.SIZE) + 7 >> 3):
        _set(desk.DECK + word, layout.UNDEALT * _ONES)


def _take(pick: int) -> Any:
    """One of the cards that are left. A subtraction sets it against all eight counts at once."""
    packet = desk.LEFT
    while pick >= (counts := _get(packet)) >> 56:
        pick, packet = pick - (counts >> 56), packet + desk.PACKET
    word = count_ones((pick * _ONES | _TOPS) - counts & _TOPS)
    eight, shift = _get(packet + 1 + word), 8 * (pick - (counts << 8 >> 8 * word & 255))
    below = (1 << shift) - 1
    _set(packet, counts - (_ONES << 8 * word))
    _set(packet + 1 + word, eight & below | eight >> 8 & ~below)
    return eight >> shift & 255


def _shuffle_braces(chance: Chance, cards: Any) -> None:
    for pair in range(_get(desk.BRACE_PAIRS)):
        start, end = _get(desk.BRACES + 2 * pair), _get(desk.BRACES + 2 * pair + 1)
        _lay_out(chance.shuffled(cards[start:end]), start)


def _lay_out(cards: Any, start: int = 0) -> None:
    for place, card in enumerate(cards, start):
        leave_card(card, place)


def _copy(target: int, source: int, words: int) -> None:
    for word in range(words):
        _set(target + word, _get(source + word))


def _keep_row(place: int) -> None:
    """With no measures, the next cell is counted, so as to count the outcomes."""
    cells, outcome = _get(desk.CELLS), peek("result", 0)
    for column in range(cells):
        _set(_get(desk.ROWS) + place * cells + column, peek("result", column))
    for column in range(max(1, cells - 3)):
        entry = _entry_for(column << desk.COLUMN_SHIFT | outcome, peek("result", 1 + column), place)
        _set(entry + desk.COUNT, _get(entry + desk.COUNT) + 1)


def _entry_for(kind: int, cell: int, place: int) -> Any:
    """From a hash table, in which a slot has the word at which its entry starts."""
    slots, mask = _get(desk.SLOTS), _get(desk.SLOT_MASK)
    slot = (cell + (kind << 24)) * (STEP - 2**64) >> 40 & mask
    while entry := _get(slots + slot):
        if _get(entry + desk.CELL) == cell and _get(entry + desk.KIND) == kind:
            return entry
        slot = slot + 1 & mask
    entry = _get(desk.NEXT_ENTRY)
    _set(slots + slot, entry)
    _set(desk.NEXT_ENTRY, entry + desk.ENTRY)
    for part, value in enumerate((kind, cell, 0, place)):
        _set(entry + part, value)
    return entry
