"""What in the library stands in for what in Python."""

import builtins
import collections
import functools
import inspect
import itertools
import math
import operator
from fractions import Fraction
from types import ModuleType
from typing import Any

from cardlab.basics.numbers import plain
from cardlab.cards.card import Card
from cardlab.cards.deck import generator
from cardlab.cards.linked import LinkedList
from cardlab.chance.stream import Chance
from cardlab.compiler.library import (
    builtin,
    core,
    harness,
    iterators,
    mappings,
    rationals,
    sequences,
)
from cardlab.rules.table import Table

CLASSES: dict[type, type] = {
    list: sequences.List,
    tuple: sequences.Tuple,
    range: sequences.Range,
    collections.deque: sequences.Deque,
    LinkedList: sequences.Linked,
    dict: mappings.Dict,
    collections.defaultdict: mappings.DefaultDict,
    collections.Counter: mappings.Counter,
    set: mappings.Set,
    frozenset: mappings.Set,
    Fraction: rationals.Rational,
    Chance: harness.CompiledChance,
    Table: harness.CompiledTable,
}


def _namesakes(library: ModuleType, *homes: ModuleType, ending: str = "") -> dict[Any, Any]:
    """Each thing in the `homes` whose name the library defines, with that ending."""
    own = {name: part for name, part in vars(library).items() if inspect.getmodule(part) is library}
    originals = (pair for home in homes for pair in vars(home).items())
    return {original: own[name + ending] for name, original in originals if name + ending in own}


FUNCTIONS: dict[Any, Any] = {
    **_namesakes(builtin, builtins, ending="_"),
    **_namesakes(builtin, functools, math, operator),
    **_namesakes(iterators, itertools),
    itertools.chain.from_iterable: iterators.chain_from,
    range: sequences.new_range,
    dict.fromkeys: mappings.from_keys,
    Card: builtin.new_card,
    inspect.isgenerator: core.is_generator,
    plain: builtin.as_it_is,
    generator: builtin.no_generator,
}

# For the methods that `dataclass` writes, which have no source.
GENERATED = {
    f"__{name}__": builtin.comparing_fields(getattr(operator, name))
    for name in ("eq", "lt", "le", "gt", "ge")
}
