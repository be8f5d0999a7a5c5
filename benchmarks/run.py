"""All the benchmarks, or the ones named: python benchmarks/run.py [speed avx2 ...]"""

import contextlib
import sys
import tempfile

import costs
import engines
import questions
import solving
import speed
import sweep

PARTS = {
    part.__name__: part
    for part in (
        speed.speed,
        speed.avx2,
        sweep.sweep,
        sweep.short_runs,
        engines.compiled,
        engines.own_games,
        questions.partly_known,
        questions.rows,
        solving.solving,
        costs.commands,
        costs.compiling,
        costs.scaling,
        costs.cluster,
    )
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(PARTS)
    if set(names) - set(PARTS):
        sys.exit(f"Choose from: {', '.join(PARTS)}.")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for name in names:
            print(f"\n## {name}", flush=True)
            PARTS[name]()
