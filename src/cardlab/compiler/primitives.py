"""The few operations that the library is built on, and Python's that cannot be written in it."""

import ast
import dataclasses
import inspect
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar, get_args

from cardlab.basics import errors
from cardlab.basics.authors import is_generated, is_users
from cardlab.cards.card import RANK_BITS, Card
from cardlab.chance import stream
from cardlab.compiler import (
    arithmetic,
    attributes,
    calls,
    constants,
    face_down,
    formats,
    memory,
    operators,
)
from cardlab.compiler.arithmetic import whole
from cardlab.compiler.classes import METACLASSES, own_method
from cardlab.compiler.constants import fold, is_simple
from cardlab.compiler.context import Function, Named, Pass, Primitives
from cardlab.compiler.instructions import Area
from cardlab.compiler.library import core, rationals
from cardlab.compiler.library.harness import NARRATION
from cardlab.compiler.library.layout import FACE, LONGEST_CONSTANT
from cardlab.compiler.program import Look
from cardlab.compiler.types import CARD, ITEMS, TEXT, TEXTS, Const, Ref, Struct, options_of
from cardlab.compiler.values import FALSE, NONE, Value, as_value, class_of, constant, lift, struct
from cardlab.rules import table

_Emit = TypeVar("_Emit", bound=Callable[..., Value | None])

TABLE: Primitives = {}


def _primitive(target: Any, first_by_type: bool = True) -> Callable[[_Emit], _Emit]:
    def register(function: _Emit) -> _Emit:
        def emit(p: Pass, given: list[Value], named: Named) -> Value:
            if p.frame.function.is_users:
                try:
                    inspect.signature(function).bind(p, *given, **named)
                except TypeError:
                    p.refuse(calls.OTHER_ARGUMENTS)
            if not (given and first_by_type):
                return function(p, *given, **named) or NONE
            return p.each(given[0], lambda first: function(p, first, *given[1:], **named))

        TABLE[target] = emit
        return function

    return register


# Rings. A Struct can be read like one.


@_primitive(core.size)
def _size(p: Pass, ring: Value) -> Value:
    if isinstance(ring.type, Struct):
        return lift(len(ring.parts))
    return as_value(memory.size(p, ring))


@_primitive(core.item)
def _item(p: Pass, ring: Value, index: Value) -> Value:
    if not isinstance(ring.type, Struct):
        return memory.get_item(p, ring, memory.spot_of(p, ring, whole(p, index)))
    parts = ring.parts
    if not parts or (isinstance(index.type, Const) and not 0 <= index.type.obj < len(parts)):
        p.leave_to_python("there is no such item")
    if isinstance(index.type, Const):
        return parts[int(index.type.obj)]
    cases = [(i, partial(parts.__getitem__, i)) for i in range(len(parts))]
    return p.switch(whole(p, index), cases)


@_primitive(core.put)
def _put(p: Pass, ring: Value, index: Value, value: Value) -> None:
    memory.set_item(p, ring, memory.spot_of(p, ring, whole(p, index)), value)


@_primitive(core.push)
def _push(p: Pass, ring: Value, value: Value, is_kept: Value | None = None) -> None:
    memory.check_room(p, ring)
    tail = memory.move_end(p, ring, "tail", whole(p, is_kept) if is_kept else 1)
    memory.set_item(p, ring, tail, value)


@_primitive(core.push_front)
def _push_front(p: Pass, ring: Value, value: Value) -> None:
    memory.check_room(p, ring)
    head = memory.move_end(p, ring, "head", -1)
    memory.set_item(p, ring, p.emit("unchecked_add", head, -1), value)


@_primitive(core.drop)
def _drop(p: Pass, ring: Value, count: Value) -> None:
    memory.move_end(p, ring, "tail", p.emit("unchecked_sub", 0, whole(p, count)))


@_primitive(core.drop_front)
def _drop_front(p: Pass, ring: Value, count: Value) -> None:
    memory.move_end(p, ring, "head", whole(p, count))


_primitive(core.new_tuple)(partial(memory.allocate, cls=tuple))
_primitive(core.holds_cards)(lambda p, ring: lift(memory.holds_cards(p, ring)))
_primitive(core.eight_cards)(memory.eight_cards)
_primitive(core.can_copy_quickly)(memory.can_copy_quickly)
_primitive(core.copy_quickly)(memory.copy_quickly)


@_primitive(core.stamp)
def _stamp(p: Pass, ring: Value, lasting: Value = FALSE) -> Value:
    if not isinstance(ring.type, Ref):
        return NONE
    if constant(lasting):
        p.inferred.learn(ring.type.shape.traits, "changes")
    p.last_change[p.frame.scope.place] = p.changes
    return as_value(memory.count(p, ring, "changes"))


@_primitive(core.check_unchanged)
def _check_unchanged(p: Pass, ring: Value, stamp: Value) -> None:
    """Changes are counted only for rings that some code changes while it loops over them."""
    if isinstance(ring.type, Ref):
        shape = ring.type.shape
        if p.last_change.get(shape, 0) > p.last_change.get(p.frame.scope.place, p.changes):
            p.inferred.learn(shape.traits, "changes")
        if "changes" in shape.traits:
            differ = p.emit("ne", memory.count(p, ring, "changes"), whole(p, stamp))
            p.fail_if(differ, "a pile is changed in a loop over it. Loop over a list of it")


@_primitive(tuple)
def _tuple(p: Pass, items: Value | None = None) -> Value:
    return calls.as_tuple(p, items or struct(tuple, []))


@_primitive(core.look_up)
def _look_up(p: Pass, key: Value, mapping: Value, default: Value) -> Value:
    """In a constant dict. Gives NotImplemented for a key that needs a search."""
    held = constant(mapping)
    if is_simple(key):
        return lift(held[constant(key)]) if constant(key) in held else default
    if class_of(key) not in (int, bool) or any(isinstance(k, float | Fraction) for k in held):
        if len(held) > LONGEST_CONSTANT:
            p.refuse(
                f"a constant dict of over {LONGEST_CONSTANT} items is compiled only for keys that "
                "are whole numbers. Number the keys"
            )
        return lift(NotImplemented)
    cases = [(int(k), partial(lift, v)) for k, v in held.items() if isinstance(k, int)]
    return p.switch(whole(p, key), [*cases, (0, lambda: default)])


@_primitive(core.pairs_of)
def _pairs_of(p: Pass, mapping: Value, in_order: Value = FALSE) -> Value:
    if type(constant(mapping)) is not dict:
        p.refuse("a constant must be a plain dict to be compiled. Write dict(...) round it")
    if constant(in_order):
        constants.read(p, constant(mapping), "order")
    return struct(tuple, list(map(lift, constant(mapping).items())))


# Types, constants and giving up.


_QUESTIONS: dict[Any, Callable[..., bool]] = {
    core.is_constant: lambda value: isinstance(value.type, Const),
    core.is_made: lambda value: isinstance(value.type, Ref),
    core.is_ring: memory.is_ring,
    core.may_be_undealt: lambda value: (
        memory.is_ring(value) and "undealt" in value.type.shape.traits
    ),
    core.is_generator: lambda value: class_of(value) is calls.Generator,
    core.has_method: lambda value, name: attributes.has_method(value, constant(name)),
    core.own_method: lambda value, name: own_method(class_of(value), constant(name)),
    core.by_fields: lambda value, name: is_generated(getattr(class_of(value), constant(name))),
}
for _target, _question in _QUESTIONS.items():
    _primitive(_target)(lambda p, *given, ask=_question: lift(ask(*given)))

_primitive(core.has_one_type, first_by_type=False)(
    lambda p, value: lift(len(options_of(value.type)) == 1)
)
_primitive(core.by_type)(lambda p, value, function: calls.call(p, function, [value]))
_primitive(core.refuse)(lambda p, cause: p.refuse(constant(cause)))
_primitive(core.give_up)(lambda p, cause: p.fail(constant(cause)))
_primitive(core.leave_to_python)(lambda p, cause: p.leave_to_python(constant(cause)))


@_primitive(core.as_constant)
def _as_constant(p: Pass, value: Value, may_vary: Value = FALSE) -> Value:
    for name, setting in p.setting_values.items():
        if setting == value:
            p.inferred.note(("constant", name))
    if not (constant(may_vary) or isinstance(value.type, Const)):
        p.refuse("this number must be the same in every game. Write it out, or make it a key")
    return value


@_primitive(core.check_stop)
def _check_stop(p: Pass) -> None:
    if not p.setup.built_in:
        p.check_stop()


@_primitive(isinstance)
def _isinstance(p: Pass, value: Value, classes: Value) -> Value:
    if constant(value) is NARRATION:
        p.refuse("a built-in game's moves cannot be looked at in compiled code. Yield them as is")
    wanted = constant(classes)
    listed = wanted if isinstance(wanted, tuple) else getattr(wanted, "__args__", [wanted])
    if any(type(each) not in METACLASSES for each in listed):
        p.refuse("isinstance is compiled only for plain classes. Name each one")
    return fold(p, issubclass, constant(_type(p, value)), wanted)


@_primitive(type)
def _type(p: Pass, value: Value) -> Value:
    if p.frame.function.is_users and attributes.is_stand_in(value):
        p.refuse("the class of a function, a view or an iterator is not compiled. Do not ask it")
    return lift(class_of(value))


@_primitive(callable)
def _callable(p: Pass, value: Value) -> Value:
    is_function = class_of(value) in (Function, attributes.Bound, calls.Partial)
    has_call = attributes.has_method(value, "__call__")
    return lift(is_function or has_call or callable(constant(value)))


@_primitive(partial, first_by_type=False)
def _partial(p: Pass, function: Value, /, *given: Value, **named: Value) -> Value:
    return struct(calls.Partial(tuple(named)), [function, struct(tuple, given), *named.values()])


@_primitive(core.is_look)
def _is_look(p: Pass, look: Value) -> Value:
    if look.type in TEXTS:
        p.refuse(formats.UNREAD)
    name = constant(look)
    return lift(isinstance(name, str) and errors.fold(name) in get_args(table.Look))


@_primitive(getattr)
def _getattr(p: Pass, owner: Value, name: Value) -> Value:
    return p.each(name, lambda one: attributes.get(p, owner, constant(_as_constant(p, one))))


@_primitive(core.set_attribute)
def _set_attribute(p: Pass, owner: Value, name: Value, value: Value) -> None:
    p.each(name, lambda one: attributes.put(p, owner, constant(one), value))


@_primitive(core.fields_of)
def _fields_of(p: Pass, value: Value) -> Value:
    declared = dataclasses.fields(class_of(value))
    return struct(tuple, [attributes.get(p, value, f.name) for f in declared if f.compare])


@_primitive(dataclasses.replace)
def _replace(p: Pass, value: Value, /, **changes: Value) -> Value:
    if not dataclasses.is_dataclass(class_of(value)):
        p.fail("replace takes a dataclass")
    return _with_changes(p, value, **changes)


@_primitive(core.with_changes)
def _with_changes(p: Pass, value: Value, /, **changes: Value) -> Value:
    names = attributes.field_names(class_of(value))
    if list(inspect.signature(class_of(value)).parameters) != list(names):
        p.refuse(
            "replace is compiled only for a class that is given all its fields. Make a new one"
        )
    old = {name: attributes.get(p, value, name) for name in names}
    return calls.call(p, lift(class_of(value)), [], old | changes)


@_primitive(core.make_struct, first_by_type=False)
def _make_struct(p: Pass, tag: Value, *parts: Value) -> Value:
    return struct(constant(tag), parts)


@_primitive(dict, first_by_type=False)
def _dict(p: Pass, /, *items: Value, **named: Value) -> Value:
    made = attributes.construct(p, dict, list(items), {})
    for name, value in named.items():
        with p.at(("key", name)):
            calls.method(p, made, "__setitem__", lift(name), value)
    return made


# Numbers, cards and text.


@_primitive(bool, first_by_type=False)
def _bool(p: Pass, value: Value = FALSE) -> Value:
    return operators.truth(p, value)


@_primitive(int)
def _to_int(p: Pass, value: Value = FALSE) -> Value:
    if is_simple(value):
        return fold(p, int, constant(value))
    return arithmetic.truncated(p, _a_number(p, value))


@_primitive(float)
def _to_float(p: Pass, value: Value) -> Value:
    if is_simple(value):
        return constants.admit(p, constant(fold(p, float, constant(value))))
    if class_of(value) is Fraction:
        return calls.method(p, value, "__float__")
    return as_value(arithmetic.floating(p, _a_number(p, value)))


@_primitive(Fraction, first_by_type=False)
def _fraction(p: Pass, *parts: Value) -> Value:
    if all(map(is_simple, parts)):
        return fold(p, Fraction, *map(constant, parts))
    return calls.call(p, lift(rationals.new_fraction), list(parts))


def _a_number(p: Pass, value: Value) -> Value:
    if not (arithmetic.is_number(value) or value == NONE):
        other = f"a {class_of(value).__name__} is not made a number here. Use an int or a float"
        p.refuse(formats.UNREAD if value.type in TEXTS else other)
    return value


@_primitive(str, first_by_type=False)
def _str(p: Pass, value: Value) -> Value:
    return fold(p, str, constant(value)) if is_simple(value) else _text(p, value)


@_primitive(repr, first_by_type=False)
def _repr(p: Pass, value: Value) -> Value:
    return _text(p, value, method="__repr__")


@_primitive(format, first_by_type=False)
def _text(p: Pass, value: Value, *how: Value, method: str = "__str__") -> Value:
    def run_own(one: Value) -> None:  # A user's __str__ might change the game.
        cls = class_of(one)
        if name := next((each for each in (method, "__repr__") if own_method(cls, each)), None):
            calls.method(p, one, name)

    if any(is_users(class_of(Value(kind))) for kind in options_of(value.type)):
        p.each(value, run_own)
    return Value(TEXT) if how else formats.text(value)


@_primitive(ord)
def _ord(p: Pass, letter: Value) -> Value:
    if not is_simple(letter):
        p.refuse(formats.UNREAD)
    return fold(p, ord, constant(letter))


@_primitive(core.checked)
def _checked(p: Pass, left: Value, sign: Value, right: Value) -> Value:
    return _combined(p, left, right, {"+": ast.Add, "*": ast.Mult}[constant(sign)])


def _combined(p: Pass, left: Value, right: Value, op: type[ast.operator]) -> Value:
    """With a check for overflow, even in the library."""

    def of(other: Value) -> Value:
        both = (left, other)
        if all(map(arithmetic.is_number, both)) and not all(map(is_simple, both)):
            return arithmetic.combine(p, operators.NAMES[op], left, other, checked=True)
        return operators.binary(p, op, left, other)

    return p.each(right, of)


def _compared(p: Pass, left: Value, right: Value, op: type[ast.cmpop]) -> Value:
    return operators.compare(p, op, left, right)


_OPERATORS: dict[Any, str] = {**operators.NAMES, ast.NotEq: "ne"}
for _op, _name in _OPERATORS.items():
    if _op not in (ast.Pow, ast.LShift):
        _emit = _compared if issubclass(_op, ast.cmpop) else _combined
        _primitive(getattr(operator, f"__{_name}__"))(partial(_emit, op=_op))


@_primitive(core.count_ones)
def _count_ones(p: Pass, bits: Value) -> Value:
    return as_value(p.emit("count_ones", whole(p, bits)))


@_primitive(core.card_of)
def _card_of(p: Pass, code: Value) -> Value:
    p.makes_cards = True
    return Value(CARD, (whole(p, code),))


@_primitive(core.drawn_card)
def _drawn_card(p: Pass, word: Value, is_for_by: Value) -> Value:
    card = p.emit("or", whole(p, word), 0)  # A register of its own, to know it by.
    p.draws_cards = True
    if is_for_by != FALSE:
        p.shown_to_by.add(card)
    return Value(CARD, (card,))


@_primitive(core.code_of)
def _code_of(p: Pass, card: Value) -> Value:
    if class_of(card) is not Card:
        p.fail("a Card is needed here")
    if p.setup.face_down:
        return as_value(face_down.look(p, Look.POSITION, "and", card.reg, bits=FACE))
    return as_value(card.reg)


@_primitive(core.draw_order)
def _draw_order(p: Pass, card: Value) -> Value:
    rank = attributes.get(p, card, "_Card__rank").reg
    suit = face_down.look(p, Look.DRAW_ORDER, "unsigned_shift_right", card.reg, bits=RANK_BITS)
    return as_value(p.emit("or", p.emit("shift_left", rank, 2), suit))


@_primitive(core.number_for)
def _number_for(p: Pass, value: Value) -> Value:
    if not is_simple(value):
        p.refuse("table.repeats is compiled for whole numbers, cards and piles. Give those")
    return lift(p.tags.setdefault(("constant", ascii(constant(value))), len(p.tags)))


@_primitive(stream.word_at)
def _word_at(p: Pass, key: Value, position: Value) -> Value:
    word = p.emit("add", whole(p, key), p.emit("mul", whole(p, position), stream.STEP))
    for shift, factor in ((30, stream.MIX_1), (27, stream.MIX_2), (31, 1)):
        mixed = p.emit("xor", word, p.emit("unsigned_shift_right", word, shift))
        word = p.emit("mul", mixed, factor)
    return as_value(word)


@_primitive(core.note_chance)
def _note_chance(p: Pass) -> None:
    p.draws = True


@_primitive(core.forbid_changes)
def _forbid_changes(p: Pass, cause: Value) -> None:
    p.forbid_changes(p.frame, constant(cause))


@_primitive(core.note_print)
def _note_print(p: Pass) -> None:
    p.prints = True


@_primitive(core.scaled)
def _scaled(p: Pass, word: Value, n: Value) -> Value:
    fraction = p.emit("unsigned_shift_right", whole(p, word), 64 - stream.DEAL_BITS)
    p.inferred.spend(4)  # A back end makes five instructions of the next one.
    return as_value(p.emit("wide_mul_shift", fraction, whole(p, n), stream.DEAL_BITS))


# What the code is given, and what it gives back.


@_primitive(core.peek)
def _peek(p: Pass, area: Value, index: Value) -> Value:
    address = p.emit("offset", Area(constant(area)), whole(p, index), 8)
    return as_value(p.emit("load", address, kind="word"))


@_primitive(core.poke)
def _poke(p: Pass, area: Value, index: Value, value: Value) -> None:
    address = p.emit("offset", Area(constant(area)), whole(p, index), 8)
    p.store(address, whole(p, value), tag=None)


@_primitive(core.dealt_cards)
def _dealt_cards(p: Pass, count: Value) -> Value:
    def over_the_deck() -> Value:
        cards = memory.ring_over(p, tuple, CARD, Area("deck"), whole(p, count))
        if not (p.setup.carried or p.setup.steps):
            p.inferred.learn(memory.shape_of(p, cards).traits, "undealt")
        return cards

    if p.shape_here(p.place).fields.get(ITEMS, CARD) == CARD:
        return over_the_deck()
    with p.at("bytes"):  # It shares a variable with tuples of other things, so it needs a copy.
        cards = over_the_deck()
    return attributes.construct(p, tuple, [cards], {})


@_primitive(core.leave_card)
def _leave_card(p: Pass, card: Value, place: Value) -> None:
    byte = p.emit("to_byte", whole(p, _code_of(p, card)))
    p.store(p.emit("offset", Area("gathered"), whole(p, place), 1), byte, tag=None)
