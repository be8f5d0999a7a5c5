"""Getting and setting attributes, and making objects."""

import dataclasses
import inspect
from collections.abc import Sequence
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any, NoReturn

from cardlab.cards.card import RANK, RANK_BITS
from cardlab.compiler import calls, memory
from cardlab.compiler.context import Pass
from cardlab.compiler.library.builtin import nothing
from cardlab.compiler.library.stand_ins import CLASSES, GENERATED
from cardlab.compiler.settings import setting_class
from cardlab.compiler.values import (
    CARD,
    INT,
    NUMBERS,
    TRUE,
    UNBOUND,
    Const,
    Record,
    Ref,
    Value,
    class_of,
    lift,
    options_of,
    record,
)
from cardlab.rules.game import Game

MISSING = object()
ON_GAME = 0  # The place of the variables that stand for what `play` keeps on `self`.
_CARD_FIELDS = {
    "_Card__rank": f"and i64 {{}}, {RANK}",
    "_Card__suit": f"lshr i64 {{}}, {RANK_BITS}",
}


class Bound:
    """The tag of a Record that holds a function, and its first argument."""


class Super:
    """The tag of a Record that holds a class, and an object whose later bases are wanted."""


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


def is_generated(function: object) -> bool:
    """Whether `dataclass` or `NamedTuple` wrote it, so that it has no source."""
    return isinstance(function, FunctionType) and function.__code__.co_filename == "<string>"


def has_method(value: Value, name: str) -> bool:
    cls = class_of(value)
    plain = issubclass(cls, int | float | str | type | Enum | None | FunctionType)
    return not plain and look_up(cls.__mro__, name) not in (MISSING, None)


def field_names(cls: Any) -> Sequence[str]:
    if cls in (range, slice):
        return "start", "stop", "step"
    if dataclasses.is_dataclass(cls):
        return [each.name for each in dataclasses.fields(cls)]
    return getattr(cls, "_fields", ())


def get(p: Pass, owner: Value, name: str) -> Value:
    return p.each(owner, lambda one: _get(p, one, name))


def _get(p: Pass, owner: Value, name: str) -> Value:
    kind, classes = owner.type, class_of(owner).__mro__
    if isinstance(kind, Record) and kind.tag is Super:
        start, owner = owner.parts
        classes = class_of(owner).__mro__
        classes = classes[classes.index(start.type.obj) + 1 :]  # type: ignore[union-attr]
    elif isinstance(kind, Record) and name in field_names(kind.tag):
        return owner.parts[field_names(kind.tag).index(name)]
    elif kind == CARD and name in _CARD_FIELDS:
        return Value(INT, (p.get(_CARD_FIELDS[name].format(owner.reg)),))
    elif isinstance(kind, Ref) and name in kind.shape.fields:
        if owner.reg in p.building and p.read((p.building[owner.reg], name)) != TRUE:
            p.inferred.learn(kind.shape.traits, f"unset {name}")
        return if_bound(p, memory.get_field(p, owner, name), name)
    elif kind == Const(p.game) and name in p.inferred.on_game:
        value = p.read((ON_GAME, name))
        return _refuse_keeping(p, name) if UNBOUND.type in options_of(value.type) else value
    elif name == "_replace" and hasattr(classes[0], "_fields"):
        return record(Bound, [lift(dataclasses.replace), owner])
    elif isinstance(kind, Const) and _holds_data(kind.obj, name):
        return _of_constant(p, kind.obj, name)

    found = look_up(classes, name)
    if found is MISSING:
        if name == "__init__":
            return record(Bound, [lift(nothing), owner])
        p.fail(f"{class_of(owner).__name__} has no attribute {name}")
    if isinstance(found, property):
        return calls.call(p, lift(found.fget), [owner])
    if isinstance(found, staticmethod):
        return lift(found.__func__)
    if isinstance(found, classmethod):
        return record(Bound, [lift(found.__func__), lift(class_of(owner))])
    if inspect.isfunction(found) or (callable(found) and inspect.ismethoddescriptor(found)):
        return record(Bound, [lift(found), owner])
    if hasattr(found, "__get__"):
        p.refuse(f"{class_of(owner).__name__}.{name} is not compiled. Use a method or a field")
    return lift(found)


def _holds_data(obj: Any, name: str) -> bool:
    """Whether this attribute of a constant can be fetched now, with no code to compile."""
    if isinstance(obj, ModuleType | type) or name in getattr(obj, "__dict__", ()):
        return True
    found = look_up(type(obj).__mro__, name)
    is_code = callable(found) or isinstance(found, property | classmethod) or found is MISSING
    return not is_code or (isinstance(obj, Enum) and name in ("name", "value"))


def _of_constant(p: Pass, obj: Any, name: str) -> Value:
    if isinstance(obj, type) and inspect.isfunction(found := look_up(obj.__mro__, name)):
        return lift(found)
    try:
        found = getattr(obj, name)
    except Exception as error:
        p.fail(f"{type(error).__name__}: {error}")
    if obj is not p.game:
        return lift(found)
    cls = setting_class(obj, name)
    if not cls or ("constant", name) in p.inferred.notes:
        p.constants.add(name)
        return lift(found)
    if cls is list:
        with p.at(name):
            return memory.table_of(p, name)
    if name not in p.setting_values:
        reg = p.get(f"load {NUMBERS[cls].llvm[0]}, ptr {p.setting(name)}", p.entry)
        p.setting_values[name] = Value(NUMBERS[cls], (reg,))
    return p.setting_values[name]


def if_bound(p: Pass, value: Value, name: str) -> Value:
    if UNBOUND.type not in options_of(value.type):
        return value
    return p.each(value, lambda one: p.fail(f"{name} has no value") if one == UNBOUND else one)


def _refuse_keeping(p: Pass, name: str) -> NoReturn:
    p.refuse(f"this keeps {name} from game to game. Make it a variable of play")


def _can_be_on_game(game: Any, name: str) -> bool:
    """Whether Python would simply store this on the game. A frozen dataclass would not."""
    cls = type(game)
    setter = cls.__setattr__
    is_open = is_generated(setter) and "__setattr__" not in vars(cls)
    is_special = name in field_names(cls) or hasattr(look_up(cls.__mro__, name), "__get__")
    return is_open and not is_special and not hasattr(Game, name)


def put(p: Pass, owner: Value, name: str, value: Value) -> None:
    def on(one: Value) -> None:
        if one.type == Const(p.game) and _can_be_on_game(p.game, name):
            p.inferred.learn(p.inferred.on_game, name)
            p.check_change((ON_GAME, name))
            p.write((ON_GAME, name), value)
            return
        if isinstance(one.type, Const) and one.type.obj is not None:
            _refuse_keeping(p, name)
        if not isinstance(one.type, Ref):
            p.fail(f"{name} cannot be set")
        found = look_up(one.type.cls.__mro__, name)
        if isinstance(found, property):
            calls.call(p, lift(found.fset), [one, value])
            return
        memory.set_field(p, one, name, value)
        if one.reg in p.building:
            p.write((p.building[one.reg], name), TRUE)

    p.each(owner, on)


def construct(p: Pass, cls: Any, arguments: list[Value], named: dict[str, Value]) -> Value:
    is_dataclass = is_generated(cls.__init__) and dataclasses.is_dataclass(cls)
    has_more = hasattr(cls, "__post_init__")
    is_frozen = is_dataclass and cls.__dataclass_params__.frozen and not has_more
    if is_frozen or hasattr(cls, "_fields"):
        return record(cls, list(_fields_from(p, cls, arguments, named).values()))
    for hook in ("__new__", "__getattr__", "__getattribute__", "__setattr__", "__del__"):
        if inspect.isfunction(getattr(cls, hook, None)):
            p.refuse(f"{cls.__name__} has a {hook}, which is not compiled. Use a plain class")

    made = memory.allocate(p, cls)
    shape, site = memory.shape_of(p, made), p.place
    names = [name for name in shape.fields if name.isidentifier()]
    for name in names:  # What Python would find, if the object has no such field of its own.
        found = look_up(cls.__mro__, name)
        if found is not MISSING and not hasattr(found, "__get__"):
            memory.set_field(p, made, name, lift(found))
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
    del p.building[made.reg]
    for name in names:
        if p.read((site, name)) != TRUE:
            p.inferred.learn(shape.root.traits, f"unset {name}")
    p.variables = {name: each for name, each in p.variables.items() if name[0] != site}
    return made


def _fields_from(
    p: Pass, cls: Any, arguments: list[Value], named: dict[str, Value]
) -> dict[str, Value]:
    signature = inspect.signature(cls)
    try:
        given = signature.bind(*arguments, **named).arguments
    except TypeError as error:
        p.fail(f"{cls.__name__}: {error}")
    values = {}
    for name in field_names(cls):
        declared = getattr(cls, "__dataclass_fields__", {}).get(name)
        if name in given:
            values[name] = given[name]
        elif not declared:
            values[name] = lift(signature.parameters[name].default)
        elif declared.default_factory is not dataclasses.MISSING:
            with p.at(name):
                values[name] = calls.call(p, lift(declared.default_factory), [])
        elif declared.default is not dataclasses.MISSING:
            values[name] = lift(declared.default)
    return values
