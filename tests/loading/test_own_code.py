"""Whose code is it? Private modules, games that travel, and digests."""

import copy
import hashlib
import importlib
import json
import pickle
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent
from types import ModuleType
from typing import Literal

import numpy as np
import pytest
from free_games import GAMES as FREE_GAMES
from helpers import assert_refused

import cardlab
from cardlab import Ending, Game, InputError, Move, load_game
from cardlab.loading.finding import load
from cardlab.loading.own import is_portable
from cardlab.loading.usercode.code_digests import changed_code, code_digests
from cardlab.rules.game_base import keys_of


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(dedent(text), encoding="utf-8")


def game_text(value="helper.N", top="import helper", inside="pass"):
    return (
        f"import cardlab\n{top}\n"
        "class G(cardlab.Game):\n"
        "    measures = ('n',)\n"
        "    def play(self, table):\n"
        f"        {inside}\n"
        "        yield cardlab.Move('')\n"
        f"        return cardlab.Ending('won', {{'n': {value}}})\n"
    )


def n_of(game):
    return cardlab.play(game, seed=1).measures["n"]


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, check=False, **options)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def n_elsewhere(games):
    """Play in another process, after all the files have gone."""
    assert is_portable(games)
    data = pickle.dumps(games)
    for file in Path().rglob("*.py"):
        file.unlink()
    code = (
        "import cardlab, pickle, sys\n"
        "print([cardlab.play(g, seed=1).measures['n'] for g in pickle.load(sys.stdin.buffer)])"
    )
    return python("-c", code, input=data)


ADD_LIB = "import sys, os; sys.path.append(os.path.dirname(__file__) + '/lib'); import helper"
LAYOUTS = {
    "plain": (game_text(), {"helper.py": "N = {}"}),
    "from": (game_text("N", "from helper import *"), {"helper.py": "N = {}"}),
    "in a function": (game_text(top="", inside="import helper"), {"helper.py": "N = {}"}),
    "imports of imports": (game_text(), {"helper.py": "from deep import N", "deep.py": "N = {}"}),
    "package": (
        game_text("kit.a.N", "import kit.a"),
        {"kit/__init__.py": "", "kit/a.py": "from .b import N", "kit/b.py": "N = {}"},
    ),
    "relative, in a function": (
        game_text("kit.n()", "import kit"),
        {"kit/__init__.py": "def n():\n from . import b\n return b.N", "kit/b.py": "N = {}"},
    ),
    "bare folder": (game_text("b.N", "import kit.b as b"), {"kit/b.py": "N = {}"}),
    "circular": (game_text(), {"helper.py": "import g\nN = {}"}),
    "by name": (
        game_text("importlib.import_module('helper').N", "import importlib.util"),
        {"helper.py": "N = {}"},
    ),
    "by a computed name": (
        game_text(top="helper = __import__('hel' + 'per')"),
        {"helper.py": "N = {}"},
    ),
    "through sys.path": (game_text(top=ADD_LIB), {"lib/helper.py": "N = {}"}),
    "class from a helper": (
        "from helper import G",
        {"helper.py": game_text("deep.N", "import deep"), "deep.py": "N = {}"},
    ),
    "class from a function": (
        "import helper, deep\nG = helper.make(deep.N)",
        {
            "helper.py": "def make(n):\n " + game_text("n", "").replace("\n", "\n ") + "return G",
            "deep.py": "N = {}",
        },
    ),
}


@pytest.fixture(autouse=True)
def _own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def lay_out(folder, layout, n):
    game, others = LAYOUTS[layout]
    files = {"g.py": game} | {name: text.replace("{}", str(n)) for name, text in others.items()}
    write({f"{folder}/{name}": text for name, text in files.items()})
    return load_game(f"{folder}/g.py:G")


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_helpers_never_mix_or_go_stale(layout):
    one, two = lay_out("v1", layout, 1), lay_out("v2", layout, 2)
    assert code_digests(lay_out("v3", layout, 1)) == code_digests(one)
    edited = lay_out("v1", layout, 3)
    assert [n_of(one), n_of(two), n_of(edited)] == [1, 2, 3]
    holder = list(LAYOUTS[layout][1])[-1].removeprefix("lib/")
    assert changed_code(code_digests(one), code_digests(edited)) == [holder]
    assert not {"helper", "kit", "deep", "g"} & set(sys.modules)


def test_every_layout_travels():
    games = [lay_out(f"v{n}", layout, n) for n, layout in enumerate(LAYOUTS)]
    assert n_elsewhere(games) == list(range(len(LAYOUTS)))


def test_a_missing_helper_is_not_borrowed_from_another_game(cli):
    lay_out("v1", "plain", 1)
    write({"v2/g.py": game_text()})
    assert_refused(cli("play v2/g.py:G"), "g.py, line 2", "No module named 'helper'")
    write({"v2/helper.py": "N = 2"})
    assert n_of("v2/g.py:G") == 2


def test_libraries_win_over_neighbours_and_neighbours_over_the_rest():
    sys.path.insert(0, str(Path("other").absolute()))
    top = "import helper, far, colorsys, click"
    write({"a/g.py": game_text("helper.N + far.N", top), "a/helper.py": "N = 1"})
    write({"a/colorsys.py": "1 / 0", "a/click.py": "1 / 0", "a/cardlab.py": "1 / 0"})
    write({"other/helper.py": "N = 2", "other/far.py": "N = 10"})
    assert n_of("a/g.py:G") == 11
    files = {name for name in code_digests(load_game("a/g.py:G")) if name.endswith(".py")}
    assert files == {"g.py", "helper.py", "far.py"}


def test_an_unchanged_file_is_run_once():
    assert type(lay_out("a", "plain", 1)) is type(load_game("a/g.py:G"))


@pytest.mark.parametrize(
    ("helper", "words"),
    [
        ("import random\n\nN = random.choice([])", ["helper.py, line 3", "IndexError"]),
        ("N = (", ["helper.py, line 1", "SyntaxError"]),
        ("M = 1", ["g.py, line 8", "module 'helper' has no attribute 'N'"]),
    ],
)
def test_mistakes_name_the_real_file(cli, helper, words):
    write({"g.py": game_text(), "helper.py": helper})
    assert_refused(cli("play g.py:G"), *words)


def test_the_loader_has_the_text_that_was_run():
    game = lay_out("a", "plain", 1)
    write({"a/helper.py": "N = 2", "a/g.py": ""})
    names = type(game).play.__globals__
    assert names["__loader__"].get_source(names["__name__"]) == game_text()
    assert names["helper"].__loader__.get_source(names["helper"].__name__) == "N = 1"


@pytest.mark.parametrize(
    ("first", "encoding"), [("# coding: koi8-r", "koi8-r"), ("", "utf-8-sig"), ("", "utf-16")]
)
def test_encodings_and_line_ends(first, encoding):
    text = f"{first}\nN = ord('я')\n"
    write({"g.py": game_text()})
    Path("helper.py").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert n_of("g.py:G") == ord("я")
    digest = hashlib.sha256(text.encode()).hexdigest()
    assert code_digests(load_game("g.py:G"))["helper.py"] == digest


def test_attributes_travel_and_caches_do_not():
    extra = """
    def __init__(self, bonus=1):
        super().__init__()
        self.box, self.method = helper.Box(bonus), self.describe
        self.double = lambda n: 2 * n
    """
    text = game_text("self.double(self.box.n) + self.ranks") + extra
    write({"g.py": text, "helper.py": "class Box:\n def __init__(self, n): self.n = n"})
    game = load_game("g.py:G", ranks=5)
    other = type(game)(bonus=10)
    other.box.n += 10
    assert n_of(game) == n_of(copy.deepcopy(game)) == 7
    for each in (game, load_game("clock")):
        assert load(each).kinds and b"_kinds" not in pickle.dumps(each)
    stray = type(game)()
    stray.double = lambda n: 3 * n
    assert not is_portable(stray)
    assert n_elsewhere([game, other]) == [7, 53]


def test_what_is_portable(monkeypatch):
    class Local(Game):
        pass

    assert is_portable(load_game("war")) and is_portable(FREE_GAMES[0]())
    assert not is_portable(Local()) and not is_portable(lambda cards, chance: cards)
    for name in ("__main__", "made_by_hand"):
        monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
        exec(game_text("1", ""), vars(module))
        assert pickle.dumps(module.G()) and not is_portable(module.G())


def test_a_built_in_has_no_digests():
    write({"g.py": "from cardlab import War"})
    assert code_digests(load_game("war")) == code_digests(load_game("g.py:War")) == {}


def test_an_import_and_a_file_give_the_same_digests():
    game = lay_out("a", "imports of imports", 1)
    sys.path.insert(0, str(Path("a").absolute()))
    try:
        assert code_digests(importlib.import_module("g").G()) == code_digests(game)
    finally:
        for name in ("g", "helper", "deep"):
            del sys.modules[name]


def test_a_renamed_file_is_known_by_its_text():
    write({"a.py": game_text("1", ""), "b.py": game_text("1", ""), "c.py": game_text("2", "")})
    a, b, c = (code_digests(load_game(f"{name}.py:G")) for name in "abc")
    assert (changed_code(a, b), changed_code(a, c), changed_code({}, a)) == ([], ["a.py"], [])


SCRIPT = (
    game_text(
        "worth(1) + helper.N",
        "import helper, json, charts\nTABLE = {1: 5}\nTABLE.update({2: 6})\nGAMES = 100\n"
        "def worth(rank):\n    return TABLE[rank]",
    )
    + "if __name__ == '__main__':\n"
    + "    rank = 7\n"
    + "    cardlab.play(G, seed=GAMES)\n"
)


def digests_in_script(monkeypatch, text):
    write({"s.py": text})
    monkeypatch.setitem(sys.modules, "__main__", main := ModuleType("__main__"))
    monkeypatch.setitem(sys.modules, "helper", helper := ModuleType("helper"))
    monkeypatch.setitem(sys.modules, "charts", helper)
    main.__file__, helper.N = "s.py", 1
    exec(compile(text, "s.py", "exec"), vars(main))
    return code_digests(main.G())


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("GAMES = 100", "GAMES = 200", False),
        ("seed=GAMES", "seed=2", False),
        ("rank = 7", "rank = 8", False),
        ("json, charts", "csv", False),
        ("1: 5", "1: 4", True),
        ("2: 6", "2: 4", True),
        ("TABLE[rank]", "-TABLE[rank]", True),
        ("'won'", "'lost'", True),
        ("rank = 7", "TABLE[1] = 8", True),
        ("rank = 7", "G.outcomes = ('lost', 'won')", True),
    ],
)
def test_only_part_of_a_script_matters(monkeypatch, old, new, matters):
    write({"helper.py": "N = 1", "charts.py": ""})
    saved = digests_in_script(monkeypatch, SCRIPT)
    assert set(saved) == {"the definition of G", "helper.py"}
    now = digests_in_script(monkeypatch, SCRIPT.replace(old, new))
    expected = ["the definition of G"] * matters
    assert changed_code(saved, now) == expected
    as_file = code_digests(load_game("s.py:G"))
    assert changed_code(saved, as_file) == changed_code(as_file, saved) == expected


def test_a_notebook_is_known_by_its_latest_cells(monkeypatch):
    def digests(*cells, history=True):
        monkeypatch.setitem(sys.modules, "__main__", main := ModuleType("__main__"))
        main._ih = list(cells) if history else None
        for cell in cells:
            exec(cell, vars(main))
        return code_digests(main.G())

    game = game_text("N", "")
    saved = digests("N = 1", game)
    assert saved == digests(game_text("0", ""), "N = 2", game, "x = 3", "N = 1")
    assert changed_code(saved, digests("N = 1", game, "N = 2"))
    assert digests("N = 1", game, history=False) == {}


class Counting(Game):
    measures = ("n",)

    def play(self, table):
        yield Move("")
        return Ending("won", {"n": len(table.cards) + getattr(self, "extra", 0)})


@dataclass(frozen=True)
class Keyed(Counting):
    extra: int = 100
    side: Literal["high", "low"] = "high"
    size: "Literal[1, 2]" = 1


def test_keys_set_in_a_class_body():
    class Short(Keyed):
        ranks, extra = ("A", "K"), 200

    class Shorter(Short):
        suits: int = 1

    @dataclass(frozen=True)
    class Decorated(Counting):
        ranks = 5

    class Bad(Counting):
        suits = 9

    assert [n_of(Short), n_of(Shorter), n_of(Decorated)] == [208, 202, 20]
    assert n_of(load_game(Short, ranks=13, extra=100)) == n_of(Short(100, ranks=13)) == 152
    with pytest.raises(InputError, match="suits must be"):
        load_game(Bad)


def test_keys_change_on_a_game_with_its_own_init():
    class Bare(Counting):
        def __init__(self, extra=100):
            self.extra = extra

    class Passing(Counting):
        def __init__(self, each=100, **keys):
            super().__init__(**keys)
            self.extra = each * self.ranks

    class Naming(Counting):
        def __init__(self, extra=100, suits=4, ranks=13, copies=1):
            super().__init__(suits=suits, ranks=ranks, copies=copies)
            self.extra = extra

    class Fixing(Counting):
        def __init__(self, **keys):
            super().__init__(ranks=5, **keys)

    for cls, expected in ((Bare, 202), (Passing, 402), (Naming, 202)):
        assert n_of(load_game(load_game(cls(200), ranks=2), suits=1)) == expected
    assert [n_of(load_game(Fixing, suits=2)), n_of(load_game(Fixing, ranks=2))] == [10, 8]


def test_a_game_with_its_own_init_resumes(cli):
    write({"g.py": game_text("self.n", "") + "    def __init__(self):\n        self.n = 4"})
    assert cli("simulate g.py:G --games 5 --set ranks=3 --save r.json").status == 0
    run = cli("resume r.json --games 9 --game g.py:G --json").json
    assert (run["measures"]["n"]["counts"], run["rules"]["ranks"]) == ({"4": 9}, 3)


def test_literal_keys():
    class Child(Keyed):
        side = "low"

    assert (load_game(Child).side, load_game(Child, size=2).size) == ("low", 2)
    for keys in ({"side": "middle"}, {"size": 3}):
        with pytest.raises(InputError, match="Choose from"):
            load_game(Child, **keys)


def test_numpy_numbers_are_taken_as_pythons():
    class Drawing(Counting):
        max_moves = np.int64(5)
        players = np.int64(2)

        def play(self, table):
            yield Move(table.coin(np.float32(1)).flip())
            assert len(table.hands()) == 2
            return Ending("won", {"n": np.int16(table.chance.below(np.int64(1000)))})

    assert max(cardlab.play(Drawing, seed=np.uint8(s)).measures["n"] for s in range(20)) > 500
    keys = keys_of(load_game(Keyed, extra=np.int8(3), ranks=np.arange(2, 4), size=np.int64(2)))
    assert json.dumps([keys["extra"], keys["ranks"], keys["size"]]) == '[3, ["2", "3"], 2]'
    assert load_game("solitaire", repeat=np.False_).repeat is False
    assert cardlab.Card(np.int8(1), np.uint64(2)) == cardlab.Card(1, 2)
