"""The back end for LLVM: instructions as its text."""

from collections.abc import Sequence

from cardlab.compiler.instructions import (
    AREAS,
    CHUNK_BYTES,
    Area,
    BasicBlock,
    Exit,
    Instruction,
    Operand,
    Phi,
    Register,
)

_TYPES = {"bit": "i1", "byte": "i8", "word": "i64", "float": "double", "address": "ptr"}
_TYPES |= {"checked": "{i64, i1}", "chunk": f"<{CHUNK_BYTES} x i8>"}

# In a pattern, {0} is the first operand, {a} and {b} are the first two with their types, and {r}
# and {type} are the result and its type.
_PATTERNS = {
    **{name: name + " {a}, {1}" for name in ("add", "sub", "mul", "and", "or", "xor")},
    **{f"unchecked_{name}": name + " nsw {a}, {1}" for name in ("add", "sub", "mul")},
    "checked_add": "call {type} @llvm.sadd.with.overflow.i64({a}, {b})",
    "checked_sub": "call {type} @llvm.ssub.with.overflow.i64({a}, {b})",
    "checked_mul": "call {type} @llvm.smul.with.overflow.i64({a}, {b})",
    "div": "sdiv {a}, {1}",
    "remainder": "srem {a}, {1}",
    "shift_left": "shl {a}, {1}",
    "shift_right": "ashr {a}, {1}",
    "unsigned_shift_right": "lshr {a}, {1}",
    "count_ones": "call i64 @llvm.ctpop.i64({a})",
    "wide_mul_shift": "trunc i128 {r}.shifted to i64",
    **{name: f"icmp {name} {{a}}, {{1}}" for name in ("eq", "ne")},
    **{name: f"icmp s{name} {{a}}, {{1}}" for name in ("lt", "le", "gt", "ge")},
    **{f"unsigned_{name}": f"icmp u{name} {{a}}, {{1}}" for name in ("le", "gt")},
    "to_word": "zext {a} to i64",
    **dict.fromkeys(["to_bit", "to_byte"], "trunc {a} to {type}"),
    "to_float": "sitofp {a} to double",
    "select": "select {a}, {b}, {type} {2}, !unpredictable !{{}}",
    "likely": "call i1 @llvm.expect.i1({a}, i1 true)",
    "never_negative": "add {a}, 0\n{r}.is = icmp sge {a}, 0\ncall void @llvm.assume(i1 {r}.is)",
    "reserve": "alloca [{0} x i64]",
    "offset": "getelementptr [{2} x i8], {a}, {b}",
    "offset_within": "getelementptr inbounds [{2} x i8], {a}, {b}",
    "load": "load {type}, {a}",
    "load_unaligned": "load {type}, {a}, align 1",
    "load_shared": "load atomic i8, {a} monotonic, align 1",
    "store": "store {b}, {a}",
}
_BY_FIRST_OPERAND: dict[str, dict[str, str]] = {
    "word": {name: f"icmp {name} i64 {{r}}.apart, 0" for name in ("eq", "ne")},
    "checked": {"to_word": "extractvalue {a}, 0", "overflowed": "extractvalue {a}, 1"},
    "float": {
        **{name: f"f{name} {{a}}, {{1}}" for name in ("add", "sub", "mul", "div")},
        **{name: f"fcmp o{name} {{a}}, {{1}}" for name in ("eq", "ne", "lt", "le", "gt", "ge")},
        "abs": "call double @llvm.fabs.f64({a})",
        "is_nan": "fcmp uno {a}, {0}",
        "ge_or_nan": "fcmp uge {a}, {1}",
        "to_word": "fptosi {a} to i64",
    },
}
_WIDE_PRODUCT = """\
{r}.a = zext {a} to i128
{r}.b = zext {b} to i128
{r}.product = mul i128 {r}.a, {r}.b
{r}.shifted = lshr i128 {r}.product, {2}
"""
# LLVM would join plain tests of one number into a switch, and those could not become selects.
_APART = "{r}.apart = xor {a}, {1}\n"
_SETTING = "%s{0} = getelementptr i64, ptr %settings, i64 {0}\nstore i64 {1}, ptr %s{0}"
_SELDOM = ', !prof !{!"branch_weights", i32 1, i32 2000}'
_UNPREDICTABLE = ", !unpredictable !{}"  # Most of a game's branches depend on the cards.
# A loop of unknown length is too short to gain by being unrolled.
_LOOP = '!{0} = distinct !{{!{0}, !{{!"llvm.loop.unroll.runtime.disable"}}}}'
_DECLARATIONS = """
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare i64 @llvm.ctpop.i64(i64)
declare i1 @llvm.expect.i1(i1, i1)
declare void @llvm.assume(i1)
declare double @llvm.fabs.f64(double)
"""


def render(blocks: Sequence[BasicBlock], usual: Sequence[tuple[int, int]]) -> str:
    """A module with one function, `play`. It knows the `usual` words of its settings, by place."""
    areas = ", ".join(f"ptr {'noalias ' * (area != 'stop')}%{area}" for area in AREAS)
    lines, loops = [f"define i64 @play({areas}) nounwind {{"], []
    for block in blocks:
        lines += [f"b{block.number}:", *map(_phi, block.phis)]
        lines += [_SETTING.format(*each) for each in usual if block.number == 0]
        lines += [*map(_instruction, block.instructions), _exit(block.exit)]
        if block.exit.kind == "jump" and block.exit.targets[0] <= block.number:
            lines[-1] += f", !llvm.loop !{block.number}"
            loops.append(_LOOP.format(block.number))
    return "\n".join([*lines, "}", *loops, _DECLARATIONS])


def _name(operand: Operand) -> str:
    if isinstance(operand, Register):
        return f"%v{operand.number}"
    if isinstance(operand, Area):
        return f"%{operand.name}"
    if operand.type == "float":
        return f"0x{operand.bits:016x}"
    return "null" if operand.type == "address" else str(operand.bits)


def _typed(operand: Operand) -> str:
    return f"{_TYPES[operand.type]} {_name(operand)}"


def _phi(phi: Phi) -> str:
    sources = (f"[{_name(operand)}, %b{block}]" for block, operand in phi.sources.items())
    return f"{_name(phi.result)} = phi {_TYPES[phi.result.type]} {', '.join(sources)}"


def _instruction(instruction: Instruction) -> str:
    operation, operands, result, tag = instruction
    pattern = _BY_FIRST_OPERAND.get(operands[0].type, {}).get(operation) or _PATTERNS[operation]
    names = dict(zip("ab", map(_typed, operands), strict=False))
    if result:
        pattern = "{r} = " + pattern
        names |= {"r": _name(result), "type": _TYPES[result.type]}
    elif operands[1].type == "chunk":
        pattern += ", align 1"
    if operation == "wide_mul_shift":
        pattern = _WIDE_PRODUCT + pattern
    elif operation in ("eq", "ne") and operands[0].type == "word":
        pattern = _APART + pattern
    text = pattern.format(*map(_name, operands), **names)
    memory = f'!{{!"t{tag}", !{{!"memory"}}, i64 0}}'
    return text if tag is None else f"{text}, !tbaa !{{{memory}, {memory}, i64 0}}"


def _exit(end: Exit) -> str:
    labels = [f"label %b{target}" for target in end.targets]
    if end.operand is None:
        return f"br {labels[0]}" if end.kind == "jump" else "unreachable"
    if end.kind == "return":
        return f"ret {_typed(end.operand)}"
    if end.kind == "switch":
        cases = (f"i64 {case}, {label}" for case, label in zip(end.cases, labels, strict=False))
        return f"switch {_typed(end.operand)}, {labels[-1]} [{' '.join(cases)}]"
    weights = _SELDOM if end.kind == "guard" else _UNPREDICTABLE
    return f"br {_typed(end.operand)}, {labels[0]}, {labels[1]}{weights}"
