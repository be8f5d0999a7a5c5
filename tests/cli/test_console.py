"""What reaches each output stream, and the ways in which Windows differs."""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import command

from cardlab.cli import run
from cardlab.loading.toml import read_setting, write_setting
from cardlab.results.command_line import _for_windows

NOISY = """
import cardlab
print("loading")

class Noisy(cardlab.Clock):
    def play(self, table):
        print("playing")
        return (yield from super().play(table))
"""
WORDS = {
    r"C:\games\mine.py:Mine": r"C:\games\mine.py:Mine",
    "cut+riffle": "cut+riffle",
    "A-H ? {2-C 3-C} / ...": '"A-H ? {2-C 3-C} / ..."',
    "sizes=[1,2]": '"sizes=[1,2]"',
    'ranks=["A", "7"]': "\"ranks=['A', '7']\"",
    'moves=[{same = "suit"}]': "\"moves=[{same = 'suit'}]\"",
    "it's $5.py:A": "'it''s $5.py:A'",
    'word=say "hi"': "'word=say \"hi\"'",
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", ["play", "simulate --games 3", "compare --games 3 clock", "rules"]
)
def test_a_games_print_stays_out_of_the_result(words):
    Path("noisy.py").write_text(NOISY)
    done = command(f"{words} noisy.py:Noisy --json")
    assert json.loads(done.stdout) and "loading" in done.stderr
    assert ("playing" in done.stderr) == words.startswith("play")


@pytest.mark.lowest
def test_an_option_given_twice_gets_a_note(cli):
    told = cli("solve clock --csv a.csv --json --json --csv=b.csv --set ranks=3 --set suits=2")
    assert told.err == "--csv is given more than once, and only the last one is used.\n"
    assert told.json["rules"]["ranks"] == 3 and list(Path().iterdir()) == [Path("b.csv")]


@pytest.mark.lowest
@pytest.mark.parametrize("words", ["", "--help", "--version", "-h play", "play clock -h"])
def test_help_goes_to_standard_output(cli, words):
    told = cli(words)
    assert "cardlab" in told.out and not told.err


def test_the_progress_bar_needs_no_semaphore():
    code = (
        "import sys; from cardlab.cli.console import _status; sys.stderr.isatty = lambda: True;"
        "_status.advance(1, 2, 'games'); assert _status.bar is not None;"
        "sys.exit('multiprocessing.synchronize' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_the_completion_script_keeps_its_line_ends(monkeypatch):
    windows = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="\r\n")
    monkeypatch.setattr(sys, "stdout", windows)
    assert run(["completion", "zsh"]) == 0
    script = windows.buffer.getvalue()
    assert b"\n" in script and b"\r" not in script


def test_colour_is_turned_on_in_the_windows_console(cli, monkeypatch):
    calls = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: calls.append(1))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(sys, "platform", "win32")
    assert cli("games").status == 0 and calls == [1]


def test_words_are_quoted_for_windows():
    assert {word: _for_windows(word) for word in WORDS} == WORDS


@pytest.mark.skipif(not shutil.which("pwsh"), reason="needs PowerShell")
def test_powershell_reads_settings_back():
    values = [
        ["A", "7"],
        [1, 2],
        {"J": 1},
        [{"same": "suit"}],
        "a,b",
        ["it's", "$x`"],
        "“a” ‘b’ & %",
    ]
    Path("echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    words = " ".join(_for_windows(write_setting("key", value)) for value in values)
    Path("a.ps1").write_text(f"& '{sys.executable}' echo.py {words}", encoding="utf-8")
    offline = os.environ | {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    heard = json.loads(subprocess.check_output(["pwsh", "-NoProfile", "a.ps1"], env=offline))
    assert [read_setting(word)[1] for word in heard] == values
