"""Reading --vary: the keys, and the values to try."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from cardlab.basics import limits
from cardlab.basics.errors import InputError, quote
from cardlab.basics.numbers import plain, read_count
from cardlab.loading.toml import read_value, split_setting

CARDS = ("deck", "hands")
_EXAMPLE = "shuffles=1..10 or ranks=4,8,13"
_OneVary = str | Mapping[str, Iterable[Any]]
Vary = _OneVary | Sequence[_OneVary]


def read_vary(vary: Vary) -> Iterator[tuple[str, object]]:
    """From text such as shuffles=1..10, a mapping of keys to their values, or a list of those."""
    for each in vary if isinstance(vary, list | tuple) and vary else [vary]:
        if isinstance(each, str):
            yield split_setting(each, _EXAMPLE)
        elif isinstance(each, Mapping) and each:
            yield from each.items()
        else:
            raise InputError(f"vary takes keys and values, like {_EXAMPLE}, not {quote(each)}.")


def values_of(given: object, *, of_cards: bool) -> list[Any]:
    """Cards may have commas and dots, so a semicolon divides one deal from the next."""
    if of_cards and isinstance(given, str):
        given = filter(None, map(str.strip, given.split(";")))
    if not (values := read_values(given)):
        raise InputError(f"vary has no values to try. Write it like {_EXAMPLE}.")
    return values


def read_values(values: object) -> list[Any]:
    """From text such as 0..5,7 or any iterable. A list that is past the limit is cut just there."""
    if isinstance(values, str):
        items = _split(values) if values.strip() else []
        values = (value for item in items for value in _expand(item))
    if not isinstance(values := plain(values), Iterable):
        return []
    return list(islice(values, limits.RUNS + 1))


def _split(text: str) -> list[str]:
    """Split at the commas outside brackets."""
    if re.search(r"(^|[,.])\d{1,3},0\d\d(?!\d)", text):
        raise InputError("here a comma divides values. Write 1000 or 1k, not 1,000.")
    items, depth = [""], 0
    for letter in text:
        depth += (letter in "[{") - (letter in "]}")
        if letter == "," and not depth:
            items.append("")
        else:
            items[-1] += letter
    return items


def _expand(item: str) -> Iterable[Any]:
    low, dots, high = item.partition("..")
    if ".py:" in item.lower():  # The dots are a path's, as in ../mine.py:mash.
        return [item.strip()]
    if re.fullmatch(r"\d+-\d+", item.strip()) or (dots and "." in low + high):
        raise InputError(f"cannot vary over {quote(item)}. Write 1..10, or a list like 0.4,0.5.")
    if not dots:
        return [read_value(item)]
    first, last = (read_count(end, "each end of a range", 0, limits.SEED) for end in (low, high))
    if last < first:
        raise InputError(f"the range {item} runs backwards. Write {last}..{first}.")
    return range(first, last + 1)
