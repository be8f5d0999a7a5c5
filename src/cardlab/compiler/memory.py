"""Objects in memory: where each is put, its fields, and the ring that holds a list's items.

Nothing is ever freed. An object that is done with before its line runs again has one fixed place.
Any other comes from its line's pool, which is emptied when nothing in it can still be wanted.
"""

from collections import deque

from cardlab.cards.linked import LinkedList
from cardlab.compiler.arithmetic import whole
from cardlab.compiler.context import Pass
from cardlab.compiler.instructions import Area, Constant, Operand
from cardlab.compiler.library.layout import FULL, IS_PARTIAL, SLACK, UNDEALT
from cardlab.compiler.settings import TABLE
from cardlab.compiler.types import CARD, INT, ITEMS, Const, Ref, Shape, Type, machine_types
from cardlab.compiler.values import FALSE, Value, as_value, class_of, struct

RINGS = (list, tuple, deque, LinkedList)
POOL_BYTES = 2**22
KEPT = "this changes something that is kept from game to game. Make it anew in play"

# A ring's items lie from `head` up to `tail`. Both only count, and a mask wraps them round.
_HEADER = ("head", "tail", "changes", "data")


def allocate(p: Pass, cls: type, data: Operand | None = None) -> Value:
    """A new object with no fields set. A ring is empty, and may be given the place of its items."""
    shape = p.shape_here(p.place)
    head = 8 * (len(_HEADER) + sum(len(machine_types(kind)) for kind in shape.fields.values()))
    items = capacity(p, shape) * _stride(p, shape) if issubclass(cls, RINGS) else 0
    outlived = [loop for loop in p.loops if loop in shape.outlives]
    if outlived and not data:
        reg = _from_pool(p, head + items, outlived[0], _tag(p, shape, "pool"))
        data = p.emit("offset", reg, head, 1)
    else:
        reg = p.emit("reserve", head // 8, block=p.entry)
        _give_room(p, reg, head)
        if items and not data:
            data = p.emit("offset", Area("arena"), p.fixed_bytes, 1, block=p.entry)
            _give_room(p, data, items + SLACK)
    made = Value(Ref(cls, shape), (reg,))
    if issubclass(cls, RINGS):
        for name in _HEADER[:3]:
            set_count(p, made, name, 0)
        data, tag = data or Constant("address", 0), _tag(p, shape, "data")
        p.store(_at(p, reg, 3), data, tag)
        p.placing.note_store(tag, reg, data)
    return made


def _give_room(p: Pass, address: Operand, size: int) -> None:
    p.placing.homes[address] = p.fixed_bytes
    p.fixed_bytes += size


def _from_pool(p: Pass, size: int, loop: int, tag: int) -> Operand:
    used = p.emit("reserve", 1, block=p.entry)
    p.store(used, 0, tag, p.preludes[loop])
    start = p.emit("load", used, kind="word", tag=tag)
    p.fail_if(p.emit("gt", start, POOL_BYTES - size - SLACK), "memory has run out")
    p.store(used, p.emit("add", start, size), tag)
    pool = p.emit("offset", Area("pools"), p.pools * POOL_BYTES, 1, block=p.entry)
    p.pools += 1
    return p.emit("offset", pool, start, 1)


def shape_of(p: Pass, value: Value) -> Shape:
    if isinstance(value.type, Const):
        name = class_of(value).__name__
        p.refuse(f"a {name} that is kept from game to game is not compiled. Make it anew in play")
    if not isinstance(value.type, Ref):
        p.refuse(KEPT)
    return value.type.shape


def _tag(p: Pass, shape: Shape, name: str) -> int:
    """Tells a back end that no other kind of store can change what lies here."""
    return p.tags.setdefault((shape.root, name), len(p.tags))


def _at(p: Pass, address: Operand, word: int) -> Operand:
    return p.emit("offset_within", address, word, 8)


def _load(p: Pass, address: Operand, kind: Type, tag: int) -> Value:
    words = enumerate(machine_types(kind))
    regs = (p.emit("load", _at(p, address, i), kind=each, tag=tag) for i, each in words)
    return Value(kind, tuple(regs))


def _store(p: Pass, address: Operand, kind: Type, value: Value, tag: int) -> None:
    for i, reg in enumerate(p.fit(value, kind)):
        p.store(_at(p, address, i), reg, tag)


def _field(p: Pass, owner: Value, name: str) -> tuple[Operand, int]:
    shape = shape_of(p, owner)
    earlier = list(shape.fields.values())[: list(shape.fields).index(name)]
    word = len(_HEADER) + sum(len(machine_types(kind)) for kind in earlier)
    return _at(p, owner.reg, word), _tag(p, shape, f".{name}")


def get_field(p: Pass, owner: Value, name: str) -> Value:
    address, tag = _field(p, owner, name)
    value = _load(p, address, shape_of(p, owner).fields[name], tag)
    if isinstance(value.type, Ref):
        p.placing.loaded[value.reg] = tag, owner.reg
    return value


def set_field(p: Pass, owner: Value, name: str, value: Value) -> None:
    p.check_change(shape_of(p, owner))
    kind = p.inferred.hold(shape_of(p, owner), name, value.type)
    address, tag = _field(p, owner, name)
    _store(p, address, kind, value, tag)
    if isinstance(kind, Ref):
        p.placing.note_store(tag, owner.reg, value.reg)


def is_ring(value: Value) -> bool:
    return isinstance(value.type, Ref) and issubclass(value.type.cls, RINGS)


def holds_cards(p: Pass, value: Value) -> bool:
    """As a byte each."""
    kind = value.type
    return isinstance(kind, Ref) and is_ring(value) and _is_byte(p, kind.shape.fields.get(ITEMS))


def _is_byte(p: Pass, kind: Type | None) -> bool:
    return kind == CARD and not p.setup.face_down


def _room_for(shape: Shape) -> str:
    return "cards" if shape.fields.get(ITEMS) == CARD else "items"


def capacity(p: Pass, shape: Shape) -> int:
    return int(getattr(p.setup.room, _room_for(shape)))


def _stride(p: Pass, shape: Shape) -> int:
    kind = shape.fields.get(ITEMS)
    return 1 if _is_byte(p, kind) else 8 * len(machine_types(kind)) if kind else 0


def count(p: Pass, ring: Value, name: str) -> Operand:
    shape = shape_of(p, ring)
    if name != "tail" and name not in shape.traits:  # Nothing moves it, or nothing looks.
        return Constant("word", 0)
    address = _at(p, ring.reg, _HEADER.index(name))
    return p.emit("load", address, kind="word", tag=_tag(p, shape, name))


def set_count(p: Pass, ring: Value, name: str, reg: Operand | int) -> None:
    shape = shape_of(p, ring)
    if name == "tail" or name in shape.traits:
        p.store(_at(p, ring.reg, _HEADER.index(name)), reg, _tag(p, shape, name))


def size(p: Pass, ring: Value) -> Operand:
    reg = p.emit("unchecked_sub", count(p, ring, "tail"), count(p, ring, "head"))
    return p.emit("never_negative", reg)


def move_end(p: Pass, ring: Value, end: str, by: Operand | int) -> Operand:
    """Move the head or the tail, and say where it was."""
    shape = writable(p, ring)
    p.inferred.learn(shape.traits, end)
    p.changes += 1
    p.last_change[shape] = p.changes
    if "changes" in shape.traits:
        set_count(p, ring, "changes", p.emit("add", count(p, ring, "changes"), 1))
    old = count(p, ring, end)
    set_count(p, ring, end, p.emit("unchecked_add", old, by))
    return old


def writable(p: Pass, ring: Value) -> Shape:
    if "fixed" in shape_of(p, ring).traits:
        p.refuse(KEPT)
    p.check_change(shape_of(p, ring))
    return shape_of(p, ring)


def check_room(p: Pass, ring: Value) -> None:
    """A ring that is never read holds nothing but its size."""
    shape = shape_of(p, ring)
    if "read" in shape.traits:
        p.fail_if(p.emit("ge", size(p, ring), capacity(p, shape)), FULL[_room_for(shape)])


def _wrapped(p: Pass, shape: Shape, spot: Operand) -> Operand:
    """Only a ring whose ends both move can go round. A pile grows down from the top of its room."""
    if "head" not in shape.traits:
        return spot
    if "tail" not in shape.traits:
        return p.emit("unchecked_add", spot, capacity(p, shape))
    return p.emit("and", spot, capacity(p, shape) - 1)


def _item(p: Pass, ring: Value, spot: Operand) -> Operand:
    shape = shape_of(p, ring)
    tag = _tag(p, shape, "data")
    data = p.emit("load", _at(p, ring.reg, 3), kind="address", tag=tag)
    p.placing.loaded[data] = tag, ring.reg
    return p.emit("offset_within", data, _wrapped(p, shape, spot), _stride(p, shape))


def spot_of(p: Pass, ring: Value, index: Operand) -> Operand:
    return p.emit("unchecked_add", count(p, ring, "head"), index)


def get_item(p: Pass, ring: Value, spot: Operand) -> Value:
    shape = shape_of(p, ring)
    p.inferred.learn(shape.traits, "read")
    kind, tag = shape.fields.get(ITEMS), _tag(p, shape, ITEMS)
    if kind is None:
        p.leave_to_python("nothing is ever put in this list")
    if not _is_byte(p, kind):
        return _load(p, _item(p, ring, spot), kind, tag)
    byte = p.emit("load", _item(p, ring, spot), kind="byte", tag=tag)
    if "undealt" in shape.traits:
        p.fail_if(p.emit("eq", byte, Constant("byte", UNDEALT)), "a card has not been dealt")
    return Value(CARD, (p.emit("to_word", byte),))


def set_item(p: Pass, ring: Value, spot: Operand, value: Value) -> None:
    kind = p.inferred.hold(writable(p, ring), ITEMS, value.type)
    shape = shape_of(p, ring)
    if "read" not in shape.traits:
        return
    address, tag = _item(p, ring, spot), _tag(p, shape, ITEMS)
    if _is_byte(p, kind):
        p.store(address, p.emit("to_byte", value.reg), tag)
    else:
        _store(p, address, kind, value, tag)


def can_copy_quickly(p: Pass, source: Value, target: Value, start: Value, number: Value) -> Value:
    """Whether one move of SLACK bytes will add these cards to the target, and spoil nothing."""
    if not holds_cards(p, source) or shape_of(p, target).fields.get(ITEMS, CARD) != CARD:
        return FALSE
    index, cards = whole(p, start), whole(p, number)
    shape, room = shape_of(p, target), p.setup.room.cards
    first = _wrapped(p, shape_of(p, source), spot_of(p, source, index))
    places = [size(p, target), _wrapped(p, shape, count(p, target, "tail")), first]
    fits: Operand = Constant("bit", 1)
    for reg, most in [(cards, SLACK), *((place, room - SLACK) for place in places)]:
        fits = p.emit("and", fits, p.emit("unsigned_le", reg, most))
    return as_value(p.emit("likely", fits))


def copy_quickly(p: Pass, source: Value, target: Value, start: Value, number: Value) -> None:
    index, cards = whole(p, start), whole(p, number)
    p.inferred.hold(shape_of(p, target), ITEMS, CARD)
    if "undealt" in shape_of(p, source).traits:
        p.inferred.learn(shape_of(p, target).traits, "undealt")
    origin, tail = _item(p, source, spot_of(p, source, index)), move_end(p, target, "tail", cards)
    if "read" in shape_of(p, target).traits:
        tags = [_tag(p, shape_of(p, ring), ITEMS) for ring in (source, target)]
        chunk = p.emit("load_unaligned", origin, kind="chunk", tag=tags[0])
        p.store(_item(p, target, tail), chunk, tags[1])


def eight_cards(p: Pass, ring: Value, index: Value) -> Value:
    """Whether the ring runs straight on from here, and if so its next eight bytes."""
    shape, spot = shape_of(p, ring), spot_of(p, ring, whole(p, index))
    p.inferred.learn(shape.traits, "read")
    straight = p.emit("unsigned_le", _wrapped(p, shape, spot), capacity(p, shape) - 8)
    if "undealt" in shape.traits:
        is_partial = p.emit("load", p.emit("offset", Area("given"), IS_PARTIAL, 8), kind="word")
        straight = p.emit("and", straight, p.emit("eq", is_partial, 0))
    address = _item(p, ring, p.emit("select", straight, spot, 0))
    word = p.emit("load_unaligned", address, kind="word", tag=_tag(p, shape, ITEMS))
    return struct(tuple, [as_value(straight), as_value(word)])


def ring_over(p: Pass, cls: type, kind: Type, data: Operand, length: Operand) -> Value:
    """A ring over items that lie in memory already."""
    ring = allocate(p, cls, data)
    if p.inferred.hold(shape_of(p, ring), ITEMS, kind) != kind:
        p.refuse("a list from the keys shares a variable with lists of other things. Copy it")
    p.inferred.learn(shape_of(p, ring).traits, "tail")
    set_count(p, ring, "tail", length)
    return ring


def table_of(p: Pass, name: str) -> Value:
    """A list of numbers that follows from a game's keys. Like them, it is no part of the code."""
    address = p.setting(name, 1 + TABLE)
    length = p.emit("load", address, kind="word", block=p.entry)
    ring = ring_over(p, list, INT, _at(p, address, 1), length)
    p.inferred.learn(shape_of(p, ring).traits, "fixed")
    return ring
