"""From whatever names a game to its rules.

All that serves users' code is imported only for that, so that a built-in game starts quickly.
"""

import os
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from cardlab.basics.authors import is_function
from cardlab.basics.errors import InputError, choose, quote
from cardlab.basics.files import PathLike, as_path
from cardlab.loading.catalogue import CATALOGUE
from cardlab.loading.rules_file import read_rules
from cardlab.rules.game import Game
from cardlab.rules.game_base import rules_file_of, with_keys
from cardlab.rules.mistakes import own_mistakes
from cardlab.rules.patches import patches_to
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.traits import BUILT_IN

GameLike = PathLike | Game | type[Game] | Callable[..., Any]


def load_game(game: GameLike, /, **keys: Any) -> Game:
    """A game by name, rules file, `file.py:name`, class or function, with any keys changed."""
    return load(game, **keys).game


def load(game: GameLike, /, **keys: Any) -> Ruleset:
    """The same, with all that can be learned of it."""
    found = _find(game)
    is_own = type(found) not in BUILT_IN
    if is_own:
        from cardlab.loading.own import check_own

        check_own(found, keys)
    with own_mistakes() if is_own else nullcontext():
        changed = with_keys(found, keys) if keys else found
    return ruleset_of(changed)


def ruleset_of(game: Game) -> Ruleset:
    if type(game) not in BUILT_IN:
        from cardlab.loading.functions import FunctionGame, settle_outcomes

        if isinstance(game, FunctionGame):
            settle_outcomes(game)
    rules = Ruleset(game, patches=tuple(map(str, patches_to(game))))
    if rules.built_in:
        return rules
    from cardlab.loading.claims import examined

    return examined(rules)


def file_of(rules: Ruleset) -> PathLike | None:
    """The file that a game was loaded from."""
    if type(rules.game) in BUILT_IN:
        return rules_file_of(rules.game)
    from cardlab.loading.own import home_of

    home = home_of(type(rules.game))
    return home.path if home else rules_file_of(rules.game)


def _find(game: object) -> Game:
    if isinstance(game, Game):
        return game
    if is_function(game):
        from cardlab.loading.own import function_class

        game = function_class(game)
    if isinstance(game, type) and issubclass(game, Game) and game is not Game:
        with own_mistakes():
            return game()
    if not isinstance(game, str | os.PathLike):
        raise InputError(f"{quote(game)} is not a game. Give a name, a path, a function or a Game.")
    text = os.fspath(game)
    file, _, name = text.rpartition(":")
    if text.lower().endswith(".toml"):
        return read_rules(as_path(text))
    if file.lower().endswith(".py"):
        from cardlab.loading.own import load_from

        return _find(load_from(as_path(file), name))
    if text.lower().endswith(".py"):
        raise InputError(f"name the game's class or function too, as in {text}:name.")
    advice = "; or give a rules file (.toml) or file.py:name"
    return CATALOGUE[choose(text, CATALOGUE, "game", advice)]()
