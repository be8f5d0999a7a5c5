"""In a browser, a seed gives the same games as anywhere else."""

import pytest
from both_ways import faults_of, game_of
from helpers import ELEVENS, GAMES, ROOT, untimed
from in_wasmtime import as_in_a_browser

import cardlab
from cardlab.basics.errors import InputError
from cardlab.cards.card import codes_of
from cardlab.chance.shuffles import METHODS
from cardlab.loading.finding import load
from cardlab.loading.given import read_dealing, read_given
from cardlab.runs.job import new_engine
from cardlab.runs.plan import Plan
from cardlab.runs.wasm_player import WasmPlayer

MASH = f"{ROOT / 'examples' / 'clumsy_mash.py'}:clumsy_mash"
TOP = game_of("n = cards[0].rank", ranks="()")
NEW_DECK = " ".join(map(str, load("clock").new_deck))


@pytest.fixture(autouse=True)
def _in_a_browser():
    with as_in_a_browser():
        yield


def assert_deals_as_python(keys, shuffles=None, method=None, new_deck=False, **given):
    rules = load(TOP, **keys)
    dealing = read_dealing(shuffles, method, new_deck, read_given(rules, **given), rules=rules)
    plan, numbers = Plan(rules, dealing, 2**64 - 1), range(1019, 1030)
    ours, pythons = (
        list(new_engine(plan, name, bytearray(1)).rows(numbers, decks=True))
        for name in ("compiled", "readable")
    )
    assert ours == pythons
    assert dealing.carried or ours[0].deck == codes_of(plan.deck(1019))


def assert_runs_as_python(game, games, **options):
    ours, pythons = (
        cardlab.simulate(game, games, seed=5, engine=engine, workers=1, **options).to_dict()
        for engine in ("compiled", "readable")
    )
    assert untimed(ours) == untimed(pythons) and ours["timing"]["engine"] == "compiled"


@pytest.mark.parametrize(
    ("ranks", "suits", "copies"),
    [(1, 1, 1), (3, 3, 1), (16, 4, 1), (13, 1, 5), (32, 4, 1), (43, 3, 1), (13, 4, 8)],
)
def test_a_uniform_deal_of_any_size(ranks, suits, copies):
    assert_deals_as_python({"ranks": ranks, "suits": suits, "copies": copies})


@pytest.mark.parametrize("deck", ["AS ? ? KH ...", "{AS 2S 3S} ? {? ? 4H} ...", "... AS", "? ?"])
def test_a_deal_that_is_partly_known(deck):
    assert_deals_as_python({}, deck=deck)


@pytest.mark.parametrize("method", sorted(set(METHODS) - {f"pile-{k}" for k in range(4, 13)}))
def test_every_shuffle(method):
    assert_deals_as_python({"ranks": 23, "suits": 3}, 2, method, new_deck=True)


@pytest.mark.parametrize("method", ["cut+riffle", MASH], ids=["built-in", "own"])
@pytest.mark.parametrize("start", [{}, {"deck": NEW_DECK}], ids=["carried", "given"])
def test_a_deck_that_is_carried_or_given_and_shuffled(method, start):
    assert_deals_as_python({}, 1, method, **start)


@pytest.mark.slow
@pytest.mark.parametrize("game", [*GAMES, ELEVENS])
def test_every_game_is_tallied_as_in_python(game):
    assert_runs_as_python(game, 40 if game == "war" else 150)


def test_decimal_measures_are_tallied_by_sitting():
    game = game_of("n = (cards[0].rank - 7) / 4", ranks="()")
    assert_runs_as_python(cardlab.load_game(game, ranks=5), 2100, shuffles=1, by="n")


@pytest.mark.parametrize("deck", [None, "? 2S ? ..."])
def test_only_the_top_cards_are_dealt_until_a_game_reads_further(deck):
    body = "n = cards[30].rank if cards[0].rank == 1 and cards[2].rank < 3 else 0"
    assert_runs_as_python(game_of(body, ranks="()"), 900, deck=deck)


def test_blocks_add_up(monkeypatch):
    monkeypatch.setattr("cardlab.runs.wasm_player._MOST_WORDS", 200)
    assert_runs_as_python(TOP, 300)


def test_python_plays_the_games_that_compiled_code_gives_up():
    game = game_of("n = (r[0] // 13 * 2**40) ** 2 % 1001 + r[1]")
    assert_runs_as_python(game, 200, shuffles=1)


def test_room_is_made_for_a_long_list():
    assert_runs_as_python(game_of("long = r * r[0]\nn = long[-r[1]] + len(long)"), 30)


def test_a_mistake_has_its_game_and_keeps_those_before_it():
    game = game_of("n = r[0]\nif r[0] == r[1] == 1:\n    r[99] = 0")
    errors = []
    for engine in ("compiled", "readable"):
        with pytest.raises(InputError, match="IndexError") as caught:
            cardlab.simulate(game, 5000, seed=1, engine=engine, workers=1)
        errors.append((str(caught.value), untimed(caught.value.result)))
    assert errors[0] == errors[1]


def test_listed_deals_of_several_shapes():
    hands = ["AS 3H / 2S", "2H 4H / KS", "KS / 2S 3S 4S"]
    ours, pythons = (
        cardlab.each("war", given=hands, seed=1, engine=engine)
        for engine in ("compiled", "readable")
    )
    assert ours == pythons


def test_solve_plays_every_deal_or_leaves_cards_that_are_face_down_to_python(caplog):
    small = cardlab.load_game("accordion", ranks=3, suits=2)
    assert untimed(cardlab.solve(small, engine="compiled")) == untimed(
        cardlab.solve(small, engine="readable")
    )
    assert cardlab.solve(TOP).measures["n"].mean == 7
    assert "only Python opens cards" in caplog.text


def test_the_audit_sees_a_wrong_row(monkeypatch, caplog):
    rows = WasmPlayer.rows
    monkeypatch.setattr(WasmPlayer, "rows", lambda *given: [[0, 99, 0, 0] for _ in rows(*given)])
    assert cardlab.simulate(TOP, 50, seed=1).to_dict()["timing"]["engine"] == "readable"
    assert "disagree" in caplog.text


@pytest.mark.parametrize("sign", "+-*")
def test_an_overflow_is_noticed_at_just_the_edge(sign):
    edge = {"+": "2**63 - 7", "-": "6 - 2**63", "*": "2**63 // 7 + 1"}[sign]
    body = "big = ({}) {} min(r[0], {})\nn = big % 1000"
    assert faults_of(game_of(body.format(edge, sign, 7))) == {
        "a number is too large for compiled code"
    }
    assert faults_of(game_of(body.format(edge, sign, 5))) == set()


def test_a_choice_among_many_numbers_that_are_near_or_far_apart():
    above = """
        NEAR = {n * 3 - 20: n * n for n in range(40)}
        FAR = {0: 1, 13: 2, 10**9: 3, -5: 4, 7: 5}"""
    body = "n = NEAR.get(r[0] * r[1] - 30, -1) + 1000 * FAR.get(r[2], 0)"
    assert faults_of(game_of(body, above), 200) == set()


def test_a_draw_that_needs_128_bits():
    assert faults_of(game_of("n = table.chance.below(10**18 - r[0])"), 200) == set()
