"""The compiler's verdict on a game. It is kept for as long as nothing that was read has changed."""

import pickle
import sys
import threading
from collections import OrderedDict
from typing import NamedTuple

from cardlab.basics import cache
from cardlab.basics.threads import setting_up
from cardlab.basics.version import PACKAGE, source_digest
from cardlab.cards.card import Card
from cardlab.cards.player import Player
from cardlab.chance.stream import Chance
from cardlab.compiler.outside import Met, Outside, SavedRead
from cardlab.compiler.program import NotCompiled, Program
from cardlab.compiler.settings import setting_class
from cardlab.compiler.setup import Setup
from cardlab.rules.coins import TableCoin
from cardlab.rules.game_base import keys_of
from cardlab.rules.moves import Ending, Move
from cardlab.rules.patches import patches_to
from cardlab.rules.table import Table
from cardlab.rules.traits import traits_of

_ON_THE_TABLE = (Card, Chance, Ending, Move, Player, Table, TableCoin)
_ONE_AT_A_TIME = threading.RLock()  # So that a second thread finds the first one's work.
_RECENT = 32
_FOLDERS = ("compiler", "games", "rules", "cards", "chance", "basics")  # That the compiler knows.

_recent = OrderedDict[object, tuple[list[SavedRead], Program | str]]()


class Study(NamedTuple):
    program: Program | None
    refusal: str  # If there is no program: the file, the line, the cause and the cure.
    outside: Outside


def roots_of(setup: Setup) -> tuple[object, ...]:
    """All that the rules read is reached from these."""
    return setup.game, *setup.steps, *_ON_THE_TABLE


def study(setup: Setup) -> Study:
    roots = roots_of(setup)
    with _ONE_AT_A_TIME, setting_up():
        met, outside = Met(roots), Outside(roots)
        key = met.digest, _key(setup)
        kept = _recent.pop(key, None) or ((data := cache.fetch(key)) and pickle.loads(data))
        if not (kept and outside.retrace(kept[0], met)):
            cache.check_may_compile()
            outside = Outside(roots)
            verdict = _verdict(setup, outside)
            if (reads := outside.saved_reads()) is None:
                return _as_study(verdict, outside)
            cache.keep(key, pickle.dumps(kept := (reads, verdict)))
        _recent[key] = kept
        if len(_recent) > _RECENT:
            _recent.popitem(last=False)
        return _as_study(kept[1], outside)


def _key(setup: Setup) -> object:
    """Keys that are built into the code are a part of it, so that each value keeps its own."""
    game, keys = setup.game, keys_of(setup.game)
    fixed = {name: value for name, value in keys.items() if not setting_class(game, name)}
    fixed.pop("ranks", None)
    mode = setup.carried, setup.hands_given, setup.max_moves, setup.built_in, setup.room
    backs = setup.face_down, setup.faces, setup.has_twins
    learned = patches_to(game), traits_of(game).card_rule, setup.counters
    source = tuple(source_digest(PACKAGE / folder) for folder in _FOLDERS)
    return repr((fixed, mode, backs, learned, setup.counts_moves)), sys.version, source


def _verdict(setup: Setup, outside: Outside) -> Program | str:
    # Only now, so that a command with no rules to compile does not wait for the compiler to load.
    from cardlab.compiler.translate import translate

    try:
        return translate(setup, outside)
    except NotCompiled as refusal:
        return str(refusal)


def _as_study(verdict: Program | str, outside: Outside) -> Study:
    return (
        Study(None, verdict, outside) if isinstance(verdict, str) else Study(verdict, "", outside)
    )
