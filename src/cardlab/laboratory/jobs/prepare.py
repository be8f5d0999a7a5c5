"""While the user reads, do what a first run would have to wait for. Each reply is a pause."""

from collections.abc import Iterator
from importlib import import_module

from cardlab.laboratory.asked import Asked
from cardlab.laboratory.sheets import Data

_NEEDED = ("compiler.translate", "runs.scheduler", "runs.wasm_engine")


def replies(asked: Asked) -> Iterator[Data]:
    for name in _NEEDED:
        import_module(f"cardlab.{name}")
        yield {}
    from cardlab.laboratory.jobs import run

    yield from run.replies(Asked(asked.form | {"games": "1"}, asked.solved))
