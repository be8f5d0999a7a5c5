"""The games that a page offers, with all that can be known of them before it is opened."""

from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from cardlab.basics.errors import InputError, blaming
from cardlab.laboratory.odds import exact_odds, problem_of
from cardlab.laboratory.portable import Portable, portable
from cardlab.laboratory.sheets import Data, sheet_of
from cardlab.loading.description import description_of
from cardlab.loading.finding import load
from cardlab.loading.toml import split_setting
from cardlab.questions.solve import solve
from cardlab.rules.dealing import Dealing
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.traits import BUILT_IN
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Workers

_STARTERS = {
    "my_solitaire.py:MySolitaire": "a variant of the solitaire",
    "my_negotiation.py:MyNegotiation": "a variant of negotiation",
    "my_game.py:my_game": "a game of your own",
}
_MOST_DEALS, _MOST_IN_PYTHON = 10**8, 10**5  # So that no game holds up the page for long.


def shelf_with(named: Sequence[Ruleset]) -> Data:
    """`games` is in the order of the page's list, and `files` are the others that they need."""
    games: dict[str, Data] = {}
    files: dict[str, bytes] = {}
    for rules in map(load, BUILT_IN):
        _add(games, _entry(rules, description_of(rules).title, None), "built-in")
    for rules in named:
        with blaming(label := description_of(rules).title):
            if rules.patches:
                raise InputError(f"the page cannot replace {rules.patches[0]}. Write a subclass.")
            code = None if rules.built_in else portable(rules)
            _add_files(files, code.others if code else {})
        _add(games, _entry(rules, label, code), "named")
    for argument, label in _STARTERS.items():
        file, _, name = argument.partition(":")
        path = Path(__file__).parent / "starters" / file
        code = Portable(file, name, path.read_text(encoding="utf-8"), {})
        _add(games, _entry(load(f"{path}:{name}"), label, code), "starter")
    return {
        "games": list(games.values()),
        "files": {name: b64encode(data).decode() for name, data in files.items()},
    }


def _add(games: dict[str, Data], game: Data, group: str) -> None:
    """A game is listed once, and no two have one label."""
    taken = {other["label"] for other in games.values()}
    labels = chain([game["label"]], (f"{game['label']} ({number})" for number in count(2)))
    label = next(each for each in labels if each not in taken)
    games.setdefault(game["id"], game | {"group": group, "label": label})


def _add_files(files: dict[str, bytes], more: dict[str, bytes]) -> None:
    for name, data in more.items():
        if files.setdefault(name, data) != data:
            raise InputError(f"another game has a different {name}. Rename one of them.")


def _entry(rules: Ruleset, label: str, code: Portable | None) -> Data:
    """Its id follows from what it is, so a pupil's work is still there in a page made anew."""
    about = description_of(rules)
    keys = dict(split_setting(each, each) for each in about.settings)
    source = {"file": code.file, "name": code.name, "code": code.code} if code else {}
    start: Data = {"file": None, "name": about.name, "code": None} | source | {"keys": keys}
    bases = [cls.name for cls in type(rules.game).__mro__ if cls in BUILT_IN]
    return {
        "id": problem_of(start["code"], start["name"], rules),
        "label": label,
        "base": bases[0] if bases else None,
        "needs": sorted(code.others) if code else [],
        "start": start,
        "sheet": sheet_of(rules),
        "exact": _solved(rules),
    }


def _solved(rules: Ruleset) -> Data | None:
    most = _MOST_DEALS if Plan(rules, Dealing(), 0).is_proved else _MOST_IN_PYTHON
    with suppress(InputError):
        return exact_odds(solve(rules, Dealing(), Workers(), most))
    return None
