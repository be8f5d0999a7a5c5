"""Figures, names and sentences as a reader wants them."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from cardlab.basics.amounts import Amount, spelled
from cardlab.cards.card import Card
from cardlab.rules.dealing import Dealing

if TYPE_CHECKING:
    from cardlab.results.intervals import Estimate


def safe(text: str) -> str:
    """Users' text with anything that a terminal would obey written out instead."""
    if text.isprintable():
        return text
    return "".join(
        ascii(letter)[1:-1] if unicodedata.category(letter) in ("Cc", "Cf", "Cs") else letter
        for letter in text
    )


def words(name: str) -> str:
    return name.replace("_", " ")


def heading(name: str) -> str:
    return words(name[:1].upper() + name[1:])


def amount(value: Amount) -> str:
    return spelled(value, ",")


def figure(value: float, digits: int = 4) -> str:
    """To so many significant digits, or to the nearest whole number if that shows more."""
    if value and not 1e-7 <= abs(value) < 1e15:
        return f"{value:.{digits - 1}e}"
    places = digits - 1 - math.floor(math.log10(abs(value))) if value else 0
    return f"{value:,.{max(places, 0)}f}"


def percent(share: float, digits: int = 4) -> str:
    return "100%" if share == 1 else f"{figure(100 * share, digits)}%"


def decimal(exact: Fraction) -> str:
    return format(Decimal(exact.numerator) / Decimal(exact.denominator), ".12g")


def one_in(share: float | Fraction, digits: int = 4) -> str:
    if not share:
        return "never"
    return "1 in 1" if share == 1 else f"1 in {figure(float(1 / share), digits)}"


def estimated(estimate: "Estimate", *, share: bool = False) -> tuple[str, str]:
    """A value and its interval, with enough digits to tell the interval's ends apart."""
    value, low, high, _ = estimate
    show = percent if share else figure
    if value is None:
        return "none", "none"
    if low is None or high is None:
        return show(value), "none"
    digits = 4
    if value and high > low:
        digits = max(3, 2 + math.floor(math.log10(abs(value))) - math.floor(math.log10(high - low)))
    return show(value, digits), f"{show(low, digits)} to {show(high, digits)}"


def with_interval(estimate: "Estimate", approximate: bool = False, *, share: bool = False) -> str:
    value, interval = estimated(estimate, share=share)
    about = "approximate " * approximate
    return value if interval == "none" else f"{value} ({about}95% interval {interval})"


def given_cards(dealing: Dealing) -> list[str]:
    """A line that says which deal, if one was given."""
    return [f"{'Hands' if dealing.sizes else 'Deck'}: {dealing.given}"] * bool(dealing.given)


def listed(names: Sequence[str]) -> str:
    """a, b and c"""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def parts_of(sentence: str, deck: Mapping[str, Card]) -> list[str | Card]:
    """Runs of text, and between them each word that is the name of a card of this deck.

    A game writes its sentences as plain text, so this is the one place where a view reads them.
    Only the look of a word depends on it. What is marked, and what lies where, come from the Step.
    """
    parts: list[str | Card] = []
    for word in re.split(r"(\w+(?:-\w+)*)", sentence):
        if word in deck:
            parts.append(deck[word])
        elif parts and isinstance(parts[-1], str):
            parts[-1] += word
        else:
            parts.append(word)
    return parts
