"""The design's own rules."""

import re

import pytest
from helpers import GAMES, ROOT

import cardlab

SOURCE = ROOT / "src" / "cardlab"


@pytest.mark.parametrize("layer", ["results", "runs", "questions", "storage", "views", "cli"])
def test_the_upper_folders_name_no_game(layer):
    for file in (SOURCE / layer).rglob("*.py"):
        code = re.sub(r"example\(.*?\)", "", file.read_text(encoding="utf-8"), flags=re.DOTALL)
        assert not re.findall(rf"\b({'|'.join(GAMES)})\b", code, re.IGNORECASE), file


def test_every_public_name_is_documented():
    docs = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert [
        name for name in cardlab.__all__ if not re.search(rf"`(cardlab\.)?{name}\b", docs)
    ] == []


def test_every_public_name_can_be_listed_and_imported():
    assert set(cardlab.__all__) <= set(dir(cardlab))
    assert all(getattr(cardlab, name) for name in cardlab.__all__)
    assert not hasattr(cardlab, "simulated")
