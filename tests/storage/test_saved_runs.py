import errno
import json
import os
import random
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import (
    CARDLAB,
    DATA,
    ELEVENS,
    ROOT,
    assert_refused,
    command,
    games_saved,
    posix_only,
    running,
    untimed,
    wait_for,
)

import cardlab
from cardlab.storage.format import _checksum

RUN = Path("run.json")
ENDLESS = "simulate solitaire --games 1e12 --shuffles 3 --seed 5 --save run.json"


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("solitaire", {}),
        ("solitaire", {"shuffles": 1}),
        ("negotiation", {"shuffles": 0}),
        ("war", {"hands": "A 5 5 / 5 K 2 9"}),
        ("beggar-my-neighbour", {"hands": "J--/-Q"}),
    ],
)
def test_extending_equals_an_unbroken_run(game, options):
    cardlab.simulate(game, 1500, seed=2, save=RUN, **options)
    for games in (1501, 2048, 70_001):
        unbroken = untimed(cardlab.simulate(game, games, seed=2, **options))
        assert untimed(cardlab.resume(RUN, games)) == unbroken
        assert untimed(cardlab.show(RUN)) == untimed(json.loads(RUN.read_text())) == unbroken


def test_a_saved_run_stands_alone(cli):
    Path("house.toml").write_text('based_on = "one-handed"\nranks = 5')
    cli("simulate house.toml --games 100 --seed 1 --save run.json")
    unbroken = cli("simulate house.toml --games 900 --seed 1 --json").json
    Path("house.toml").unlink()
    assert untimed(cli("resume run.json --games 900 --json").json) == untimed(unbroken)
    assert_refused(cli("resume run.json --games 899"), "new total")


def test_resuming_a_run_with_a_precision():
    options = {"precision": "5%", "seed": 2}
    cardlab.simulate("solitaire", 30_000, save=RUN, **options)
    precise = cardlab.resume(RUN, 10**10)
    assert untimed(precise) == untimed(cardlab.simulate("solitaire", **options))
    assert untimed(cardlab.resume(RUN)) == untimed(precise)
    assert untimed(cardlab.resume(RUN, 2 * precise.games)) == untimed(precise)
    finer = cardlab.simulate("solitaire", precision="2%", seed=2)
    assert untimed(cardlab.resume(RUN, 10**10, precision="2%")) == untimed(finer)


def test_ctrl_c_during_the_last_save_loses_nothing(cli, monkeypatch):
    from cardlab.storage import saver as saving

    def write(path, data):
        if b'"complete": true' in data:
            monkeypatch.setattr(saving, "write_file", really_write)
            raise KeyboardInterrupt
        really_write(path, data)

    really_write = saving.write_file
    monkeypatch.setattr(saving, "write_file", write)
    told = cli("simulate clock --games 5000 --save run.json --json")
    assert (told.status, told.json["games"], games_saved()) == (130, 5000, 5000)


def test_a_file_put_in_the_runs_place_is_left_alone():
    class Meddling(ThreadPoolExecutor):
        def submit(self, *task):
            RUN.write_text("my notes")
            return super().submit(*task)

    with Meddling(1) as executor, pytest.raises(cardlab.RunError, match="replaced") as failed:
        cardlab.simulate("clock", 500, save=RUN, executor=executor)
    assert failed.value.result.games == 500 and RUN.read_text() == "my notes"


@posix_only
def test_a_private_file_stays_private():
    cardlab.simulate("clock", 5, save=RUN)
    RUN.chmod(0o600)
    cardlab.resume(RUN, 9)
    assert RUN.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("sample", "game"),
    [
        ("format-1.json", None),
        ("format-1-own.json", ELEVENS),
        ("format-2.json", None),
        ("format-2-own.json", ELEVENS),
        ("format-3-own.json", ELEVENS),
    ],
)
def test_each_format_opens_and_resumes(sample, game):
    shutil.copy(DATA / sample, RUN)
    stored, shown = json.loads(RUN.read_text()), cardlab.show(RUN).to_dict()
    for part in ("format", "rules", "settings", "seed", "games", "outcomes", "first_seen"):
        assert shown[part] == stored[part]
    assert shown["win_rate"] == pytest.approx(stored["win_rate"])
    loaded = cardlab.load_game(game or stored["game"], **stored["rules"])
    precision = stored["precision"] and stored["precision"]["share"]
    unbroken = cardlab.simulate(loaded, 1600, seed=7, precision=precision, **stored["settings"])
    assert untimed(cardlab.resume(RUN, 1600, game=game)) == untimed(unbroken)


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM", "SIGINT"])
def test_a_stopped_run_resumes_to_the_same_result(name):
    with running(*CARDLAB, *ENDLESS.split()) as process:
        wait_for(lambda: games_saved() > 0)
        process.send_signal(getattr(signal, name))
        assert process.wait(timeout=20) == (-9 if name == "SIGKILL" else 130)
    total = games_saved() + 12_345
    unbroken = cardlab.simulate("solitaire", total, shuffles=3, seed=5)
    assert untimed(cardlab.resume(RUN, total)) == untimed(unbroken)


@pytest.mark.slow
@posix_only
def test_kill_9_while_saving_without_pause():
    always = (
        "import cardlab; from cardlab.storage.saver import Saver;"
        "Saver._now_and_then = lambda self, run: [self.save(run) for _ in range(10**6)];"
        "cardlab.resume('run.json', 10**9)"
    )
    cardlab.simulate("negotiation", 20_000, seed=1, save=RUN)
    rng = random.Random(1)
    for _ in range(8):
        stamp = RUN.stat().st_mtime_ns
        with running(CARDLAB[0], "-c", always):
            wait_for(lambda stamp=stamp: RUN.stat().st_mtime_ns != stamp)
            time.sleep(rng.random() / 20)
        assert cardlab.show(RUN).games == 20_000


def test_one_writer_at_a_time(cli):
    with running(*CARDLAB, *ENDLESS.split()):
        wait_for(RUN.exists)
        assert_refused(cli("resume run.json"), "in use")
        assert_refused(cli("simulate war --save run.json --overwrite"), "in use")
        assert cli("show run.json --json").json["game"] == "solitaire"


def test_nothing_is_overwritten_unasked(cli):
    RUN.write_text("my notes")
    assert_refused(cli("simulate clock --games 9 --save run.json"), "already exists")
    assert_refused(cli("simulate clock --games 9 --save no/run.json"), "no folder")
    assert RUN.read_text() == "my notes"
    assert cli("simulate clock --games 9 --save run.json --overwrite").status == 0
    assert_refused(cli("show run.json --csv run.json"), "two things")
    assert games_saved() == 9 and list(Path().iterdir()) == [RUN]


@pytest.mark.slow
@posix_only
def test_a_full_disk_leaves_the_last_file_and_prints_the_result():
    import resource

    cardlab.simulate("negotiation", 10, seed=1, save=RUN)
    before = RUN.read_bytes()
    done = command(
        "resume run.json --games 50k --json",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)),
    )
    assert done.returncode == 1 and "not saved" in done.stderr and "Traceback" not in done.stderr
    assert json.loads(done.stdout)["games"] == 50_000 and RUN.read_bytes() == before
    assert not list(Path().glob("*draft*"))


def test_an_unwritable_folder_still_gives_the_result(cli, monkeypatch):
    def denied(*arguments, **options):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    monkeypatch.setattr("filelock.FileLock.acquire", denied)
    told = cli("simulate clock --games 9 --save run.json --json")
    assert (told.status, told.json["games"]) == (1, 9) and "not being saved" in told.err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[: len(text) // 2], "truncated"),
        (lambda text: "", "empty"),
        (lambda text: '{"name": "other"}', "not a saved cardlab run"),
        (lambda text: "a,b\n1,2", "not a saved cardlab run"),
        (lambda text: text.replace('"format": 1', '"format": 4'), "newer"),
        (lambda text: text.replace('"games": 1500', '"games": 1501', 1), "do not add up"),
        (lambda text: text.replace('"seed": 7', '"seed": 8'), "checksum"),
        (lambda text: text.replace('"spread"', '"other"'), "lacks 'spread'"),
        (lambda text: text.replace('"negotiation"', '"mine.py:Mine"', 1), "unknown game"),
    ],
)
def test_a_bad_file_is_refused_and_left_alone(cli, change, cause):
    text = change((DATA / "format-1.json").read_text())
    RUN.write_text(text)
    for words in ("show run.json", "resume run.json --games 1M"):
        assert_refused(cli(words), "run.json", cause)
    assert RUN.read_text() == text and list(Path().iterdir()) == [RUN]


def test_format_1_gives_the_rates_that_it_can():
    shown = cardlab.show(DATA / "format-1.json")
    assert shown.rates["seller"].low == pytest.approx(1 - shown.win_rate.high)

    game = cardlab.load_game("war", ranks=3)
    whole = cardlab.simulate(game, 3000, seed=1, shuffles=1, save=RUN)
    document = json.loads(RUN.read_text())
    assert document["format"] == 2 and whole.rates["draw"].low > 0
    for added in ("outcome_spread", "repeatable", "code", "deal"):
        del document["state"][added]
    document["format"] = 1
    document["state"]["checksum"] = _checksum(document)
    RUN.write_text(json.dumps(document))
    for run in (cardlab.show(RUN), cardlab.resume(RUN, 4000), cardlab.show(RUN)):
        assert run.rates["draw"].estimate and run.rates["draw"].low is None
        assert run.win_rate.low is not None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "options"),
    [
        ({"players": 3, "jokers": 1}, {"hands": "Joker ... / {A ?} / ..."}),
        ({"ranks": 20}, {"hands": "20 3 4 / 14 3 9"}),
        ({}, {"deck": "2 3 4 5 9 9 K", "shuffles": 2}),
        ({}, {"shuffles": 1, "method": f"cut+{ROOT / 'examples/clumsy_mash.py'}:clumsy_mash"}),
    ],
)
def test_a_saved_run_keeps_its_deal_and_its_shuffle(keys, options):
    game = cardlab.load_game("war", **keys)
    cardlab.simulate(game, 100, seed=1, save=RUN, engine="readable", **options)
    if "method" in options:
        with pytest.raises(cardlab.InputError, match="--method"):
            cardlab.resume(RUN, 300)
    resumed = cardlab.resume(RUN, 300, method=options.get("method"))
    assert untimed(resumed) == untimed(cardlab.show(RUN))
    assert untimed(resumed) == untimed(cardlab.simulate(game, 300, seed=1, **options))


def test_an_edit_to_an_imported_module_stops_a_resume(cli):
    Path("helper.py").write_text("RARE = 10**6")
    Path("g.py").write_text(
        "import cardlab, helper\n"
        "class G(cardlab.Solitaire):\n"
        "    def is_won(self, row): return len(row) in (0, helper.RARE)"
    )
    cli("simulate g.py:G --games 50 --seed 1 --save run.json --engine readable")
    Path("helper.py").write_text("RARE = 50")
    assert_refused(cli("resume run.json --games 99 --game g.py:G"), "helper.py changed")


def test_a_game_of_ones_own_is_not_the_built_in_one_of_its_name(cli):
    Path("g.py").write_text("import cardlab\nclass G(cardlab.Clock): name = 'clock'")
    cli("simulate g.py:G --games 50 --save own.json --engine readable")
    cli("simulate clock --games 50 --save run.json --engine readable")
    assert_refused(cli("resume own.json --games 99 --game clock"), "differs")
    assert_refused(cli("resume run.json --games 99 --game g.py:G"), "differs")
