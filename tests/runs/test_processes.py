"""A game that Python plays is shared among processes, if they would play the very same game."""

import pytest
from helpers import as_cell, as_script

SCRIPT = """
import cardlab
from cardlab.rules.dealing import Dealing
from cardlab.loading.finding import load
from cardlab.runs.plan import Plan
from cardlab.runs.processes import process_pool
{}

class Few(cardlab.Solitaire):
    def is_won(self, row):
        hex(0)[:0]
        return len(row) <= most()

pool = process_pool([Plan(load(Few), Dealing(), 1)], 2)
print(bool(pool))
pool and pool.close()
"""


@pytest.mark.slow
@pytest.mark.newest
@pytest.mark.parametrize("run", [as_script, as_cell])
def test_a_class_with_no_file_of_its_own_gets_every_core(run):
    done = run(SCRIPT.format("def most():\n    return 2"))
    assert (done.stdout, done.stderr) == ("True\n", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import helper\nfrom helper import most\nhelper.MOST = 1", "differs in MOST"),
        (
            "import threading\nLOCK = threading.Lock()\ndef most():\n    return int(LOCK.locked())",
            "cannot be played in another process",
        ),
    ],
)
def test_one_core_is_never_used_in_silence(tmp_path, code, cause):
    (tmp_path / "helper.py").write_text("MOST = 0\ndef most():\n    return MOST")
    done = as_script(SCRIPT.format(code))
    assert done.stdout == "False\n" and "Playing on one core" in done.stderr
    assert cause in done.stderr
