import io
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import (
    CARDLAB,
    ELEVENS,
    GAMES,
    assert_refused,
    command,
    games_saved,
    posix_only,
    running,
    untimed,
    wait_for,
)

import cardlab
from cardlab.cli.commands import cardlab as group


def test_simulate_opens_with_games_played_and_won(cli):
    told = cli("simulate solitaire --games 2.5k --seed 42 --shuffles 7")
    run = cardlab.simulate("solitaire", 2500, seed=42, shuffles=7)
    lines = [line.split() for line in told.out.splitlines()]
    assert lines[:2] == [["Games", "played", "2,500"], ["Games", "won", str(run.wins)]]
    assert all(words in told.out for words in ("95% interval", "1 in ", "sittings of 1,024"))
    assert "\x1b" not in told.out and "\r" not in told.err
    as_json = cli("simulate solitaire --games 2.5k --seed 42 --shuffles 7 --json").json
    assert untimed(as_json) == untimed(run)


@pytest.mark.parametrize(
    "words",
    [
        "solitaire --set ranks=A,7,8,K --shuffles 2 --method cut+riffle",
        "solitaire --set 'moves=[{same=\"colour\", cards=[1,2], discard=[1,2,3,4]}]'",
        "negotiation --set heads=0.6 --hands '2 3 / 2 5 6'",
        "beggar-my-neighbour --set penalties={J=2} --shuffles 3 --new-deck",
        f"{shlex.quote(ELEVENS)} --set places=10",
    ],
)
@posix_only
def test_printed_commands_replay_their_games(cli, words):
    words = [*shlex.split(words), "--games", "600", "--seed", "1"]
    run = cli("simulate --json", *words).json
    lines = [line for line in cli("simulate", *words).out.splitlines() if "cardlab play" in line]
    win, most = (cli("", *shlex.split(line)[1:], "--json").json for line in lines[:2])
    name, measure = next(iter(run["measures"].items()))
    assert win["outcome"] == next(iter(run["outcomes"])) and win["rules"] == run["rules"]
    assert most["measures"][name] == measure["max"]["value"]


@pytest.mark.parametrize("count", ["2000", "2,000", "2_000", "2e3", "2k", "0.002M"])
def test_counts(cli, count):
    assert cli("simulate frustration --json --games", count).json["games"] == 2000


def test_a_drawn_seed_is_printed(cli):
    played = cli("play solitaire --json").json
    assert played["seed"] < 2**32
    assert cli("play solitaire --json --seed", played["seed"]).json == played


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("simulate solitaire --games 2.7", "whole number"),
        ("simulate solitaire --games 1.000", "two ways"),
        ("simulate solitaire --games 1,00", "whole number"),
        ("simulate solitaire --games 0", "from 1 to 10^15"),
        ("simulate solitaire --games 1e16", "10^15"),
        ("simulate solitaire --games 1e999999999", "whole number"),
        ("simulate solitaire --seed -1", "from 0 to 2^64 - 1"),
        ("simulate solitaire --seed 18446744073709551616", "2^64 - 1"),
        ("simulate solitaire --shuffles 100001", "100,000"),
        ("simulate solitaire --workers 1025", "1,024"),
        ("simulate solitaire --precision 1", "such as 1%"),
        ("simulate solitaire --method cut", "needs --shuffles"),
        ("simulate solitaire --new-deck", "needs --shuffles"),
        ("simulate solitaire --shuffles 1 --method rifle", "Did you mean riffle"),
        ("simulate solitaire --scheduler nowhere", "tcp://host:8786"),
        ("simulate solitaire --gams 5", "--games"),
        ("simulate solitare", "Did you mean solitaire"),
        ("simulate missing.toml", "cannot read missing.toml"),
        ("simulate negotiation --set steak=2", "Did you mean stake"),
        ("simulate negotiation --set stake", "KEY=VALUE"),
        ("simulate negotiation --set stake=0", "from 1 to 416"),
        ("simulate negotiation --set stake=1 --set Stake=2", "twice"),
        ("simulate war --hands A/K --shuffles 1", "not shuffled"),
        ("simulate", "GAME"),
        ("simulate solitaire --csv -", "file name"),
        ("play solitaire --deck AH 2C", "quotes"),
        ("play solitaire --number 5", "--seed"),
        ("play war --deck AH --hands A/K", "only one"),
        ("play solitaire --deck ... --shuffles 2", "wholly known"),
        ("simulate solitaire --engine quick", "unknown engine"),
        ("play solitaire --coin HT", "no coin"),
        ("play negotiation --coin HXT", "H and T"),
        ("play negotiation --hands 234/567 --coin HT", "Round 3"),
    ],
)
def test_bad_input_gets_one_message(cli, words, cause):
    assert_refused(cli(words), cause)


def test_help_has_an_example_for_every_command(cli):
    for name in group.commands:
        assert f"  cardlab {name}" in cli(f"{name} --help").out.split("Example")[1]
    assert cli("--version").out == f"cardlab {cardlab.__version__}\n"
    assert [game["game"] for game in cli("games --json").json["games"]] == GAMES


def test_completion(cli):
    assert "_CARDLAB_COMPLETE" in cli("completion zsh").out
    asking = {
        "_CARDLAB_COMPLETE": "bash_complete",
        "COMP_WORDS": "cardlab play so",
        "COMP_CWORD": "2",
    }
    assert command("", env=os.environ | asking).stdout == "plain,solitaire\n"


def test_step_waits_for_a_key_between_moves(cli, monkeypatch):
    keys = io.StringIO("\n\nq\nunread\n")
    monkeypatch.setattr("sys.stdin", keys)
    assert cli("play solitaire --seed 1 --step").out == cli("play solitaire --seed 1").out
    assert keys.read() == "unread\n"


def test_colour(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    told = cli("play solitaire --deck AH").out
    assert "\x1b[31m" in told and "A-H" not in told
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in cli("play solitaire --seed 1").out


@pytest.mark.parametrize(
    "words",
    [
        "simulate war --games 2k",
        "play solitaire",
        "solve solitaire --set ranks=4",
        "compare clock war --games 9",
        "games",
    ],
)
def test_sixty_columns(cli, monkeypatch, words):
    monkeypatch.setenv("COLUMNS", "60")
    lines = [line for line in cli(words).out.splitlines() if "cardlab play" not in line]
    assert 40 < max(map(len, lines)) <= 60


def test_a_stream_without_suit_symbols():
    narrow = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "encoding": "cp1252"}
    assert "Deal A-H." in command("play solitaire --deck A♥", **narrow).stdout
    assert "####" in command("simulate solitaire --games 1k", **narrow).stdout


def test_a_reader_that_stops_early():
    with running(*CARDLAB, "play", "war", "--seed", "1", "--json") as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == ""


def test_play_and_help_do_not_load_numba():
    code = (
        "import sys; from cardlab.cli import run; run(['play', 'war']); run(['--help']);"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("words", ["solitaire", "one-handed --shuffles 100000 --set copies=8"])
def test_ctrl_c_prints_the_result_so_far(words):
    with running(
        *CARDLAB, *f"simulate {words} --games 1e13 --json --save run.json".split()
    ) as process:
        wait_for(lambda: games_saved() >= (words == "solitaire"))
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=20)
    assert process.returncode == 130 and "Traceback" not in err
    if games_saved():  # A run with no games has no result to print.
        assert json.loads(out)["complete"] is False and json.loads(out)["games"] == games_saved()
    assert "Incomplete" in str(cardlab.show("run.json"))


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(
    "words", ["simulate solitaire --games 1e11", "solve solitaire --set copies=2"]
)
def test_a_terminal_gets_a_progress_bar_and_ctrl_c(words):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with running(*CARDLAB, *words.split(), stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b" left" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=20) == 130
    os.close(screen)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("play solitaire --deck-file /dev/zero", 2),
        ("play solitaire --set copies=1e9", 2),
        ("play huge.toml", 2),
        ("play pipe.toml", 2),
        ("show huge.toml", 2),
        ("compare solitaire --vary shuffles=0..1e15", 2),
        ("play war --set pickup=as-laid --set copies=8 --set limit=30k --seed 1 --json", 0),
    ],
)
def test_under_a_cap_on_memory(words, status):
    import resource

    with Path("huge.toml").open("wb") as file:
        file.truncate(300 * 10**6)
    os.mkfifo("pipe.toml")
    done = command(
        words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (200 * 10**6,) * 2)
    )
    assert done.returncode == status and "Traceback" not in done.stderr


@pytest.mark.slow
def test_a_very_long_game_is_abridged(cli):
    words = "play negotiation --set copies=8 --set limit=9000 --seed 2"
    played = cli(f"{words} --json").json
    assert played["abridged"] and len(played["steps"]) < 600
    assert played["steps"][-1]["number"] > 2 * played["measures"]["rounds"] > 5000
    assert "steps left out" in cli(words).out


def test_brief(cli):
    wins = cardlab.simulate("solitaire", 5000, seed=1).wins
    told = cli("simulate solitaire --games 5k --seed 1 --brief").out
    assert told.split() == ["Games", "played", "5,000", "Games", "won", str(wins)]
