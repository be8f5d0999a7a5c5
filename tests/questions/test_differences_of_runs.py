"""`compare` sets each run against one of them, and says first what that shows."""

import statistics
from fractions import Fraction
from pathlib import Path

import pytest
from helpers import ROOT, assert_refused

import cardlab

BLACKJACK = f"{ROOT / 'examples' / 'blackjack.py'}:blackjack"


def high(table, least=7):
    return table.draw()[0].rank >= least


def gaps(*games, **options):
    return cardlab.compare(*games, **options).to_dict()["differences"]


def test_the_same_deals_settle_what_two_intervals_do_not():
    comparison = cardlab.compare(BLACKJACK, vary="stand_on=13,15", games=20_000, seed=1)
    first, second = (run.measures["value"] for run in comparison.runs)
    (gap,) = comparison.to_dict()["differences"]
    assert (gap["label"], gap["against"]) == ("stand_on=15", "stand_on=13")
    assert first.high > second.low and gap["mean"]["low"] > 0

    rows = [
        cardlab.each(cardlab.load_game(BLACKJACK, stand_on=n), 20_000, seed=1) for n in (15, 13)
    ]
    each = [mine - theirs for mine, theirs in zip(*(r["value"] for r in rows), strict=True)]
    reach = 1.96 * statistics.stdev(each) / len(each) ** 0.5
    assert gap["mean"]["estimate"] == pytest.approx(statistics.mean(each))
    assert gap["mean"]["high"] - gap["mean"]["low"] == pytest.approx(2 * reach, rel=0.005)

    text = str(comparison)
    assert text.startswith("The mean value is higher for stand_on=15 than for stand_on=13: +")
    assert "Win rate" not in text and "Outcomes" not in text


@pytest.mark.parametrize(
    ("games", "options"),
    [
        ([BLACKJACK], {"vary": "pays=1.5,1.2", "shuffles": 0, "games": 2100}),
        (["clock"], {"vary": "shuffles=0,1", "games": 1100}),
        (["frustration", "clock"], {"precision": "25%", "games": 2500}),
    ],
)
@pytest.mark.slow
def test_every_engine_gives_the_same_differences(games, options):
    found = [
        gaps(*games, seed=1, engine=engine, workers=workers, **options)
        for engine, workers in (("auto", 2), ("compiled", 1), ("readable", 1))
    ]
    assert found[0] == found[1] == found[2] != []


def test_a_game_that_does_not_compile_is_paired_with_one_that_does():
    def slowly(table):
        return hex(0) and table.draw()[0].rank >= 8

    expected = gaps(high, vary="least=7,8", games=500, seed=1)[0]["win_rate"]
    assert gaps(high, slowly, games=500, seed=1)[0]["win_rate"] == expected
    backwards = gaps(slowly, high, games=500, seed=1)[0]["win_rate"]
    assert [-backwards["high"], -backwards["low"]] == pytest.approx(
        [expected["low"], expected["high"]]
    )


@pytest.mark.slow
def test_intervals_from_real_runs_cover_the_truth():
    options = {"vary": "least=7,8", "games": 400}
    found = [gaps(high, seed=seed, **options)[0]["win_rate"] for seed in range(150)]
    assert 135 <= sum(gap["low"] <= -1 / 13 <= gap["high"] for gap in found) < 150


def test_against_names_the_run_and_leaves_the_order(cli):
    told = cli("compare clock --vary ranks=2..4 --against ranks=3 --exact --json").json
    assert [run["label"] for run in told["runs"]] == ["ranks=2", "ranks=3", "ranks=4"]
    means = [Fraction(run["measures"]["cards_turned"]["mean"]) for run in told["runs"]]
    assert told["differences"] == [
        {
            "label": "ranks=2",
            "against": "ranks=3",
            "win_rate": "1/6",
            "mean": str(means[0] - means[1]),
        },
        {
            "label": "ranks=4",
            "against": "ranks=3",
            "win_rate": "-1/12",
            "mean": str(means[2] - means[1]),
        },
    ]
    assert_refused(cli("compare clock --vary ranks=2..4 --against 3"), "ranks=2, ranks=3, ranks=4")
    assert_refused(cli("compare clock --vary games=5,9 --against games=5"), "part of each other")


def test_a_stop_keeps_the_run_that_the_others_are_set_against():
    def picky(table, n=1):
        return len(table.draw(n)) > 0

    with pytest.raises(cardlab.InputError) as caught:
        cardlab.compare(picky, vary="n=1,99,2", against="n=2", games=9, engine="readable")
    assert caught.value.result.labels == ("n=1", "n=2")
    assert "stopped in run 3 of 3 (n=99)" in str(caught.value.result)


def test_a_mean_is_compared_only_where_both_games_have_it():
    found = gaps("clock", "frustration", "solitaire", games=200, seed=1)
    assert [gap["mean"] is None for gap in found] == [False, True]
    comparison = cardlab.compare("negotiation", vary="stake=1,4", games=200, measure="negotiations")
    means = [run.measures["negotiations"].mean for run in comparison.runs]
    assert comparison.to_dict()["differences"][0]["mean"]["estimate"] == pytest.approx(
        means[1] - means[0]
    )


def test_runs_that_differ_by_luck_are_set_against_the_exact_odds(cli):
    told = cli("compare clock --vary seed=9..13 --games 2k --plot seeds.svg")
    assert "The exact one is 7.69231%, which lies within 2 of the 5 intervals" in " ".join(
        told.out.split()
    )
    assert all(word in Path("seeds.svg").read_text() for word in ("Exact", "Misses it"))
    assert (
        cli("compare clock --vary games=10,100 --plot games.svg --json").json["differences"] == []
    )
    assert "Exact" in Path("games.svg").read_text()
    for rules in ("clock --shuffles 1", "negotiation --set limit=5", "war"):
        assert "exact" not in cli(f"compare {rules} --vary seed=1,2 --games 50").out


def test_decks_and_hands_can_be_varied(cli):
    comparison = cardlab.compare(high, vary="deck=2C, 3C ...; KS ... ;", games=50)
    assert [run.wins for run in comparison.runs] == [0, 50]
    told = cli("compare negotiation --exact --json --vary", "hands=2 / 3 4; 2 3 / 4")
    assert [run["win_probability"] for run in told.json["runs"]] == ["1/3", "2/3"]
    assert_refused(cli("compare clock --deck ... --vary deck=A..."), "both set and varied")


def test_brief_gives_only_the_answer(cli):
    told = cli("compare clock frustration --exact --brief").out
    assert told.startswith("The win probability is lower for frustration") and "Rules" not in told
    assert cli("solve clock --brief").out.splitlines()[0::2] == [
        "Win probability  1/13",
        "Odds             1 in 13.00000",
    ]
    assert_refused(cli("solve clock --brief --json"), "Leave one out")
