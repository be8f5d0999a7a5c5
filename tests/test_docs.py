"""The examples in the README and the docs run as written."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

import cardlab

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    text = page.read_text(encoding="utf-8")
    return re.findall(r"^```(sh|python|toml)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="the examples are written for sh")
@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_examples(page):
    shutil.copytree(ROOT / "examples", "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for language, code in blocks(page):
        name = code.split()[1] if language == "toml" else "example"
        Path(name).write_text(code, encoding="utf-8")
        if language != "toml":
            done = subprocess.run(
                ["sh", "-e", name] if language == "sh" else [sys.executable, name],
                env=os.environ | {"PATH": path},
                capture_output=True,
                text=True,
                timeout=300,
            )
            assert done.returncode == 0, code + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for target, anchor in links:
        file = page.parent / target if target else page
        assert file.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    listed = re.findall(r"\(docs/([\w-]+\.md)\) \|", PAGES[0].read_text(encoding="utf-8"))
    assert sorted(listed) == sorted(page.name for page in (ROOT / "docs").glob("*.md"))


@pytest.mark.slow
def test_one_seed_wins_as_many_games_as_the_manual_says():
    by_hand = runpy.run_path(str(ROOT / "examples" / "solitaire_by_hand.py"))["simulate"]
    wins = by_hand(10_000, 7, 1), cardlab.simulate("solitaire", 10_000, shuffles=7, seed=1).wins
    page = " ".join((ROOT / "docs" / "classes.md").read_text(encoding="utf-8").split())
    assert "wins {} games, but this command wins {}:".format(*wins) in page


def test_the_classes_example_runs():
    example = ROOT / "examples" / "negotiation_by_hand.py"
    assert re.match(r"The \w+ wins", subprocess.check_output([sys.executable, example], text=True))
