"""The name in `table.show(f"pile {n}", ...)`. Text is never made, so it is kept in its pieces."""

import ast

from cardlab.compiler import calls, expressions, formats
from cardlab.compiler.context import Pass
from cardlab.compiler.library.shown_piles import Name
from cardlab.compiler.values import Value, class_of, lift


def is_put_together(node: ast.expr) -> bool:
    """Whether it is an f-string, or a sum that starts with text."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return is_put_together(node.left) or isinstance(getattr(node.left, "value", None), str)
    return isinstance(node, ast.JoinedStr)


def name_of(p: Pass, node: ast.expr) -> Value:
    pieces = _pieces(p, node)
    with p.at("name"):
        return calls.call(p, lift(Name), pieces)


def _pieces(p: Pass, node: ast.expr) -> list[Value]:
    match node:
        case ast.JoinedStr(parts):
            return [piece for part in parts for piece in _pieces(p, part)]
        case ast.BinOp(left, _, right) if is_put_together(node):
            return _pieces(p, left) + _pieces(p, right)
        case ast.FormattedValue(value, -1, None):
            return [_spelled(p, value)]
        case ast.Call(ast.Name() as ask, [value], []) if expressions.evaluate(p, ask) == lift(str):
            return [_spelled(p, value)]
    piece = expressions.evaluate(p, node)
    return [p.each(piece, lambda one: one if formats.is_text(one) else p.fail("this is no text"))]


def _spelled(p: Pass, node: ast.expr) -> Value:
    """A whole number stays one, since Name can spell it."""
    value = expressions.evaluate(p, node)
    with p.at(("spelled", node)):
        return p.each(
            value, lambda one: one if class_of(one) is int else calls.call(p, lift(str), [one])
        )
