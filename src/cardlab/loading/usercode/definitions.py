"""Picking out of a script or a notebook the statements that one class or function depends on."""

import ast
import symtable
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

_IMPORTS = (ast.Import, ast.ImportFrom)


class Statement(NamedTuple):
    node: ast.stmt
    text: str
    reads: set[str]
    binds: set[str]
    stores: set[str]  # As `scores[1] = 14` stores in scores.
    calls: set[str]  # As `scores.update(more)` calls on scores, which may alter it.


def needed_by(qualname: str, texts: Sequence[str], *, cells: bool = False) -> list[Statement]:
    """The definition, what it reads, and so on, in order. `cells` may have been run many times."""
    *around, name = qualname.replace(".<locals>", "").split(".")
    statements: list[Statement] = []
    for text in texts:
        with suppress(SyntaxError, ValueError):
            for each in [_study(node, text) for node in _flat(ast.parse(text).body, around)]:
                if cells:
                    anew = each.binds - each.reads
                    statements = [old for old in statements if not _replaced(old, anew)]
                statements.append(each)
    if not any(name in each.binds for each in statements):
        return []
    # A call such as cardlab.simulate(...) does not alter cardlab.
    imports = (each for each in statements if isinstance(each.node, _IMPORTS))
    modules = {name for each in imports for name in each.binds}

    def matters(each: Statement) -> bool:
        return bool((each.binds | each.stores | each.calls - modules) & wanted)

    wanted = {name, "*"}
    while more := {read for each in statements if matters(each) for read in each.reads} - wanted:
        wanted |= more
    return list(filter(matters, statements))


def _replaced(old: Statement, anew: set[str]) -> bool:
    return bool(touched := old.binds | old.stores | old.calls) and touched <= anew


def _flat(body: list[ast.stmt], around: list[str]) -> Iterator[ast.stmt]:
    """Open up the `__main__` guard, whatever is around the definition, and lists of imports."""
    for node in body:
        match node:
            case ast.If(test=ast.Compare(left=ast.Name("__name__"))):
                yield from _flat(node.body, around)
            case ast.FunctionDef() | ast.ClassDef() if node.name in around:
                yield from _flat(node.body, around)
            case ast.Import():
                yield from (ast.Import([alias]) for alias in node.names)
            case ast.ImportFrom():
                yield from (ast.ImportFrom(node.module, [each], node.level) for each in node.names)
            case _:
                yield node


def _study(node: ast.stmt, text: str) -> Statement:
    if isinstance(node, _IMPORTS):
        name = node.names[0].asname or node.names[0].name.partition(".")[0]
        return Statement(node, ast.unparse(node), set(), {name}, set(), set())
    table = symtable.symtable(ast.unparse(node), "<statement>", "exec")
    binds = {each.get_name() for each in table.get_symbols() if each.is_local()}
    reads = set(_globals(table)) | (binds if isinstance(node, ast.AugAssign) else set())
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        reads -= binds
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    lines = text.split("\n")[first - 1 : node.end_lineno]
    stores, calls = set[str](), set[str]()
    for part in _run_at_once(node):
        match part:
            case ast.Expr(ast.Call(ast.Attribute(target))):
                calls.update(_root(target))
            case ast.Attribute() | ast.Subscript() if not isinstance(part.ctx, ast.Load):
                stores.update(_root(part))
    return Statement(node, "\n".join(lines), reads, binds, stores, calls)


def _globals(table: symtable.SymbolTable) -> Iterator[str]:
    inside_function = isinstance(table, symtable.Function)
    for symbol in table.get_symbols():
        if symbol.is_referenced() and (symbol.is_global() or not inside_function):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _globals(child)


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _run_at_once(child)


def _root(node: ast.AST) -> Iterator[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id
