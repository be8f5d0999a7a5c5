"""An edit compiles again what is made from the edited code, and nothing else."""

import json
import os
import shutil
from pathlib import Path

import pytest
from helpers import python

import cardlab

pytestmark = pytest.mark.slow

KEYS = """
import json
from cardlab.kernels import decks, origins
from cardlab.kernels.tuned import negotiation_lanes, war
kernels = {"war": war.play, "lanes": negotiation_lanes.play, "deal": decks.deal_small}
print(json.dumps({name: origins.origins_of(each.function) for name, each in kernels.items()}))
"""


def keys():
    done = python("-B", "-c", KEYS, env=os.environ | {"PYTHONPATH": "."})
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("file", "old", "new", "touched"),
    [
        ("games/war.py", "takes the pile", "wins the pile", set()),
        ("kernels/tuned/match.py", "\n\n\n", "\n\n", {"war", "lanes"}),
        ("chance/stream.py", "0x9E37", "0x9E36", {"war", "lanes", "deal"}),
        ("kernels/widths.py", "Kind(2 * WIDTH, 32)", "Kind(4 * WIDTH, 32)", {"deal"}),
    ],
)
def test_an_edit_changes_the_keys_of_only_the_kernels_that_it_touches(file, old, new, touched):
    shutil.copytree(
        Path(cardlab.__file__).parent, "cardlab", ignore=shutil.ignore_patterns("*.pyc")
    )
    before, path = keys(), Path("cardlab", file)
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert {name for name, key in keys().items() if key != before[name]} == touched
