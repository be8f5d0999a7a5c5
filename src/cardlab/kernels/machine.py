"""From LLVM's text to machine code, with the LLVM that Numba brings."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
from llvmlite import binding
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from cardlab.basics import cache
from cardlab.basics.version import source_digest
from cardlab.kernels.jit import compiling


class MachineCode(NamedTuple):
    address: int
    engine: Any  # The code is freed with this.


@lru_cache(64)
def machine_code(text: str) -> MachineCode:
    """The text is all that the code depends on, so an edited game cannot meet its old code."""
    with global_compiler_lock:
        triple, processor, features = target = cpu_target.target_context.codegen().magic_tuple()
        machine = binding.Target.from_triple(triple).create_target_machine(
            cpu=processor, features=features, opt=2, codemodel="jitdefault", jit=True
        )
        key = (text, target, llvmlite.__version__, source_digest(Path(__file__)))
        code = cache.fetch(key)
        if code is None:
            with compiling():
                code = machine.emit_object(_optimised(text, triple, machine))
            cache.keep(key, code)
        engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
        engine.add_object_file(binding.ObjectFileRef.from_data(code))
        engine.finalize_object()
        return MachineCode(engine.get_function_address("play"), engine)


def _optimised(text: str, triple: str, machine: Any) -> Any:
    module = binding.parse_assembly(text)
    module.triple, module.data_layout = triple, str(machine.target_data)
    module.verify()
    options = binding.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = options.loop_unrolling = False  # The loops are too short to gain.
    builder = binding.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)
    return module
