"""Each instruction as WebAssembly, which works on a stack. A register becomes a local variable."""

from collections.abc import Collection, Hashable, Sequence

from cardlab.compiler.instructions import CHUNK_BYTES, Constant, Instruction, Operand
from cardlab.compiler.wasm.binary import F64, I32, I64, OPCODES, V128, constant, op

KINDS = dict.fromkeys(["bit", "byte", "address"], I32) | {"float": F64, "chunk": V128}
KINDS |= dict.fromkeys(["word", "checked"], I64)

# In a pattern, a, b and c are the operands, and r is the result. A number is a word.
_SUMS = ("add", "sub", "mul")
_ON_WORDS = {
    **{name: f"a b i64.{name}" for name in (*_SUMS, "and", "or", "xor", "eq", "ne")},
    **{f"{how}checked_{name}": f"a b i64.{name}" for name in _SUMS for how in ("", "un")},
    **{name: f"a b i64.{name}_s" for name in ("div", "lt", "le", "gt", "ge")},
    **{f"unsigned_{name}": f"a b i64.{name}_u" for name in ("le", "gt")},
    "remainder": "a b i64.rem_s",
    "shift_left": "a b i64.shl",
    "shift_right": "a b i64.shr_s",
    "unsigned_shift_right": "a b i64.shr_u",
    "count_ones": "a i64.popcnt",
    "to_bit": "a 1 i64.and i32.wrap_i64",
    "to_byte": "a 255 i64.and i32.wrap_i64",
    "to_float": "a f64.convert_i64_s",
    # The product's upper word is made from those of the halves, with r for their middle part.
    "wide_mul_shift": """
        a low b low i64.mul high  a high b low i64.mul i64.add set_r
        a low b high i64.mul r low i64.add high  r high i64.add  a high b high i64.mul i64.add
        64 c i64.sub i64.shl  a b i64.mul c i64.shr_u i64.or
    """.replace("low", f"{2**32 - 1} i64.and").replace("high", "32 i64.shr_u"),
}
_ON_FLOATS = {
    **{name: f"a b f64.{name}" for name in (*_SUMS, "div", "eq", "ne", "lt", "le", "gt", "ge")},
    "abs": "a f64.abs",
    "is_nan": "a a f64.ne",
    "ge_or_nan": "a b f64.lt i32.eqz",
    "to_word": "a i64.trunc_sat_f64_s",
}
_ON_SMALL_TYPES = {
    **{name: f"a b i32.{name}" for name in ("and", "or", "xor", "eq", "ne")},
    **dict.fromkeys(["offset", "offset_within"], "a b c i64.mul i32.wrap_i64 i32.add"),
    "to_word": "a i64.extend_i32_u",
    "select": "b c a select",
}
_PATTERNS = {I64: _ON_WORDS | {"to_word": "a"}, F64: _ON_FLOATS, I32: _ON_SMALL_TYPES}
_OVERFLOWS = {
    "checked_add": "a r i64.xor b r i64.xor i64.and 0 i64.lt_s",
    "checked_sub": "a r i64.xor a b i64.xor i64.and 0 i64.lt_s",
    # A product that has wrapped round is at least 2**64 from the true one, which floats can see.
    "checked_mul": f"a float b float f64.mul r float f64.sub f64.abs {2**62} float f64.gt".replace(
        "float", "f64.convert_i64_s"
    ),
}
_MOVES = {
    "byte": ("i32.load8_u", "i32.store8"),
    **dict.fromkeys(["bit", "address"], ("i32.load", "i32.store")),
    "word": ("i64.load", "i64.store"),
    "float": ("f64.load", "f64.store"),
    "chunk": ("v128.load", "v128.store"),
}
_VECTOR_BYTES = 16


class Writer:
    """One function's code. Whatever would lie at a `private` address is a variable instead."""

    def __init__(self, private: Collection[int]) -> None:
        self.code = bytearray()
        self.local_kinds: list[int] = []
        self._locals: dict[Hashable, int] = {}
        self._private = private
        self._made_by: dict[Operand, Instruction] = {}

    def add(self, name: str, *immediates: int) -> None:
        self.code += op(name, *immediates)

    def push(self, operand: Operand) -> None:
        if isinstance(operand, Constant):
            self.code += constant(KINDS[operand.type], operand.bits)
        else:
            self.add("local.get", self._local(operand, operand))

    def pop_into(self, register: Operand) -> None:
        self.add("local.set", self._local(register, register))

    def write(self, instruction: Instruction) -> None:
        operation, operands, result, _ = instruction
        if not result or operation.startswith("load"):
            self._move(operands[0], result or operands[1], is_store=not result)
            return
        if operation == "overflowed":
            checked = self._made_by[operands[0]]
            self.spell(_OVERFLOWS[checked.operation], checked.operands, operands[0])
        else:
            self.spell(_PATTERNS[KINDS[operands[0].type]][operation], operands, result)
        self.pop_into(result)
        self._made_by[result] = instruction

    def spell(self, pattern: str, operands: Sequence[Operand], *result: Operand) -> None:
        named = dict(zip("abc", operands, strict=False)) | dict(zip("r", result, strict=False))
        for word in pattern.split():
            if word in OPCODES:
                self.code += OPCODES[word]
            elif word == "set_r":
                self.pop_into(*result)
            else:
                self.push(named.get(word) or Constant("word", int(word)))

    def _move(self, address: Operand, value: Operand, *, is_store: bool) -> None:
        if isinstance(address, Constant) and address.bits in self._private:
            variable = self._local((address, value.type), value)
            if is_store:
                self.push(value)
                self.add("local.set", variable)
            else:
                self.add("local.get", variable)
                self.pop_into(value)
            return
        is_chunk, move = value.type == "chunk", _MOVES[value.type][is_store]
        for part in range(0, CHUNK_BYTES, _VECTOR_BYTES) if is_chunk else [0]:
            further = self._push_address(address) + part
            if is_store and is_chunk:
                self.add("local.get", self._local((value, part), value))
            elif is_store:
                self.push(value)
            self.add(move, 0, further)
            if not is_store:
                self.add("local.set", self._local((value, part) if is_chunk else value, value))

    def _push_address(self, address: Operand) -> int:
        """Gives a constant that is left for the load or store to add. Neither may be negative."""
        match self._made_by.get(address):
            case Instruction("offset_within", (Constant(bits=start), index, size)):
                self.spell("a b i64.mul i32.wrap_i64", (index, size))
                return start
            case Instruction(
                "offset" | "offset_within", (start, Constant(bits=n), Constant(bits=size))
            ) if n >= 0:
                return self._push_address(start) + n * size
        self.push(address)
        return 0

    def _local(self, name: Hashable, like: Operand) -> int:
        if name not in self._locals:
            self._locals[name] = len(self.local_kinds)
            self.local_kinds.append(KINDS[like.type])
        return self._locals[name]
