"""Calls. Every one is inlined, and a generator is inlined where its items are used."""

import ast
import inspect
import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, EnumType
from functools import partial
from types import FunctionType, MethodType
from typing import Any, cast

from cardlab.basics.authors import is_ours, is_users
from cardlab.compiler import attributes, constants, expressions, formats, statements
from cardlab.compiler.constants import fold, is_simple
from cardlab.compiler.context import Frame, Function, Named, Pass, Scope
from cardlab.compiler.flow import DeadEnd
from cardlab.compiler.library import builtin
from cardlab.compiler.library.mappings import SET_ORDER
from cardlab.compiler.library.stand_ins import CLASSES, FUNCTIONS
from cardlab.compiler.program import Diagnostic
from cardlab.compiler.source import outline, parameters, source_of
from cardlab.compiler.types import TEXT, TEXTS, Capturing, Const, Struct, Union
from cardlab.compiler.values import NONE, TRUE, UNBOUND, Value, class_of, constant, lift, struct

OTHER_ARGUMENTS = "this call is not compiled with these arguments. Use its plainest form"
_UNROLLED = 6
_CHANCE = ("random", "_random", "secrets", "numpy.random")
# These only turn text into more text.
_CASING = {"upper", "lower", "title", "capitalize"}
_WORDING = {"join", "format", "replace", "center"}
_WORDING |= {"strip", "lstrip", "rstrip", "ljust", "rjust", "zfill", "removesuffix", "removeprefix"}


class Generator(Scope):
    """The tag of a Struct that holds the arguments of a generator that has not started."""


@dataclass(frozen=True)
class Partial:
    """The tag of a Struct that holds a function, a tuple of arguments, and some named ones."""

    names: tuple[str, ...]


def method(p: Pass, owner: Value, name: str, *arguments: Value) -> Value:
    with p.at(name):
        return p.each(owner, lambda one: call(p, attributes.get(p, one, name), list(arguments)))


def call(p: Pass, callee: Value, given: list[Value], named: Named | None = None) -> Value:
    return p.each(callee, lambda one: _call(p, one, given, named or {}))


def _call(p: Pass, callee: Value, given: list[Value], named: Named) -> Value:
    kind = callee.type
    if isinstance(kind, Struct) and kind.tag is attributes.Bound:
        function, first = callee.parts
        return call(p, function, [first, *given], named)
    if isinstance(kind, Struct) and isinstance(kind.tag, Partial):
        function, early, *rest = callee.parts
        early_named = dict(zip(kind.tag.names, rest, strict=True))
        return call(p, function, [*early.parts, *given], early_named | named)
    if isinstance(kind, Struct) and isinstance(kind.tag, Function):
        _check_not_kept(p, kind.tag)
        return _enter(p, kind.tag, callee.parts, given, named)
    obj, primitive = kind.obj if isinstance(kind, Const) else None, None
    with suppress(TypeError):  # Not everything can be hashed.
        obj = FUNCTIONS.get(obj, obj)
        primitive = p.primitives.get(obj)
    if primitive:
        return primitive(p, given, named)
    if isinstance(obj, FunctionType) and (is_ours(obj) or is_users(obj)):
        defaults = [constants.admit(p, each) for each in constants.read(p, obj, "defaults")]
        return _enter(p, _with_source(p, obj), defaults, given, named)
    admit = partial(constants.admit, p)
    if isinstance(obj, MethodType) and not _draws(obj.__self__):
        return call(p, admit(obj.__func__), [admit(obj.__self__), *given], named)
    if type(obj) is partial:
        more = {name: admit(value) for name, value in obj.keywords.items()}
        return call(p, admit(obj.func), [*map(admit, obj.args), *given], more | named)
    if isinstance(obj, operator.itemgetter | operator.attrgetter | operator.methodcaller):
        maker, arguments = cast(tuple[Any, Any], obj.__reduce__())
        return call(p, call(p, lift(maker), list(map(admit, arguments))), given)
    if isinstance(obj, type):
        constants.check_class(p, obj)
    if isinstance(obj, type) and issubclass(obj, Enum):
        return call(p, lift(builtin.member_of), [callee, *given], named)
    if isinstance(obj, type) and _can_be_made(obj):
        with p.at(obj):
            return attributes.construct(p, obj, given, named)
    if inspect.isfunction(attributes.look_up(class_of(callee).__mro__, "__call__")):
        return call(p, attributes.get(p, callee, "__call__"), given, named)
    return _foreign(p, obj, given, named) if callable(obj) else p.fail("this cannot be called")


def _check_not_kept(p: Pass, made: Capturing) -> None:
    if any(shape.outlives for shape in made.calls()):
        p.refuse(
            "a function or a generator is kept from one turn of a loop to the next. "
            "Keep its values in a list"
        )


def _with_source(p: Pass, function: FunctionType) -> Function:
    if source := source_of(function):
        return Function(source.node, function, source.owner)
    code, p.outside.is_whole = function.__code__, False
    cause = f"the source of {code.co_name} cannot be had, or has changed. Put it in a file"
    p.refusals.append(Diagnostic(code.co_filename, code.co_firstlineno, cause))
    raise DeadEnd


def _can_be_made(cls: type) -> bool:
    """Whether its code can be compiled, or has a stand-in."""
    return cls in CLASSES or is_ours(cls) or is_users(cls)


def _draws(obj: Any) -> bool:
    owners = (obj, type(obj), type(getattr(obj, "__self__", None)))
    return any(str(getattr(owner, "__module__", "")).startswith(_CHANCE) for owner in owners)


def _foreign(p: Pass, obj: Any, given: list[Value], named: Named) -> Value:
    """What is not written in the subset can still be run now on constants, if it is pure."""
    name = getattr(obj, "__name__", type(obj).__name__)
    of_text = getattr(obj, "__objclass__", None) is str
    place = next((i for i, each in enumerate(given) if isinstance(each.type, Union)), None)
    if of_text and name not in ("join", "format") and place is not None:
        before, after = given[:place], given[place + 1 :]
        return p.each(given[place], lambda one: _foreign(p, obj, [*before, one, *after], named))
    if of_text or getattr(obj, "__module__", None) == "math":
        known, by_name = list(map(constant, given)), {k: constant(v) for k, v in named.items()}
        if all(each is not NotImplemented for each in (*known, *by_name.values())):
            return fold(p, obj, *known, **by_name)
    if obj is str.format and is_simple(given[0]):
        template, count = constant(given[0]), len(given) - 1

        def fill(*parts: object) -> object:
            return template.format(*parts[:count], **dict(zip(named, parts[count:], strict=True)))

        return fill_in(p, fill, [*given[1:], *named.values()])
    if of_text and name == "join":
        call(p, lift(builtin.check_words), given[1:])
    if of_text and name in _CASING:
        return formats.text(*given[:1])
    if of_text:
        return Value(TEXT) if name in _WORDING else p.refuse(formats.UNREAD)
    if _draws(obj):
        p.refuse(f"{name} draws on chance from outside the table. Use table.chance")
    return p.refuse(f"{name} is not compiled. Write it out with loops, lists and numbers")


def fill_in(p: Pass, fill: Callable[..., object], values: Sequence[Value]) -> Value:
    """A template's text. Each value is shown, which may run a `__str__` of the user's."""
    for place, value in enumerate(values):
        with p.at(place):
            call(p, lift(format), [value])
    return formats.written(p, fill, *values)


def _enter(
    p: Pass, function: Function, defaults: list[Value], given: list[Value], named: Named
) -> Value:
    arguments = _bind(p, function, defaults, given, named)
    if not outline(function.node).is_generator:
        return run(p, function, arguments)
    place = p.step_to(function.node)
    generator = Generator(place, function, p.shape_here(place))
    p.write((generator.place, "<fresh>"), TRUE)
    return struct(generator, list(arguments.values()))


def _bind(
    p: Pass, function: Function, defaults: list[Value], given: list[Value], named: Named
) -> Named:
    wanted = function.node.args
    if wanted.kwarg:
        p.refuse("**keywords are not compiled. Name each argument")
    places = [each.arg for each in (*wanted.posonlyargs, *wanted.args)]
    values = dict(zip(places, given, strict=False))
    if wanted.vararg:
        values[wanted.vararg.arg] = struct(tuple, given[len(places) :])
    optional = places[len(places) - len(wanted.defaults) :]
    optional += [a.arg for a, d in zip(wanted.kwonlyargs, wanted.kw_defaults, strict=True) if d]
    names, twice = parameters(function.node), values.keys() & named.keys()
    values = dict(zip(optional, defaults, strict=True)) | values | named
    twice |= named.keys() & {each.arg for each in wanted.posonlyargs}
    if twice or set(values) != set(names) or (len(given) > len(places) and not wanted.vararg):
        if function.in_library:
            p.refuse(OTHER_ARGUMENTS)
        p.fail("the arguments do not fit the function")
    return {name: values[name] for name in names}


def run(
    p: Pass, function: Function, arguments: Named, on_yield: Callable[[Value], None] | None = None
) -> Value:
    node, caller = function.node, getattr(p, "frame", None)
    callers = caller.chain() if caller and not function.in_library else ()
    if sum(frame.function.node is node for frame in callers) > 2:
        p.refuse("a function that calls itself is not compiled. Use a loop")
    with p.at(node):
        frame = Frame(
            Scope(p.place, function, p.shape_here(p.place)), caller, on_yield, node.lineno
        )
        if node in p.unordered:
            p.forbid_changes(frame, SET_ORDER)
        variables = [(p.place, name) for name in sorted(outline(node).names)]
        for variable in variables:
            p.write(variable, arguments.get(variable[1], UNBOUND))
        with p.inside(frame), suppress(DeadEnd):
            if isinstance(node, ast.Lambda):
                value = expressions.evaluate(p, node.body)
            else:
                statements.execute(p, node.body)
                value = NONE
            p.reach(frame.returns, value)
        if not frame.captured:
            for edge in frame.returns:
                for variable in variables:
                    edge.variables.pop(variable, None)
        return p.land(frame.returns)


def iterate(p: Pass, items: Value, use: Callable[[Value], None]) -> Value:
    """Write the code of `use` wherever an item comes out. Gives what a generator returns."""
    frame = p.frame

    def on_yield(item: Value) -> None:
        with p.inside(frame):
            use(item)

    def over(one: Value) -> Value:
        kind = one.type
        if isinstance(kind, Struct) and isinstance(kind.tag, Generator):
            _check_not_kept(p, kind.tag)
            if p.read((kind.tag.place, "<fresh>")) != TRUE:
                p.refuse("a generator is compiled only if it is used once. Make a list of it")
            del p.variables[kind.tag.place, "<fresh>"]
            names = parameters(kind.tag.function.node)
            return run(p, kind.tag.function, dict(zip(names, one.parts, strict=True)), on_yield)
        if isinstance(kind, Const) and isinstance(kind.obj, str | EnumType):
            return over(fold(p, tuple, kind.obj))
        if kind in TEXTS:
            p.refuse(formats.UNREAD)
        if isinstance(kind, Struct) and _loops_plainly(class_of(one)):
            if len(kind.parts) <= _UNROLLED or not _all_of_a_kind(one.parts):
                for index, part in enumerate(one.parts):
                    with p.at(index):
                        use(part)
                return NONE
            one = struct(tuple, one.parts)
        if not attributes.has_method(one, "__iter__"):
            if attributes.has_method(one, "__getitem__"):
                p.refuse("a loop over an object with no __iter__ is not compiled. Give it one")
            p.fail(f"{class_of(one).__name__} has no items")
        with p.at("iterator"):
            return p.each(method(p, one, "__iter__"), over_iterator)

    def over_iterator(one: Value) -> Value:
        return over(one) if attributes.is_stand_in(one) else p.fail("__iter__ gives no iterator")

    return p.each(items, over)


def _loops_plainly(cls: type) -> bool:
    plain = (tuple.__iter__, list.__iter__, set.__iter__, frozenset.__iter__)
    return getattr(cls, "__iter__", None) in plain


def _all_of_a_kind(values: Sequence[Value]) -> bool:
    """Whether a loop can go over them with no loss. Constant objects are best seen one by one."""
    return not any(isinstance(v.type, Const) and not is_simple(v) for v in values)


def as_tuple(p: Pass, items: Value) -> Value:
    """A Struct, if the number of items is the same in every game, and otherwise a ring."""
    if isinstance(items.type, Struct) and items.type.tag is tuple:
        return items
    so_far, depth = (p.place, "<items>"), len(p.loops)
    if so_far in p.inferred.notes:
        return attributes.construct(p, tuple, [items], {})

    def add(item: Value) -> None:
        before = p.read(so_far)
        if len(p.loops) > depth or not isinstance(before.type, Struct):
            p.inferred.note(so_far)
        else:
            p.write(so_far, struct(tuple, [*before.parts, item]))

    p.write(so_far, struct(tuple, []))
    iterate(p, items, add)
    found = p.read(so_far)
    del p.variables[so_far]
    if so_far in p.inferred.notes or not isinstance(found.type, Struct):
        p.inferred.note(so_far)
        p.leave_to_python("another pass is needed")
    return found
