"""Python's built-in functions, each with _ after its name, and some of math and operator."""

import itertools
from collections.abc import Iterator
from enum import Enum, EnumType
from typing import Any

from cardlab.basics.errors import InputError
from cardlab.cards.card import RANK_BITS
from cardlab.cards.linked import LinkedList
from cardlab.compiler.library.core import (
    card_of,
    checked,
    fields_of,
    give_up,
    has_method,
    has_one_type,
    is_constant,
    is_generator,
    leave_to_python,
    new_tuple,
    note_print,
    own_method,
    push,
    refuse,
    size,
)
from cardlab.compiler.library.mappings import NOTHING, DictView, members, orderless
from cardlab.compiler.library.sequences import Cursor, add_all, cursor, has_cursor

STAR = "a star before a list of unknown length is not compiled here. Pass the list itself"


def len_(items: Any) -> Any:
    if isinstance(items, str | EnumType):
        return size(tuple(items))
    if not has_method(items, "__len__"):
        give_up("this has no length")
    count = items.__len__()
    if own_method(items, "__len__") and not (type(count) is int and count >= 0):
        give_up("a length is not a count")
    return count


def sum_(items: Any, start: Any = 0) -> Any:
    if isinstance(start, str):
        give_up("text cannot be summed")
    for each in members(items):
        before, start = start, checked(start, "+", each)
        # How `sum` rounds depends on the version of Python, but all agree on an exact sum.
        if isinstance(start, float) and (start - before != each or start - each != before):
            leave_to_python("`sum` has to round some fractions. Add them up in a loop")
    return start


def prod(items: Any, *, start: Any = 1) -> Any:
    for each in members(items):
        start = checked(start, "*", each)
    return start


def any_(items: Any) -> bool:
    for each in members(items):
        if each:
            return True
    return False


def all_(items: Any) -> bool:
    for each in members(items):
        if not each:
            return False
    return True


def _best(values: Any, key: Any, default: Any, greatest: bool) -> Any:
    best: Any = None
    for each in orderless(values[0] if len(values) == 1 else values, key):
        worth = each if key is None else key(each)
        if best is None or (worth > best[0] if greatest else worth < best[0]):
            best = worth, each
    if best is not None:
        return best[0 if key is None else 1]
    if default is NOTHING:
        raise ValueError
    return default


def min_(*values: Any, key: Any = None, default: Any = NOTHING) -> Any:
    return _best(values, key, default, False)


def max_(*values: Any, key: Any = None, default: Any = NOTHING) -> Any:
    return _best(values, key, default, True)


def sorted_(items: Any, *, key: Any = None, reverse: bool = False) -> Any:
    made = list(orderless(items, key))
    made.sort(key=key, reverse=reverse)
    return made


def sifted(pairs: Any) -> Any:
    """A list of the items that are wanted. The processor could seldom guess which those are."""
    made: list[Any] = []
    for each, is_wanted in pairs:
        if has_one_type(each) and has_one_type(is_wanted) and not is_constant(is_wanted):
            push(made, each, bool(is_wanted))
        elif is_wanted:
            push(made, each)
    return made


def reversed_(items: Any) -> Any:
    if isinstance(items, str):
        return Cursor(tuple(items), -1)
    if isinstance(items, dict | DictView) or (
        has_method(items, "__reversed__") and not has_cursor(items)
    ):
        refuse("only a list, a tuple or a range is reversed in compiled code. Use list(...)")
    if isinstance(items, LinkedList) or not has_method(items, "__getitem__"):
        give_up("this cannot be reversed")
    return Cursor(items, -1)


def iter_(items: Any) -> Any:
    return items if is_generator(items) else cursor(items)


def next_(items: Any, default: Any = NOTHING) -> Any:
    if is_generator(items):
        for each in items:
            return each
    elif not has_method(items, "has_next"):
        refuse("next is compiled only for an iterator that play makes. Make it there")
    elif items.has_next():
        return items.take()
    if default is NOTHING:
        raise StopIteration
    return default


def enumerate_(items: Any, start: int = 0) -> Iterator[Any]:
    for each in items:
        yield start, each
        start += 1


def zip_(*sources: Any, strict: bool = False) -> Iterator[Any]:
    if not sources:
        return
    if len(sources) == 2 and not has_cursor(sources[1]):
        yield from _led_by_second(cursor(sources[0]), sources[1], strict)
        return
    others = tuple(cursor(source) for source in sources[1:])
    for first in sources[0]:
        row: Any = (first,)
        for other in others:
            if not other.has_next():
                if strict:
                    raise ValueError
                return
            row += (other.take(),)
        yield row
    if strict and any(other.has_next() for other in others):
        raise ValueError


def _led_by_second(first: Any, second: Any, strict: bool) -> Iterator[Any]:
    held = (first.take(),) if first.has_next() else None
    if held is None and not strict:
        return
    for each in second:
        if held is None:
            raise ValueError
        yield held[0], each
        held = (first.take(),) if first.has_next() else None
        if held is None and not strict:
            return
    if held is not None and strict:
        raise ValueError


def columns(rows: Any, *, strict: bool = False) -> Iterator[Any]:
    """zip(*rows), for any number of rows."""
    cursors = [cursor(row) for row in rows]
    while cursors:
        column = new_tuple()
        for each in cursors:
            if not each.has_next():
                if strict and (size(column) or any(other.has_next() for other in cursors)):
                    raise ValueError
                return
            push(column, each.take())
        yield column


def print_(*values: Any, sep: Any = None, end: Any = None, flush: Any = False) -> None:
    print_all(values, sep=sep, end=end)


def print_all(values: Any, *, sep: Any = None, end: Any = None, flush: Any = False) -> None:
    """It is narration, so nothing is written."""
    note_print()
    check_words(each for each in (sep, end) if each is not None)
    for each in values:
        str(each)


def reduce(function: Any, items: Any, start: Any = NOTHING) -> Any:
    for each in items:
        start = each if start is NOTHING else function(start, each)
    if start is NOTHING:
        raise TypeError
    return start


def map_(function: Any, *sources: Any) -> Iterator[Any]:
    for row in zip_(*sources):
        yield function(*row)


def filter_(test: Any, items: Any) -> Iterator[Any]:
    for each in items:
        if each if test is None else test(each):
            yield each


def abs_(number: Any) -> Any:
    return checked(number, "*", -1 if number < 0 else 1)


def divmod_(number: Any, by: Any) -> Any:
    return number // by, number % by


def pow_(base: Any, exponent: Any) -> Any:
    if isinstance(base, float) or isinstance(exponent, float):
        refuse("powers of fractions are not compiled. Multiply instead")
    if is_constant(exponent) and not 0 <= exponent < 10_000:
        refuse("a negative or huge power is not compiled. Divide or multiply instead")
    if not 0 <= exponent < 10_000:
        leave_to_python("a power is a fraction, or too large for compiled code")
    return prod(base for _ in range(exponent))


def floor(number: Any) -> Any:
    return int(number) - (number < int(number))


def ceil(number: Any) -> Any:
    return int(number) + (number > int(number))


def comb(n: int, k: int) -> Any:
    if not (isinstance(n, int) and isinstance(k, int)):
        give_up("comb takes whole numbers")
    if n < 0 or k < 0:
        raise ValueError
    ways = 1
    for taken in range(k):
        ways = checked(ways, "*", n - taken) // (taken + 1)
    return ways


def round_(number: Any) -> Any:
    low = floor(number)
    return low + (number - low > 0.5 or (number - low == 0.5 and low % 2 == 1))


def member_of(enum: Any, value: Any) -> Any:
    if isinstance(value, enum):
        return value
    for member in enum:
        if member.value == value:
            return member
    raise ValueError


def itemgetter(index: Any) -> Any:
    return lambda holder, index=index: holder[index]


def attrgetter(name: str) -> Any:
    return lambda owner, name=name: getattr(owner, name)


def methodcaller(name: str) -> Any:
    return lambda owner, name=name: getattr(owner, name)()


def new_card(suit: int, rank: int) -> Any:
    if not (_is_within(suit, 0, 3) and _is_within(rank, 1, 13)):
        raise InputError
    return card_of(suit << RANK_BITS | rank)


def _is_within(number: Any, low: int, high: int) -> bool:
    return isinstance(number, int) and not isinstance(number, bool) and low <= number <= high


# What the compiler itself calls.


def nothing(*values: Any) -> None:
    pass


def as_it_is(value: Any) -> Any:
    return value


def no_generator(*rng: Any) -> None:
    refuse("shuffle draws on chance from outside the table. Use table.chance.shuffled(cards)")


def comparing_fields(compare: Any) -> Any:
    """A comparison as `dataclass` writes it."""

    def method(one: Any, other: Any) -> Any:
        is_alike = type(one) is type(other)
        return compare(fields_of(one), fields_of(other)) if is_alike else NotImplemented

    return method


def joined(first: Any, second: Any, third: Any) -> Any:
    made = new_tuple()
    for part in (first, second, third):
        add_all(made, part)
    return made


def call_with(function: Any, values: Any) -> Any:
    """A call with a star, on a list whose length is not known."""
    if function is min or function is max:
        if not values:
            give_up("a star gives no values")
        return function(values) if len(values) > 1 else function(values[0])
    if function is itertools.chain:
        return itertools.chain.from_iterable(values)
    return refuse(STAR)


def check_length(items: Any, targets: int, has_star: bool) -> None:
    if len(items) < targets - 1 if has_star else len(items) != targets:
        raise ValueError


def check_words(items: Any) -> None:
    for each in items:
        if not isinstance(each, str):
            give_up("only text can be joined")


def check_format(value: Any) -> None:
    if not isinstance(value, int | float | str | Enum):
        give_up("this cannot take a format")
