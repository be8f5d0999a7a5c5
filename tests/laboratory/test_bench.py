"""What the page's worker answers, with wasmtime in the browser's place."""

import json
import runpy
import shlex
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest
from helpers import ELEVENS, GAMES
from in_wasmtime import as_in_a_browser

import cardlab
from cardlab.basics.errors import log
from cardlab.laboratory.bench import Bench
from cardlab.laboratory.portable import portable
from cardlab.laboratory.shelving import shelf_with
from cardlab.loading.finding import load

pytestmark = pytest.mark.slow

DEALS = {"games": "3,000", "seed": "5", "method": "", "shuffles": "7", "newDeck": False}


@pytest.fixture(scope="module")
def shelf():
    return shelf_with([load("solitaire", ranks=4), load("clock"), load(ELEVENS)])


@pytest.fixture
def ask(shelf):
    """Gives the replies merged, so the last figures."""
    bench = Bench(json.dumps(shelf))

    def ask(job, label, edit=("", ""), **form):
        (start,) = (game["start"] for game in shelf["games"] if game["label"] == label)
        code = start["code"] and start["code"].replace(*edit)
        request = json.dumps(start | DEALS | {"job": job, "code": code} | form)
        with as_in_a_browser():
            ask.replies = list(map(json.loads, bench.replies(request)))
        return {name: part for reply in ask.replies for name, part in reply.items()}

    yield ask
    log.removeHandler(bench)


def test_the_shelf_starts_with_the_founding_games_and_has_each_game_once(shelf):
    labels = [game["label"] for game in shelf["games"]]
    assert labels[:12] == [*GAMES, "solitaire (ranks=4)", "Elevens"]
    exact = {game["label"]: game["exact"] and game["exact"]["fraction"] for game in shelf["games"]}
    assert (exact["clock"], exact["negotiation"], exact["war"]) == ("1/13", "1/2", None)


@pytest.mark.parametrize(
    ("label", "form"),
    [
        ("solitaire (ranks=4)", {}),
        ("solitaire", {"deck": "as 2h ? 4s ...", "keys": {"window": "5"}}),
        ("negotiation", {"hands": "AS 2S 9D / KH 2H", "keys": {"heads": "0.6"}}),
        ("clock", {"method": "overhand", "shuffles": "3", "newDeck": True}),
        ("Elevens", {"method": "riffle"}),
        ("a variant of negotiation", {"keys": {"ranks": "3"}}),
        ("a game of your own", {"keys": {"size": "7"}}),
    ],
)
def test_the_command_that_is_shown_gives_the_same_games(ask, cli, label, form):
    figures = ask("run", label, **form)["figures"]
    counts = [reply["figures"]["games"] for reply in ask.replies if "figures" in reply]
    assert len(counts) > 2 and counts == sorted(counts) and counts[-1] == 3000
    _, *words = shlex.split(figures["command"])
    run = cli("", *words, "--json", "--engine", "readable").json
    assert figures["csv"][1].count(f",3000,{run['wins']},") == 1


def test_a_replay_button_leads_to_its_game(ask):
    (caption, number), *_ = ask("run", "solitaire")["figures"]["replays"]
    assert "first win" in caption
    assert '"verdict":"win"' in ask("watch", "solitaire", number=number)["replay"]


@pytest.mark.parametrize(
    ("label", "form", "field", "line"),
    [
        ("solitaire", {"games": "lots"}, "games", None),
        ("solitaire", {"seed": "-1"}, "seed", None),
        ("solitaire", {"deck": "AS AS"}, "deck", None),
        ("negotiation", {"hands": "AS / ZZ"}, "hands", None),
        ("solitaire", {"method": "riffle", "shuffles": ""}, "shuffles", None),
        ("solitaire", {"keys": {"ranks": "0", "suits": "2"}}, "key-ranks", None),
        ("a variant of the solitaire", {"edit": ("row):", "row)")}, "code", 7),
        ("a variant of the solitaire", {"edit": ("len(row)", "len(rwo)")}, "code", 8),
        ("a variant of the solitaire", {"edit": ("is_won", "is_wun")}, "code", None),
    ],
)
def test_a_mistake_is_laid_at_its_field_and_line(ask, label, form, field, line):
    mistake = ask("run", label, **form)["mistake"]
    assert (mistake["field"], mistake["line"]) == (field, line)


def test_a_renamed_function_is_found_with_its_own_keys(ask):
    edit = "my_game(table, size=5)", "pairs(table, size=5, spare=1)"
    reply = ask("check", "a game of your own", edit, keys={"gone": "1"})
    assert reply["name"] == "pairs" and "mistake" not in reply
    assert [key["name"] for key in reply["sheet"]["keys"]][:2] == ["size", "spare"]


def exact_for(ask, label, edit, **form):
    run = ask("run", label, edit, **form)
    assert run["exact"] is None  # The odds that the page came with are another game's.
    return ask("solve", label, edit, quickly=False, histograms=run["figures"]["histograms"], **form)


def test_an_edited_function_is_solved(ask):
    exact = exact_for(ask, "a game of your own", ("size=5", "size=3"))["exact"]
    assert Fraction(exact["fraction"]) == 1 - Fraction(48 * 44, 51 * 50)


def test_a_solitaire_with_another_win_is_solved_from_the_known_rows(ask, monkeypatch):
    left = cardlab.solve("solitaire").measures["cards_left"].probabilities
    monkeypatch.setattr("cardlab.exact.row.lacking", lambda: "there is no Numba")
    label, edit = "a variant of the solitaire", ("<= 2", "<= 4")
    exact = exact_for(ask, label, edit)["exact"]
    assert Fraction(exact["fraction"]) == left[0] + left[2] + left[4]
    assert exact["bars"][0][0] == float(left[0])
    told = exact_for(ask, label, edit, keys={"ranks": "12"})["mistake"]["text"]
    assert told.endswith("cardlab solve my_solitaire.py:MySolitaire --set ranks=12")
    never = "\n    def move_for(self, window):\n        return None\n\n    def is_won"
    assert exact_for(ask, label, ("\n    def is_won", never))["exact"]["fraction"] == "0"


def test_a_game_takes_its_modules_and_its_data_along():
    Path("helping.py").write_text("LEAST = 9\n")
    Path("ranks.txt").write_text("1 2")
    Path("secret.txt").write_text("not for pupils")
    Path("mine.py").write_text(
        "from pathlib import Path\nfrom helping import LEAST\n"
        "LOW = Path(__file__).with_name('ranks.txt').read_text().split()\n"
        "def mine(table):\n    return table.cards[0].rank >= LEAST + len(LOW)\n"
    )
    assert sorted(portable(load("mine.py:mine")).others) == ["helping.py", "ranks.txt"]


def test_an_edit_to_one_game_does_not_change_another_that_imports_it(request):
    Path("base.py").write_text("LEAST = 14\ndef base(table):\n    return LEAST < 14\n")
    Path("built_on.py").write_text("import base\ndef more(table):\n    return base.base(table)\n")
    shelf = shelf_with([load("base.py:base"), load("built_on.py:more")])
    base, more = (game["start"] for game in shelf["games"] if game["group"] == "named")
    request.addfinalizer(partial(log.removeHandler, bench := Bench(json.dumps(shelf))))
    rates = []
    for form in (base | {"code": base["code"].replace("= 14", "= 1")}, more):
        replies = map(json.loads, bench.replies(json.dumps(form | DEALS | {"job": "run"})))
        rates += [each["figures"]["lead"]["value"] for each in replies if "figures" in each][-1:]
    assert rates == [1, 0]


def test_of_a_script_only_the_game_is_taken():
    Path("script.py").write_text(
        "import cardlab\nKEY = 'private'\nMOST = 2\n\n"
        "class Mine(cardlab.Solitaire):\n"
        "    def is_won(self, row):\n        return len(row) <= MOST\n\nprint(KEY)\n"
    )
    space = runpy.run_path("script.py", run_name="__main__")
    packed = portable(load(space["Mine"]))
    assert "MOST = 2" in packed.code and "KEY" not in packed.code and not packed.others
