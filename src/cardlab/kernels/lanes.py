"""Lanes: one unsigned number for each of many games, worked on all at once.

In a kernel, Lanes take Python's arithmetic, bit and comparison operators, mixed freely with plain
integers. A comparison gives a mask for `where`. A shift by the width or more gives 0.
They are LLVM vectors, which LLVM fits to whatever instructions the processor has.

These functions have a meaning only in a kernel. lowering/lanes.py writes the code of each.
"""

from dataclasses import dataclass
from typing import Any

Lanes = Any


@dataclass(frozen=True)
class Kind:
    """So many lanes, of so many bits."""

    count: int
    bits: int


def spread(value: Any, kind: Kind) -> Lanes:
    """A plain integer in every lane."""


def where(mask: Lanes, yes: Any, no: Any) -> Lanes:
    """Lane by lane, `yes` if the mask is set and `no` if not."""


def either(bits: Lanes, yes: Lanes, no: Lanes) -> Lanes:
    """Bit by bit, `yes` where `bits` has a one and `no` where it has a zero."""


def any_lane(mask: Lanes) -> Any:
    """Whether the mask is set anywhere."""


def load(array: Any, index: tuple[Any, ...], kind: Kind) -> Lanes:
    """Lanes from the neighbouring items of an array that start at `index`.

    Nothing checks the bounds. From a signed array, -1 loads as all ones.
    """


def store(array: Any, index: tuple[Any, ...], lanes: Lanes) -> None:
    """The reverse of `load`."""


def narrowed(lanes: Lanes, kind: Kind) -> Lanes:
    """The same lanes in another width."""


def exceeds(left: Lanes, right: Lanes) -> Lanes:
    """`left > right`, as signed numbers. Most processors can only do that in one step."""


def count_ones(lanes: Lanes) -> Lanes:
    """This and the next two also take single words."""


def reverse_bits(lanes: Lanes) -> Lanes:
    """The top bit comes to the bottom, and so on."""


def shift_in(source: Lanes, lanes: Lanes, by: Lanes) -> Lanes:
    """Shift `lanes` down by less than its width, as the low bits of `source` enter at the top."""


def is_raised(flag: Any) -> Any:
    """Read a one-byte array that another thread may set. A plain read could be optimised away."""


def call(address: int, arguments: tuple[Any, ...]) -> Any:
    """Call a kernel or a program that was compiled apart. An array is given as its start."""
