"""The public functions in a real Pyodide, as in JupyterLite. Its Python has only 32 bits."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

PACKAGES = ("cardlab", "bs4", "soupsieve", "typing_extensions", "filelock", "platformdirs", "tqdm")
QUESTIONS = """
import cardlab

run = cardlab.simulate("solitaire", precision=0.2, seed=1, engine="compiled", save="run.json")
print(run.games, run.wins, cardlab.resume("run.json", games=100_000).wins)
print(cardlab.simulate("clock", 10**15, new_deck=True, shuffles=0, seed=1).outcomes)
print(cardlab.each("war", 3, first=10**15 - 2, seed=2**64 - 1, engine="compiled"))
print(cardlab.each("negotiation", 3, first=2**40, shuffles=3, seed=2, engine="compiled"))
print(cardlab.play("solitaire", number=2**40, seed=3).measures)
print([each.wins for each in cardlab.compare("clock", "frustration", games=9000, seed=4).runs])
print(cardlab.mixing(5, games=1000, seed=5).to_dict()["rows"])
print(cardlab.solve("frustration").win_probability)
"""
IN_PYODIDE = """
const [pyodide, folder, questions] = process.argv.slice(1);
require(pyodide).loadPyodide().then((python) => {
  python.mountNodeFS("/home/pyodide", folder);
  python.runPython("import os; os.chdir('/home/pyodide')");
  python.runPython(questions);
});
"""


def output_of(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout.splitlines()


def test_they_answer_as_they_do_here(node_modules, tmp_path):
    (there := tmp_path / "there").mkdir()
    for spec in map(find_spec, PACKAGES):
        if spec.submodule_search_locations:
            shutil.copytree(Path(spec.origin).parent, there / spec.name)
        else:
            shutil.copy(spec.origin, there)

    here = output_of(sys.executable, "-c", QUESTIONS, folder=tmp_path)
    assert len(here) == QUESTIONS.count("print(")
    pyodide = node_modules / "pyodide"
    assert output_of("node", "-e", IN_PYODIDE, pyodide, there, QUESTIONS, folder=there) == here
