import gc
import json
import os
import shutil
import signal
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from cardlab.cli import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A background job ignores Ctrl-C, and so would the commands that the tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# As in the command. Compiling makes so many objects that collecting them takes a fifth of the time.
gc.set_threshold(100_000)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def _always_compiling(monkeypatch):
    """Or `auto` would leave most tests' games to Python, and they would check no kernel."""
    monkeypatch.setattr("cardlab.runs.choosing.has_a_choice", lambda pool, plan: False)
    monkeypatch.setattr("cardlab.questions.face_down.has_a_choice", lambda pool, plan: False)


@pytest.fixture
def cli(capsys):
    """Run a command in this process. The first argument is split at spaces."""

    def call(words, *more):
        capsys.readouterr()
        status = run([*words.split(), *map(str, more)])
        return Outcome(status, *capsys.readouterr())

    return call


def _missing(cause):
    (pytest.fail if os.environ.get("CARDLAB_REQUIRE_BROWSER") else pytest.skip)(cause)


@pytest.fixture(scope="module")
def node_modules(pytestconfig):
    folder = pytestconfig.rootpath / "node_modules"
    if not folder.exists():
        _missing("the lab's third-party files are missing: run npm ci")
    return folder


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("CARDLAB_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        _missing("no Chromium on PATH: install it, or name one in CARDLAB_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
