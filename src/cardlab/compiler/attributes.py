"""Getting and setting attributes, and making objects."""

import dataclasses
import inspect
from collections.abc import Sequence
from enum import Enum
from fractions import Fraction
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from cardlab.basics.authors import is_generated
from cardlab.cards.card import RANK, RANK_BITS, Card
from cardlab.compiler import calls, constants, face_down, memory
from cardlab.compiler.context import Named, Pass
from cardlab.compiler.library.builtin import nothing
from cardlab.compiler.library.core import with_changes
from cardlab.compiler.library.stand_ins import CLASSES, GENERATED
from cardlab.compiler.program import Look
from cardlab.compiler.settings import setting_class
from cardlab.compiler.types import CARD, NUMBERS, Const, Ref, Struct, options_of
from cardlab.compiler.values import TRUE, UNBOUND, Value, as_value, class_of, lift, struct
from cardlab.rules.counters import frozen_but_for_counters, is_writable
from cardlab.rules.game import Game
from cardlab.rules.table import Table
from cardlab.rules.traits import traits_of

MISSING = object()
ON_GAME = 0  # The place of the variables that stand for what `play` keeps on `self`.
_CARD_FIELDS = {
    "_Card__rank": ("and", RANK, Look.RANKS),
    "_Card__suit": ("unsigned_shift_right", RANK_BITS, Look.SUITS),
}


class Bound:
    """The tag of a Struct that holds a function, and its first argument."""


class Super:
    """The tag of a Struct that holds a class, and an object whose later bases are wanted."""


def look_up(classes: Sequence[type], name: str) -> Any:
    """As Python finds a class's attribute, but the library stands in for some classes."""
    for cls in classes:
        for each in (*CLASSES.get(cls, object).__mro__[:-1], cls):
            found = vars(each).get(name, MISSING)
            if is_generated(found) and name in GENERATED:
                return GENERATED[name]
            if found is not MISSING and cls is not object:
                return found
    return MISSING


def is_stand_in(value: Value) -> bool:
    """Whether its class is the compiler's own, as is that of a generator or a dict's view."""
    return class_of(value).__module__.startswith("cardlab.compiler.")


def has_method(value: Value, name: str) -> bool:
    cls = class_of(value)
    plain = issubclass(cls, int | float | str | type | Enum | None | FunctionType)
    return not plain and look_up(cls.__mro__, name) not in (MISSING, None)


def field_names(cls: Any) -> Sequence[str]:
    if cls in (range, slice):
        return "start", "stop", "step"
    if cls is Fraction:
        return "numerator", "denominator"
    if dataclasses.is_dataclass(cls):
        return [each.name for each in dataclasses.fields(cls)]
    return getattr(cls, "_fields", ())


def get(p: Pass, owner: Value, name: str) -> Value:
    return p.each(owner, lambda one: _get(p, one, name))


def _get(p: Pass, owner: Value, name: str) -> Value:
    kind, classes = owner.type, class_of(owner).__mro__
    if classes[0] is Table and name in ("cards", "hands") and not p.frame.function.in_library:
        p.reads_deal = True
    if isinstance(kind, Struct) and kind.tag is Super:
        start, owner = owner.parts
        classes = class_of(owner).__mro__
        classes = classes[classes.index(start.type.obj) + 1 :]  # type: ignore[union-attr]
    elif isinstance(kind, Struct) and name in field_names(kind.tag):
        return owner.parts[field_names(kind.tag).index(name)]
    elif kind == CARD and name in _CARD_FIELDS:
        return _look_at(p, owner, *_CARD_FIELDS[name])
    elif isinstance(kind, Ref) and name in kind.shape.fields:
        if owner.reg in p.building and p.read((p.building[owner.reg], name)) != TRUE:
            p.inferred.learn(kind.shape.traits, f"unset {name}")
        return if_bound(p, memory.get_field(p, owner, name), name)
    elif kind == Const(p.game) and name in p.inferred.on_game:
        value = p.read((ON_GAME, name))
        p.rule_has_state |= _is_in_card_rule(p)
        return p.refuse_keeping(name) if UNBOUND.type in options_of(value.type) else value
    elif name == "_replace" and hasattr(classes[0], "_fields"):
        return struct(Bound, [lift(with_changes), owner])
    elif isinstance(kind, Const) and _holds_data(kind.obj, name):
        return _of_constant(p, kind.obj, name)

    found = _member(p, classes, name)
    if found is MISSING:
        return _missing(p, owner, name)
    if isinstance(kind, Const) and hasattr(kind.obj, "__dict__"):  # It may get one of its own.
        p.outside.read(kind.obj, "member", name, by_user=p.frame.function.is_users)
    if isinstance(found, property):
        return calls.call(p, lift(found.fget), [owner])
    if isinstance(found, staticmethod):
        return lift(found.__func__)
    if isinstance(found, classmethod):
        return struct(Bound, [lift(found.__func__), lift(class_of(owner))])
    if inspect.isfunction(found) or (callable(found) and inspect.ismethoddescriptor(found)):
        return struct(Bound, [lift(found), owner])
    if hasattr(found, "__get__"):
        p.refuse(f"{class_of(owner).__name__}.{name} is not compiled. Use a method or a field")
    return constants.admit(p, found)


def _member(p: Pass, classes: Sequence[type], name: str) -> Any:
    if home := next((cls for cls in classes if name in vars(cls)), None):
        constants.read(p, home, "member", name)
    return look_up(classes, name)


def _missing(p: Pass, owner: Value, name: str) -> Value:
    if name == "__init__":
        return struct(Bound, [lift(nothing), owner])
    if name.startswith("__") or is_stand_in(owner):
        p.refuse(f".{name} is not compiled here. Write it another way")
    if isinstance(owner.type, Const):
        constants.read(p, owner.type.obj, "attribute", name)
        p.refuse(f"{name} is made up as it is asked for, which is not compiled. Copy its value")
    return p.fail(f"{class_of(owner).__name__} has no attribute {name}")


def _look_at(p: Pass, card: Value, operation: str, bits: int, look: Look) -> Value:
    if look is Look.RANKS and _is_in_card_rule(p):
        look = Look.RANKS_BY_RULE
    elif p.frame.function.origin is Card.is_red:
        look = Look.COLOURS
    return as_value(face_down.look(p, look, operation, card.reg, bits=bits))


def _is_in_card_rule(p: Pass) -> bool:
    rule = look_up(type(p.game).__mro__, traits_of(p.game).card_rule)
    is_called = any(frame.function.origin is rule for frame in p.frame.chain())
    return is_called and len(inspect.signature(rule).parameters) == 2  # It has only the card.


def _holds_data(obj: Any, name: str) -> bool:
    """Whether this attribute of a constant can be fetched now, with no code to compile."""
    if isinstance(obj, ModuleType | type) or name in getattr(obj, "__dict__", ()):
        return True
    found = look_up(type(obj).__mro__, name)
    is_code = callable(found) or isinstance(found, property | classmethod) or found is MISSING
    return not is_code or (isinstance(obj, Enum) and name in ("name", "value"))


def _of_constant(p: Pass, obj: Any, name: str) -> Value:
    if isinstance(obj, type):
        constants.check_class(p, obj)
        if inspect.isfunction(found := _member(p, obj.__mro__, name)):
            return lift(found)
    cls = setting_class(obj, name) if obj is p.game else None
    if not cls or ("constant", name) in p.inferred.notes:
        return constants.admit(p, constants.read(p, obj, "attribute", name))
    constants.read(p, obj, "setting", name)
    if cls is list:
        with p.at(name):
            return memory.table_of(p, name)
    if name not in p.setting_values:
        reg = p.emit("load", p.setting(name), kind=NUMBERS[cls].held_in[0], block=p.entry)
        p.setting_values[name] = as_value(reg)
    return p.setting_values[name]


def if_bound(p: Pass, value: Value, name: str) -> Value:
    if UNBOUND.type not in options_of(value.type):
        return value
    return p.each(value, lambda one: p.fail(f"{name} has no value") if one == UNBOUND else one)


def _can_be_on_game(game: Any, name: str) -> bool:
    """Whether Python would simply store this on the game. A frozen dataclass would not."""
    cls = type(game)
    setter: object = cls.__setattr__
    is_usual = is_generated(setter) or setter is frozen_but_for_counters
    is_special = hasattr(look_up(cls.__mro__, name), "__get__") or hasattr(Game, name)
    return is_usual and is_writable(game, name) and not is_special


def put(p: Pass, owner: Value, name: str, value: Value) -> None:
    def on(one: Value) -> None:
        if one.type == Const(p.game) and _can_be_on_game(p.game, name):
            p.inferred.learn(p.inferred.on_game, name)
            p.rule_has_state |= _is_in_card_rule(p)
            p.check_change((ON_GAME, name))
            p.write((ON_GAME, name), value)
            return
        if one.type == Const(p.game) and name in field_names(type(p.game)):
            p.fail(f"the key {name} cannot be set")
        if isinstance(one.type, Const) and one.type.obj is not None:
            p.refuse_keeping(name)
        if isinstance(one.type, Struct):
            p.refuse(f"{name} is set on something that cannot change. Use a plain class")
        if not isinstance(one.type, Ref):
            p.fail(f"{name} cannot be set")
        found = look_up(one.type.cls.__mro__, name)
        if isinstance(found, property):
            calls.call(p, lift(found.fset), [one, value])
            return
        if not (p.frame.function.in_library or isinstance(found, MemberDescriptorType)):
            if hasattr(found, "__get__"):
                p.refuse(f"{name} is both a method and a field, which is not compiled. Rename one")
            if not one.type.cls.__dictoffset__:
                p.fail(f"{name} cannot be set")
        memory.set_field(p, one, name, value)
        if one.reg in p.building:
            p.write((p.building[one.reg], name), TRUE)

    p.each(owner, on)


def construct(p: Pass, cls: Any, arguments: list[Value], named: Named) -> Value:
    constants.check_class(p, cls)
    is_dataclass = is_generated(cls.__init__) and dataclasses.is_dataclass(cls)
    has_more = hasattr(cls, "__post_init__")
    is_frozen = is_dataclass and cls.__dataclass_params__.frozen and not has_more
    if is_frozen or hasattr(cls, "_fields"):
        return struct(cls, list(_fields_from(p, cls, arguments, named).values()))
    if inspect.isfunction(cls.__setattr__):
        p.refuse(f"{cls.__name__} is frozen and has its own set-up. Do not freeze it")

    made = memory.allocate(p, cls)
    shape, site = memory.shape_of(p, made), p.place
    names = [name for name in shape.fields if name.isidentifier()]
    for name in names:  # What Python would find, if the object has no such field of its own.
        found = _member(p, cls.__mro__, name)
        if found is not MISSING and not hasattr(found, "__get__"):
            memory.set_field(p, made, name, constants.admit(p, found))
        elif f"unset {name}" in shape.traits:
            memory.set_field(p, made, name, UNBOUND)
    p.building[made.reg] = site
    if is_dataclass:
        for name, value in _fields_from(p, cls, arguments, named).items():
            put(p, made, name, value)
        if has_more:
            calls.method(p, made, "__post_init__")
    else:
        initialise = look_up(cls.__mro__, "__init__")
        if initialise is not MISSING:
            calls.call(p, lift(initialise), [made, *arguments], named)
        elif arguments or named:
            p.fail(f"{cls.__name__} takes no arguments")
    del p.building[made.reg]
    for name in names:
        if p.read((site, name)) != TRUE:
            p.inferred.learn(shape.root.traits, f"unset {name}")
    p.variables = {name: each for name, each in p.variables.items() if name[0] != site}
    return made


def _fields_from(p: Pass, cls: Any, arguments: list[Value], named: Named) -> Named:
    signature = inspect.signature(cls)
    try:
        given = signature.bind(*arguments, **named).arguments
    except TypeError as error:
        p.fail(f"{cls.__name__}: {error}")
    values, (defaults, factories) = {}, constants.read(p, cls, "defaults")
    for name in field_names(cls):
        if name in given:
            values[name] = given[name]
        elif name in factories:
            with p.at(name):
                values[name] = calls.call(p, constants.admit(p, factories[name]), [])
        elif name in defaults:
            values[name] = constants.admit(p, defaults[name])
    return values
