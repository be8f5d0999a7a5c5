"""Instructions as data: a back end needs nothing else, and a later run does not need even them."""

import pickle

from both_ways import faults_of, game_of

from cardlab.compiler import llvm
from cardlab.compiler.instructions import OPERATIONS, Constant, Register
from cardlab.compiler.setup import Setup
from cardlab.compiler.study import study
from cardlab.kernels.compiled_rules import machine_code
from cardlab.loading.finding import load

EVERY_OPERATION = """
a, b = r[0], r[1]
n = a * b - a // b + (a << 2) + (b >> 1) + (a ^ b | 1) + int(a / b * 1.5 - 0.5)
n += (a < b) & (a <= b) | (a > b) | (a >= b)
while n > 50:
    n //= 2
n += len({a, b}) + table.chance.below(6) + table.repeats(cards[:9]) + range(0, 99, a)[2]
"""


def blocks_of(game):
    return pickle.loads(study(Setup.of(load(game))).program.instructions)


def test_every_operation_is_used_and_plays_as_in_python():
    game = game_of(EVERY_OPERATION)
    used = {each.operation for block in blocks_of(game) for each in block.instructions}
    assert used == set(OPERATIONS)
    assert faults_of(game) == set()


def test_each_register_is_set_in_one_place():
    blocks = blocks_of(game_of(EVERY_OPERATION))
    phis = [phi for block in blocks for phi in block.phis]
    instructions = [each for block in blocks for each in block.instructions]
    made = [each.result for each in (*phis, *instructions) if each.result]
    used = [operand for each in instructions for operand in each.operands]
    assert len({register.number for register in made}) == len(made)
    assert {operand for operand in used if isinstance(operand, Register)} <= set(made)
    assert all(source.type == phi.result.type for phi in phis for source in phi.sources.values())


def test_the_two_zeros_are_different_constants():
    assert Constant.of_float(0.0) != Constant.of_float(-0.0)


def test_kept_machine_code_needs_no_rendering(monkeypatch):
    game = game_of("n = r[0] + 6161")
    assert faults_of(game) == set()
    machine_code.cache_clear()
    monkeypatch.setattr(llvm, "render", None)
    assert faults_of(game) == set()
