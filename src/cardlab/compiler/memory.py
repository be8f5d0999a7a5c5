"""Objects in memory: where each is put, its fields, and the ring that holds a list's items.

Nothing is ever freed. An object that is done with before its line runs again has one fixed place.
Any other comes from its line's pool, which is emptied when nothing in it can still be wanted.
"""

from collections import deque

from cardlab.cards.linked import LinkedList
from cardlab.compiler.context import Pass
from cardlab.compiler.library.layout import FULL
from cardlab.compiler.settings import TABLE
from cardlab.compiler.values import (
    BOOL,
    CARD,
    INT,
    ITEMS,
    Const,
    Ref,
    Shape,
    Type,
    Value,
    class_of,
    llvm_types,
)

RINGS = (list, tuple, deque, LinkedList)
POOL_BYTES = 2**22
SLACK = 64  # A quick copy moves this many bytes, however few are wanted.
KEPT = "this changes something that is kept from game to game. Make it anew in play"

# A ring's items lie from `head` up to `tail`. Both only count, and a mask wraps them round.
_HEADER = ("head", "tail", "changes", "data")


def allocate(p: Pass, cls: type, data: str | None = None) -> Value:
    """A new object with no fields set. A ring is empty, and may be given the place of its items."""
    shape = p.shape_here(p.place)
    head = 8 * (len(_HEADER) + sum(len(llvm_types(kind)) for kind in shape.fields.values()))
    items = capacity(p, shape) * _stride(shape) if issubclass(cls, RINGS) else 0
    outlived = [loop for loop in p.loops if loop in shape.outlives]
    if outlived and not data:
        reg = _from_pool(p, head + items, outlived[0], _tag(p, shape, "pool"))
        data = p.get(f"getelementptr i8, ptr {reg}, i64 {head}")
    else:
        reg = p.get(f"alloca [{head // 8} x i64]", p.entry)
        if items and not data:
            data = p.get(f"getelementptr i8, ptr %arena, i64 {p.fixed_bytes}", p.entry)
            p.fixed_bytes += items + SLACK
    made = Value(Ref(cls, shape), (reg,))
    if issubclass(cls, RINGS):
        for name in _HEADER[:3]:
            set_count(p, made, name, "0")
        p.do(f"store ptr {data or 'null'}, ptr {_at(p, reg, 3)}{_tag(p, shape, 'data')}")
    return made


def _from_pool(p: Pass, size: int, loop: int, tag: str) -> str:
    used = p.get("alloca i64", p.entry)
    p.do(f"store i64 0, ptr {used}{tag}", p.preludes[loop])
    start = p.get(f"load i64, ptr {used}{tag}")
    p.fail_if(p.get(f"icmp sgt i64 {start}, {POOL_BYTES - size - SLACK}"), "memory has run out")
    p.do(f"store i64 {p.get(f'add i64 {start}, {size}')}, ptr {used}{tag}")
    pool = p.get(f"getelementptr i8, ptr %pools, i64 {p.pools * POOL_BYTES}", p.entry)
    p.pools += 1
    return p.get(f"getelementptr i8, ptr {pool}, i64 {start}")


def shape_of(p: Pass, value: Value) -> Shape:
    if isinstance(value.type, Const):
        name = class_of(value).__name__
        p.refuse(f"a {name} that is kept from game to game is not compiled. Make it anew in play")
    if not isinstance(value.type, Ref):
        p.refuse(KEPT)
    return value.type.shape


def _tag(p: Pass, shape: Shape, name: str) -> str:
    """Tells LLVM that no other kind of store can change what lies here."""
    return f", !tbaa !{2 * p.tags.setdefault((shape.root, name), len(p.tags)) + 2}"


def _at(p: Pass, address: str, word: int | str) -> str:
    return p.get(f"getelementptr inbounds i64, ptr {address}, i64 {word}")


def _load(p: Pass, address: str, kind: Type, tag: str) -> Value:
    kinds = enumerate(llvm_types(kind))
    return Value(
        kind, tuple(p.get(f"load {llvm}, ptr {_at(p, address, i)}{tag}") for i, llvm in kinds)
    )


def _store(p: Pass, address: str, kind: Type, value: Value, tag: str) -> None:
    for i, (llvm, reg) in enumerate(zip(llvm_types(kind), p.fit(value, kind), strict=True)):
        p.do(f"store {llvm} {reg}, ptr {_at(p, address, i)}{tag}")


def _field(p: Pass, owner: Value, name: str) -> tuple[str, str]:
    shape = shape_of(p, owner)
    earlier = list(shape.fields.values())[: list(shape.fields).index(name)]
    word = len(_HEADER) + sum(len(llvm_types(kind)) for kind in earlier)
    return _at(p, owner.reg, word), _tag(p, shape, f".{name}")


def get_field(p: Pass, owner: Value, name: str) -> Value:
    address, tag = _field(p, owner, name)
    return _load(p, address, shape_of(p, owner).fields[name], tag)


def set_field(p: Pass, owner: Value, name: str, value: Value) -> None:
    p.check_change(shape_of(p, owner))
    kind = p.inferred.hold(shape_of(p, owner), name, value.type)
    address, tag = _field(p, owner, name)
    _store(p, address, kind, value, tag)


def _room_for(shape: Shape) -> str:
    return "cards" if shape.fields.get(ITEMS) == CARD else "items"


def capacity(p: Pass, shape: Shape) -> int:
    return int(getattr(p.setup.room, _room_for(shape)))


def _stride(shape: Shape) -> int:
    kind = shape.fields.get(ITEMS)
    return 1 if kind == CARD else 8 * len(llvm_types(kind)) if kind else 0


def count(p: Pass, ring: Value, name: str) -> str:
    shape = shape_of(p, ring)
    if name != "tail" and name not in shape.traits:  # Nothing moves it, or nothing looks.
        return "0"
    return p.get(f"load i64, ptr {_at(p, ring.reg, _HEADER.index(name))}{_tag(p, shape, name)}")


def set_count(p: Pass, ring: Value, name: str, reg: str) -> None:
    shape = shape_of(p, ring)
    if name == "tail" or name in shape.traits:
        p.do(f"store i64 {reg}, ptr {_at(p, ring.reg, _HEADER.index(name))}{_tag(p, shape, name)}")


def size(p: Pass, ring: Value) -> str:
    reg = p.get(f"sub nsw i64 {count(p, ring, 'tail')}, {count(p, ring, 'head')}")
    return p.get(f"and i64 {reg}, 1048575")  # It is never so large, and LLVM gains by knowing.


def move_end(p: Pass, ring: Value, end: str, by: str) -> str:
    """Move the head or the tail, and say where it was."""
    shape = writable(p, ring)
    if end == "head":
        p.inferred.learn(shape.traits, "head")
    p.changes += 1
    p.last_change[shape] = p.changes
    if "changes" in shape.traits:
        set_count(p, ring, "changes", p.get(f"add i64 {count(p, ring, 'changes')}, 1"))
    old = count(p, ring, end)
    set_count(p, ring, end, p.get(f"add nsw i64 {old}, {by}"))
    return old


def writable(p: Pass, ring: Value) -> Shape:
    if "fixed" in shape_of(p, ring).traits:
        p.refuse(KEPT)
    p.check_change(shape_of(p, ring))
    return shape_of(p, ring)


def check_room(p: Pass, ring: Value) -> None:
    shape = shape_of(p, ring)
    full = p.get(f"icmp sge i64 {size(p, ring)}, {capacity(p, shape)}")
    p.fail_if(full, FULL[_room_for(shape)])


def _wrapped(p: Pass, shape: Shape, spot: str) -> str:
    return p.get(f"and i64 {spot}, {capacity(p, shape) - 1}") if "head" in shape.traits else spot


def _item(p: Pass, ring: Value, spot: str) -> str:
    shape = shape_of(p, ring)
    data = p.get(f"load ptr, ptr {_at(p, ring.reg, 3)}{_tag(p, shape, 'data')}")
    index = _wrapped(p, shape, spot)
    return p.get(f"getelementptr inbounds [{_stride(shape)} x i8], ptr {data}, i64 {index}")


def spot_of(p: Pass, ring: Value, index: str) -> str:
    return p.get(f"add nsw i64 {count(p, ring, 'head')}, {index}")


def get_item(p: Pass, ring: Value, spot: str) -> Value:
    shape = shape_of(p, ring)
    p.inferred.learn(shape.traits, "read")
    kind, tag = shape.fields.get(ITEMS), _tag(p, shape, ITEMS)
    if kind is None:
        p.leave_to_python("nothing is ever put in this list")
    if kind != CARD:
        return _load(p, _item(p, ring, spot), kind, tag)
    byte = p.get(f"load i8, ptr {_item(p, ring, spot)}{tag}")
    return Value(CARD, (p.get(f"zext i8 {byte} to i64"),))


def set_item(p: Pass, ring: Value, spot: str, value: Value) -> None:
    kind = p.inferred.hold(writable(p, ring), ITEMS, value.type)
    shape = shape_of(p, ring)
    if "read" not in shape.traits:
        return
    address, tag = _item(p, ring, spot), _tag(p, shape, ITEMS)
    if kind == CARD:
        p.do(f"store i8 {p.get(f'trunc i64 {value.reg} to i8')}, ptr {address}{tag}")
    else:
        _store(p, address, kind, value, tag)


def can_copy_quickly(p: Pass, target: Value, source: Value, start: str, cards: str) -> Value:
    """Whether one move of SLACK bytes will add these cards to the target, and spoil nothing."""
    shape, room = shape_of(p, target), p.setup.room.cards
    first = _wrapped(p, shape_of(p, source), spot_of(p, source, start))
    tests = [
        f"{cards}, {SLACK}",
        f"{size(p, target)}, {room - SLACK}",
        f"{_wrapped(p, shape, count(p, target, 'tail'))}, {room - SLACK}",
        f"{first}, {room - SLACK}",
    ]
    fits = "true"
    for test in tests:
        fits = p.get(f"and i1 {fits}, {p.get(f'icmp ule i64 {test}')}")
    return Value(BOOL, (p.get(f"call i1 @llvm.expect.i1(i1 {fits}, i1 true)"),))


def copy_quickly(p: Pass, target: Value, source: Value, start: str, cards: str) -> None:
    p.inferred.hold(shape_of(p, target), ITEMS, CARD)
    origin, tail = _item(p, source, spot_of(p, source, start)), move_end(p, target, "tail", cards)
    if "read" in shape_of(p, target).traits:
        kind, tags = f"<{SLACK} x i8>", [_tag(p, shape_of(p, r), ITEMS) for r in (source, target)]
        block = p.get(f"load {kind}, ptr {origin}, align 1{tags[0]}")
        p.do(f"store {kind} {block}, ptr {_item(p, target, tail)}, align 1{tags[1]}")


def eight_cards(p: Pass, ring: Value, index: str) -> list[Value]:
    """Whether the ring runs straight on from here, and if so its next eight bytes."""
    shape, spot = shape_of(p, ring), spot_of(p, ring, index)
    p.inferred.learn(shape.traits, "read")
    straight = p.get(f"icmp ule i64 {_wrapped(p, shape, spot)}, {capacity(p, shape) - 8}")
    address = _item(p, ring, p.get(f"select i1 {straight}, i64 {spot}, i64 0"))
    word = p.get(f"load i64, ptr {address}, align 1{_tag(p, shape, ITEMS)}")
    return [Value(BOOL, (straight,)), Value(INT, (word,))]


def ring_over(p: Pass, cls: type, kind: Type, data: str, length: str) -> Value:
    """A ring over items that lie in memory already."""
    ring = allocate(p, cls, data)
    if p.inferred.hold(shape_of(p, ring), ITEMS, kind) != kind:
        p.refuse("a list from the keys shares a variable with lists of other things. Copy it")
    set_count(p, ring, "tail", length)
    return ring


def table_of(p: Pass, name: str) -> Value:
    """A list of numbers that follows from a game's keys. Like them, it is no part of the code."""
    address = p.setting(name, 1 + TABLE)
    length = p.get(f"load i64, ptr {address}", p.entry)
    ring = ring_over(p, list, INT, _at(p, address, 1), length)
    p.inferred.learn(shape_of(p, ring).traits, "fixed")
    return ring
