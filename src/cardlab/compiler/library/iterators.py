"""The parts of itertools that games use, under their own names."""

import operator
from collections.abc import Iterator
from typing import Any

from cardlab.compiler.library.core import as_constant, check_stop, checked, give_up, is_constant
from cardlab.compiler.library.sequences import Cursor, cursor, has_cursor


def chain(*sources: Any) -> Iterator[Any]:
    return chain_from(sources)


def chain_from(sources: Any) -> Iterator[Any]:
    for source in sources:
        yield from source


def pairwise(items: Any) -> Iterator[Any]:
    before = None
    for each in items:
        if before is not None:
            yield before[0], each
        before = (each,)


def islice(items: Any, *ends: Any) -> Iterator[Any]:
    start, stop, step = (0, ends[0], 1) if len(ends) == 1 else (*ends, 1)[:3]
    start, step, place = start or 0, 1 if step is None else step, 0
    if start < 0 or step < 1 or (stop is not None and stop < start):
        give_up("islice is given odd ends")
    if stop == 0:
        return
    for each in items:
        if place >= start and (place - start) % step == 0:
            yield each
        place += 1
        if place == stop:
            return


def takewhile(test: Any, items: Any) -> Iterator[Any]:
    for each in items:
        if not test(each):
            return
        yield each


def dropwhile(test: Any, items: Any) -> Iterator[Any]:
    dropping = True
    for each in items:
        dropping = dropping and bool(test(each))
        if not dropping:
            yield each


def accumulate(items: Any, func: Any = operator.add) -> Iterator[Any]:
    so_far = None
    for each in items:
        so_far = (each if so_far is None else func(so_far[0], each),)
        yield so_far[0]


def zip_longest(*sources: Any, fillvalue: Any = None) -> Iterator[Any]:
    cursors = tuple(cursor(source) for source in sources)
    while True:
        row: Any = ()
        any_left = False
        for each in cursors:
            has_next = each.has_next()
            row += (each.take() if has_next else fillvalue,)
            any_left |= has_next
        if not any_left:
            return
        yield row


def combinations(items: Any, r: int) -> Iterator[Any]:
    if r < 0:
        raise ValueError
    r = as_constant(r, may_vary=True)
    return _choices(list(items), r, 0, ()) if is_constant(r) else _any_number_of(list(items), r)


def _any_number_of(pool: Any, r: int) -> Iterator[Any]:
    places, spare = list(range(r)), len(pool) - r
    while spare >= 0:
        yield tuple(pool[place] for place in places)
        last = r - 1
        while last >= 0 and places[last] == last + spare:
            last -= 1
        if last < 0:
            return
        places[last:] = range(places[last] + 1, places[last] + 1 + r - last)


def _choices(pool: Any, r: int, start: int, chosen: Any) -> Iterator[Any]:
    if r == 0:
        yield chosen
        return
    for place in range(start, len(pool) - r + 1):
        yield from _choices(pool, r - 1, place + 1, (*chosen, pool[place]))


def permutations(items: Any, r: int | None = None) -> Iterator[Any]:
    pool = tuple(items)
    places = product(range(len(pool)), repeat=as_constant(len(pool) if r is None else r))
    return (tuple(pool[i] for i in row) for row in places if len(set(row)) == len(row))


def product(*sources: Any, repeat: int = 1) -> Iterator[Any]:
    return _rows(tuple(list(source) for source in sources), as_constant(repeat), ())


def _rows(pools: Any, repeat: int, chosen: Any) -> Iterator[Any]:
    if len(chosen) == len(pools) * repeat:
        yield chosen
        return
    for each in pools[len(chosen) % len(pools)]:
        yield from _rows(pools, repeat, (*chosen, each))


class count(Cursor):
    def __init__(self, start: Any = 0, step: Any = 1) -> None:
        self.place, self.step = start, step

    def has_next(self) -> bool:
        return True

    def take(self) -> Any:
        check_stop()
        number, self.place = self.place, checked(self.place, "+", self.step)
        return number


def cycle(items: Any) -> Any:
    return _Cycle(items) if has_cursor(items) else _round_and_round(items)


def _round_and_round(items: Any) -> Iterator[Any]:
    seen = []
    for each in items:
        seen.append(each)
        yield each
    yield from _Cycle(seen)


class _Cycle(Cursor):
    def __init__(self, items: Any) -> None:
        self.place = 0
        # The first time round, Python's reads the list itself, which may change meanwhile.
        is_fixed = isinstance(items, tuple | range | str)
        self.first_round: Any = None if is_fixed else cursor(items)
        self.items = list(items) if is_fixed else []

    def has_next(self) -> bool:
        if self.first_round is not None:
            if self.first_round.has_next():
                return True
            self.first_round = None
        return len(self.items) > 0

    def take(self) -> Any:
        check_stop()
        if self.first_round is not None:
            self.items.append(self.first_round.take())
            return self.items[-1]
        place, self.place = self.place, (self.place + 1) % len(self.items)
        return self.items[place]


class groupby(Cursor):
    """Like Python's, it reads no further ahead than it must."""

    def __init__(self, items: Any, key: Any = None) -> None:
        self.items, self.key, self.place = cursor(items), key, 0
        self.ahead: Any = None  # An item that is read but not given out, and its key.
        self.current: Any = None  # The latest group's key, in a tuple.

    def read_ahead(self) -> bool:
        if not self.items.has_next():
            return False
        each = self.items.take()
        self.ahead = each, each if self.key is None else self.key(each)
        return True

    def has_next(self) -> bool:
        self.place += 1
        while self.ahead is None or (self.current is not None and self.current[0] == self.ahead[1]):
            if not self.read_ahead():
                return False
        return True

    def take(self) -> Any:
        self.current = (self.ahead[1],)
        return self.ahead[1], _Group(self)


class _Group(Cursor):
    def __init__(self, groups: groupby) -> None:
        self.groups, self.place = groups, groups.place

    def has_next(self) -> Any:
        groups = self.groups
        if groups.place != self.place or (groups.ahead is None and not groups.read_ahead()):
            return False
        return groups.current[0] == groups.ahead[1]

    def take(self) -> Any:
        each, self.groups.ahead = self.groups.ahead[0], None
        return each
