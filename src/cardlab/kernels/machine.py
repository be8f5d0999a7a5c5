"""Machine code for this processor: made by LLVM, kept in the cache, and loaded from there."""

import ctypes
import os
import threading
from collections.abc import Callable, Sequence
from functools import cache as once
from pathlib import Path
from typing import Any, NamedTuple

from llvmlite import binding

from cardlab.basics import cache
from cardlab.basics.errors import note
from cardlab.basics.threads import setting_up
from cardlab.basics.version import source_digest

ENTRY = "play"  # The one function that a piece of code offers.
_ONE_AT_A_TIME = threading.RLock()  # So that a second thread finds the first one's work.


class MachineCode(NamedTuple):
    address: int
    engine: Any  # The code is freed with this.

    def call(self, *words: int) -> int:
        shape = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_uint64] * len(words))
        return int(shape(self.address)(*words))


class Processor(NamedTuple):
    triple: str
    name: str
    features: str


@once
def processor() -> Processor:
    """Numba's variables can name an older one than this machine has."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    name = os.environ.get("NUMBA_CPU_NAME") or binding.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES", "" if name == "generic" else None)
    if features is None:
        try:
            features = binding.get_host_cpu_features().flatten()
        except RuntimeError:  # LLVM cannot ask every system.
            features = ""
    return Processor(binding.get_process_triple(), name, features)


def load(origins: object, render: Callable[[], Sequence[str]]) -> MachineCode:
    """`render` gives LLVM's text for some modules, and `origins` must cover all that shapes it."""
    with setting_up(), _ONE_AT_A_TIME:
        triple, name, features = processor()
        machine = binding.Target.from_triple(triple).create_target_machine(
            cpu=name, features=features, opt=2, codemodel="jitdefault", jit=True
        )
        key = origins, processor(), binding.llvm_version_info, source_digest(Path(__file__))
        if (code := cache.fetch(key)) is None:
            cache.check_may_compile()
            _announce()
            code = machine.emit_object(_optimised(_linked(render(), machine), machine))
            cache.keep(key, code)
        engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
        engine.add_object_file(binding.ObjectFileRef.from_data(code))
        engine.finalize_object()
        return MachineCode(engine.get_function_address(ENTRY), engine)


@once
def _announce() -> None:
    note("Compiling for this processor, which takes a few seconds the first time.")


def _linked(texts: Sequence[str], machine: Any) -> Any:
    """All but the entry is made private, so that what is not called can go."""
    whole, *others = modules = list(map(binding.parse_assembly, texts))
    for module in modules:
        module.triple, module.data_layout = processor().triple, str(machine.target_data)
    for module in others:
        whole.link_in(module)
    for part in (*whole.functions, *whole.global_variables):
        if not part.is_declaration and part.name != ENTRY:
            part.linkage = "internal"
    whole.verify()
    return whole


def _optimised(module: Any, machine: Any) -> Any:
    options = binding.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = False  # The loops are too short to gain.
    builder = binding.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)
    return module
