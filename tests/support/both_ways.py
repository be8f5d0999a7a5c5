"""Playing the same games in Python and through each back end, below every guard of a run."""

import linecache
import textwrap
from dataclasses import replace
from itertools import count

import numpy as np
from in_wasmtime import OneGame

from cardlab.basics.errors import InputError
from cardlab.cards.card import code_of, codes_of
from cardlab.chance.stream import Purpose, game_key
from cardlab.compiler.setup import Setup
from cardlab.kernels.compiled_rules import CompiledRules
from cardlab.loading.finding import load
from cardlab.rules.dealing import Dealing
from cardlab.rules.playing import gather
from cardlab.runs.job import new_engine
from cardlab.runs.plan import Plan

PRELUDE = """\
import enum, functools, itertools, math, operator
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import InitVar, dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple
import cardlab
from cardlab import Card, CardDeck, CardPile, Deck, Ending, Move, Pile, Player
"""
_cells = count()


def run_cell(text, space=None):
    """Run some code as a notebook would, and give the names that it makes."""
    name, space = f"cell-{next(_cells)}", {"__name__": "__main__"} if space is None else space
    linecache.cache[name] = len(text), None, text.splitlines(keepends=True), name
    exec(compile(text, name, "exec"), space)
    return space


def game_of(body, above="", ranks="[card.get_rank() for card in table.cards]"):
    """A game whose one measure is the `n` that the body leaves. `r` lists the cards' ranks."""
    text = f"""{PRELUDE}{textwrap.dedent(above)}
class Trial(cardlab.Game):
    measures = ("n",)
    outcomes = ("won", "loop", "unfinished")

    def play(self, table):
        cards, r, n = table.cards, {ranks}, 0
        yield Move("Begin.")
{textwrap.indent(textwrap.dedent(body), " " * 8)}
        return Ending("won", {{"n": n}})
"""
    return run_cell(text)["Trial"]()


def player_for(plan, engine, stop=None, real_cards=False):
    """What plays a compiled engine's blocks."""
    return new_engine(plan, engine, stop or bytearray(1)).player(
        plan.dealing, real_cards=real_cards
    )


def faults_of(game, games=30, carried=False):
    """Why games were given up to Python. Every other game must be just as Python plays it."""
    dealing, size = Dealing(), len(load(game).new_deck)
    setup = replace(Setup.of(load(game), dealing), carried=carried)
    rules, plan = CompiledRules(setup, dealing, size), Plan(load(game), dealing, 1)
    at, in_webassembly, faults = rules.workplace, OneGame(setup, size), set()
    for number in range(1, games + 1):
        deck, key = plan.deck(number), game_key(1, Purpose.PLAY, number)
        fault = rules.play_one(deck, key, bytearray(1))
        assert in_webassembly.play(deck, key) == fault
        if fault:
            faults.add(rules.fault(fault).cause)
            continue
        try:
            played = plan.play(number, deck)
            gathered = gather(load(game), played.table, played.ending) if carried else []
        except InputError as error:
            raise AssertionError(f"compiled code misses this: {error}") from None
        assert at.result.tolist() == plan.cells(played), (at.result.tolist(), plan.cells(played))
        assert at.gathered.view(np.uint8)[: len(gathered)].tolist() == list(map(code_of, gathered))
        assert in_webassembly.row() == plan.cells(played)
        assert in_webassembly.gathered(len(gathered)) == codes_of(gathered)
    return faults
