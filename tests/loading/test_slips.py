"""A misspelt name or a missing `return` is refused, and other extras are not."""

import runpy
import sys
from pathlib import Path
from textwrap import dedent
from types import ModuleType

import pytest
from helpers import assert_refused

import cardlab
from cardlab import InputError
from cardlab.loading.slips import check_slips

OPENING = """
import functools
from dataclasses import dataclass
from cardlab import *

class Plain(Game):
    def play(self, table):
        yield Move("Look.")
        return Ending("won" if self.is_lucky(table) else "lost", {})
    def is_lucky(self, table): return True
"""


@pytest.fixture(params=["file", "prompt"])
def load(request, monkeypatch):
    """The game Mine, from a file or from a text that Python has forgotten."""

    def call(text):
        if request.param == "file":
            Path("mine.py").write_text(OPENING + dedent(text))
            return cardlab.load_game("mine.py:Mine")
        monkeypatch.setitem(sys.modules, "prompt", module := ModuleType("prompt"))
        exec(OPENING + dedent(text), vars(module))
        return cardlab.load_game(module.Mine)

    return call


@pytest.mark.parametrize(
    ("base", "body", "meant"),
    [
        ("Solitaire", "def is_win(self, row): return True", "is_won"),
        ("Solitaire", "def isWon(self, row): return True", "is_won"),
        ("Solitaire", "def _is_won(self, row): return True", "is_won"),
        ("Solitaire", "def is_win(self, row): return super().is_win(row)", "is_won"),
        ("Solitaire", "def is_winner(self, row): return True", "is_won"),
        ("Solitaire", "def has_won(self, row): return True", "is_won"),
        ("Plain", "joker = 2", "jokers"),
        ("Solitaire", "warp = True", "wrap"),
        ("Negotiation", "stakes = 1", "stake"),
        ("Negotiation", "STAKE = 1", "stake"),
        ("Negotiation", "stakes: int = 1", "stake"),
        ("Negotiation", "'Lower the stakes.'; stakes = 1", "stake"),
        ("Negotiation", "def pickup(self, taker, pile): pass", "pick_up"),
        ("War", "def strenght(self, card): return 1", "strength"),
        ("Plain", "outcome = ('a', 'b')", "outcomes"),
        ("Plain", "measure = ('a',)", "measures"),
        ("Plain", "ignore = 'suits'", "ignores"),
        ("Plain", "maxmoves = 9", "max_moves"),
        ("Plain", "player = 2", "players"),
        ("Plain", "def descibe(self): return []", "describe"),
        ("Plain", "def is_luck(self, table): return False", "is_lucky"),
        ("Game", "def paly(self, table): yield", "play"),
    ],
)
@pytest.mark.parametrize("decorator", ["", "@dataclass(frozen=True)"])
def test_a_misspelt_name_is_refused(load, decorator, base, body, meant):
    with pytest.raises(InputError, match=rf"Mine has \w+, .* Did you mean {meant}\?"):
        load(f"{decorator}\nclass Mine({base}):\n    {body}")


@pytest.mark.parametrize(
    "text",
    [
        "class Part: stakes = 1\nclass Mine(Part, Negotiation): pass",
        "class Part(Negotiation): stakes = 1\nclass Mine(Part): stakes = 2",
        "class Part(Negotiation): stake = 2\nclass Mine(Part): stakes = 1",
    ],
)
def test_a_slip_is_found_in_any_class_of_the_users(load, text):
    with pytest.raises(InputError, match=r"has stakes, .* Did you mean stake\?"):
        load(text)


@pytest.mark.slow
@pytest.mark.newest
@pytest.mark.parametrize(
    "use",
    [
        "    def lay(self, *a): return self.stakes",
        "    def __str__(self): return f'{self.stakes}'",
        "    def f(self): return [[self.stakes for _ in 'a'] for _ in 'b']",
        "    def f(self): return getattr(self, 'stakes')",
        "    def f(self): return '{0.stakes}'.format(self)",
        "    SHOWN = ('stakes',)",
        "    f = property(lambda self: self.stakes)",
        "    @functools.cached_property\n    def f(self): return self.stakes",
        "    @staticmethod\n    @functools.cache\n    def f(): return Mine.stakes",
        "    stake = stakes + 1",
        "def f(game): return game.stakes",
        "RULES = {'a': [lambda game: game.stakes]}",
        "class Other(Mine):\n    def f(self): return self.stakes",
        "class Part:\n    def f(self): return self.stakes\nclass Mine(Part, Mine): pass",
    ],
)
def test_a_name_that_is_used_is_no_slip(load, use):
    assert load(f"class Mine(Negotiation):\n    stakes = 1\n{use}").stakes == 1


def test_a_use_in_a_neighbour_or_at_the_top_level_counts():
    start = "import cardlab\nclass Mine(cardlab.Negotiation): stakes = 1\n"
    Path("helper.py").write_text("def f(game): return game.stakes")
    for use in ("import helper", "from helper import f", "print(Mine.stakes)"):
        Path("mine.py").write_text(start + use)
        assert cardlab.load_game("mine.py:Mine").stakes == 1
    Path("script.py").write_text(f"{start}found = cardlab.load_game(Mine).stakes")
    assert runpy.run_path("script.py")["found"] == 1


def test_a_use_counts_in_a_class_with_no_module():
    names = {"Base": cardlab.Negotiation}
    exec("class Mine(Base):\n    stakes = 1\n    def f(self): return self.stakes", names)
    assert cardlab.load_game(names["Mine"]).stakes == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "extra",
    [
        "def state(self): pass",
        "def rank(self, card): pass",
        "def replay(self): pass",
        "SUITS = 'CD'",
    ],
)
def test_a_name_that_could_not_take_the_place_of_a_close_one_is_no_slip(load, extra):
    assert load(f"class Mine(Negotiation):\n    {extra}").name == "Mine"


def test_a_name_that_is_not_close_is_no_slip(load):
    extras = "author = notes = version = names = colour = 1\n    def explain(self): pass"
    assert load(f"class Mine(Solitaire):\n    {extras}").author == 1
    assert load("class Part(Plain): note1 = 1\nclass Mine(Part): note2 = 2").note2 == 2


@pytest.mark.parametrize(
    ("base", "body"),
    [
        ("Solitaire", "def is_won(self, row): len(row) <= 2"),
        ("Solitaire", "def is_won(self, row): pass"),
        ("Solitaire", "def is_won(self, row):\n        if row: return\n        raise ValueError"),
        ("Solitaire", "def is_won(self, row):\n        def inner(): return True"),
        ("Solitaire", "@staticmethod\n    def is_won(row): len(row) <= 2"),
        ("Solitaire", "def move_for(self, window): super().move_for(window)"),
        ("Solitaire", "def move_for(self, window): move = super().move_for(window)"),
        ("Solitaire", "def make_moves(self, *piles): yield from super().make_moves(*piles)"),
        ("Negotiation", "def lay(self, *parts): super().lay(*parts)"),
        ("War", "@functools.cache\n    def strength(self, card): card.get_rank()"),
        ("Plain", "def describe(self): ['Look.']"),
    ],
)
def test_a_rule_that_returns_nothing_is_refused(load, base, body):
    with pytest.raises(InputError, match=r"Mine\.\w+ never returns a value"):
        load(f"class Mine({base}):\n    {body}")


@pytest.mark.slow
@pytest.mark.newest
@pytest.mark.parametrize(
    ("base", "body"),
    [
        ("Solitaire", "def is_won(self, row): return False"),
        ("Solitaire", "def is_won(self, row):\n        if not row: return True"),
        ("Solitaire", "def is_won(self, row): return len(row) or None"),
        ("Solitaire", "def is_won(self, row): return True if row else None"),
        ("Solitaire", "def is_won(self, row):\n        with row: return True"),
        ("Solitaire", "def is_won(self, row): raise NotImplementedError"),
        ("Solitaire", "def move_for(self, window): print(window); return None"),
        ("Solitaire", "def discard(self, *parts): super().discard(*parts)"),
        ("Solitaire", "def make_moves(self, *piles): return super().make_moves(*piles)"),
        ("Negotiation", "def pick_up(self, taker, pile): pass"),
        ("War", "def lay(self, *parts): yield from super().lay(*parts)"),
        ("Plain", "def describe(self): yield 'Look.'"),
        ("Solitaire", "def is_won(self, row): ...\nclass Mine(Mine): is_won = lambda s, row: 1"),
    ],
)
def test_other_rules_load(load, base, body):
    assert load(f"class Mine({base}):\n    {body}").name == "Mine"


def test_the_command_names_the_slip(cli):
    Path("mine.py").write_text(f"{OPENING}class Mine(Negotiation): stakes = 1")
    assert_refused(cli("simulate mine.py:Mine"), "Mine has stakes", "Did you mean stake?")


@pytest.mark.parametrize("name", ["free_games", "more_free_games"])
def test_freely_written_games_have_no_slips(name):
    games = [each for each in vars(__import__(name)).values() if isinstance(each, type)]
    own = [game for game in games if issubclass(game, cardlab.Game) and game.__module__ == name]
    assert len(own) > 3
    for game in own:
        check_slips(game)
