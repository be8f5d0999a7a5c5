"""Each output is written under a name of its own, and then takes the file's place."""

import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import assert_refused, command, games_saved, posix_only

from cardlab.basics.errors import RunError
from cardlab.basics.writing import check_writable, write_file, writing

OUT = Path("out.csv")
KILLED = """
import os, cardlab
os.fsync = lambda descriptor: os._exit(9)
cardlab.simulate("clock", 5, engine="readable", save="run.json")
"""


@pytest.fixture(params=["locks", "no locks"])
def any_disk(request, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.ENOLCK, "No locks available")

    if request.param == "no locks":
        monkeypatch.setattr("filelock.FileLock.acquire", refuse)


def test_each_writer_leaves_its_own_bytes(any_disk):
    with writing(OUT) as first:
        first.write(b"first" * 9000)
        with writing(OUT) as second:
            second.write(b"second" * 9000)
            check_writable(OUT)
            write_file(OUT, b"third")
            assert OUT.read_bytes() == b"third"
        assert OUT.read_bytes() == b"second" * 9000
    assert OUT.read_bytes() == b"first" * 9000 and list(Path().iterdir()) == [OUT]


def test_another_command_leaves_a_draft_alone():
    with writing(OUT) as file:
        file.write(b"mine")
        assert command("each clock --games 3 --engine readable --csv out.csv").returncode == 0
        assert OUT.read_text().startswith("number,outcome")
    assert OUT.read_bytes() == b"mine" and list(Path().iterdir()) == [OUT]


def test_killed_runs_pile_up_no_drafts(cli):
    left = []
    for _ in range(2):
        assert subprocess.run([sys.executable, "-c", KILLED]).returncode == 9
        left.append(set(Path().glob("*draft*")))
    assert left[0] and left[1] == left[0]
    assert cli("simulate clock --games 5 --engine readable --save run.json").status == 0
    assert list(Path().iterdir()) == [Path("run.json")]


@posix_only
def test_a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode(any_disk):
    Path(".out.csv.cardlab-draft").touch(0o600)
    before = os.umask(0o027)
    try:
        write_file(OUT, b"new")
        assert stat.S_IMODE(OUT.stat().st_mode) == 0o640
        OUT.chmod(0o664)
        write_file(OUT, b"again")
        assert stat.S_IMODE(OUT.stat().st_mode) == 0o664
    finally:
        os.umask(before)


@posix_only
@pytest.mark.parametrize("stem", ["x" * 250, "é" * 125])
def test_the_longest_names_can_be_written(cli, stem):
    words = "simulate clock --games 5 --engine readable"
    assert cli(f"{words} --csv {stem}.csv --save {stem}.json").status == 0
    assert games_saved(f"{stem}.json") == 5 and len(list(Path().iterdir())) == 2
    assert_refused(cli(f"{words} --csv {stem * 2}.csv"), "cannot write")


def test_a_folder_that_has_gone_is_not_made_again():
    with pytest.raises(RunError, match="cannot write"):
        write_file("gone" / OUT, b"rows")
    assert not list(Path().iterdir())
