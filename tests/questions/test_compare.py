import csv
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import assert_refused, untimed

import cardlab
from cardlab.questions import compare as comparing
from cardlab.views.charts import marks


@dataclass(frozen=True)
class Die(cardlab.Game):
    """Won on a one. A two goes on for ever if `spins`, and a die of 13 sides breaks."""

    outcomes = ("won", "lost", "loop", "cracked")
    measures = ("face",)
    sides: int = 6
    spins: bool = False
    games: int = 0
    colour: str = "red"

    def play(self, table):
        yield cardlab.Move("Roll.")
        if self.sides == 13:
            broken = [None] * 50
            broken[table.chance.below(51)] = True
        face = 1 + table.chance.below(self.sides)
        outcome = "won" if face == 1 else "loop" if self.spins and face == 2 else "lost"
        return cardlab.Ending(outcome, {"face": face})


def rows(path="a.csv"):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.slow
def test_each_run_is_the_single_run_and_the_uniform_deck_comes_last():
    runs = cardlab.compare("solitaire", vary="shuffles=1..2", games=5000, seed=1).to_dict()["runs"]
    assert [run.pop("label") for run in runs] == ["shuffles=1", "shuffles=2", "uniform"]
    for run, shuffles in zip(runs, (1, 2, None), strict=True):
        assert untimed(run) == untimed(
            cardlab.simulate("solitaire", 5000, seed=1, shuffles=shuffles)
        )


@pytest.mark.slow
def test_more_games_need_more_shuffles():
    def compared(games, counts=range(1, 10)):
        return cardlab.compare("solitaire", vary={"shuffles": counts}, games=games, seed=1)

    few, many = (compared(games).to_dict()["enough_shuffles"] for games in (2000, 2_000_000))
    assert 3 <= few < many <= 7
    told = " ".join(str(compared(2000)).split())
    assert f"From {few} shuffles on" in told and "depends on the number of games" in told
    assert compared(50_000, [2, 1]).to_dict()["enough_shuffles"] is None


def test_rule_sets_get_the_same_deals(cli):
    decks = {cardlab.play(name, seed=5, number=9).deck for name in ("solitaire", "war", "clock")}
    assert len(decks) == 1
    first, second = cli("compare solitaire one-handed --games 100 --json").json["runs"]
    assert first["seed"] == second["seed"]


@pytest.mark.parametrize(
    ("words", "labels"),
    [
        ("negotiation --vary Stake=1,3..4", ["stake=1", "stake=3", "stake=4"]),
        ("war --vary pickup=side_pile,Shuffled", ["pickup=side-pile", "pickup=shuffled"]),
        ("clock --shuffles 1 --vary method=cut,cut+riffle", ["method=cut", "method=cut+riffle"]),
        ("clock --vary ranks=[7,K],3", ['ranks=["7", "K"]', "ranks=3"]),
        ("clock --new-deck --vary shuffles=0,1", ["shuffles=0", "shuffles=1", "uniform"]),
        ("clock war clock", ["clock", "war", "clock #2"]),
    ],
)
def test_labels(cli, words, labels):
    assert [r["label"] for r in cli(f"compare {words} --games 50 --json").json["runs"]] == labels
    told = cli(f"compare {words} --games 50 --plot chart.svg")
    assert told.status == 0 and all(label in told.out for label in labels)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solitaire", "two games or more"),
        ("solitaire war --vary ranks=3,4", "one game"),
        ("solitaire --vary shufles=1,2", "Did you mean shuffles"),
        ("solitaire --vary shuffles=9..1", "backwards"),
        ("solitaire --vary shuffles=1..1e12", "1,000 runs"),
        ("solitaire --vary shuffles=1,2 --shuffles 3", "both set and varied"),
        ("solitaire --vary ranks=4,5 --set Ranks=6", "both set and varied"),
        ("solitaire --vary shuffles=1-10", "1..10"),
        ("solitaire --vary method=cut,riffle", "needs --shuffles"),
        ("solitaire --vary ranks=59..61", "from 1 to 60"),
        ("solitaire --vary ranks=1..40 --vary seed=1..26", "1,000 runs"),
        ("solitaire --vary ranks=3,4 --vary Ranks=5", "varied twice"),
        ("solitaire --vary games=5,6 --games 7", "both set and varied"),
        ("solitaire --vary seed=5,6 --seed 7", "both set and varied"),
        ("solitaire --vary games=0,1", "games must be from 1"),
        ("clock war --set pikup=shuffled", "Did you mean pickup"),
        ("clock war --set down=1 --set Down=2", "twice"),
        ("clock frustration --exact --games 5", "takes no games"),
        ("clock --exact --vary shuffles=1,2", "takes no shuffles"),
        ("war clock --exact", "war: exact odds are out of reach"),
        ("war --vary limit=1,000", "comma"),
        ("solitaire war --save run.json", "one run"),
    ],
)
def test_refusals(cli, words, cause):
    assert_refused(cli(f"compare {words}"), cause)


def test_every_outcome_that_occurred_is_shown():
    done = cardlab.compare(Die, vary="spins=false,true", games=200, seed=1, csv="a.csv")
    plain, spinning = rows()
    released = (
        "label games wins win_rate win_rate_low win_rate_high measure mean mean_low mean_high"
    )
    more = "outcome_won outcome_lost outcome_loop vary_spins"
    assert list(plain) == f"{released} {more}".split()
    loops = done.to_dict()["runs"][1]["outcomes"]["loop"]
    assert (plain["outcome_loop"], spinning["outcome_loop"]) == ("0", str(loops))
    assert f"{loops} ({loops / 2:.2f}%)" in str(done) and "cracked" not in str(done)


@pytest.mark.slow
def test_runs_may_have_different_outcomes(cli):
    told = cli("compare war --set ranks=3 --vary players=2..3 --games 20 --seed 1 --csv a.csv")
    two, three = rows()
    assert two["outcome_third"] == "" and int(three["outcome_third"]) > 0 and "third" in told.out
    cardlab.compare(Die(10**6), "mousetrap", "war", games=20, seed=1, csv="a.csv")
    assert [row["outcome_lost"] for row in rows()] == ["20", "20", ""]


@pytest.mark.slow
@pytest.mark.parametrize(
    "vary",
    [
        ["sides=2,3", "seed=7,18446744073709551615"],
        {"Sides": range(2, 4), "seed": "7,18446744073709551615"},
        ("sides=2..3", {"seed": [7, 2**64 - 1]}),
    ],
)
def test_every_combination_is_the_single_run(vary):
    done = cardlab.compare(Die, vary=vary, games=30).to_dict()
    values = [{"sides": sides, "seed": seed} for sides in (2, 3) for seed in (7, 2**64 - 1)]
    assert (done["vary"], done["values"], done["notes"]) == ("sides,seed", values, [])
    for run, each in zip(done["runs"], values, strict=True):
        assert run.pop("label") == "sides={sides}, seed={seed}".format(**each)
        assert untimed(run) == untimed(cardlab.simulate(Die(each["sides"]), 30, seed=each["seed"]))


def test_games_are_varied_unless_the_game_has_that_key():
    done = cardlab.compare("mousetrap", vary="games=3,0.01k", seed=1)
    assert [run.games for run in done.runs] == [3, 10]
    runs = cardlab.compare(Die, vary="games=3,10", games=5).to_dict()["runs"]
    assert [(run["games"], run["rules"]["games"]) for run in runs] == [(5, 3), (5, 10)]


def test_each_rule_set_has_its_own_uniform_run():
    vary = ["shuffles=1,2", "ranks=2,3", "method=cut,riffle"]
    done = cardlab.compare(Die, vary=vary, games=5, new_deck=True)
    assert len(done.runs) == 10 and done.labels[8:] == ("ranks=2, uniform", "ranks=3, uniform")
    assert [run["rules"]["ranks"] for run in done.to_dict()["runs"][8:]] == [2, 3]


def test_a_short_deck_is_set_against_the_same_cards():
    done = cardlab.compare("frustration", deck="2C 2D AC", vary="shuffles=1", games=300, seed=1)
    # Of the ace's three places, only the second keeps both the ace and the twos off their calls.
    rate = done.to_dict()["runs"][-1]["win_rate"]
    assert rate["low"] < 1 / 3 < rate["high"]


def test_a_setting_goes_to_the_games_that_have_it(cli):
    told = cli("compare mousetrap negotiation --set stake=3 --set ranks=4 --games 5 --json")
    first, second = (run["rules"] for run in told.json["runs"])
    assert ("stake" in first, second["stake"], first["ranks"], second["ranks"]) == (False, 3, 4, 4)
    assert "stake is set only for negotiation" in told.err and "ranks" not in told.err


def test_exact_runs_are_the_solutions(cli):
    words = "compare clock --vary ranks=2..4 --vary suits=1,2 --exact"
    for run in cli(f"{words} --json --csv a.csv").json["runs"]:
        assert run["win_probability"] == f"1/{run['rules']['ranks']}"
    last = rows()[-1]
    assert (last["games"], last["outcome_lost"], last["denominator"]) == ("", "0.75", "4")
    assert "1/3" in cli(words).out
    done = cardlab.compare("clock", "negotiation", exact=True)
    assert [each.win_probability for each in done.runs] == [Fraction(1, 13), Fraction(1, 2)]
    assert done.complete and "buyer" in done._repr_html_()


@pytest.mark.parametrize(
    ("stop", "raised"),
    [(KeyboardInterrupt, cardlab.Interrupted), (MemoryError, cardlab.RunError)],
)
@pytest.mark.parametrize("finished", [0, 2])
def test_a_stop_between_runs_keeps_the_finished_ones(monkeypatch, stop, raised, finished):
    play_on, left = comparing.play_on, [None] * finished

    def stopping(*arguments, **named):
        if not left:
            raise stop
        left.pop()
        return play_on(*arguments, **named)

    monkeypatch.setattr(comparing, "play_on", stopping)
    with pytest.raises(raised) as stopped:
        cardlab.compare(
            Die, vary="shuffles=1..3", games=9, new_deck=True, csv="a.csv", plot="a.svg"
        )
    if finished:
        assert [row["label"] for row in rows()] == ["shuffles=1", "shuffles=2"]
        assert "run 3 of 4 (shuffles=3)" in str(stopped.value.result)
        assert "Incomplete" in Path("a.svg").read_text(encoding="utf-8")
    else:
        assert stopped.value.result is None and not Path("a.csv").exists()


def test_bad_input_met_on_the_way_keeps_the_finished_runs():
    with pytest.raises(cardlab.InputError, match="IndexError") as stopped:
        cardlab.compare(Die, vary="sides=2,3,13,4", games=500, seed=1)
    so_far = stopped.value.result
    assert not so_far.complete and [run.games for run in so_far.runs[:2]] == [500, 500]
    with pytest.raises(cardlab.InputError, match="out of reach") as stopped:
        cardlab.compare("clock", "war", exact=True)
    assert stopped.value.result.labels == ("clock",)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("vary", "mark", "words"),
    [
        (["sides=2..4", "spins=true,false"], "line", ["spins=false", "Never ended"]),
        (["sides=2..4", "shuffles=1,2"], "line", ["sides=4", "Uniform deck"]),
        (["colour=$a$,<b>", "spins=true,false"], "side_by_side", ["colour=$a$", "&lt;b&gt;"]),
        (["seed=1..40"], "side_by_side", ["40 seeds"]),
        (["sides=1..3", "colour=a,b,c", "suits=1..3"], "heat_map", ["Colour, suits", "c, 3"]),
        (["shuffles=1,2", "sides=1..9"], "heat_map", [">uniform<"]),
    ],
)
def test_the_chart_suits_what_is_varied(monkeypatch, vary, mark, words):
    for other in {"line", "side_by_side", "heat_map"} - {mark}:
        monkeypatch.delattr(marks, other)
    seed = None if "seed" in vary[0] else 1
    new_deck = "shuffles" in str(vary)
    cardlab.compare(Die, vary=vary, games=10, seed=seed, new_deck=new_deck, plot="a.svg")
    assert [word for word in words if word not in Path("a.svg").read_text(encoding="utf-8")] == []


def test_games_go_on_a_logarithmic_axis():
    cardlab.compare("frustration", vary="games=10,100,1k", seed=1, plot="a.svg")
    texts = list(ElementTree.parse("a.svg").iterfind(".//{*}text"))
    centred = (text for text in texts if "text-anchor: middle" in text.get("style"))
    across = {text.text: float(text.get("x")) for text in centred}
    assert across["1k"] - across["100"] == pytest.approx(across["100"] - across["10"])
