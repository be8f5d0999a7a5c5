"""Compiled code writes no narration. So each format is tried now, to find Python's errors."""

from collections.abc import Callable
from contextlib import suppress
from types import NoneType

from cardlab.cards.card import Card
from cardlab.compiler.constants import is_simple
from cardlab.compiler.context import Pass
from cardlab.compiler.types import SENTENCE, TEXT, Const, Union, options_of
from cardlab.compiler.values import Value, class_of, constant

UNREAD = (
    "text that is made during play can be shown, but not looked at. "
    "Use numbers, or card.rank and card.suit"
)
MAY_BE_EMPTY = "whether this text is empty is not compiled. Test what it is made from, or use None"
_SAMPLES = {int: 1, bool: True, float: 1.0, Card: Card(0, 1)}
_LEAST = _SAMPLES | {int: 0, bool: False}
_OTHER = object()


def is_text(value: Value) -> bool:
    return all(issubclass(class_of(Value(kind)), str) for kind in options_of(value.type))


def is_filled(value: Value) -> bool:
    """Whether it is sure to show as something, as is a card, a number or a sentence."""

    def is_so(one: Value) -> bool:
        if isinstance(one.type, Const) and type(one.type.obj) is str:
            return bool(one.type.obj)
        return one.type == SENTENCE or class_of(one) in (*_SAMPLES, NoneType)

    return all(is_so(Value(kind)) for kind in options_of(value.type))


def text(*pieces: Value) -> Value:
    """Text that shows all these in full."""
    return Value(SENTENCE if any(map(is_filled, pieces)) else TEXT)


def written(p: Pass, write: Callable[..., object], *values: Value) -> Value:
    """The text that `write` makes of these values, if it can for values of their types."""
    for place, value in enumerate(values):
        if isinstance(value.type, Union) and not is_text(value):
            before, after = values[:place], values[place + 1 :]
            return p.each(value, lambda one: written(p, write, *before, one, *after))  # noqa: B023
    samples = list(map(_sample, values))
    try:
        write(*samples)
    except Exception as error:
        if _OTHER in samples:
            p.refuse(
                "this format is not compiled for such a value. Put a plain {...} in an f-string"
            )
        p.fail(f"{type(error).__name__}: {error}", type(error))
    with suppress(Exception):
        if write(*map(_emptiest, values)):
            return Value(SENTENCE)
    return Value(TEXT)


def _emptiest(value: Value) -> object:
    """A number may say how many letters to show."""
    if is_simple(value):
        return constant(value)
    return "" if is_text(value) or class_of(value) not in _SAMPLES else _LEAST[class_of(value)]


def _sample(value: Value) -> object:
    if is_simple(value):
        return constant(value)
    return "x" if is_text(value) else _SAMPLES.get(class_of(value), _OTHER)
