"""A row for each game."""

import csv
import json
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas
import pytest
from helpers import CARDLAB, GAMES, ROOT, assert_refused, posix_only, running

import cardlab
from cardlab.basics.progress import progress

MASH = f"{ROOT / 'examples' / 'clumsy_mash.py'}:clumsy_mash"
LOOP = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"  # The published one.


class Dig(cardlab.Game):
    """Turn cards until an ace comes."""

    outcomes = ("=early", 'la,"te', "unfinished")
    measures = ("-depth%s",)
    max_moves = 12

    def play(self, table):
        depth = 0
        for card in table.cards:
            if card.get_rank() == 1:
                break
            depth += 1
            yield cardlab.Move("Not an ace.")
        return cardlab.Ending("=early" if depth < 5 else 'la,"te', {"-depth%s": -depth})


class Brittle(Dig):
    """It fails where there is no ace in the first 31 cards."""

    outcomes = ("=early", 'la,"te')
    max_moves = 30


def rows_of(columns):
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def read_csv(path="rows.csv"):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def assert_is(row, played):
    assert row["outcome"] == played.outcome
    assert {name: row[name] for name in played.measures} == played.measures
    assert row.get("period") == (played.loop and played.loop[1])


def assert_adds_up(rows, run):
    assert Counter(row["outcome"] for row in rows) == +Counter(run.outcomes)
    ended = [row for row in rows if row["outcome"] not in ("loop", "unfinished")]
    for name, measure in run.measures.items():
        assert Counter(row[name] for row in ended) == measure.counts


@pytest.mark.parametrize("name", GAMES)
def test_rows_are_the_games_of_a_run(name):
    game = cardlab.load_game(name)
    rows = rows_of(cardlab.each(game, 300, seed=3, deals=True))
    assert [row["number"] for row in rows] == list(range(1, 301))
    assert_adds_up(rows, cardlab.simulate(game, 300, seed=3))
    assert rows[127:130] == rows_of(
        cardlab.each(game, 3, seed=3, first=128, deals=True, engine="readable")
    )
    for row in rows[::140]:
        assert_is(row, cardlab.play(game, seed=3, number=row["number"]))
        given = {"deck" if game.players == 1 else "hands": row["deal"]}
        assert_is(row, cardlab.play(game, seed=3, number=row["number"], **given))
    assert rows == rows_of(cardlab.each(game, seed=3, given=[r["deal"] for r in rows], deals=True))


@pytest.mark.parametrize(
    "dealing",
    [
        {"shuffles": 2},
        {"shuffles": 2, "new_deck": True},
        {"shuffles": 1, "method": MASH},
        {"shuffles": 1, "method": MASH, "new_deck": True},
        {"deck": "AS {2S 3H ?} ? ? ? ? ?"},
    ],
    ids=["carried", "new", "own", "own-new", "partly-known"],
)
def test_every_engine_gives_the_same_rows_from_inside_a_sitting(dealing):
    asked = {"seed": 5, "first": 1020, "deals": True, **dealing}
    readable = cardlab.each("solitaire", 10, engine="readable", **asked)
    assert readable["number"] == list(range(1020, 1030))
    for engine in ("auto", "compiled"):
        assert cardlab.each("solitaire", 10, engine=engine, **asked) == readable
    last = cardlab.play("solitaire", seed=5, number=1029, **dealing)
    assert cardlab.parse_cards(readable["deal"][-1]) == list(last.deck)
    rows = rows_of(cardlab.each("solitaire", 3000, seed=5, **dealing))
    assert_adds_up(rows, cardlab.simulate("solitaire", 3000, seed=5, **dealing))


@pytest.mark.parametrize("dealing", [{}, {"shuffles": 3}], ids=["uniform", "carried"])
def test_filters_pick_from_all_the_rows_with_any_workers(dealing):
    asked = {"seed": 1, "first": 77, **dealing}
    rows = rows_of(cardlab.each("solitaire", "300k", **asked))
    won = [row for row in rows if row["outcome"] == "won"]
    best = sorted(rows, key=lambda row: (-row["cards_left"], row["number"]))[:50]
    with ThreadPoolExecutor(5) as five:
        for pool in ({"workers": 1}, {"executor": five, "workers": 5}):
            for wanted, chosen in (
                ({"outcome": "won"}, won),
                ({"top": 50}, best),
                ({"outcome": "won", "top": 7}, won[:7]),
            ):
                assert (
                    rows_of(cardlab.each("solitaire", "300k", **wanted, **asked, **pool)) == chosen
                )


@pytest.mark.parametrize("engine", ["auto", "readable"])
def test_the_top_leaves_out_games_that_did_not_end(engine):
    game = cardlab.load_game("war", ranks=4, limit=30)
    rows = rows_of(cardlab.each(game, 200, seed=2, deals=True))
    ended = [row for row in rows if row["outcome"] not in ("loop", "unfinished")]
    assert 9 < len(ended) < 200
    assert all(row["rounds"] > 0 for row in rows)
    found = cardlab.each(game, 200, seed=2, deals=True, top=9, measure="wars", engine=engine)
    assert rows_of(found) == sorted(ended, key=lambda row: -row["wars"])[:9]


@pytest.mark.parametrize("engine", ["auto", "readable"])
def test_only_a_loop_has_a_period(engine):
    found = cardlab.each("beggar-my-neighbour", given=[LOOP, "J- / --"], engine=engine)
    assert (found["outcome"][0], found["period"]) == ("loop", [62, None])


@pytest.mark.parametrize("name", ["negotiation", "war"])
def test_listed_deals_may_differ_in_shape(name, monkeypatch):
    monkeypatch.setattr("cardlab.runs.listed_deals._AT_ONCE", 25)
    rng, deck, deals = random.Random(1), cardlab.Deck(), []
    deck.initialize()
    for _ in range(60):
        cards, cut = list(map(str, rng.sample(deck, rng.choice([6, 7])))), rng.choice([0, 2, 3])
        deals.append(" ".join([*cards[:cut], "/", *cards[cut:]] if cut else cards))
    rows = rows_of(cardlab.each(name, given=deals, seed=4, deals=True))
    assert rows == rows_of(cardlab.each(name, given=deals, seed=4, deals=True, engine="readable"))
    for number, (row, deal) in enumerate(zip(rows, deals, strict=True), start=1):
        given = {"hands" if "/" in deal else "deck": deal}
        assert_is(row, cardlab.play(name, seed=4, number=number, **given))


def test_our_own_csv_reads_back(cli):
    players = "each war --set players=3 --set jokers=2 --set ranks=4 --seed 1 --deals"
    written = cli(f"{players} --csv rows.csv")
    assert (written.status, written.out) == (0, "")
    assert cli(f"{players} --from-file rows.csv --csv again.csv").status == 0
    assert len(read_csv()) == 21
    assert read_csv("again.csv") == read_csv()
    assert_refused(cli(f"{players} --from-file rows.csv --csv rows.csv"), "two things")


def test_a_bad_deal_is_named_before_any_row(cli):
    Path("deals.txt").write_text("AH / KS\n2H / 3S\n4H / 4X\n")
    Path("rows.csv").write_text("old")
    assert_refused(cli("each war --from-file deals.txt --json --csv rows.csv"), "line 3")
    assert Path("rows.csv").read_text() == "old"


@pytest.mark.parametrize("engine", ["compiled", "readable"])
def test_names_stay_text_and_a_game_cut_short_has_empty_cells(cli, engine, monkeypatch):
    monkeypatch.setattr("cardlab.views.row_text._PIECE", 7)
    found = cardlab.each(Dig, 40, seed=1, engine=engine, csv="rows.csv")
    assert set(found["outcome"]) == set(Dig.outcomes)
    assert [depth is None for depth in found["-depth%s"]] == [
        outcome == "unfinished" for outcome in found["outcome"]
    ]
    assert read_csv() == [
        ["number", "outcome", "'-depth%s"],
        *(
            [str(number), outcome.replace("=", "'="), "" if depth is None else str(depth)]
            for number, outcome, depth in zip(*found.values(), strict=True)
        ),
    ]
    words = f"each {__file__}:Dig --games 40 --seed 1 --engine {engine}"
    expected = {"game": "Dig", "seed": 1, "rows": rows_of(found), "complete": True}
    assert cli(f"{words} --json").json == expected
    assert [line.split() for line in cli(words).out.splitlines()] == [
        list(found),
        *([str(c).replace("None", "-") for c in row] for row in zip(*found.values(), strict=True)),
    ]


@pytest.mark.parametrize("engine", ["compiled", "readable"])
def test_a_mistake_keeps_the_rows_before_it(cli, engine):
    decks = cardlab.each("clock", 300, seed=1, deals=True)["deal"]
    good = next(n for n, deck in enumerate(decks) if "A" not in "".join(deck.split()[:31]))
    for asked in ({"games": 300}, {"given": decks}):
        with pytest.raises(cardlab.InputError, match=f"game {good + 1} ") as caught:
            cardlab.each(Brittle, seed=1, engine=engine, csv="rows.csv", **asked)
        assert caught.value.result["number"] == list(range(1, good + 1))
        assert len(read_csv()) == good + 1
    done = cli(f"each {__file__}:Brittle --games 300 --seed 1 --json --engine {engine}")
    assert (done.status, len(done.json["rows"]), done.json["complete"]) == (2, good, False)


@pytest.mark.parametrize("top", [None, 3])
def test_ctrl_c_keeps_the_rows_so_far(top):
    played = []

    def interrupt(done, total, unit):
        if done > 1000:
            played.append(done)
            raise KeyboardInterrupt

    token = progress.set(interrupt)
    with pytest.raises(cardlab.Interrupted) as caught:
        cardlab.each("solitaire", "5M", seed=1, top=top, csv="rows.csv")
    progress.reset(token)
    assert caught.value.result == cardlab.each("solitaire", played[0], seed=1, top=top)
    assert len(read_csv()) == 1 + (top or played[0])


def test_the_limit_on_rows(cli, monkeypatch):
    assert_refused(cli("each solitaire --games 10000001"), "10,000,000", "--csv")
    monkeypatch.setattr("cardlab.api.row_delivery.MOST_ROWS", 100)
    words = "each solitaire --games 500 --seed 1"
    filtered = cli(f"{words} --outcome lost --json")
    assert (filtered.status, len(filtered.json["rows"])) == (2, 100)
    assert cli(f"{words} --outcome won").status == cli(f"{words} --csv rows.csv").status == 0
    assert cardlab.each("solitaire", 500, csv="more.csv")["number"] == []
    assert len(read_csv()) == len(read_csv("more.csv")) == 501


def test_defaults_and_the_drawn_seed(cli):
    drawn = cli("each solitaire --json")
    assert len(drawn.json["rows"]) == 20
    assert str(drawn.json["seed"]) in drawn.err
    assert cli("each solitaire --json --seed", drawn.json["seed"]).json == drawn.json
    won = cardlab.each("solitaire", outcome="won", seed=1)["number"]
    assert len(won) == cardlab.simulate("solitaire", "1M", seed=1).wins
    assert cli("each solitaire --games 2 --seed 1 --outcome won --json").json["rows"] == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--outcome frist", "Did you mean first"),
        ("--measure wars", "--top"),
        ("--top 3 --measure period", "rounds, wars"),
        ("--top 0", "top must be"),
        ("--first 0", "first must be"),
        ("--first 1e15 --games 2", "10^15"),
        ("--from-file x --games 5", "--games"),
        ("--from-file x --shuffles 0", "--shuffles"),
        ("--csv no/rows.csv", "no folder"),
    ],
)
def test_refusals(cli, words, cause):
    assert_refused(cli(f"each war {words}"), cause)


@pytest.mark.parametrize("name", ["number", "outcome", "period", "deal"])
def test_a_measure_may_not_take_the_name_of_a_column(name):
    with pytest.raises(cardlab.InputError, match=f"called {name}"):
        cardlab.each(type("Clash", (Dig,), {"measures": (name,)}))


def test_the_columns_suit_pandas_and_json():
    found = cardlab.each("war", 200, seed=1)
    assert json.loads(json.dumps(found)) == found
    frame = pandas.DataFrame(found)
    assert list(frame) == ["number", "outcome", "rounds", "wars", "period"]
    assert (len(frame), frame["rounds"].dtype) == (200, "int64")


def test_with_no_numpy_numba_or_threads():
    asked = "cardlab.each('solitaire', 50, seed=1, top=4, deals=True, shuffles=2)"
    script = (
        "import sys, threading\n"
        "sys.modules.update(numpy=None, numba=None)\n"
        "def start(self): raise RuntimeError\n"
        "threading.Thread.start = start\n"
        f"import cardlab; print({asked})"
    )
    bare = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert bare.strip() == str(eval(asked))


@posix_only
@pytest.mark.parametrize("form", [[], ["--json"], ["--csv", "/dev/stdout"]], ids=str)
def test_a_reader_that_has_seen_enough_ends_it_quietly(form):
    words = ["each", "clock", "--games", "5M", "--seed", "1", "--engine", "readable"]
    with running(*CARDLAB, *words, "--workers", "1", *form) as process:
        assert process.stdout.readline()
        process.stdout.close()
        process.wait(60)
        assert [line for line in process.stderr if "This will take" not in line] == []


def two_coins(table):
    fair, other = table.coin(), table.coin()
    flips = [coin.flip() for coin in (fair, other) * table.chance.below(4)]
    return sum(2**place for place, side in enumerate(flips) if side == "Heads")


@pytest.mark.parametrize("engine", ["auto", "readable"])
@pytest.mark.parametrize(("keys", "options"), [({}, {}), ({"heads": 0.7}, {"shuffles": 1})])
def test_deals_and_coins_are_an_answer_key(engine, keys, options):
    game = cardlab.load_game("negotiation", **keys)
    key = cardlab.each(
        game, 40, seed=1, deals=True, coins=True, bottom=25, engine=engine, **options
    )
    assert list(key)[-2:] == ["deal", "coin"]
    assert key["rounds"] == sorted(cardlab.each(game, 40, seed=1, **options)["rounds"])[:25]
    for outcome, rounds, hands, coin in zip(
        *(key[n] for n in ("outcome", "rounds", "deal", "coin")), strict=True
    ):
        played = cardlab.play(game, hands=hands, coin=coin)
        assert (played.outcome, played.measures["rounds"], len(coin)) == (outcome, rounds, rounds)


def test_the_flips_of_several_coins_come_in_order(cli):
    rows = cli(f"each {__file__}:two_coins --coins --seed 1 --json").json["rows"]
    assert None in [row["coin"] for row in rows]
    for row in rows:
        assert row["value"] == sum(2**n for n, side in enumerate(row["coin"] or "") if side == "H")
    assert_refused(cli("each clock --top 1 --bottom 1"), "Leave one out")
