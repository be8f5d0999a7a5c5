"""`table.draw`, when the cards are dealt face down."""

from typing import Any

from cardlab.compiler.library.core import drawn_card, forbid_changes, leave_to_python, peek
from cardlab.compiler.library.layout import DOUBTS, DRAW_SIZE, DRAW_START, FACE, SEEN_ALONE

TOO_COARSE = "table.draw's `by` may tell apart cards that were taken to be alike"
HAS_EFFECTS = "table.draw's `by` changes something. It must only give a value for the card"


def drawn_face_down(start: int, n: int, by: Any) -> Any:
    """A look at any of these cards asks for them all."""
    if by is not None and any(peek("gathered", start + each) > FACE for each in range(n)):
        _check_doubts(by)
    return (drawn_card(_word(start + each, start, n), by is not None) for each in range(n))


def _word(place: int, start: int, n: int) -> Any:
    word = peek("gathered", place) & SEEN_ALONE - 1
    return word | n << DRAW_SIZE | start << DRAW_START if word > FACE else word


def _check_doubts(by: Any) -> None:
    forbid_changes(HAS_EFFECTS)
    for doubt in range(1, peek("given", DOUBTS) + 1):
        pair = peek("given", DOUBTS + doubt)
        try:
            differ = by(drawn_card(pair >> 8, True)) != by(drawn_card(pair & FACE, True))
        except Exception:  # The game's own `except` must not see it: neither card was drawn.
            differ = True
        if differ:
            leave_to_python(TOO_COARSE)
