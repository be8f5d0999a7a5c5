"""Statements."""

import ast
from contextlib import suppress
from functools import partial

from cardlab.compiler import attributes, calls, constants, expressions, operators
from cardlab.compiler.classes import own_method
from cardlab.compiler.context import Pass
from cardlab.compiler.flow import DeadEnd, Label
from cardlab.compiler.library import builtin
from cardlab.compiler.values import NONE, UNBOUND, Value, constant, lift


def execute(p: Pass, body: list[ast.stmt]) -> None:
    for node in body:
        p.frame.line = node.lineno
        if p.frame.function.is_users:
            p.latest = p.frame.function.file, node.lineno
        with p.at(node):
            _statement(p, node)


def _statement(p: Pass, node: ast.stmt) -> None:
    match node:
        case ast.Expr(value):
            expressions.evaluate(p, value)
        case ast.Return(value):
            _leave(p, p.frame.returns, expressions.evaluate(p, value) if value else NONE)
        case ast.If(test, body, orelse):
            yes, no = expressions.split(p, test)
            p.arms((yes, lambda: execute(p, body)), (no, lambda: execute(p, orelse)))
        case ast.Assign(targets, value):
            result = expressions.evaluate(p, value)
            for target in targets:
                assign(p, target, result)
        case ast.AnnAssign(target, _, value) if value:
            assign(p, target, expressions.evaluate(p, value))
        case ast.AugAssign():
            _update(p, node)
        case ast.While():
            _while(p, node)
        case ast.For():
            _for(p, node)
        case ast.Break() | ast.Continue():
            done, again = p.frame.loops[-1]
            _leave(p, done if isinstance(node, ast.Break) else again)
        case ast.Assert(test):
            yes, no = expressions.split(p, test)
            p.arms((yes, lambda: None), (no, lambda: p.fail("an assertion failed")))
        case ast.Raise():
            _raise(p, node)
        case ast.Try():
            _try(p, node)
        case ast.Match():
            _match(p, node)
        case ast.Delete():
            _delete(p, node)
        case ast.FunctionDef():
            if node.decorator_list:
                p.refuse("a decorator inside a function is not compiled. Leave it out")
            p.assign(node.name, expressions.closure(p, node))
        case ast.Import() | ast.ImportFrom():
            imported = constants.read(p, p.frame.function.origin, "import", ast.unparse(node))
            for name, obj in imported.items():
                p.assign(name, constants.admit(p, obj))
        case ast.Pass() | ast.Nonlocal() | ast.Global() | ast.AnnAssign():
            pass
        case _:
            p.refuse(f"`{ast.unparse(node).split()[0]}` is not compiled. Write it another way")


def assign(p: Pass, target: ast.expr, value: Value) -> None:
    if isinstance(target, ast.Name):
        p.assign(target.id, value)
        return
    with p.at(("set", target)):
        if isinstance(target, ast.Attribute):
            owner = expressions.evaluate(p, target.value)
            attributes.put(p, owner, expressions.mangled(p, target.attr), value)
        elif isinstance(target, ast.Subscript):
            holder, index = (expressions.evaluate(p, n) for n in (target.value, target.slice))
            calls.method(p, holder, "__setitem__", index, value)
        else:
            assert isinstance(target, ast.Tuple | ast.List)
            p.each(value, partial(_unpack, p, target.elts))


def _unpack(p: Pass, targets: list[ast.expr], items: Value) -> None:
    items = calls.as_tuple(p, items)
    star = next((i for i, each in enumerate(targets) if isinstance(each, ast.Starred)), None)
    calls.call(p, lift(builtin.check_length), [items, lift(len(targets)), lift(star is not None)])
    for place, target in enumerate(targets):
        with p.at(place):
            index = place if star is None or place < star else place - len(targets)
            if isinstance(target, ast.Starred):
                middle = expressions.item_of(p, items, lift(slice(place, index + 1 or None)))
                assign(p, target.value, calls.call(p, lift(list), [middle]))
            else:
                assign(p, target, expressions.item_of(p, items, lift(index)))


def _update(p: Pass, node: ast.AugAssign) -> None:
    def updated(old: Value) -> Value:
        more = expressions.evaluate(p, node.value)
        return operators.binary(p, type(node.op), old, more, in_place=True)

    target = node.target
    if isinstance(target, ast.Name):
        p.assign(target.id, updated(expressions.evaluate(p, target)))
        return
    owner = expressions.evaluate(p, target.value)
    if isinstance(target, ast.Attribute):
        name = expressions.mangled(p, target.attr)
        attributes.put(p, owner, name, updated(attributes.get(p, owner, name)))
    else:
        index = expressions.evaluate(p, target.slice)
        calls.method(p, owner, "__setitem__", index, updated(expressions.item_of(p, owner, index)))


def _delete(p: Pass, node: ast.Delete) -> None:
    for target in node.targets:
        if isinstance(target, ast.Name):
            expressions.evaluate(p, target)
            p.assign(target.id, UNBOUND)
        elif isinstance(target, ast.Subscript):
            holder, index = (expressions.evaluate(p, n) for n in (target.value, target.slice))
            with p.at(target):
                calls.method(p, holder, "__delitem__", index)
        else:
            p.refuse("`del` is compiled only for variables and items. Set it to None")


def _leave(p: Pass, label: Label, value: Value = NONE) -> None:
    p.reach(label, value)
    raise DeadEnd


def _turn(p: Pass, body: list[ast.stmt], done: Label, may_not_end: bool) -> None:
    function = p.frame.function
    trusted = function.in_library or (p.setup.built_in and not function.is_users)
    if may_not_end and not trusted:
        p.check_stop()
    frame, again = p.frame, Label()
    frame.loops.append((done, again))
    with suppress(DeadEnd):
        execute(p, body)
        p.reach(again)
    frame.loops.pop()
    p.land(again)


def _while(p: Pass, node: ast.While) -> None:
    ended, broken = Label(), Label()

    def turn() -> None:
        going: Label = []
        expressions.branch(p, node.test, going, ended)
        p.land(going)
        _turn(p, node.body, broken, may_not_end=True)

    p.loop(turn)
    p.arms((ended, lambda: execute(p, node.orelse)), (broken, lambda: None))


def _for(p: Pass, node: ast.For) -> None:
    items, done = expressions.evaluate(p, node.iter), Label()
    is_comprehension = getattr(p.frame.function.node, "name", "") == "comprehension"
    cls = getattr(items.type, "cls", getattr(items.type, "tag", None))
    may_not_end = cls is range if is_comprehension else cls not in (list, tuple)

    def use(item: Value) -> None:
        assign(p, node.target, item)
        _turn(p, node.body, done, may_not_end)

    with suppress(DeadEnd):
        calls.iterate(p, items, use)
        execute(p, node.orelse)
        p.reach(done)
    p.land(done)


def _raise(p: Pass, node: ast.Raise) -> None:
    made = node.exc if isinstance(node.exc, ast.Call) else None
    named = made.func if made else node.exc
    error = constant(expressions.evaluate(p, named)) if named else None
    if not (isinstance(error, type) and issubclass(error, Exception)):
        if p.is_in_try:
            p.refuse("this `raise` is not compiled inside `try`. Raise a class of error by name")
        p.fail("an error is raised")
    if p.is_in_try:
        if any(own_method(error, name) for name in ("__init__", "__new__")):
            p.refuse(f"{error.__name__} has its own set-up, which is not compiled. Leave that out")
        for argument in made.args if made else ():
            expressions.evaluate(p, argument)
    p.fail(f"{error.__name__} is raised", error)


def _try(p: Pass, node: ast.Try) -> None:
    if node.finalbody or any(handler.name for handler in node.handlers):
        p.refuse("`finally` and `except ... as` are not compiled. Use a plain `except`")
    types = [expressions.evaluate(p, h.type) if h.type else lift(Exception) for h in node.handlers]
    handlers = [(constant(caught), Label()) for caught in types]
    frame, through = p.frame, Label()
    frame.handlers += reversed(handlers)
    with suppress(DeadEnd):
        execute(p, node.body)
        p.reach(through)
    del frame.handlers[-len(handlers) :]
    bodies = [node.orelse, *(handler.body for handler in node.handlers)]
    labels = [through, *(label for _, label in handlers)]
    p.arms(*zip(labels, (partial(execute, p, body) for body in bodies), strict=True))


def _match(p: Pass, node: ast.Match) -> None:
    subject, done = expressions.evaluate(p, node.subject), Label()
    with suppress(DeadEnd):
        for case in node.cases:
            fits, misses, before = Label(), Label(), dict(p.variables)
            _try_pattern(p, case.pattern, subject, fits, misses)
            misses = [edge._replace(variables=dict(before)) for edge in misses]  # No name is set.
            with suppress(DeadEnd):
                p.land(fits)
                if case.guard:
                    expressions.branch(p, case.guard, fits := Label(), misses)
                    p.land(fits)
                execute(p, case.body)
                p.reach(done)
            p.land(misses)
        p.reach(done)
    p.land(done)


def _try_pattern(p: Pass, pattern: ast.pattern, value: Value, fits: Label, misses: Label) -> None:
    with suppress(DeadEnd), p.at(pattern):
        match pattern:
            case ast.MatchValue(wanted):
                same = operators.compare(p, ast.Eq, value, expressions.evaluate(p, wanted))
                expressions.fork(p, same, fits, misses)
            case ast.MatchSingleton(one):
                expressions.fork(p, operators.compare(p, ast.Is, value, lift(one)), fits, misses)
            case ast.MatchAs(None, name):
                if name:
                    p.assign(name, value)
                p.reach(fits)
            case ast.MatchOr(choices):
                for choice in choices:
                    _try_pattern(p, choice, value, fits, other := Label())
                    p.land(other)
                p.reach(misses)
            case ast.MatchSequence(parts) if getattr(value.type, "tag", None) is tuple and (
                len(parts) == len(value.parts)
            ):
                for part, item in zip(parts, value.parts, strict=True):
                    _try_pattern(p, part, item, so_far := Label(), misses)
                    p.land(so_far)
                p.reach(fits)
            case _:
                p.refuse("this kind of `case` is not compiled. Use `if`")
