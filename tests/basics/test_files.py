"""Users' files: they read however they were saved, and no output costs anyone their work."""

import codecs
import json
import os
import random
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from helpers import DATA, ELEVENS, assert_refused, command, games_saved, posix_only

import cardlab
from cardlab.api.delivering import deliver
from cardlab.api.results import data_behind
from cardlab.basics.errors import InputError, Interrupted, RunError
from cardlab.basics.inputs import remembering_inputs
from cardlab.basics.reading import read_text
from cardlab.cli.console import present
from cardlab.views.outputs import Outputs

RULES = 'based_on = "clock"\n'
WRITERS = [
    "simulate clock --games 5 --csv",
    "solve clock --csv",
    "compare clock frustration --games 5 --csv",
    "play clock --html",
    "show run.json --csv",
    "resume run.json --csv",
]
SAVER = "simulate clock --games 5 --overwrite --save"


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.fixture
def refused(cli):
    """Check that a command is refused, and that it changes no file."""
    shutil.copy(DATA / "format-1.json", "run.json")

    def check(words, cause):
        before = contents()
        assert_refused(cli(words), cause)
        assert contents() == before

    return check


@pytest.mark.lowest
@pytest.mark.parametrize(
    "saved_as",
    ["utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-16-le", "utf-16-be", "cp1252"],
)
def test_text_reads_back_in_every_encoding(saved_as):
    rng = random.Random(1)
    texts = ["", "AH", "A♥", "4S\xa0AD\xa09H", "# Règle d’été\n" + RULES, "# 扑克\n" + RULES]
    for suits in ("CDHS", "♣♦♥♠", "♧♢♡♤", ["♥\ufe0f", "♠\ufe0f"]):
        for dash, gap in [("", " "), ("–", ", "), ("", ""), ("-", "\xa0"), ("", "\t"), ("", "\n")]:
            for size in (1, 2, 3, 52):
                cards = (rng.choice("A29TK") + dash + rng.choice(suits) for _ in range(size))
                texts.append(gap.join(cards))
    for text in texts:
        data = text.encode(saved_as, "replace")
        Path("a.txt").write_bytes(data)
        assert read_text(Path("a.txt")) == data.decode(saved_as)


@pytest.mark.lowest
@pytest.mark.parametrize("saved_as", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["", "AH KS", "♥A ♠K"])
def test_a_byte_order_mark_decides_and_nothing_is_logged(saved_as, text, caplog):
    Path("a.txt").write_text("\ufeff" + text, encoding=saved_as)
    assert read_text(Path("a.txt")) == text and not caplog.records


@pytest.mark.lowest
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not text"),
        (bytes(range(128, 256)), "is not text"),
        ("AH KS".encode("utf-16")[:-1], "cut short"),
        ("♥A ♠K".encode("utf-16-le"), "no byte order mark"),
        ("♥A ♠K".encode("utf-16-be"), "no byte order mark"),
        ("♥♠♦".encode("utf-16-le"), "no byte order mark"),
        ("🂡🂮".encode("utf-16-be"), "no byte order mark"),
        ("🂡 🂮".encode("utf-16-le"), "no byte order mark"),
    ],
)
def test_what_cannot_be_decoded_is_never_guessed_at(cli, monkeypatch, caplog, data, cause):
    monkeypatch.setattr("bs4.dammit.chardet_module", "fails if it is asked")
    Path("a.txt").write_bytes(data)
    told = cli("play solitaire --deck-file a.txt")
    assert_refused(told, cause)
    assert "Save it as UTF-8" in told.err and not caplog.records


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("helper.py", "LIMIT = 4", "Python source"),
        ("HELPER.PYW", "LIMIT = 4", "Python source"),
        ("script", "#!/usr/bin/env python3\nLIMIT = 4", "Python source"),
        ("house.toml", RULES, "rules"),
    ],
)
def test_source_and_rules_are_never_replaced(refused, name, text, cause):
    Path(name).write_text(text)
    for words in (*WRITERS, SAVER):
        refused(f"{words} {name}", cause)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_saved_run_gives_way_only_to_a_run(refused, cli, encoding):
    text = Path("run.json").read_text()
    run = json.loads(text)
    for form in (
        text[:200],
        "// Monday\n" + text,
        "\n" + json.dumps(run, indent=2, sort_keys=True),
        json.dumps({"remark": "x" * 9000} | dict(reversed(run.items()))),
    ):
        Path("pretty.txt").write_text(form, encoding=encoding)
        for words in WRITERS:
            refused(f"{words} pretty.txt", "holds a run")
    assert cli(f"{SAVER} pretty.txt").status == 0 and games_saved("pretty.txt") == 5


def test_a_deck_file_is_never_replaced(refused):
    Path("deck.txt").write_text("AH 2C")
    for words in (
        "simulate solitaire --games 5 --csv",
        "simulate solitaire --games 5 --overwrite --save",
        "compare solitaire one-handed --games 5 --csv",
        "solve solitaire --csv",
        "play solitaire --html",
    ):
        refused(f"{words} deck.txt --deck-file deck.txt", "two things")


@pytest.mark.parametrize(
    "function", [cardlab.simulate, partial(cardlab.compare, "one-handed"), cardlab.solve]
)
def test_python_calls_keep_their_inputs_and_then_forget_them(function):
    Path("deck.txt").write_text("AH 2C")
    with pytest.raises(InputError, match="two things"):
        function("solitaire", deck_file="deck.txt", csv="deck.txt")
    cardlab.solve("clock", csv="deck.txt")
    assert "probability" in Path("deck.txt").read_text()


def test_a_game_that_was_loaded_earlier_keeps_its_file():
    shutil.copy(ELEVENS.rpartition(":")[0], "mine.py")
    game = cardlab.load_game("mine.py:Elevens")
    with pytest.raises(InputError, match="Python source"):
        cardlab.simulate(game, 5, save="mine.py", overwrite=True)


@posix_only
def test_links_hide_nothing(refused):
    Path("deck.txt").write_text("AH 2C")
    Path("helper.py").write_text("LIMIT = 4")
    Path("soft").symlink_to("deck.txt")
    Path("hard").hardlink_to("deck.txt")
    Path("code.csv").symlink_to("helper.py")
    refused("simulate solitaire --deck-file soft --csv deck.txt", "two things")
    refused("simulate solitaire --deck-file deck.txt --csv soft", "two things")
    refused("simulate solitaire --deck-file deck.txt --csv hard", "two things")
    refused("solve clock --csv code.csv", "Python source")


def test_a_file_read_through_standard_input_is_never_replaced():
    deck, words = Path("deck.txt"), "play solitaire --deck - --html"
    deck.write_text("AH 2C")
    with deck.open() as file:
        assert command(words, deck, stdin=file).returncode == 2
    assert command(words, deck, input="AH 2C").returncode == 2
    assert deck.read_text() == "AH 2C"
    assert command(words, deck, input="AH 3C").returncode == 0


@posix_only
@pytest.mark.parametrize(
    ("words", "status", "added"),
    [
        ("play clock --html /dev/stdout", 0, "</html>"),
        ("solve clock --csv /dev/fd/1", 0, "numerator"),
        ("solve clock --csv log", 2, ""),
        (f"{SAVER} log", 2, ""),
        (f"{SAVER} /dev/stdout", 2, ""),
    ],
)
def test_a_log_is_only_added_to(words, status, added):
    log = Path("log")
    log.write_text("Monday\n")
    with log.open("a") as file:
        done = command(words, capture_output=False, stdout=file, stderr=subprocess.PIPE)
    text = log.read_text(encoding="utf-8")
    assert done.returncode == status and text.startswith("Monday\n") and added in text


def test_ordinary_outputs_are_replaced(cli):
    for _ in range(2):
        assert cli(f"{SAVER} run.json --csv a.csv").status == 0
    assert cli("solve clock --csv", os.devnull).status == 0


def test_a_run_that_appears_during_the_work_is_kept():
    solution = cardlab.solve("clock")

    def work():
        shutil.copy(DATA / "format-1.json", "a.csv")
        return data_behind(solution)

    with pytest.raises(RunError, match="holds a run") as failed:
        deliver(work, Outputs([], csv="a.csv"), cardlab.Solution)
    assert failed.value.result == solution and cardlab.show("a.csv").games == 1500


@pytest.mark.parametrize("stop", [KeyboardInterrupt, RunError("lost"), InputError("bad")])
def test_a_stop_before_the_first_game_changes_nothing(stop, capsys):
    class Stopping(ThreadPoolExecutor):
        def submit(self, *task):
            raise stop

    shutil.copy(DATA / "format-1.json", "run.json")
    Path("a.csv").write_text("old")
    before = contents()
    with Stopping(1) as executor:
        options = {"executor": executor, "csv": "a.csv"}
        for work in (
            lambda: cardlab.simulate(ELEVENS, 50, save="run.json", overwrite=True, **options),
            lambda: cardlab.compare(ELEVENS, "clock", games=50, **options),
        ):
            with pytest.raises((KeyboardInterrupt, RunError, InputError)):
                present(work, as_json=True)
    assert contents() == before and capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("stop", "status"), [(Interrupted(), 130), (RunError("lost"), 1), (InputError("bad"), 2)]
)
def test_the_games_before_a_stop_are_printed_and_written(cli, monkeypatch, stop, status):
    stop.result = data_behind(cardlab.simulate(ELEVENS, 7, csv="expected.csv"))

    def work():
        raise stop

    monkeypatch.setattr(
        "cardlab.api.simulate.simulate",
        lambda *_, csv, **__: deliver(work, Outputs([], csv=csv), cardlab.Run),
    )
    told = cli("simulate clock --json --csv a.csv")
    assert (told.status, told.json["games"]) == (status, 7)
    assert Path("a.csv").read_bytes() == Path("expected.csv").read_bytes()


def test_a_file_written_in_pieces_appears_whole_or_not_at_all():
    path = Path("a.csv")
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), Outputs([], csv=path).streaming_csv(["won"]) as add:
        add("1,won\r\n" * 10**5)
        raise KeyboardInterrupt
    assert contents() == {path: b"old"}
    with Outputs([], csv=path).streaming_csv(["gagné"]) as add:
        add("1,gagné\r\n")
        add("2,gagné\r\n")
        assert path.read_text() == "old"
    assert contents() == {path: codecs.BOM_UTF8 + "1,gagné\r\n2,gagné\r\n".encode()}


@remembering_inputs()
def test_a_file_written_in_pieces_is_guarded_too():
    Path("a.csv").write_text("AH 2C")
    outputs = Outputs([], csv="a.csv")
    read_text(Path("a.csv"))
    with pytest.raises(InputError, match="two things"), outputs.streaming_csv([]):
        pass
