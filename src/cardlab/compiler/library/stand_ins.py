"""What in the library stands in for what in Python."""

import collections
import functools
import itertools
import math
import operator
from typing import Any

from cardlab.cards.card import Card
from cardlab.cards.linked import LinkedList
from cardlab.chance.stream import Chance
from cardlab.compiler.library import builtin, harness, iterators, mappings, sequences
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
    Chance: harness.CompiledChance,
    Table: harness.CompiledTable,
}

FUNCTIONS: dict[Any, Any] = {
    len: builtin.length,
    range: sequences.new_range,
    sum: builtin.total,
    any: builtin.any_of,
    all: builtin.all_of,
    min: builtin.least,
    max: builtin.most,
    sorted: builtin.in_order,
    reversed: builtin.backwards,
    iter: builtin.iterator,
    next: builtin.following,
    enumerate: builtin.numbered,
    zip: builtin.zipped,
    map: builtin.mapped,
    filter: builtin.filtered,
    abs: builtin.absolute,
    divmod: builtin.divided,
    pow: builtin.power,
    round: builtin.rounded,
    dict.fromkeys: mappings.from_keys,
    Card: builtin.new_card,
    functools.reduce: builtin.reduced,
    math.comb: builtin.ways_to_choose,
    math.floor: builtin.floor,
    math.ceil: builtin.ceiling,
    math.prod: builtin.product_of,
    operator.itemgetter: builtin.item_getter,
    operator.attrgetter: builtin.attribute_getter,
    operator.methodcaller: builtin.method_caller,
    itertools.accumulate: iterators.accumulate,
    itertools.chain: iterators.chain,
    itertools.chain.from_iterable: iterators.chain_from,
    itertools.combinations: iterators.combinations,
    itertools.count: iterators.Count,
    itertools.cycle: iterators.cycle,
    itertools.dropwhile: iterators.dropwhile,
    itertools.groupby: iterators.Groups,
    itertools.islice: iterators.islice,
    itertools.pairwise: iterators.pairwise,
    itertools.permutations: iterators.permutations,
    itertools.product: iterators.product,
    itertools.takewhile: iterators.takewhile,
    itertools.zip_longest: iterators.zip_longest,
}

# For the methods that `dataclass` writes, which have no source.
GENERATED: dict[str, Any] = {
    "__eq__": builtin.same_fields,
    "__lt__": builtin.fields_below,
    "__le__": builtin.fields_up_to,
    "__gt__": builtin.fields_above,
    "__ge__": builtin.fields_down_to,
}
