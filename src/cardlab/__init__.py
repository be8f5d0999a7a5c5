"""The odds of card games in which nobody makes a choice. Only the names here are public."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from cardlab.basics.errors import InputError, Interrupted, RunError
from cardlab.basics.version import VERSION as _VERSION
from cardlab.cards.card import Card, Comparable
from cardlab.cards.coin import Coin
from cardlab.cards.deck import Deck
from cardlab.cards.linked import LinkedList, Node
from cardlab.cards.piles import CardDeck, CardPile, Hand, Pile
from cardlab.cards.player import Player
from cardlab.games.accordion import Accordion
from cardlab.games.beggar_my_neighbour import BeggarMyNeighbour
from cardlab.games.clock import Clock
from cardlab.games.frustration import Frustration
from cardlab.games.mousetrap import Mousetrap
from cardlab.games.negotiation import Negotiation
from cardlab.games.one_handed import OneHanded
from cardlab.games.solitaire import Solitaire
from cardlab.games.ten_twenty_thirty import TenTwentyThirty
from cardlab.games.war import War
from cardlab.loading import catalogue as _catalogue  # noqa: F401 (before a class can be patched)
from cardlab.loading.usercode import data_files as _data_files  # noqa: F401 (before a file is read)
from cardlab.rules.game import Game
from cardlab.rules.moves import Ending, Move
from cardlab.rules.steps import Step
from cardlab.rules.table import Table

if _TYPE_CHECKING:
    from cardlab.api.compare import Comparison, compare
    from cardlab.api.each import each
    from cardlab.api.lab import lab
    from cardlab.api.mixing import Mixing, mixing
    from cardlab.api.play import PlayedGame, parse_cards, play
    from cardlab.api.simulate import Run, resume, show, simulate
    from cardlab.api.solve import Solution, solve
    from cardlab.loading.finding import load_game

__version__ = _VERSION

# These are imported when they are first used, so that a command loads only its own.
_HOMES = {
    **dict.fromkeys(["Comparison", "compare"], "api.compare"),
    **dict.fromkeys(["Mixing", "mixing"], "api.mixing"),
    **dict.fromkeys(["PlayedGame", "parse_cards", "play"], "api.play"),
    **dict.fromkeys(["Run", "resume", "show", "simulate"], "api.simulate"),
    **dict.fromkeys(["Solution", "solve"], "api.solve"),
    "each": "api.each",
    "lab": "api.lab",
    "load_game": "loading.finding",
}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'cardlab' has no attribute {name!r}")
        return getattr(_import_module(f"cardlab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


__all__ = [
    "Accordion",
    "BeggarMyNeighbour",
    "Card",
    "CardDeck",
    "CardPile",
    "Clock",
    "Coin",
    "Comparable",
    "Comparison",
    "Deck",
    "Ending",
    "Frustration",
    "Game",
    "Hand",
    "InputError",
    "Interrupted",
    "LinkedList",
    "Mixing",
    "Mousetrap",
    "Move",
    "Negotiation",
    "Node",
    "OneHanded",
    "Pile",
    "PlayedGame",
    "Player",
    "Run",
    "RunError",
    "Solitaire",
    "Solution",
    "Step",
    "Table",
    "TenTwentyThirty",
    "War",
    "compare",
    "each",
    "lab",
    "load_game",
    "mixing",
    "parse_cards",
    "play",
    "resume",
    "show",
    "simulate",
    "solve",
]
