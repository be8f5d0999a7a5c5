"""The odds of card games in which nobody makes a choice. Only the names here are public."""

from cardlab.api.compare import compare
from cardlab.api.each import each
from cardlab.api.mixing import mixing
from cardlab.api.play import parse_cards, play
from cardlab.api.results import Comparison, Mixing, PlayedGame, Run, Solution
from cardlab.api.simulate import resume, show, simulate
from cardlab.api.solve import solve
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
from cardlab.loading.finding import load_game
from cardlab.rules.game import Game
from cardlab.rules.moves import Ending, Move
from cardlab.rules.steps import Step
from cardlab.rules.table import Table

__version__ = _VERSION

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
    "load_game",
    "mixing",
    "parse_cards",
    "play",
    "resume",
    "show",
    "simulate",
    "solve",
]
