"""All the benchmarks, or the ones named: python benchmarks/run.py [speed avx2 ...]"""

import contextlib
import sys
import tempfile

import browser
import costs
import engines
import questions
import solving
import speed
import sweep
import waiting

PARTS = {
    part.__name__: part
    for part in (
        waiting.whole_commands,
        waiting.compiling,
        waiting.long_replay,
        speed.speed,
        speed.avx2,
        sweep.sweep,
        sweep.short_runs,
        engines.compiled,
        engines.against_python,
        engines.own_games,
        engines.measures,
        questions.partly_known,
        questions.rows,
        solving.solving,
        costs.commands,
        costs.scaling,
        costs.cluster,
        browser.lab_speed,
        browser.lab_start,
        browser.lab_memory,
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
