"""A singly linked list."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, NoReturn, TypeVar

from cardlab.cards.card import spaced

Item = TypeVar("Item")


class Node(Generic[Item]):
    """One link: an item, and the node after it."""

    def __init__(self, item: Item) -> None:
        super().__init__()
        self.data = item
        self.next: Node[Item] | None = None

    def __str__(self) -> str:
        return str(self.data)


class LinkedList(Generic[Item]):
    """Items in a chain. Adding at either end and removing the first take constant time."""

    def __init__(self) -> None:
        super().__init__()
        self._head: Node[Item] | None = None
        self._tail: Node[Item] | None = None
        self._size = 0

    def is_empty(self) -> bool:
        return self._size == 0

    def add_first(self, data: Item) -> None:
        node = Node(data)
        node.next = self._head
        self._head = node
        if self._tail is None:
            self._tail = node
        self._size += 1

    def add_last(self, data: Item) -> None:
        node = Node(data)
        if self._tail is None:
            self._head = node
        else:
            self._tail.next = node
        self._tail = node
        self._size += 1

    def remove_first(self) -> Item:
        node = self._head
        if node is None:
            raise IndexError(f"the {type(self).__name__} is empty")
        self._head = node.next
        if self._head is None:
            self._tail = None
        self._size -= 1
        return node.data

    def _add_all(self, items: Iterable[Item]) -> None:
        for item in items:
            self.add_last(item)

    def _item_at(self, index: int) -> Item:
        """The item that has so many before it. It must be there."""
        return self._node_at(index).data

    def _remove_at(self, index: int) -> Item:
        if index == 0:
            return self.remove_first()
        before, node = self._node_at(index - 1), self._node_at(index)
        before.next = node.next
        if node is self._tail:
            self._tail = before
        self._size -= 1
        return node.data

    def _node_at(self, index: int) -> Node[Item]:
        node = self._head
        for _ in range(index):
            node = node and node.next
        assert node
        return node

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: object) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} takes no [...]. Write list(it)[0] for its first")

    def __iter__(self) -> Iterator[Item]:
        node = self._head
        while node is not None:
            yield node.data
            node = node.next

    def __str__(self) -> str:
        return spaced(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} [{spaced(self)}]>"

    # Copying or pickling node by node would recurse once for each item.
    def __getstate__(self) -> tuple[dict[str, Any], list[Item]]:
        return vars(self) | {"_head": None, "_tail": None, "_size": 0}, list(self)

    def __setstate__(self, state: tuple[dict[str, Any], list[Item]]) -> None:
        attributes, items = state
        vars(self).update(attributes)
        self._add_all(items)
