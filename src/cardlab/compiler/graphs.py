"""Walking a graph that is too deep for recursion."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Node = TypeVar("Node")


def reached_from(start: Node, next_to: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """Each is listed after all that were reached through it."""
    order, seen, path = [], {start}, [(start, iter(next_to(start)))]
    while path:
        node = next((each for each in path[-1][1] if each not in seen), None)
        if node is None:
            order.append(path.pop()[0])
        else:
            seen.add(node)
            path.append((node, iter(next_to(node))))
    return order
