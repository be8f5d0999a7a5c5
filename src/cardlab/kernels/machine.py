"""From a program's instructions to machine code, with the LLVM that Numba brings."""

import pickle
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
from llvmlite import binding
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from cardlab.basics import cache
from cardlab.basics.version import source_digest
from cardlab.compiler import instructions, llvm
from cardlab.kernels.jit import compiling


class MachineCode(NamedTuple):
    address: int
    engine: Any  # The code is freed with this.


@lru_cache(64)
def machine_code(pickled: bytes) -> MachineCode:
    """It is kept by its instructions, so an edited game cannot meet its old code."""
    with global_compiler_lock:
        triple, processor, features = target = cpu_target.target_context.codegen().magic_tuple()
        machine = binding.Target.from_triple(triple).create_target_machine(
            cpu=processor, features=features, opt=2, codemodel="jitdefault", jit=True
        )
        source = [source_digest(Path(f)) for f in (__file__, instructions.__file__, llvm.__file__)]
        key = (sha256(pickled).hexdigest(), target, llvmlite.__version__, source)
        code = cache.fetch(key)
        if code is None:
            with compiling():
                text = llvm.render(pickle.loads(pickled))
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
