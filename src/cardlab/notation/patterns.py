"""From what the words mean to a Deal, with places left open for ?, ... and braces."""

from collections.abc import Sequence

from cardlab.basics import limits
from cardlab.basics.errors import InputError
from cardlab.basics.numbers import counted
from cardlab.cards.card import Card, spaced
from cardlab.notation.deal import Deal
from cardlab.notation.meaning import Meant
from cardlab.notation.picker import Picker
from cardlab.notation.scanning import ANY, CLOSE, OPEN, REST, Word, too_many_cards
from cardlab.notation.spelling import Spelled


def deal_of(hands: list[list[Meant]], deck: Sequence[Card], picker: Picker) -> Deal:
    """One list is a deck, and several are hands."""
    for hand in hands:
        _check_marks(hand)
    typed = [meant for hand in hands for meant in hand]
    _check_size(typed, limits.CARDS)
    picked = _pick(typed, picker)
    _check_size(typed, len(deck))

    places: list[Card | None] = []
    sizes, braces, named = [], [], (deck[place] for place in picked)
    for hand, share in zip(hands, _shares(hands, len(deck)), strict=True):
        start = opened = len(places)
        for word, cards in hand:
            if cards:
                places += [next(named) for _ in range(_size(word, cards))]
            elif word.text == OPEN:
                opened = len(places)
            elif word.text == CLOSE:
                braces += [(opened, len(places))] * (len(places) - opened > 1)
            else:
                places += [None] * (share if word.text == REST else _size(word, cards))
        sizes.append(len(places) - start)

    is_open = len(picked) < len(places)
    return Deal(
        tuple(places),
        tuple(sizes) if len(hands) > 1 else (),
        tuple(deck[place] for place in sorted({*range(len(deck))} - {*picked})) if is_open else (),
        tuple(braces),
        " / ".join(map(_tidy, hands)) if is_open or braces else None,
    )


def _size(word: Word, cards: list[Spelled]) -> int:
    return (len(cards) + (word.text == ANY)) * (1 if word.times is None else word.times)


def _check_marks(hand: list[Meant]) -> None:
    brace, has_rest = None, False
    for word, cards in hand:
        if word.times is not None and len(cards) + (word.text == ANY) != 1:
            raise InputError(f"{word} must count one card, suit, rank or ?. Write it like 5*S.")
        if word.text == REST:
            if has_rest:
                raise InputError(
                    f"{word} comes twice in one deck or hand. Keep one, and write the other with "
                    "its length, like 5*?."
                )
            has_rest = True
        elif word.text == OPEN:
            if brace:
                raise InputError(f"{word} is inside other braces, which do not nest. Take it out.")
            brace = word
        elif word.text == CLOSE:
            if not brace:
                raise InputError(f"{word} closes no brace. Put a {{ before it, or take it out.")
            brace = None
    if brace:
        raise InputError(f"{brace} is not closed. Put a }} after its cards, in the same hand.")


def _check_size(typed: list[Meant], most: int) -> None:
    total = 0
    for word, cards in typed:
        total += _size(word, cards)
        if total > limits.CARDS:
            raise too_many_cards(word)
        if total > most:
            raise InputError(
                f"{word} makes {counted(total, 'card')}, and the deck has only {most}. Take some "
                "out, or raise copies."
            )


def _pick(typed: list[Meant], picker: Picker) -> list[int]:
    words: list[Word] = []
    named: list[Spelled] = []
    for word, cards in typed:
        named += cards if word.times is None else cards * word.times
        words += [word] * (len(named) - len(words))
    picked = picker.pick(named)
    if -1 in picked:
        raise picker.refusal(named[picked.index(-1)], words[picked.index(-1)])
    return picked


def _shares(hands: list[list[Meant]], deck: int) -> list[int]:
    """The cards that each hand's ... stands for. They go one at a time to the smallest hand."""
    sizes = [sum(_size(*meant) for meant in hand) for hand in hands]
    takers = [seat for seat, hand in enumerate(hands) if any(w.text == REST for w, _ in hand)]
    shares = [0] * len(hands)
    for _ in range(deck - sum(sizes) if takers else 0):
        shares[min(takers, key=lambda seat: sizes[seat] + shares[seat])] += 1
    return shares


def _tidy(hand: list[Meant]) -> str:
    words = (
        ("" if word.times is None else f"{word.times}*") + (spaced(cards) or word.text)
        for word, cards in hand
    )
    return spaced(words).replace("{ ", "{").replace(" }", "}")
