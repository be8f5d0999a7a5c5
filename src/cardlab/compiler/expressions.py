"""Expressions."""

import ast
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import partial
from typing import Any

from cardlab.compiler import attributes, calls, constants, formats, operators, pile_names
from cardlab.compiler.arithmetic import is_number
from cardlab.compiler.constants import fold, is_simple
from cardlab.compiler.context import Function, Named, Pass, Scope
from cardlab.compiler.flow import DeadEnd, Label
from cardlab.compiler.library import builtin, core, mappings
from cardlab.compiler.library.harness import NARRATION, CompiledTable
from cardlab.compiler.source import Comprehension, FunctionNode, as_generator, as_pairs_to_sift
from cardlab.compiler.types import TEXT, TEXTS, Const, Ref, Struct, options_of
from cardlab.compiler.values import NONE, Value, class_of, constant, lift, struct
from cardlab.rules.moves import Ending
from cardlab.rules.table import Table

_BLIND_TO_ORDER = (sum, min, max, any, all, sorted)  # If they are given whole numbers, and no key.


def evaluate(p: Pass, node: ast.expr) -> Value:
    if type(node) is ast.Name:
        return _name(p, node)
    if type(node) is ast.Constant:
        return lift(node.value)
    outer, p.place, p.frame.line = p.place, p.step_to(node), node.lineno
    try:
        return _compound(p, node)
    finally:
        p.place = outer


def _compound(p: Pass, node: ast.expr) -> Value:
    match node:
        case ast.Call():
            return _call(p, node)
        case ast.Attribute(owner, name):
            return attributes.get(p, evaluate(p, owner), mangled(p, name))
        case ast.Compare():
            return _compare(p, node)
        case ast.BinOp(left, op, right):
            return operators.binary(p, type(op), evaluate(p, left), evaluate(p, right))
        case ast.UnaryOp():
            return _unary(p, node)
        case ast.BoolOp():
            return _boolean(p, node)
        case ast.IfExp(test, body, orelse):
            yes, no = split(p, test)
            return p.arms((yes, lambda: evaluate(p, body)), (no, lambda: evaluate(p, orelse)))
        case ast.NamedExpr(target, source):
            value = evaluate(p, source)
            p.assign(target.id, value)
            return value
        case ast.Subscript(holder, index):
            return item_of(p, evaluate(p, holder), evaluate(p, index))
        case ast.Slice(lower, upper, step):
            return struct(slice, [evaluate(p, n) if n else NONE for n in (lower, upper, step)])
        case ast.Tuple(items):
            return _spread(p, items)
        case ast.List(items) | ast.Set(items):
            return _collected(p, list if isinstance(node, ast.List) else set, items)
        case ast.Dict():
            return _dict(p, node)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return _comprehension(p, node)
        case ast.Lambda():
            return closure(p, node)
        case ast.JoinedStr(pieces):
            parts = [evaluate(p, piece) for piece in pieces]
            known = all(map(is_simple, parts))
            return lift("".join(map(constant, parts))) if known else formats.text(*parts)
        case ast.FormattedValue():
            return _formatted(p, node)
        case ast.Yield(item) if on_yield := p.frame.on_yield:
            if p.frame.function.built_in:
                on_yield(lift(NARRATION))
            else:
                on_yield(evaluate(p, item) if item else NONE)
            return NONE
        case ast.YieldFrom(source) if on_yield := p.frame.on_yield:
            return calls.iterate(p, evaluate(p, source), on_yield)
    return p.refuse(f"`{ast.unparse(node)[:40]}` is not compiled. Write it another way")


def split(p: Pass, test: ast.expr) -> tuple[Label, Label]:
    """The paths on which a test holds, and those on which it does not."""
    yes, no = Label(), Label()
    branch(p, test, yes, no)
    return yes, no


def branch(p: Pass, test: ast.expr, yes: Label, no: Label) -> None:
    """Go to one label or the other. What a test shows of a variable's type is known after it."""
    with suppress(DeadEnd):
        if isinstance(test, ast.BoolOp):
            for part in test.values[:-1]:
                more: Label = []
                branch(p, part, *((more, no) if isinstance(test.op, ast.And) else (yes, more)))
                p.land(more)
            branch(p, test.values[-1], yes, no)
        elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            branch(p, test.operand, no, yes)
        else:
            _branch_on_value(p, test, yes, no)


def _branch_on_value(p: Pass, test: ast.expr, yes: Label, no: Label) -> None:
    subject = test
    question: Callable[[Value], Value] = lambda one: one  # noqa: E731
    match test:
        case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [ast.Constant() | ast.Name() as to]):
            subject = left
            question = lambda one: operators.compare(p, type(op), one, evaluate(p, to))  # noqa: E731
        case ast.Call(ast.Name() as ask, [ast.Name() as first, *rest], []) if _is_primitive(p, ask):
            subject = first
            question = lambda one: calls.call(p, _name(p, ask), [one, *_spread(p, rest).parts])  # noqa: E731
    value = evaluate(p, subject)
    name = subject.target if isinstance(subject, ast.NamedExpr) else subject
    variable = p.variable(name.id) if isinstance(name, ast.Name) else None

    def decide(one: Value) -> None:
        if variable and one is not value:
            p.write(variable, one)
        fork(p, question(one), yes, no)
        raise DeadEnd

    with p.at(test):
        p.each(value, decide)


def _is_primitive(p: Pass, name: ast.Name) -> bool:
    found = constant(_name(p, name))
    return found in (isinstance, callable) or isinstance(found, core.Primitive)


def fork(p: Pass, value: Value, yes: Label, no: Label) -> None:
    truth = operators.truth(p, value)
    if isinstance(truth.type, Const):
        p.reach(yes if truth.type.obj else no)
    else:
        p.fork(truth.reg, yes, no)


def mangled(p: Pass, name: str) -> str:
    owner = p.frame.function.owner.lstrip("_")
    return f"_{owner}{name}" if owner and name[:2] == "__" != name[-2:] else name


def _name(p: Pass, node: ast.Name) -> Value:
    if variable := p.variable(node.id):
        return attributes.if_bound(p, p.read(variable), node.id)
    return constants.admit(p, constants.read(p, p.frame.function.origin, "name", node.id))


def item_of(p: Pass, holder: Value, index: Value) -> Value:
    def of(one: Value) -> Value:
        known = constant(index)
        if isinstance(index.type, Struct) and index.type.tag is slice:
            ends = [constant(part) for part in index.parts]
            known = NotImplemented if any(e is NotImplemented for e in ends) else slice(*ends)
        if isinstance(one.type, Struct) and issubclass(class_of(one), tuple):
            if isinstance(known, slice) and known.step != 0:
                return struct(tuple, one.parts[known])
            if isinstance(known, int) and -len(one.parts) <= known < len(one.parts):
                return one.parts[known]
        if one.type in TEXTS:
            return Value(TEXT)
        if isinstance(constant(one), type):
            constants.check_class(p, constant(one))
            if known is NotImplemented or not issubclass(constant(one), Enum):
                p.refuse("a class with [...] after it is not compiled. Leave that out")
        if is_simple(one):
            if known is not NotImplemented:
                return fold(p, lambda: constant(one)[known])
            one = fold(p, tuple, constant(one))
            if isinstance(index.type, Struct):
                return Value(TEXT)
        return calls.method(p, one, "__getitem__", index)

    return p.each(holder, of)


def _unary(p: Pass, node: ast.UnaryOp) -> Value:
    value = evaluate(p, node.operand)
    if isinstance(node.op, ast.Not):
        return operators.negate(p, value)

    def signed(one: Value) -> Value:
        has_sign = is_number(one) or (class_of(one) is Fraction and type(node.op) is not ast.Invert)
        return one if has_sign else p.refuse("only numbers have a sign")

    value = p.each(value, signed)
    if isinstance(node.op, ast.Invert):
        return operators.binary(p, ast.Sub, lift(-1), value)
    return operators.binary(p, ast.Mult, lift(-1 if isinstance(node.op, ast.USub) else 1), value)


def _short_circuit(p: Pass, parts: list[Callable[[], Value]], stops_on: bool) -> Value:
    end: Label = []

    def decide(one: Value) -> None:
        stop, more = Label(), Label()
        fork(p, one, *((stop, more) if stops_on else (more, stop)))
        end.extend(edge._replace(value=one) for edge in stop)
        p.land(more)

    with suppress(DeadEnd):
        for index, part in enumerate(parts[:-1]):
            with p.at(index):
                p.each(part(), decide)
        value = parts[-1]()
        p.reach(end, value)
    return p.land(end)


def _boolean(p: Pass, node: ast.BoolOp) -> Value:
    first, *rest = node.values
    value = evaluate(p, first)
    may_be_empty = TEXT in options_of(value.type) and formats.is_text(value)
    if may_be_empty and all(isinstance(getattr(part, "value", None), str) for part in rest):
        # As in `" ".join(names) or "nobody"`.
        return formats.text(evaluate(p, rest[-1])) if isinstance(node.op, ast.Or) else Value(TEXT)
    parts: list[Callable[[], Value]] = [
        lambda: value,
        *(partial(evaluate, p, part) for part in rest),
    ]
    return _short_circuit(p, parts, isinstance(node.op, ast.Or))


def _compare(p: Pass, node: ast.Compare) -> Value:
    values = [evaluate(p, node.left)]

    def next_pair() -> Value:
        op, right = node.ops[len(values) - 1], node.comparators[len(values) - 1]
        if isinstance(op, ast.In | ast.NotIn) and isinstance(right, ast.List | ast.Set):
            values.append(_spread(p, right.elts))  # Only looked through, so it needs no memory.
        else:
            values.append(evaluate(p, right))
        return operators.compare(p, type(op), values[-2], values[-1])

    return _short_circuit(p, [next_pair] * len(node.ops), stops_on=False)


def _collected(p: Pass, cls: type, nodes: list[ast.expr]) -> Value:
    made = calls.call(p, lift(cls), [])
    one, many = ("add", "update") if cls is set else ("append", "extend")
    for node in nodes:
        value = evaluate(p, node.value if isinstance(node, ast.Starred) else node)
        with p.at(("add", node)):
            calls.method(p, made, many if isinstance(node, ast.Starred) else one, value)
    return made


def _spread(p: Pass, nodes: list[ast.expr]) -> Value:
    """A tuple of these, some of which may have a star."""
    values: list[Value] = []
    for index, node in enumerate(nodes):
        if not isinstance(node, ast.Starred):
            values.append(evaluate(p, node))
            continue
        with p.at(node):
            more = calls.as_tuple(p, evaluate(p, node.value))
            if not isinstance(more.type, Struct):
                rest = _spread(p, nodes[index + 1 :])
                return calls.call(p, lift(builtin.joined), [struct(tuple, values), more, rest])
        values += more.parts
    return struct(tuple, values)


def _dict(p: Pass, node: ast.Dict) -> Value:
    made = calls.call(p, lift(dict), [])
    for key, value in zip(node.keys, node.values, strict=True):
        parts = [evaluate(p, part) for part in (key, value) if part]
        with p.at(("add", value)):
            calls.method(p, made, "__setitem__" if key else "update", *parts)
    return made


def closure(p: Pass, node: FunctionNode) -> Value:
    """A function that is made during play, with its defaults."""
    frame, given = p.frame, node.args
    frame.captured = True
    function = Function(node, frame.function.origin, frame.function.owner, frame.scope)
    defaults = [evaluate(p, each) for each in (*given.defaults, *given.kw_defaults) if each]
    return struct(function, defaults)


def _comprehension(p: Pass, node: Comprehension) -> Value:
    first, was_captured = evaluate(p, node.generators[0].iter), p.frame.captured
    of_set = isinstance(first.type, Ref) and first.type.cls in (set, frozenset)
    any_order = of_set and (isinstance(node, ast.SetComp) or p.place in p.any_order)
    if any_order:
        p.unordered.add(as_generator(node))
        first = calls.call(p, lift(mappings.members), [first])
    elif pairs := as_pairs_to_sift(node):
        items = calls.call(p, closure(p, as_generator(pairs)), [first])
        p.frame.captured = was_captured
        return calls.call(p, lift(builtin.sifted), [items])
    items = calls.call(p, closure(p, as_generator(node)), [first])
    if any_order and not isinstance(node, ast.SetComp):
        items = calls.call(p, lift(mappings.without_ties), [items])
    if isinstance(node, ast.GeneratorExp):
        return items
    p.frame.captured = was_captured
    cls = {ast.ListComp: list, ast.SetComp: set, ast.DictComp: dict}[type(node)]
    return calls.call(p, lift(cls), [items])


def _formatted(p: Pass, node: ast.FormattedValue) -> Value:
    value = evaluate(p, node.value)
    how = evaluate(p, node.format_spec) if node.format_spec else lift("")
    if node.conversion == -1 and is_simple(value) and is_simple(how):
        return fold(p, format, constant(value), constant(how))
    if node.format_spec and is_simple(how):
        formats.written(p, format, value if node.conversion == -1 else Value(TEXT), how)
    elif node.format_spec and node.conversion == -1:
        calls.call(p, lift(builtin.check_format), [value])
    calls.call(p, lift(format if node.conversion in (-1, ord("s")) else repr), [value])
    return Value(TEXT) if node.format_spec else formats.text(value)


def _call(p: Pass, node: ast.Call) -> Value:
    if isinstance(node.func, ast.Attribute):  # A method is looked up once for each type of owner.
        name = mangled(p, node.func.attr)
        if name == "show" and _is_unseen(p):
            return NONE
        owner = evaluate(p, node.func.value)
        if len(options_of(owner.type)) > 1:
            given, named = _arguments(p, node, None)
            return p.each(owner, lambda one: _apply(p, attributes.get(p, one, name), given, named))
        callee = attributes.get(p, owner, name)
        names_a_pile = name == "show" and class_of(owner) is Table and p.setup.carried
        if names_a_pile and node.args and pile_names.is_put_together(node.args[0]):
            return _show(p, node, callee)
    else:
        callee = evaluate(p, node.func)
    if constant(callee) is super and not node.args:
        return _super(p)
    if len(node.args) == 1 and constant(callee) in _BLIND_TO_ORDER and _has_no_key(node):
        p.any_order.add(p.step_to(node.args[0]))
    return _apply(p, callee, *_arguments(p, node, constant(callee)))


def _show(p: Pass, node: ast.Call, show: Value) -> Value:
    name = pile_names.name_of(p, node.args[0])
    rest, named = _arguments(p, node, None, node.args[1:])
    if not isinstance(rest.type, Struct):
        p.refuse(builtin.STAR)
    return calls.call(p, show, [name, *rest.parts], named)


def _has_no_key(node: ast.Call) -> bool:
    return all(each.arg != "key" for each in node.keywords)


def _is_unseen(p: Pass) -> bool:
    """Whether this is a built-in game's own play, which does not gather by the piles it shows."""
    play = attributes.look_up(type(p.game).__mro__, "play")
    as_built = any(f.function.built_in and f.function.origin is play for f in p.frame.chain())
    return as_built and p.frame.function.built_in


def _arguments(
    p: Pass, node: ast.Call, callee: Any, nodes: list[ast.expr] | None = None
) -> tuple[Value, Named]:
    nodes = node.args if nodes is None else nodes
    keywords = {each.arg: each.value for each in node.keywords}
    if p.frame.function.built_in and getattr(node.func, "attr", "") == "show":
        nodes, keywords = nodes[:2], {}  # The rest is only how the pile looks.
    if callee is Ending and _is_unseen(p):  # Only its outcome and measures matter, as a rule.
        gathered = [*nodes[3:], *filter(None, [keywords.get("gathered")])][:1] * p.setup.carried
        nodes, keywords = nodes[:2], dict(zip(["gathered"], gathered, strict=False))
    given, named = _spread(p, nodes), {}
    for name, value in keywords.items():
        if name is None:
            p.refuse("**keywords are not compiled. Name each argument")
        named[name] = evaluate(p, value)
    p.frame.line = node.lineno
    return given, named


def _apply(p: Pass, callee: Value, given: Value, named: Named) -> Value:
    if isinstance(given.type, Struct):
        return calls.call(p, callee, given.parts, named)
    for function, with_star in ((zip, builtin.columns), (print, builtin.print_all)):
        if constant(callee) is function:
            return calls.call(p, lift(with_star), [given], named)
    if named:
        p.refuse(builtin.STAR)
    is_bound = isinstance(callee.type, Struct) and callee.type.tag is attributes.Bound
    if is_bound and constant(callee.parts[0]) is CompiledTable.repeats:
        return calls.method(p, callee.parts[1], "_repeats", given)
    return calls.call(p, lift(builtin.call_with), [callee, given])


def _super(p: Pass) -> Value:
    scope: Scope = p.frame.scope
    while scope.function.outer:
        scope = scope.function.outer
    first = p.read((scope.place, scope.function.node.args.args[0].arg))
    cls = _name(p, ast.Name("__class__"))
    return p.each(first, lambda one: struct(attributes.Super, [cls, one]))
