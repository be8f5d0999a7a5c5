"""What the compiler makes of a game, for a back end to render: one function, as basic blocks.

The function takes the address of each of the AREAS, and starts at block 0. Each register is set
in one place. In memory, anything but a byte or a chunk is given eight bytes.
"""

import struct
from typing import Literal, NamedTuple

# They do not overlap, and only `stop` is changed by another thread.
AREAS = ("deck", "gathered", "given", "settings", "result", "arena", "pools", "scratch", "stop")
CHUNK_BYTES = 64

# A word and a float have 64 bits. "checked" is a word, and a bit that says if it overflowed.
MachineType = Literal["bit", "byte", "word", "float", "address", "checked", "chunk"]

# Every operation, with the type of its result. None stands for the type of its last operand.
OPERATIONS: dict[str, MachineType | None] = {
    # On two words or two floats. Words are signed, wrap round, and divide towards zero.
    **dict.fromkeys(["add", "sub", "mul", "div"]),
    **dict.fromkeys(["eq", "ne", "lt", "le", "gt", "ge"], "bit"),  # eq and ne take any type.
    # On words. The unchecked ones are known not to overflow.
    **dict.fromkeys(["unchecked_add", "unchecked_sub", "unchecked_mul", "remainder"]),
    **dict.fromkeys(["checked_add", "checked_sub", "checked_mul"], "checked"),
    **dict.fromkeys(["shift_left", "shift_right", "unsigned_shift_right", "count_ones"]),
    **dict.fromkeys(["unsigned_le", "unsigned_gt"], "bit"),
    "wide_mul_shift": "word",  # (a, b, constant n): a * b >> n, unsigned and in 128 bits.
    **dict.fromkeys(["and", "or", "xor"]),  # These take bits too.
    # On floats.
    "abs": "float",
    **dict.fromkeys(["is_nan", "ge_or_nan"], "bit"),
    # From one type to another.
    "to_word": "word",  # From an unsigned bit or byte, a float (towards zero), or a checked word.
    "to_bit": "bit",  # These three are from a word.
    "to_byte": "byte",
    "to_float": "float",
    "overflowed": "bit",  # Of a checked word.
    # Choices.
    "select": None,  # (bit, if it is 1, if it is 0)
    "never_negative": "word",  # The same word. An optimiser gains by knowing.
    "likely": "bit",  # The same bit, which is usually 1.
    # Memory.
    "reserve": "address",  # (constant n): of n words, which last until the function returns.
    "offset": "address",  # (address, n, constant size): address + n * size.
    "offset_within": "address",  # The same, and known to stay inside one object.
    **dict.fromkeys(["load", "load_unaligned"]),  # (address). The register gives the type.
    "load_shared": "byte",  # Another thread may change it, so it is read afresh each time.
    "store": None,  # (address, value). It alone has no result. A chunk may lie anywhere.
}


class Register(NamedTuple):
    number: int
    type: MachineType


class Constant(NamedTuple):
    type: MachineType
    bits: int  # Signed or unsigned. A float is kept as its bits, so that 0.0 is not -0.0.

    @classmethod
    def of_float(cls, number: float) -> "Constant":
        return cls("float", int.from_bytes(struct.pack(">d", number)))


class Area(NamedTuple):
    name: str
    type: MachineType = "address"


Operand = Register | Constant | Area


class Instruction(NamedTuple):
    operation: str
    operands: tuple[Operand, ...]
    result: Register | None
    tag: int | None = None  # Of a load or a store. Two with different tags never share memory.


class Phi(NamedTuple):
    """Its result is the operand for the block that was just left."""

    result: Register
    sources: dict[int, Operand]


class Exit(NamedTuple):
    """How a block ends. Its targets are the numbers of blocks.

    A branch takes its first target if the operand is 1, and a guard is a branch that seldom does.
    A switch has a target for each case, and a last one for any other number.
    """

    kind: Literal["jump", "branch", "guard", "switch", "return", "unreachable"]
    targets: tuple[int, ...] = ()
    operand: Operand | None = None
    cases: tuple[int, ...] = ()


SUCCESS = Exit("return", operand=Constant("word", 0))  # Any other number is a fault's.


class BasicBlock:
    exit = Exit("unreachable")  # Until it is closed.

    def __init__(self, number: int) -> None:
        self.number = number
        self.phis: list[Phi] = []
        self.instructions: list[Instruction] = []
