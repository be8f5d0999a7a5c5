"""Real Dask processes, on 127.0.0.1 only."""

import json
import os
import pickle
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from helpers import (
    CARDLAB,
    ELEVENS,
    ROOT,
    as_cell,
    as_script,
    games_saved,
    running,
    untimed,
    wait_for,
)

import cardlab

pytestmark = pytest.mark.slow


class Cluster:
    def __init__(self, stack, python=sys.executable):
        self.stack, self.python = stack, python
        self.scheduler = self.start(
            "scheduler --port 0 --dashboard-address 127.0.0.1:0 --scheduler-file at.json"
        )
        wait_for(lambda: Path("at.json").exists() and Path("at.json").read_text().endswith("}"))
        self.address = json.loads(Path("at.json").read_text())["address"]

    def start(self, words, **options):
        words = [
            self.python,
            "-m",
            "dask",
            *words.split(),
            "--host",
            "127.0.0.1",
            "--no-dashboard",
        ]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return self.stack.enter_context(running(*words, **quiet, **options))

    def add_workers(self, count, **options):
        from distributed import Client

        words = f"worker {self.address} --nthreads 1 --no-nanny --dashboard-address 127.0.0.1:0"
        workers = [self.start(words, **options) for _ in range(count)]
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=60)
        return workers

    def simulate(self, words):
        options = f"simulate {words} --seed 3 --json --save run.json --scheduler {self.address}"
        return self.stack.enter_context(running(*CARDLAB, *options.split()))


@pytest.fixture
def cluster():
    with ExitStack() as stack:
        yield Cluster(stack)


def test_a_cluster_equals_the_local_run_even_if_a_worker_is_killed(cluster):
    workers = cluster.add_workers(2)
    own = cardlab.simulate(ELEVENS, 300, seed=3, scheduler=cluster.address)
    assert untimed(own) == untimed(cardlab.simulate(ELEVENS, 300, seed=3))

    process = cluster.simulate("solitaire --games 1e13 --shuffles 7")
    wait_for(lambda: games_saved() > 0)
    workers[0].kill()
    for _ in range(2):  # The first save after it may hold only games that were done before.
        before = games_saved()
        wait_for(lambda: games_saved() > before)  # noqa: B023
    process.kill()
    process.wait()
    games = games_saved() + 300_000
    run = cardlab.resume("run.json", games, scheduler=cluster.address)
    assert untimed(run) == untimed(cardlab.simulate("solitaire", games, shuffles=7, seed=3))


def test_functions_counters_groups_and_pairs_reach_a_cluster(cluster):
    cluster.add_workers(1)
    blackjack, fours = ROOT / "examples/blackjack.py:blackjack", ROOT / "examples/fours.py:Fours"

    def answers(**where):
        grouped = cardlab.simulate(str(fours), 3000, seed=3, by="fours", **where)
        paired = cardlab.compare(str(blackjack), vary="stand_on=14,15", games=3000, seed=3, **where)
        return untimed(grouped), paired.to_dict()["differences"]

    assert answers(scheduler=cluster.address) == answers()


@pytest.mark.parametrize(
    ("victim", "cause"), [("worker", "no workers"), ("scheduler", "scheduler")]
)
def test_losing_the_cluster_keeps_the_games_so_far(cluster, victim, cause):
    (worker,) = cluster.add_workers(1)
    process = cluster.simulate("solitaire --games 1e13")
    wait_for(lambda: games_saved() > 0)
    (worker if victim == "worker" else cluster.scheduler).kill()
    out, err = process.communicate(timeout=60)
    assert process.returncode == 1 and cause in err and "Traceback" not in err
    assert json.loads(out)["games"] == games_saved() > 0


def test_no_workers_and_then_another_version(cluster, cli):
    told = cli("simulate solitaire --scheduler", cluster.address)
    assert told.status == 1 and "no workers" in told.err

    shutil.copytree(
        Path(cardlab.__file__).parent, "other/cardlab", ignore=shutil.ignore_patterns("*.nb?")
    )
    version = Path("other/cardlab/basics/version.py")
    version.write_text(version.read_text().replace(cardlab.__version__, "0.0.9"))
    cluster.add_workers(1, env=os.environ | {"PYTHONPATH": str(Path("other").resolve())})
    told = cli("simulate solitaire --scheduler", cluster.address)
    assert told.status == 1 and "another version of cardlab: 0.0.9" in told.err


def test_a_worker_without_cardlab(cluster, cli):
    Path("other").mkdir()
    Path("other/cardlab.py").write_text("raise ImportError")
    (worker,) = cluster.add_workers(1, env=os.environ | {"PYTHONPATH": str(Path.cwd() / "other")})
    told = cli("simulate solitaire --scheduler", cluster.address)
    assert (told.status, told.out) == (1, "") and "version of cardlab: none" in told.err
    assert worker.poll() is None


def test_a_game_travels_without_a_path_object():
    """Another system, or another Python, could not unpack one."""
    Path("house.toml").write_text('based_on = "clock"')
    assert b"pathlib" not in pickle.dumps(cardlab.load_game("house.toml"))


def unimportable_game():
    class Lucky(cardlab.Clock):
        def describe(self):
            return "A class that no worker could import."

    return Lucky()


def test_only_a_class_that_cannot_be_imported_travels_as_bytecode():
    from cardlab.runs.cluster import _travels_as_bytecode

    assert _travels_as_bytecode([unimportable_game()])
    assert not _travels_as_bytecode([cardlab.load_game(ELEVENS), cardlab.load_game("war")])


def test_bytecode_goes_only_to_the_same_python(cluster, monkeypatch):
    from distributed import Client

    from cardlab.runs import cluster as module

    cluster.add_workers(1)
    asked, run = [], Client.run
    monkeypatch.setattr(Client, "run", lambda *a, **k: asked.append(a[1]) or run(*a, **k))
    with module.connect(cluster.address, [unimportable_game()]) as pool:
        assert pool.size() == 1
    assert asked and not module._travels_as_bytecode(asked)

    monkeypatch.setattr(Client, "run_on_scheduler", lambda client, question: "3.99")
    with module.connect(cluster.address, [cardlab.load_game(ELEVENS)]):
        pass
    refusal = pytest.raises(cardlab.RunError, match=r"Python 3\.99.*file\.py:Name")
    with refusal, module.connect(cluster.address, [unimportable_game()]):
        pass


@pytest.mark.skipif("CARDLAB_OTHER_PYTHON" not in os.environ, reason="needs a second Python")
@pytest.mark.parametrize("other_scheduler", [False, True])
def test_a_cluster_with_another_python(other_scheduler, monkeypatch):
    from cardlab.runs.cluster import connect

    other = os.environ["CARDLAB_OTHER_PYTHON"]
    monkeypatch.setenv("PYTHONPATH", str(Path(cardlab.__file__).parent.parent))
    Path("house.toml").write_text('based_on = "clock"\nranks = 5')
    with ExitStack() as stack:
        cluster = Cluster(stack, other if other_scheduler else sys.executable)
        cluster.python = other
        (worker,) = cluster.add_workers(1)
        refusal = pytest.raises(cardlab.RunError, match="same Python")
        with refusal, connect(cluster.address, [unimportable_game()]):
            pass
        for game in ("house.toml", ELEVENS):
            there = cardlab.simulate(game, 300, seed=3, scheduler=cluster.address)
            assert untimed(there) == untimed(cardlab.simulate(game, 300, seed=3))
        assert worker.poll() is None


def test_an_unreachable_scheduler(cli):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        told = cli(f"simulate solitaire --scheduler tcp://127.0.0.1:{unused.getsockname()[1]}")
    assert told.status == 1 and "cannot reach" in told.err


FEW = """
import cardlab
MOST = 4

class Few(cardlab.Solitaire):
    def is_won(self, row):
        return len(row) <= MOST

for options in ({"scheduler": "ADDRESS"}, {}):
    run = cardlab.simulate(Few, 5000, seed=1, **options).to_dict()
    print(run["timing"]["engine"], run["outcomes"])
"""


@pytest.mark.parametrize("run", [as_script, as_cell])
def test_a_class_with_no_file_of_its_own_is_compiled_on_the_workers(cluster, run):
    cluster.add_workers(1)
    there, here = run(FEW.replace("ADDRESS", cluster.address)).stdout.splitlines()
    assert there == here and here.startswith("tuned")
