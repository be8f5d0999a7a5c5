"""The replay page: one HTML file that draws a played game's steps, and knows no rules."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from cardlab.cards.card import JOKER, RANK_LETTERS, SUIT_LETTERS, Card
from cardlab.results.played import PlayedGameData
from cardlab.rules.moves import ENDLESS
from cardlab.rules.steps import Step, places_in
from cardlab.rules.table import View
from cardlab.views.account import origin, outcome_facts
from cardlab.views.wording import parts_of, safe

_SCRIPTS = ("cards.js", "layout.js", "table.js", "graph.js", "player.js")
_GAP = -1  # In place of a card's number.


def page(played: PlayedGameData) -> str:
    def asset(name: str) -> str:
        return (Path(__file__).parent / "replay_page" / name).read_text(encoding="utf-8")

    data = json.dumps(
        _data(played if played.views else _with_the_deck(played)), separators=(",", ":")
    )
    return Template(asset("page.html")).substitute(
        title=escape(safe(played.about.title)),
        origin=escape(safe(origin(played))),
        rules="".join(f"<li>{escape(safe(each))}</li>" for each in played.about.sentences),
        style=asset("page.css") + asset("table.css"),
        script="\n".join(map(asset, _SCRIPTS)),
        data=data.replace("<", "\\u003c"),  # So that no text can close the script element.
    )


def _with_the_deck(played: PlayedGameData) -> PlayedGameData:
    """For a game that shows no pile, and would leave the table bare."""
    rest = played.deck[len(played.drawn) :]
    piles = {"drawn": played.drawn, "deck": rest} if played.drawn else {"deck": rest}
    views = {
        name: View("stack" if played.drawn and name == "deck" else "row", None, None, None)
        for name in piles
    }
    steps = tuple(replace(step, piles=piles) for step in played.steps)
    return played._replace(steps=steps, views=views)


def _data(played: PlayedGameData) -> dict[str, Any]:
    """Cards and sentences are listed once, and a step holds only the piles that changed."""
    cards, names = _Cards(played.deck), list(played.views)
    players = list(dict.fromkeys(played.owners.values()))
    texts: dict[str, int] = {}
    steps = []
    before: list[list[int]] = [[] for _ in names]
    for step in played.steps:
        now = cards.lay_out(places_in(step, name) for name in names)
        pairs = enumerate(zip(before, now, strict=True))
        changes = [[pile, *_change(old, new)] for pile, (old, new) in pairs if old != new]
        text = texts.setdefault(step.text, len(texts))
        steps.append([step.number, text, changes, _marks(step, cards, names, players)])
        before = now

    deck = {str(card): card for card in played.deck}
    return {
        "cards": cards.faces,
        "texts": [
            [part if isinstance(part, str) else _face(part) for part in parts_of(text, deck)]
            for text in texts
        ],
        "players": list(map(str, players)),
        "piles": [
            {
                "label": played.label_of(name),
                "look": view.look,
                "player": players.index(view.owner) if view.owner else None,
                "at": view.at and list(map(float, view.at)),
            }
            for name, view in played.views.items()
        ],
        "steps": steps,
        "loopStart": played.steps[-1].loop_start,
        "outcome": outcome_facts(played),
        "verdict": _verdict(played),
    }


class _Cards:
    """Numbers the cards that the page draws. Equal cards of two decks move separately."""

    def __init__(self, deck: Iterable[Card]) -> None:
        self.faces: list[tuple[str, str]] = []
        self.shown: dict[int, int] = {}  # By id, the cards last laid out.
        self._dealt = set(map(id, deck))
        self._numbers: dict[tuple[int | Card, int], int] = {}

    def lay_out(self, piles: Iterable[Iterable[Card | None]]) -> list[list[int]]:
        self.shown = {}
        seen: Counter[int | Card] = Counter()  # A game may show a card twice, or make its own.

        def number(card: Card) -> int:
            which = id(card) if id(card) in self._dealt else card
            seen[which] += 1
            number = self._numbers.setdefault((which, seen[which]), len(self.faces))
            if number == len(self.faces):
                self.faces.append(_face(card))
            self.shown.setdefault(id(card), number)
            return number

        return [[_GAP if card is None else number(card) for card in pile] for pile in piles]

    def numbers(self, cards: Iterable[Card]) -> list[int]:
        return [self.shown[id(card)] for card in cards if id(card) in self.shown]


def _face(card: Card) -> tuple[str, str]:
    """A rank and a suit. A joker has no suit."""
    rank = card.get_rank()
    return RANK_LETTERS[rank], "" if rank == JOKER else SUIT_LETTERS[card.get_suit()]


def _marks(step: Step, cards: _Cards, names: list[str], players: list[str]) -> dict[str, Any]:
    marks = {
        "highlight": cards.numbers(step.highlight),
        "matching": cards.numbers(step.matching),
        "leaving": cards.numbers(step.leaving),
        "down": cards.numbers(step.face_down),
        "covered": cards.numbers(step.covered),
        "out": list(map(players.index, step.out)),
        "laid": [
            (cards.shown[id(card)], players.index(owner))
            for name, owners in step.laid_by.items()
            for card, owner in zip(step.piles[name], owners, strict=True)
            if owner in players
        ],
        "pile": None if step.pile is None else names.index(step.pile),
        "coin": step.coin,
        "label": step.label,
        "event": step.event,
    }
    return {name: mark for name, mark in marks.items() if mark not in (None, [], "")}


def _verdict(played: PlayedGameData) -> str:
    """A win is the game's first outcome, or one that names a player."""
    if played.outcome in ENDLESS or not played.about.has_wins:
        return "neither"
    if played.outcome in (played.about.outcomes[0], *played.owners.values()):
        return "win"
    return "neither" if played.hands else "loss"


def _change(old: Sequence[int], new: list[int]) -> tuple[list[int], int, int, list[int]]:
    """The new pile as: some cards, then old[start:end], then some more."""
    places = {card: place for place, card in enumerate(old)}
    first = next((index for index, card in enumerate(new) if card in places), len(new))
    start = end = places[new[first]] if first < len(new) else 0
    while end < len(old) and new[first + end - start : first + end - start + 1] == [old[end]]:
        end += 1
    return new[:first], start, end, new[first + end - start :]


def in_a_frame(played: PlayedGameData) -> str:
    """For a notebook."""
    return (
        f'<iframe title="Replay" sandbox="allow-scripts" srcdoc="{escape(page(played))}" '
        'style="width:100%;height:46em;border:0"></iframe>'
    )
