"""While the user reads, do what a first run would have to wait for. Each reply is a pause."""

from collections.abc import Iterator
from importlib import import_module

from cardlab.laboratory.asked import Asked
from cardlab.laboratory.sheets import Data

_NEEDED = ("compiler.study", "runs.scheduler", "laboratory.jobs.run", "runs.wasm_engine")


def replies(asked: Asked) -> Iterator[Data]:
    for module in _NEEDED:
        import_module(f"cardlab.{module}")
        yield {}
    from cardlab.compiler.setup import Setup
    from cardlab.compiler.study import study
    from cardlab.compiler.wasm.linking import dealer_for

    dealer_for((), False)
    yield {}
    study(Setup.of(asked.rules))
