"""Shuffles of one's own: a function from the cards and a chance to the same cards."""

import inspect
import os
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

from cardlab.basics.errors import InputError, blaming, choose, fold, quote
from cardlab.basics.files import as_path
from cardlab.basics.silence import silence
from cardlab.cards.card import Card
from cardlab.chance.shuffles import METHODS, Method, find_steps, named_method, read_method
from cardlab.chance.stream import Chance, Purpose, game_key
from cardlab.loading.own import Home, argument_for, home_of, load_file
from cardlab.loading.usercode.data_files import remember_data_files
from cardlab.rules.mistakes import own_mistakes

_IN_A_FILE = re.compile(r"(.+\.py):([^:/\\]*)", re.IGNORECASE | re.DOTALL)
_TRIALS = 40


@dataclass(frozen=True)
class OwnShuffle:
    """A user's function, with a check on all that it gives back."""

    name: str
    function: Callable[[list[Any], Chance], Any]

    def __call__(self, deck: list[Any], chance: Chance) -> list[Any]:
        with blaming(f"the shuffle {self.name}"), own_mistakes("shuffle"):
            given = self.function(list(deck), chance)
            if not isinstance(given, Iterable):
                raise InputError(f"it returned {quote(given)}. Return the list of cards.")
            cards = list(given)
            _check_same_cards(deck, cards)
        return cards

    def __reduce__(self) -> tuple[Any, ...]:
        home = home_of(self.function)
        return (_fetched, (self.name, home)) if home else (OwnShuffle, (self.name, self.function))


def _fetched(name: str, home: Home) -> OwnShuffle:
    return OwnShuffle(name, home.fetch())


def _check_same_cards(before: list[Any], after: list[Any]) -> None:
    for item in after:
        if not before or type(item) is not type(before[0]):
            raise InputError(f"it returned {quote(item)} as a card. Return one list of the cards.")
    had, has = Counter(before), Counter(after)
    if had.items() != has.items():
        faults = [f"loses {card}" for card in had - has][:1]
        faults += [f"{'repeats' if card in had else 'adds'} {card}" for card in has - had][:1]
        raise InputError(
            f"it {' and '.join(faults)} in a deck of {len(before)}. Return each card once."
        )


def read_steps(method: object, cards: Sequence[Card] | None) -> tuple[Method, ...]:
    """The steps of one shuffle. A user's are tried on `cards`, or with None are only named."""
    find = named_only if cards is None else partial(find_method, cards=cards)
    if isinstance(method, os.PathLike):
        method = os.fspath(method)
    if not isinstance(method, str) or ".py" not in method.lower():
        return read_method(method, find)
    names: list[str] = []
    for piece in method.split("+"):
        if not names or fold(names[-1]) in METHODS or _IN_A_FILE.fullmatch(names[-1]):
            names.append(piece)
        else:  # The + is part of a path.
            names[-1] += f"+{piece}"
    return find_steps(names, find)


def find_method(method: object, cards: Sequence[Card]) -> Method:
    """One step: a built-in's name, `file.py:function`, or a function."""
    if isinstance(method, str) and (match := _IN_A_FILE.fullmatch(method.strip())):
        method = _load_function(match[1], match[2])
    elif isinstance(method, str) and method.strip().lower().endswith(".py"):
        raise InputError(f"name the shuffle's function too, as in {method}:function.")
    if not callable(method):
        return named_method(method)
    remember_data_files(method)
    shuffle = OwnShuffle(argument_for(method), method)
    with silence():
        _try_out(shuffle, list(cards))
    return Method(shuffle.name, shuffle)


def named_only(name: object) -> Method:
    """A built-in method, or else one that has a user's shuffle's name and none of its code."""
    if isinstance(name, str) and _IN_A_FILE.fullmatch(name):
        return Method(name, partial(_refuse, name))
    return named_method(name)


def _refuse(name: str, deck: list[Any], chance: Chance) -> NoReturn:
    raise InputError(f"a saved run holds no code. To run its shuffle, add --method {name}.")


def _load_function(file: str, name: str) -> Any:
    path = as_path(file)
    if "+" in file and not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on long names)
        named_method(file.partition("+")[0])  # More likely, the step before it is misspelt.
    contents = load_file(path, "shuffle")
    if name in contents:
        return contents[name]
    functions = [each for each, value in contents.items() if inspect.isfunction(value)]
    if not functions:
        raise InputError(f"{path} has no function. Define one that takes (cards, chance).")
    return contents[choose(name, functions, f"function in {path}:")]


def _try_out(shuffle: OwnShuffle, cards: list[Card]) -> None:
    """The same chance must give the same order, both at once and later."""

    def attempt(number: int) -> tuple[list[Card], bool]:
        before = random.getstate()
        order = shuffle(cards, Chance(game_key(0, Purpose.SHUFFLE, number)))
        return order, random.getstate() != before

    pairs = [(attempt(number), attempt(number)) for number in range(_TRIALS)]
    for number, pair in enumerate(pairs):
        orders, used_random = zip(*pair, attempt(number), strict=True)
        if all(used_random) or orders.count(orders[0]) < len(orders):
            raise InputError(
                f"the shuffle {shuffle.name} draws on outside chance or remembers earlier calls, "
                "so no seed could repeat it. Use only its arguments: chance.random(), "
                "chance.below(n) and chance.shuffled(cards)."
            )
