"""Lists, tuples, deques, linked lists and ranges. All but the last are one thing: a ring."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from cardlab.cards.card import Card
from cardlab.cards.linked import LinkedList
from cardlab.compiler.library.core import (
    by_fields,
    can_copy_quickly,
    check_unchanged,
    checked,
    copy_quickly,
    drop,
    drop_front,
    fields_of,
    give_up,
    is_constant,
    is_ring,
    item,
    make_struct,
    may_be_undealt,
    new_tuple,
    push,
    push_front,
    put,
    refuse,
    size,
    stamp,
)
from cardlab.compiler.library.layout import SLACK


def place_of(index: int, length: int) -> int:
    if index < 0:
        index += length
    if index < 0 or index >= length:
        raise IndexError
    return index


def span(cut: Any, length: int) -> tuple[int, int, int]:
    """A slice's first place, its step, and how many items it has."""
    step = 1 if cut.step is None else cut.step
    if step == 0:
        raise ValueError
    low, high = (-1, length - 1) if step < 0 else (0, length)
    start = _end(cut.start, high if step < 0 else low, low, high, length)
    stop = _end(cut.stop, low if step < 0 else high, low, high, length)
    return start, step, _steps(start, stop, step)


def _end(index: int | None, default: int, low: int, high: int, length: int) -> int:
    if index is None:
        return default
    if index < 0:
        return index + length if index + length > low else low
    return index if index < high else high


def _steps(start: int, stop: int, step: int) -> int:
    way = stop - start if step > 0 else start - stop
    if way <= 0:
        return 0
    return way if step * step == 1 else (way - 1) // (step if step > 0 else -step) + 1


def copy_run(target: Any, source: Any, start: int, count: int) -> None:
    # Reading a chunk must wait for the bytes that were just written to it, so a few go singly.
    if count == 2:
        push(target, item(source, start))
        push(target, item(source, start + 1))
        return
    if can_copy_quickly(source, target, start, count):
        copy_quickly(source, target, start, count)
        return
    end = start + count
    while may_be_undealt(source) and start < end:  # To take one by itself would need it dealt.
        some = end - start if end - start < SLACK else SLACK
        if not can_copy_quickly(source, target, start, some):
            break
        copy_quickly(source, target, start, some)
        start += some
    while start < end:
        push(target, item(source, start))
        start += 1


def add_all(target: Any, items: Any) -> None:
    if is_ring(items):
        copy_run(target, items, 0, size(items))
    else:
        for each in items:
            push(target, each)


def close_gap(ring: Any, start: int, count: int) -> None:
    end = size(ring) - count
    while start < end:
        put(ring, start, item(ring, start + count))
        start += 1
    drop(ring, count)


def contains(items: Any, wanted: Any) -> bool:
    for each in items:
        if each == wanted:
            return True
    return False


class Sequence:
    """What can be done without changing one."""

    def __len__(self) -> Any:
        return size(self)

    def __iter__(self) -> Iterator[Any]:
        place = 0
        while place < size(self):
            yield item(self, place)
            place += 1

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice):
            return item(self, place_of(index, size(self)))
        place, step, count = span(index, size(self))
        made = self._another()
        if is_constant(step) and step == 1:
            copy_run(made, self, place, count)
            return made
        while count > 0:
            push(made, item(self, place))
            place, count = place + step, count - 1
        return made

    def _another(self) -> Any:
        return new_tuple() if isinstance(self, tuple) else []

    def _is_like(self, other: Any) -> bool:
        kind = tuple if isinstance(self, tuple) else list if isinstance(self, list) else deque
        return isinstance(other, kind)

    __contains__ = contains

    def index(self, wanted: Any, start: int = 0, stop: int | None = None) -> int:
        place, start = 0, start + size(self) if start < 0 else start
        for each in self:
            if stop is not None and place >= (stop + size(self) if stop < 0 else stop):
                break
            if place >= start and each == wanted:
                return place
            place += 1
        raise ValueError

    def count(self, wanted: Any) -> int:
        found = 0
        for each in self:
            found += each == wanted
        return found

    def __add__(self, other: Any) -> Any:
        if not self._is_like(other):
            return NotImplemented
        made = self._another()
        add_all(made, self)
        add_all(made, other)
        return made

    def __mul__(self, times: int) -> Any:
        made = self._another()
        for _ in range(times):
            add_all(made, self)
        return made

    __rmul__ = __mul__

    def __eq__(self, other: Any) -> Any:
        if not self._is_like(other):
            return NotImplemented
        return size(self) == size(other) and self._first_difference(other) is None

    def _first_difference(self, other: Any) -> Any:
        if not self._is_like(other):
            raise TypeError
        place = 0
        for mine in self:
            if place >= size(other):
                break
            if mine != item(other, place):
                return mine, item(other, place)
            place += 1
        return None

    def __lt__(self, other: Any) -> Any:
        pair = self._first_difference(other)
        return size(self) < size(other) if pair is None else pair[0] < pair[1]

    def __le__(self, other: Any) -> Any:
        pair = self._first_difference(other)
        return size(self) <= size(other) if pair is None else pair[0] <= pair[1]

    def __gt__(self, other: Any) -> Any:
        pair = self._first_difference(other)
        return size(self) > size(other) if pair is None else pair[0] > pair[1]

    def __ge__(self, other: Any) -> Any:
        pair = self._first_difference(other)
        return size(self) >= size(other) if pair is None else pair[0] >= pair[1]


class Tuple(Sequence):
    def __init__(self, items: Any) -> None:
        add_all(self, items)


class Growing(Sequence):
    """What lists and deques share."""

    def __init__(self, items: Any = ()) -> None:
        add_all(self, items)

    def append(self, value: Any) -> None:
        push(self, value)

    def extend(self, items: Any) -> None:
        add_all(self, items)

    def __iadd__(self, items: Any) -> Any:
        add_all(self, items)
        return self

    def clear(self) -> None:
        drop(self, size(self))

    def copy(self) -> Any:
        return self + self._another()

    def insert(self, index: int, value: Any) -> None:
        if is_constant(index) and index == 0:
            push_front(self, value)
            return
        place = size(self)
        index = _end(index, 0, 0, place, place)
        push(self, value)
        while place > index:
            put(self, place, item(self, place - 1))
            place -= 1
        put(self, index, value)

    def pop(self, index: int = -1) -> Any:
        place = place_of(index, size(self))
        value = item(self, place)
        if is_constant(index) and index == -1:
            drop(self, 1)
        elif is_constant(index) and index == 0:
            drop_front(self, 1)
        else:
            close_gap(self, place, 1)
        return value

    def remove(self, value: Any) -> None:
        close_gap(self, Sequence.index(self, value), 1)

    def reverse(self) -> None:
        low, high = 0, size(self) - 1
        while low < high:
            first = item(self, low)
            put(self, low, item(self, high))
            put(self, high, first)
            low, high = low + 1, high - 1

    def __setitem__(self, index: Any, value: Any) -> None:
        if not isinstance(index, slice):
            put(self, place_of(index, size(self)), value)
            return
        new = list(value)
        start, step, count = span(index, size(self))
        if step == 1:
            rest = self[start + count :]
            drop(self, size(self) - start)
            add_all(self, new)
            add_all(self, rest)
            return
        if len(new) != count:
            raise ValueError
        for each in new:
            put(self, start, each)
            start += step

    def __delitem__(self, index: Any) -> None:
        if not isinstance(index, slice):
            Growing.pop(self, index)
            return
        start, step, count = span(index, size(self))
        if step == 1:
            close_gap(self, start, count)
            return
        for turn in range(count):  # From the right, so that no place moves before its turn.
            close_gap(self, start + step * (turn if step < 0 else count - 1 - turn), 1)


def _check_total(key: Any, alone: bool) -> None:
    """Python sorts by another method, which gives the same only if the keys are in a total order.

    Cards are, by rank. Tuples of them are not, since == sees a card's suit and < does not.
    """
    if isinstance(key, tuple | list):
        for part in key:
            _check_total(part, alone=False)
    elif by_fields(key, "__lt__"):
        _check_total(fields_of(key), alone=False)
    elif not (isinstance(key, int | float | str | None) or (alone and isinstance(key, Card))):
        refuse(
            "a sort is compiled only by numbers, text, tuples of those, or single cards. "
            "Give it such a key"
        )


class List(Growing):
    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        """By insertion, which keeps equal items in their order."""
        keys = self if key is None else self._keys_by(key)
        for start in range(1, size(self)):
            place, value, its_key = start, item(self, start), item(keys, start)
            _check_total(its_key, alone=True)
            while place > 0:
                before = item(keys, place - 1)
                if not (before < its_key if reverse else its_key < before):
                    break
                put(self, place, item(self, place - 1))
                put(keys, place, before)
                place -= 1
            put(self, place, value)
            put(keys, place, its_key)

    def _keys_by(self, key: Any) -> Any:
        """As in Python, the list looks empty to the key."""
        length = size(self)
        drop(self, length)
        try:
            keys = [key(item(self, place)) for place in range(length)]
        except Exception:
            give_up("a sort's key fails")
        if size(self):
            give_up("a list is changed while it is sorted")
        drop(self, -length)
        return keys


class Watched:
    """One that may not change during a loop over it, since Python's would raise or go astray."""

    def __iter__(self) -> Iterator[Any]:
        place, before = 0, stamp(self)
        while place < size(self):
            yield item(self, place)
            check_unchanged(self, before)
            place += 1


def _not_a_slice(index: Any) -> Any:
    if isinstance(index, slice):
        raise TypeError
    return index


class Deque(Watched, Growing):
    def __init__(self, items: Any = (), maxlen: int | None = None) -> None:
        if maxlen is not None and maxlen < 0:
            raise ValueError
        self.maxlen = maxlen
        Deque.extend(self, items)

    def _another(self) -> Any:
        self._check_unbounded()
        return deque()

    def _check_unbounded(self) -> None:
        if self.maxlen is not None:
            refuse("this is not compiled for a deque with a maxlen. Make a list of it")

    def _is_over(self) -> Any:
        return self.maxlen is not None and size(self) > self.maxlen

    def __getitem__(self, index: Any) -> Any:
        return item(self, place_of(_not_a_slice(index), size(self)))

    def __setitem__(self, index: Any, value: Any) -> None:
        Growing.__setitem__(self, _not_a_slice(index), value)

    def __delitem__(self, index: Any) -> None:
        Growing.pop(self, _not_a_slice(index))

    def append(self, value: Any) -> None:
        push(self, value)
        if self._is_over():
            drop_front(self, 1)

    def extend(self, items: Any) -> None:
        if self.maxlen is None:
            add_all(self, items)
            return
        for each in items:
            Deque.append(self, each)

    def __iadd__(self, items: Any) -> Any:
        Deque.extend(self, items)
        return self

    def insert(self, index: int, value: Any) -> None:
        self._check_unbounded()
        Growing.insert(self, index, value)

    def pop(self) -> Any:  # type: ignore[override]
        return Growing.pop(self)

    def popleft(self) -> Any:
        return Growing.pop(self, 0)

    def appendleft(self, value: Any) -> None:
        push_front(self, value)
        if self._is_over():
            drop(self, 1)

    def extendleft(self, items: Any) -> None:
        for each in items:
            Deque.appendleft(self, each)

    def rotate(self, by: int = 1) -> None:
        if size(self) == 0:
            return
        if not is_constant(by):
            by %= size(self)
        for _ in range(by):
            push_front(self, Growing.pop(self))
        for _ in range(-by):
            push(self, Growing.pop(self, 0))


class Linked(Watched):
    """Stands in for LinkedList. The piles and Player are compiled from their own source."""

    def __init__(self) -> None:
        pass

    def __len__(self) -> Any:
        return size(self)

    _size = property(__len__)

    @property
    def _head(self) -> None:
        refuse("the nodes of a linked list are not compiled. Use its methods, or loop over it")

    _tail = _head

    def is_empty(self) -> Any:
        return size(self) == 0

    def add_first(self, data: Any) -> None:
        push_front(self, data)

    def add_last(self, data: Any) -> None:
        push(self, data)

    def remove_first(self) -> Any:
        return Growing.pop(self, 0)  # type: ignore[arg-type]

    def _add_all(self, items: Any) -> None:
        add_all(self, items)

    def _item_at(self, index: int) -> Any:
        return item(self, index)

    def _remove_at(self, index: int) -> Any:
        value = item(self, index)
        while index > 0:
            put(self, index, item(self, index - 1))
            index -= 1
        drop_front(self, 1)
        return value


def new_range(start: int, stop: int | None = None, step: int = 1) -> Any:
    if not (isinstance(start, int) and isinstance(stop, int | None) and isinstance(step, int)):
        raise TypeError
    if step == 0:
        raise ValueError
    return (
        make_struct(range, 0, start, 1) if stop is None else make_struct(range, start, stop, step)
    )


class Range:
    start: int
    stop: int
    step: int

    def __len__(self) -> int:
        return _steps(0, checked(self.stop, "+", checked(self.start, "*", -1)), self.step)

    def __bool__(self) -> bool:
        return len(self) > 0

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice):
            return self.start + self.step * place_of(index, len(self))
        place, step, count = span(index, len(self))
        first = self.start + self.step * place
        return range(first, first + count * step * self.step, step * self.step)

    def __contains__(self, number: Any) -> Any:
        inside = (
            self.start <= number < self.stop if self.step > 0 else self.stop < number <= self.start
        )
        return inside and (number - self.start) % self.step == 0

    def __iter__(self) -> Iterator[int]:
        number, stop, step = self.start, self.stop, self.step
        while number < stop if step > 0 else number > stop:
            yield number
            number = number + step if step in (1, -1) else checked(number, "+", step)


class Cursor:
    """What `iter` and `reversed` give: a place in a sequence."""

    def __init__(self, items: Any, step: int) -> None:
        self.items, self.step = items, step
        self.place = 0 if step > 0 else len(items) - 1
        self.before = stamp(items, True) if isinstance(items, deque | LinkedList) else None

    def has_next(self) -> bool:
        if self.before is not None:
            check_unchanged(self.items, self.before)
        if 0 <= self.place < len(self.items):
            return True
        self.place = -1  # It stays at its end, even if the list grows.
        return False

    def take(self) -> Any:
        place, items = self.place, self.items
        self.place += self.step
        return item(items, place) if is_ring(items) else items[place]

    def __iter__(self) -> Iterator[Any]:
        while self.has_next():
            yield self.take()


def has_cursor(items: Any) -> bool:
    return isinstance(items, Cursor | list | tuple | deque | LinkedList | range | str)


def cursor(items: Any) -> Any:
    if isinstance(items, Cursor):
        return items
    if not has_cursor(items):
        refuse("only a list, a tuple or a pile can be read one item at a time. Use list(...)")
    return Cursor(tuple(items) if isinstance(items, str) else items, 1)
