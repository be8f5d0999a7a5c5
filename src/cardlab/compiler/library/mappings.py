"""Dicts and sets. Card games keep so few things in them that a search is as quick as a hash."""

from collections import Counter as RealCounter
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from cardlab.compiler.library.core import (
    by_fields,
    count_ones,
    fields_of,
    give_up,
    is_constant,
    is_made,
    item,
    look_up,
    own_method,
    pairs_of,
    put,
    refuse,
    size,
)


class _Nothing:
    """In place of an argument that was not given."""


NOTHING: Any = _Nothing()
SET_ORDER = "a set's order is not compiled. Loop over sorted(...) of it, or keep a list"


def _check_key(key: Any) -> None:
    """A search by == stands in for a hash, so the two must agree, and must never change."""
    if type(key).__hash__ is None:
        give_up("this cannot be a key")
    if own_method(key, "__hash__") or (is_made(key) and by_fields(key, "__hash__")):
        refuse("a key with its own __hash__ is not compiled. Use a number, a card or a tuple")
    if isinstance(key, tuple):
        for part in key:
            _check_key(part)
    elif by_fields(key, "__hash__"):
        _check_key(fields_of(key))


class DictView:
    """A dict's keys (part 0), its values (part 1), or both."""

    def __init__(self, mapping: Any, part: int | None) -> None:
        self.mapping, self.part = mapping, part

    def __len__(self) -> int:
        return len(self.mapping)

    def __iter__(self) -> Iterator[Any]:
        for pair in self.mapping.stored_pairs():
            yield pair if self.part is None else pair[self.part]

    def __eq__(self, other: Any) -> Any:
        refuse("a dict's keys or values cannot be compared as they are. Use set(...) or list(...)")


class Dict:
    """A constant dict is looked up while compiling. One that is made in play is two rings."""

    def __init__(self, items: Any = ()) -> None:
        self._keys: deque[Any] = deque()
        self._values: list[Any] = []
        Dict.update(self, items)

    def stored_pairs(self) -> Iterator[Any]:
        if is_constant(self):
            yield from pairs_of(self, in_order=True)
            return
        place = 0
        for key in self._keys:
            yield key, item(self._values, place)
            place += 1

    def _find(self, key: Any) -> int | None:
        if is_constant(self):
            refuse("this changes a dict that is kept from game to game. Make it anew in play")
        _check_key(key)
        for place in range(size(self._keys)):
            if item(self._keys, place) == key:
                return place
        return None

    def get(self, key: Any, default: Any = None) -> Any:
        if not is_constant(self):
            place = self._find(key)
            return default if place is None else item(self._values, place)
        _check_key(key)
        pairs = pairs_of(self)
        found = look_up(key, self, default)
        if found is not NotImplemented:
            return found
        for known, value in pairs:
            if known == key:
                return value
        return default

    def __getitem__(self, key: Any) -> Any:
        found = Dict.get(self, key, NOTHING)
        return self.__missing__(key) if found is NOTHING else found

    def __missing__(self, key: Any) -> Any:
        raise KeyError

    def __setitem__(self, key: Any, value: Any) -> None:
        place = self._find(key)
        if place is None:
            self._keys.append(key)
            self._values.append(value)
        else:
            put(self._values, place, value)

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def __contains__(self, key: Any) -> bool:
        return Dict.get(self, key, NOTHING) is not NOTHING

    def __len__(self) -> int:
        return len(pairs_of(self) if is_constant(self) else self._keys)

    def __iter__(self) -> Iterator[Any]:
        for key, _ in self.stored_pairs():
            yield key

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        same = all(Dict.get(other, key, NOTHING) == value for key, value in self.stored_pairs())  # type: ignore[arg-type]
        return same and len(self) == len(other)

    def __or__(self, other: Any) -> Any:
        made = self.copy()
        Dict.update(made, other)
        return made

    def keys(self) -> DictView:
        return DictView(self, 0)

    def values(self) -> DictView:
        return DictView(self, 1)

    def items(self) -> DictView:
        return DictView(self, None)

    def copy(self) -> Any:
        return dict(self.stored_pairs())

    def update(self, items: Any) -> None:
        for key, value in items.stored_pairs() if isinstance(items, dict) else items:  # type: ignore[attr-defined]
            Dict.__setitem__(self, key, value)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self, key: Any, default: Any = NOTHING) -> Any:
        place = self._find(key)
        if place is None:
            if default is NOTHING:
                raise KeyError
            return default
        del self._keys[place]
        return self._values.pop(place)

    def clear(self) -> None:
        self._keys.clear()
        self._values.clear()


def from_keys(keys: Any, value: Any = None) -> Any:
    return {key: value for key in keys}  # noqa: C420 (this stands in for dict.fromkeys)


class DefaultDict(Dict):
    def __init__(self, factory: Any, items: Any = ()) -> None:
        Dict.__init__(self, items)
        self.default_factory = factory

    def __missing__(self, key: Any) -> Any:
        self[key] = value = self.default_factory()
        return value

    def copy(self) -> Any:
        return defaultdict(self.default_factory, self)


class Counter(Dict):
    def __init__(self, items: Any = ()) -> None:
        Dict.__init__(self)
        self.update(items)

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        self.pop(key, None)

    def update(self, items: Any, sign: int = 1) -> None:
        for key in items:
            self[key] += sign * (items[key] if isinstance(items, dict) else 1)

    def subtract(self, items: Any) -> None:
        self.update(items, -1)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> Any:
        ranked = sorted(self.stored_pairs(), key=lambda pair: pair[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def copy(self) -> Any:
        return RealCounter(self)

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, RealCounter):
            return Dict.__eq__(self, other)
        return all(self[key] == other[key] for keys in (self, other) for key in keys)

    def __or__(self, other: Any) -> Any:
        refuse("| is not compiled for a Counter. Loop over its items")


def members(items: Any) -> Any:
    """The items in no particular order, for uses to which that cannot matter."""
    return items.stored_members() if isinstance(items, set | frozenset) else items  # type: ignore[union-attr]


def orderless(items: Any, key: Any) -> Any:
    """The same, for sorting. Items that tie would show a set's order, so there may be none."""
    return (
        without_ties(members(items))
        if isinstance(items, set | frozenset) and key is None
        else items
    )


def without_ties(items: Any) -> Iterator[Any]:
    for each in items:
        if not isinstance(each, int | str):
            refuse(SET_ORDER)
        yield each


def _a_set(other: Any) -> Any:
    if not isinstance(other, set | frozenset):
        refuse("this operator is compiled only between two sets. Write set(...) round each")
    return other


class Set:
    """Small numbers are bits of one word. A constant set is only a row of its members."""

    def __init__(self, items: Any = ()) -> None:
        self._bits, self._is_plain = 0, True
        self._others: list[Any] = []
        self.update(items)

    def stored_members(self) -> Iterator[Any]:
        if not is_made(self):
            yield from self
            return
        if not self._is_plain:
            refuse("a set of bools or IntEnums can only be searched and counted. Use int(...)")
        bits = self._bits
        while bits:
            yield count_ones((bits & -bits) - 1)
            bits &= bits - 1
        yield from self._others

    def _has_bit(self, member: Any) -> Any:
        if not is_made(self):
            refuse("this changes a set that is kept from game to game. Make it anew in play")
        if isinstance(member, float):
            refuse("a set of fractions is not compiled. Use whole numbers")
        _check_key(member)
        return isinstance(member, int) and 0 <= member < 63

    def __iter__(self) -> Any:
        refuse(SET_ORDER)

    pop = __iter__

    def add(self, member: Any) -> None:
        if self._has_bit(member):
            self._bits |= 1 << member
            if type(member) is not int:  # A bit would come back as a plain number.
                self._is_plain = False
        elif member not in self._others:
            self._others.append(member)

    def discard(self, member: Any) -> None:
        if self._has_bit(member):
            self._bits &= ~(1 << member)
        elif member in self._others:
            self._others.remove(member)

    def remove(self, member: Any) -> None:
        if member not in self:
            raise KeyError
        self.discard(member)

    def update(self, items: Any) -> None:
        for member in members(items):
            self.add(member)

    def clear(self) -> None:
        self._bits = 0
        self._others.clear()

    def __contains__(self, member: Any) -> Any:
        if not is_made(self):
            _check_key(member)
            return any(each == member for each in self)
        return self._bits >> member & 1 == 1 if self._has_bit(member) else member in self._others

    def __len__(self) -> Any:
        return count_ones(self._bits) + len(self._others) if is_made(self) else size(self)

    def __le__(self, other: Any) -> Any:
        if not isinstance(other, set | frozenset):
            return NotImplemented
        if not (is_made(self) and is_made(other)):
            return all(member in other for member in self.stored_members())
        lacks_bits = self._bits & ~other._bits  # type: ignore[union-attr]
        return not lacks_bits and all(each in other for each in self._others)

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, set | frozenset):
            return NotImplemented
        return self <= other and len(self) == len(other)

    def __lt__(self, other: Any) -> Any:
        return self <= other and len(self) < len(other)

    def __ge__(self, other: Any) -> Any:
        return other <= self if isinstance(other, set | frozenset) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self >= other and len(self) > len(other)

    def _new(self, items: Any) -> Any:
        return frozenset(items) if isinstance(self, frozenset) else set(items)

    def intersection(self, other: Any) -> Any:
        others = set(other)
        return self._new(member for member in self.stored_members() if member in others)

    def difference(self, other: Any) -> Any:
        others = set(other)
        return self._new(member for member in self.stored_members() if member not in others)

    def union(self, other: Any) -> Any:
        made = self._new(self)
        made.update(other)
        return made

    def __and__(self, other: Any) -> Any:
        return self.intersection(_a_set(other))

    def __sub__(self, other: Any) -> Any:
        return self.difference(_a_set(other))

    def __or__(self, other: Any) -> Any:
        return self.union(_a_set(other))

    def __ior__(self, other: Any) -> Any:
        if isinstance(self, frozenset):
            return NotImplemented
        self.update(_a_set(other))
        return self

    def __isub__(self, other: Any) -> Any:
        if isinstance(self, frozenset):
            return NotImplemented
        for member in members(set(_a_set(other))):
            self.discard(member)
        return self

    def issubset(self, other: Any) -> Any:
        return self <= set(other)

    def issuperset(self, other: Any) -> Any:
        return self >= set(other)

    def isdisjoint(self, other: Any) -> bool:
        return not self.intersection(other)

    def copy(self) -> Any:
        return self._new(self)
