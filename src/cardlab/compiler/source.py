"""From a Python function to its syntax tree."""

import __future__

import ast
import inspect
import linecache
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType
from typing import NamedTuple

from cardlab.basics.authors import is_ours

FunctionNode = ast.FunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Outline(NamedTuple):
    names: frozenset[str]  # Of its local variables.
    is_generator: bool


class Source(NamedTuple):
    node: FunctionNode
    owner: str  # The name of the class that it is in.
    text: str  # Of the whole file or cell.

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")[self.node.lineno - 1 : self.node.end_lineno]


# A class from a script or a notebook reaches a worker with no file, so its text is sent as well.
sent_texts: set[str] = set()


def source_of(function: FunctionType) -> Source | None:
    """None if it cannot be had."""
    return _read_once(function) if is_ours(function) else _read(function)


def _read(function: FunctionType) -> Source | None:
    code, ours = function.__code__, is_ours(function)
    return next(filter(None, (_find(text, code, ours) for text in _texts(function))), None)


_read_once = lru_cache(1024)(_read)


def _texts(function: FunctionType) -> Iterator[str]:
    """Wherever its source may be: with its loader, in a file or a cell, or typed at a prompt."""
    file, space = function.__code__.co_filename, function.__globals__
    with suppress(Exception):
        if space.get("__file__") == file:
            yield space["__loader__"].get_source(space["__name__"]) or ""
    yield "".join(linecache.getlines(file, space))
    with suppress(OSError):
        yield "".join(inspect.findsource(function)[0])
    yield from list(sent_texts)


@lru_cache(1024)
def _find(text: str, code: CodeType, ours: bool) -> Source | None:
    # The file may have been edited since it was run, so it must still give this very code.
    flags = code.co_flags & __future__.annotations.compiler_flag
    if not ours and not any(code in _compiled(text, flags, apart) for apart in (False, True)):
        return None
    spots = [(line, column) for line, _, column, end in code.co_positions() if line and end]
    found = [
        (node, owner)
        for node, owner in _functions(text).get(code.co_firstlineno, [])
        if getattr(node, "name", "<lambda>") == code.co_name
    ]
    if len(found) > 1:  # Several lambdas on one line.
        found = [each for each in found if all(_holds(each[0], spot) for spot in spots)][-1:]
    return Source(*found[0], text) if found else None


def _holds(node: ast.expr | ast.stmt, spot: tuple[int, int | None]) -> bool:
    end = (node.end_lineno or 0, node.end_col_offset or 0)
    return (node.lineno, node.col_offset) <= (spot[0], spot[1] or 0) <= end


@lru_cache(128)
def _parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of each function, class and comprehension within it."""
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from codes_in(each)


@lru_cache(128)
def _compiled(text: str, flags: int, apart: bool) -> set[CodeType]:
    """All the code in a text. A notebook compiles each statement `apart`."""
    found: set[CodeType] = set()
    for source in [ast.Module([s], []) for s in _parsed(text).body] if apart else [text]:
        with suppress(SyntaxError, ValueError):
            found.update(codes_in(compile(source, "", "exec", flags, dont_inherit=True)))
    return found


@lru_cache(128)
def _functions(text: str) -> dict[int, list[tuple[FunctionNode, str]]]:
    """By the line on which each starts."""
    found: dict[int, list[tuple[FunctionNode, str]]] = {}
    waiting: list[tuple[ast.AST, str]] = [(_parsed(text), "")]
    has_lambdas = "lambda" in text
    for node, owner in waiting:
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            first = [*getattr(node, "decorator_list", []), node][0].lineno
            found.setdefault(first, []).append((node, owner))
        inside = node.name if isinstance(node, ast.ClassDef) else owner
        if has_lambdas or not isinstance(node, ast.expr):
            waiting += [(child, inside) for child in ast.iter_child_nodes(node)]
    return found


def parameters(function: FunctionNode) -> list[str]:
    given = function.args
    listed = (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg)
    return [each.arg for each in listed if each]


@lru_cache(4096)
def outline(function: FunctionNode) -> Outline:
    names, outer, is_generator = set(parameters(function)), set(), False
    waiting: list[ast.AST] = (
        [function.body] if isinstance(function, ast.Lambda) else [*function.body]
    )
    for node in waiting:
        is_generator |= isinstance(node, ast.Yield | ast.YieldFrom)
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.MatchAs | ast.ExceptHandler) and node.name:
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name)
        elif isinstance(node, ast.Nonlocal | ast.Global):
            outer.update(node.names)
        if isinstance(node, Comprehension):
            names.update(_walrus_targets(node))
        elif not isinstance(node, FunctionNode):
            waiting += ast.iter_child_nodes(node)
    return Outline(frozenset(names - outer), is_generator)


def _walrus_targets(node: ast.AST) -> list[str]:
    return [each.target.id for each in ast.walk(node) if isinstance(each, ast.NamedExpr)]


@lru_cache(4096)
def as_generator(node: Comprehension) -> ast.FunctionDef:
    """A comprehension as a generator function, whose one argument is its first iterable."""
    item = (
        ast.Tuple([node.key, node.value], ast.Load())
        if isinstance(node, ast.DictComp)
        else node.elt
    )
    body: ast.stmt = ast.Expr(ast.Yield(item))
    for clause in reversed(node.generators):
        for condition in reversed(clause.ifs):
            body = ast.If(condition, [body], [])
        source = ast.Name("items.", ast.Load()) if clause is node.generators[0] else clause.iter
        body = ast.For(clause.target, source, [body], [])
    function = ast.parse("def comprehension(items): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.args.args[0].arg = "items."
    function.body = [ast.Nonlocal(_walrus_targets(node)), body]
    return ast.fix_missing_locations(ast.copy_location(function, node))


@lru_cache(4096)
def as_pairs_to_sift(node: Comprehension) -> ast.ListComp | None:
    """`[x for x in xs if a < b]` as `[(x, a < b) for x in xs]`, which needs no branch."""
    match node:
        case ast.ListComp(ast.Name() as item, [ast.comprehension(target, items, [test], 0)]):
            is_item = isinstance(target, ast.Name) and target.id == item.id
            # `is` tells the compiler the item's type, and only a branch can make use of that.
            is_plain = isinstance(test, ast.Compare) and not isinstance(
                test.ops[0], ast.Is | ast.IsNot
            )
            if is_item and is_plain:
                pair, clause = (
                    ast.Tuple([item, test], ast.Load()),
                    ast.comprehension(target, items, [], 0),
                )
                return ast.copy_location(
                    ast.ListComp(ast.copy_location(pair, item), [clause]), node
                )
    return None
