"""A game's program: kept from an earlier run if nothing that it depends on has changed."""

import pickle
import sys
import threading
from collections.abc import Mapping

from cardlab.basics import cache
from cardlab.basics.threads import setting_up
from cardlab.compiler.fingerprints import fingerprint
from cardlab.compiler.library.harness import Setup
from cardlab.compiler.settings import setting_class, summary
from cardlab.compiler.translate import Program, translate

_ONE_AT_A_TIME = threading.Lock()  # So that a second thread finds the first one's work.


def program_for(setup: Setup, room: Mapping[str, int]) -> Program:
    game = setup.game
    fixed = {name: value for name, value in game._keys().items() if not setting_class(game, name)}
    fixed.pop("ranks", None)
    mode = setup.carried, setup.hands_given, setup.max_moves, dict(room), sys.version
    key = fingerprint((type(game), fixed, setup.steps, mode))
    with _ONE_AT_A_TIME, setting_up():
        if key and (kept := cache.fetch(key)):
            program: Program = pickle.loads(kept)
            if all(
                said
                and hasattr(game, name)
                and said == summary(game, name, name not in program.settings)
                for name, said in program.assumes.items()
            ):
                return program
        program = translate(setup, room)
        if key:
            cache.keep(key, pickle.dumps(program))
        return program
