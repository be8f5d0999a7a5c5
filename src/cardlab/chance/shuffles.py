"""Shuffles as people do them. Each takes a deck, top card first, and gives the new deck."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cardlab.basics import limits
from cardlab.basics.errors import InputError, choose
from cardlab.chance.stream import Chance, Item


def riffle(deck: list[Item], chance: Chance) -> list[Item]:
    """Gilbert-Shannon-Reeds: a fair bit for each new position says which packet fills it."""
    words = [chance.word() for _ in range(0, len(deck), 64)]
    from_top = [words[place // 64] >> place % 64 & 1 for place in range(len(deck))]
    top, bottom = iter(deck), iter(deck[sum(from_top) :])
    return [next(top if bit else bottom) for bit in from_top]


def cut_merge(deck: list[Item], chance: Chance) -> list[Item]:
    """Cut anywhere, then drop cards from the packets' bottoms in turn, the shorter first."""
    size = 1 + chance.below(len(deck))
    shorter, longer = sorted((deck[:size], deck[size:]), key=len)
    return interleave(shorter[::-1], longer[::-1])[::-1]


def overhand(deck: list[Item], chance: Chance) -> list[Item]:
    """Each gap splits with chance 1/8, and the packets are stacked in reverse order."""
    stacked: list[Item] = []
    start = splits = 0
    for place in range(len(deck)):
        if place % 64 == 0:
            splits = chance.word() & chance.word() & chance.word()
        if splits >> place % 64 & 1 or place == len(deck) - 1:
            stacked[:0] = deck[start : place + 1]
            start = place + 1
    return stacked


def cut(deck: list[Item], chance: Chance) -> list[Item]:
    size = chance.below(len(deck))
    return deck[size:] + deck[:size]


def faro_out(deck: list[Item], chance: Chance) -> list[Item]:
    """Interleave the halves perfectly. The top card stays on top."""
    half = (len(deck) + 1) // 2
    return interleave(deck[:half], deck[half:])


def faro_in(deck: list[Item], chance: Chance) -> list[Item]:
    """Interleave the halves perfectly. The top card goes second."""
    half = len(deck) // 2
    return interleave(deck[half:], deck[:half])


def mongean(deck: list[Item], chance: Chance) -> list[Item]:
    """Take the cards into a new pile: the second on top, the third underneath, and so on."""
    return deck[1::2][::-1] + deck[0::2]


def pile(deck: list[Item], chance: Chance, piles: int) -> list[Item]:
    """Deal round the piles, each card on top, and stack them with the first pile on top."""
    return [card for first in range(piles) for card in reversed(deck[first::piles])]


def interleave(first: list[Item], second: list[Item]) -> list[Item]:
    """One from each in turn, then whatever is over."""
    pairs = min(len(first), len(second))
    mixed = [item for place in range(pairs) for item in (first[place], second[place])]
    return mixed + first[pairs:] + second[pairs:]


@dataclass(frozen=True)
class Method:
    name: str
    apply: Callable[[list[Any], Chance], list[Any]] = field(compare=False)
    deterministic: bool = False  # Whether it is known to leave nothing to chance.

    @property
    def built_in(self) -> bool:
        return self.name in METHODS


METHODS = {
    method.name: method
    for method in (
        Method("riffle", riffle),
        Method("cut-merge", cut_merge),
        Method("overhand", overhand),
        Method("cut", cut),
        Method("faro-out", faro_out, deterministic=True),
        Method("faro-in", faro_in, deterministic=True),
        Method("mongean", mongean, deterministic=True),
        *(Method(f"pile-{k}", partial(pile, piles=k), deterministic=True) for k in range(2, 14)),
    )
}


def named_method(name: object) -> Method:
    return METHODS[choose(name, METHODS, "method", "; or file.py:function; or several joined by +")]


def read_method(method: object, find: Callable[[Any], Method] = named_method) -> tuple[Method, ...]:
    """The steps of one shuffle, from text such as cut+riffle."""
    steps = method.split("+", limits.SHUFFLE_STEPS) if isinstance(method, str) else [method]
    return find_steps(steps, find)


def find_steps(steps: Sequence[object], find: Callable[[Any], Method]) -> tuple[Method, ...]:
    if len(steps) > limits.SHUFFLE_STEPS:
        raise InputError(f"a method has at most {limits.SHUFFLE_STEPS} steps. Raise --shuffles.")
    return tuple(map(find, steps))


def shuffle(deck: list[Item], steps: Sequence[Method], times: int, chance: Chance) -> list[Item]:
    for _ in range(times):
        for step in steps:
            deck = step.apply(deck, chance)
    return deck
