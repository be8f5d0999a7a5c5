import codecs
import csv
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import assert_refused, command

import cardlab
from cardlab.views.bins import binned

AWKWARD = "=$x$ [bold] <script>.toml"
windows_forbids = pytest.mark.skipif(sys.platform == "win32", reason="no < in a Windows file name")


def rows(path):
    with Path(path).open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def text_of(svg):
    return " ".join(" ".join(ElementTree.parse(svg).getroot().itertext()).split())


@pytest.mark.lowest
@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("a.PDF", b"%PDF"), ("a.svg", b"<?xml")]
)
def test_picture_formats(name, start):
    cardlab.solve("clock", plot=name)
    assert Path(name).read_bytes().startswith(start)


def test_a_notebooks_backend_does_not_stop_a_chart():
    done = command("solve clock --plot a.png", env=os.environ | {"MPLBACKEND": "no such"})
    assert (done.returncode, done.stderr) == (0, "") and Path("a.png").stat().st_size


def test_a_programs_own_backend_is_kept():
    code = (
        "import cardlab, os; cardlab.solve('clock', plot='a.svg'); import matplotlib;"
        "print(matplotlib.get_backend(), os.environ['MPLBACKEND'])"
    )
    told = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"MPLBACKEND": "pdf"}
    )
    assert told.split() == [b"pdf", b"pdf"]


@pytest.mark.parametrize(("name", "marked"), [("plain.toml", False), ("règle.toml", True)])
def test_only_a_csv_file_that_needs_it_is_marked_as_utf_8(name, marked):
    Path(name).write_text('based_on = "clock"')
    cardlab.compare("clock", name, games=5, csv="a.csv")
    assert Path("a.csv").read_bytes().startswith(codecs.BOM_UTF8) == marked
    assert rows("a.csv")[1]["label"] == name


def test_a_runs_chart_and_numbers():
    run = cardlab.simulate(
        "war", 3000, seed=1, shuffles=2, plot="a.svg", csv="a.csv", measure="wars"
    )
    counts = run.to_dict()["measures"]["wars"]["counts"]
    assert {row["wars"]: int(row["games"]) for row in rows("a.csv")} == counts
    for words in ("Wars in war", "3,000 games, 2 riffle shuffles", "seed 1", "Share of games"):
        assert words in text_of("a.svg")


def test_a_solutions_numbers():
    cardlab.solve(cardlab.load_game("solitaire", ranks=4), csv="a.csv")
    assert (rows("a.csv")[0]["numerator"], rows("a.csv")[0]["denominator"]) == ("2269", "375375")
    cardlab.solve("negotiation", csv="a.csv", plot="a.svg")
    assert [row["outcome"] for row in rows("a.csv")] == ["buyer", "seller"]


def test_a_comparisons_chart_and_numbers():
    done = cardlab.compare("solitaire", vary="shuffles=1..3", games=999, plot="a.svg", csv="a.csv")
    for row, run in zip(rows("a.csv"), done.to_dict()["runs"], strict=True):
        assert (row["label"], float(row["win_rate_high"])) == (
            run["label"],
            run["win_rate"]["high"],
        )
        assert float(row["mean"]) == run["measures"]["cards_left"]["mean"]
    for words in ("Uniform deck", "Win rate", "Mean cards left", "Shuffles"):
        assert words in text_of("a.svg")


def test_a_run_in_which_no_game_ends_can_be_drawn(cli):
    for words in ("simulate war", "compare war --vary down=1,2"):
        assert cli(f"{words} --set limit=1 --games 5 --plot a.png --csv a.csv").status == 0
        assert rows("a.csv")[0]["games"] == "5"


def test_outputs_never_replace_a_games_file_or_a_run(cli):
    Path("mine.toml").write_text('based_on = "clock"')
    cardlab.simulate("clock", 5, save="run.json")
    for words in ("simulate --csv", "solve --csv", "play --html", "compare war --csv"):
        assert_refused(cli(f"{words} mine.toml mine.toml"), "two things")
        assert_refused(cli(f"{words} run.json mine.toml"), "holds a run")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--plot a.gif", ".png"),
        ("--plot no/a.png", "no folder"),
        ("--csv .", "is a folder"),
        ("--csv a.csv --measure round", "unknown measure"),
    ],
)
def test_bad_outputs_are_refused_before_the_run(cli, words, cause):
    assert_refused(cli(f"simulate solitaire --games 1e15 {words}"), cause)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("module", "words", "extra"),
    [("matplotlib", "--plot a.png", "plot"), ("distributed", "--scheduler 127.0.0.1:1", "cluster")],
)
def test_a_missing_extra_is_reported_before_the_run(cli, monkeypatch, module, words, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert_refused(cli(f"simulate solitaire --games 1e15 {words}"), f"cardlab[{extra}]")


@windows_forbids
def test_a_label_stays_text(cli):
    Path(AWKWARD).write_text('based_on = "clock"')
    assert AWKWARD in cli("compare --games 50 --plot a.svg --csv a.csv clock", AWKWARD).out
    assert AWKWARD in text_of("a.svg")
    assert rows("a.csv")[1]["label"] == "'" + AWKWARD
    for result in (cardlab.simulate(AWKWARD, 5), cardlab.solve(AWKWARD)):
        assert "&lt;script&gt;" in result._repr_html_() and "<script" not in result._repr_html_()


@windows_forbids
def test_control_characters_never_reach_a_terminal(cli):
    Path("\x1b[2J.toml").write_text('based_on = "clock"')
    for words in ("play", "simulate --games 5", "play --set ranks=99", "rules"):
        told = cli(words, "\x1b[2J.toml")
        assert "\x1b" not in told.out + told.err


def test_things_draw_themselves_in_a_notebook():
    deck = cardlab.Deck()
    deck.initialize()
    assert deck._repr_html_().count("<span") == 52 and "♣" in deck[0]._repr_html_()
    assert cardlab.play("war", seed=1)._repr_html_().startswith("<iframe")
    assert "stake=2" in cardlab.compare("negotiation", vary="stake=1,2", games=9)._repr_html_()


@pytest.mark.parametrize(
    "values", [[5], range(0, 53, 2), range(-40, 3000, 3), [*range(999), 10**9]]
)
def test_bins_lose_nothing(values):
    bins = binned(dict.fromkeys(values, 1 / len(values)), 27)
    assert len(bins) <= 28
    for low, high, share in bins:
        inside = sum(low <= value and (high is None or value <= high) for value in values)
        assert share == pytest.approx(inside / len(values))
    assert sum(each.share for each in bins) == pytest.approx(1)
