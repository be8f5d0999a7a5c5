"""WebAssembly's binary format, as far as a game needs it."""

from collections.abc import Sequence

I32, I64, F64, V128 = 0x7F, 0x7E, 0x7C, 0x7B
PAGE = 2**16


def _run_of(prefix: str, first: int, names: str) -> dict[str, bytes]:
    return {prefix + name: bytes([code]) for code, name in enumerate(names.split(), first)}


_COMPARISONS = "eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
_SUMS = "popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u"
OPCODES = {
    **_run_of("", 0x0B, "end br br_if br_table return call"),
    **_run_of("local.", 0x20, "get set tee"),
    **_run_of("", 0x28, "i32.load i64.load f32.load f64.load i32.load8_s i32.load8_u"),
    **_run_of("", 0x36, "i32.store i64.store f32.store f64.store i32.store8"),
    **_run_of("", 0x41, "i32.const i64.const f32.const f64.const"),
    **_run_of("i32.", 0x45, _COMPARISONS),
    **_run_of("i64.", 0x50, _COMPARISONS),
    **_run_of("f64.", 0x61, "eq ne lt gt le ge"),
    **_run_of("i32.", 0x69, _SUMS),
    **_run_of("i64.", 0x7B, _SUMS),
    **_run_of("f64.", 0xA0, "add sub mul div"),
    "unreachable": b"\x00",
    "block": b"\x02\x40",  # These three leave no value.
    "loop": b"\x03\x40",
    "if": b"\x04\x40",
    "select": b"\x1b",
    "f64.abs": b"\x99",
    "i32.wrap_i64": b"\xa7",
    "i64.extend_i32_u": b"\xad",
    "f64.convert_i64_s": b"\xb9",
    "i64.trunc_sat_f64_s": b"\xfc\x06",
    "v128.load": b"\xfd\x00",
    "v128.store": b"\xfd\x0b",
}


def unsigned(number: int) -> bytes:
    """Seven bits to a byte, the lowest first."""
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + unsigned(number >> 7)


def signed(number: int) -> bytes:
    is_last = -64 <= number < 64
    return bytes([number & 127]) if is_last else bytes([number & 127 | 128]) + signed(number >> 7)


def op(name: str, *immediates: int) -> bytes:
    return OPCODES[name] + b"".join(map(unsigned, immediates))


def constant(kind: int, bits: int) -> bytes:
    if kind == F64:
        return op("f64.const") + bits.to_bytes(8, "little")
    half = 2**63 if kind == I64 else 2**31
    wrapped = (bits + half) % (2 * half) - half
    return op("i64.const" if kind == I64 else "i32.const") + signed(wrapped)


def vector(items: Sequence[bytes]) -> bytes:
    return unsigned(len(items)) + b"".join(items)


def sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def function(local_kinds: Sequence[int], code: bytes) -> bytes:
    """It takes nothing, and gives a word."""
    return sized(vector([bytes([1, kind]) for kind in local_kinds]) + code + op("end"))


def module(functions: dict[str, bytes], memory_bytes: int) -> bytes:
    """It exports each function, and `memory`. It imports nothing, so it can reach nothing else."""
    exports = [sized(name.encode()) + b"\0" + unsigned(n) for n, name in enumerate(functions)]
    sections = {
        1: [b"\x60" + vector([]) + vector([bytes([I64])])],
        3: [unsigned(0)] * len(functions),
        5: [b"\0" + unsigned(memory_bytes // PAGE + 1)],
        7: [*exports, sized(b"memory") + b"\2\0"],
        10: list(functions.values()),
    }
    return b"\0asm\1\0\0\0" + b"".join(bytes([n]) + sized(vector(s)) for n, s in sections.items())
