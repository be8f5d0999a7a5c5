"""The parts of a report, which a terminal or a notebook can draw."""

from collections.abc import Iterator
from typing import NamedTuple

from cardlab.loading.description import Description


class Heading(NamedTuple):
    text: str


class Text(NamedTuple):
    text: str
    warning: bool = False


class Labelled(NamedTuple):
    rows: list[tuple[str, str]]


class Bars(NamedTuple):
    rows: list[tuple[str, float]]


class Grid(NamedTuple):
    rows: list[list[str]]  # The first is the header.


class Command(NamedTuple):
    caption: str
    line: str


Block = Heading | Text | Labelled | Bars | Grid | Command


def rules(about: Description) -> Iterator[Block]:
    yield Heading(f"Rules of {about.title}")
    yield from map(Text, about.sentences)
