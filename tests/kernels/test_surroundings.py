"""What cardlab takes from the machine around it: packages, variables and folders."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from helpers import ROOT, command, untimed
from packaging.requirements import Requirement

from cardlab.basics.threads import cores
from cardlab.kernels.available import RELEASES

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NEEDS = [Requirement(line) for line in PROJECT["dependencies"]]
RUN = "simulate clock --games 20 --seed 1 --json"
IN_A_HURRY = "import cardlab.runs.choosing as c; c._A_COMPILE = 0"  # Even 20 games want a compile.


def python(code, **variables):
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done


def assert_plays_in_python(cli, cause):
    Path("sitecustomize.py").write_text(IN_A_HURRY)
    done = command(RUN, env=os.environ | {"PYTHONPATH": str(Path.cwd())})
    assert done.stderr.count("\n") == 1 and cause in done.stderr
    assert untimed(json.loads(done.stdout)) == untimed(cli(f"{RUN} --engine readable").json)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("package", "code", "cause"),
    [
        ("numba", "__version__ = '0.62.0'", "Numba 0.62.0 is too old"),
        ("numba", "__version__ = '0.69.0rc1'", "Numba 0.69.0rc1 is too new"),
        ("numba", "__version__ = '1.0.0'", 'pip install "numba>=0.62.1,<'),
        ("numpy", "__version__ = '1.26.4'", "NumPy 1.26.4 is too old"),
        ("numba", "raise ImportError('Numba needs NumPy 2.3 or less.')", "needs NumPy 2.3 or less"),
        ("numba", "raise SystemError('no\\nstart')", "SystemError: no start"),
        ("numba", "import llvm_gone", "No module named 'llvm_gone'"),
        ("numba", "raise ModuleNotFoundError(name='numba')", "Numba is not installed"),
    ],
)
def test_a_package_that_will_not_do_is_named(cli, package, code, cause):
    Path(f"{package}.py").write_text(code)
    assert_plays_in_python(cli, cause)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [("disable_jit: 1", ".numba_config.yaml"), ("[", "Numba cannot be imported")],
)
def test_numbas_own_settings_file(cli, settings, cause):
    Path(".numba_config.yaml").write_text(settings)
    assert_plays_in_python(cli, cause)


def test_the_releases_are_those_that_are_installed_and_tested():
    for name, (oldest, untested) in RELEASES.items():
        need = next(need for need in NEEDS if need.name == name.lower())
        assert need.specifier == f">={oldest}" + (f",<{untested}" if untested else "")
    lock = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    minor = max(int(each["version"].split(".")[1]) for each in lock if each["name"] == "numba")
    assert RELEASES["Numba"][1] == f"0.{minor + 1}"


def test_numba_is_asked_for_just_where_it_has_a_wheel():
    wheels = re.findall(r"/numba-\S+\.whl", (ROOT / "uv.lock").read_text(encoding="utf-8"))
    tags = {
        "linux": {
            name: f"manylinux.*{name}" for name in ("x86_64", "aarch64", "armv7l", "i686", "s390x")
        },
        "darwin": {"x86_64": "macosx.*x86_64", "arm64": "macosx.*arm64"},
        "win32": {"AMD64": "win_amd64", "ARM64": "win_arm64", "x86": "win32"},
        "freebsd14": {"amd64": "freebsd"},
        "emscripten": {"wasm32": "wasm32"},
    }
    for system, machines in tags.items():
        for machine, tag in machines.items():
            for minor in range(11, 18):
                place = {
                    "sys_platform": system,
                    "platform_machine": machine,
                    "python_version": f"3.{minor}",
                }
                asked = {n.name for n in NEEDS if n.marker and n.marker.evaluate(place)}
                built = any(re.search(f"cp3{minor}-.*{tag}", wheel) for wheel in wheels)
                assert ("numba" in asked) == ("numpy" in asked) == built, place


def test_the_manual_installs_everything_but_numba():
    manual = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    others = sorted({need.name for need in NEEDS} - {"numba", "numpy"})
    assert f"pip install {' '.join(others)}\n" in manual


BAR = """
import sys
from cardlab.cli.console import _status
sys.stderr.isatty = lambda: True
for done, total in (1, 4), (2, 4), (1, 5):
    _status.advance(done, total, "games")
    if _status.bar is not None:
        _status.bar.refresh()
_status.clear()
"""


def test_tqdm_disable_hides_the_bar():
    assert python(BAR, TQDM_DISABLE="1").stderr == ""
    assert python(f"import tqdm{BAR}", TQDM_DISABLE="1").stderr == ""


@pytest.mark.slow
@pytest.mark.lowest
@pytest.mark.parametrize(
    "setting", ["DISABLE=0", "ASCII=1", "MININTERVAL=soon", "FILE=log", "GUI=1", "WRITE_BYTES=1"]
)
def test_no_other_tqdm_variable_breaks_the_bar(setting):
    name, value = f"TQDM_{setting}".split("=")
    code = f"{BAR}import os; assert os.environ[{name!r}] == {value!r}"
    assert "2 of 4 games" in python(code, **{name: value}).stderr


KEEP = """
from cardlab.basics import cache
cache.keep("key", b"code")
print(cache.fetch("key"), "numba" in sys.modules)
"""


def test_the_cache_is_in_the_folder_that_is_asked_for():
    assert python(f"import sys{KEEP}", NUMBA_CACHE_DIR="here").stdout == "b'code' False\n"
    assert len(list(Path("here", "cardlab").iterdir())) == 1


def test_the_cache_is_otherwise_in_the_users_folder():
    Path("platformdirs.py").write_text(
        "import pathlib\ndef user_cache_path(name, appauthor): return pathlib.Path('user', name)"
    )
    assert python(f"import sys{KEEP}", NUMBA_CACHE_DIR="").stdout == "b'code' False\n"
    assert len(list(Path("user", "cardlab").iterdir())) == 1


def test_there_is_no_cache_without_platformdirs():
    code = f"import sys; sys.modules['platformdirs'] = None{KEEP}"
    assert python(code, NUMBA_CACHE_DIR="").stdout == "None False\n"


def test_the_cores_keep_to_a_containers_quota(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr("os.sched_getaffinity", lambda process: set(range(64)), raising=False)
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda count: 3)
    assert cores() == 3
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "many")
    assert cores() == 64
    monkeypatch.setitem(sys.modules, "loky", None)
    assert cores() == 64
