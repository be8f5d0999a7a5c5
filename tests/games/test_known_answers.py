import json
from fractions import Fraction
from math import factorial, hypot, sqrt

import pytest
from helpers import CASES, DATA, game_of

import cardlab
from cardlab.api.results import data_behind
from cardlab.cards.card import spaced


def name(case):
    return f"{case['game']} {case.get('why') or case.get('set') or case.get('shuffles', '')}"


@pytest.mark.parametrize("case", CASES["deals"], ids=name)
def test_deal(case):
    given = {option: case.get(option) for option in ("deck", "hands", "coin")}
    played = cardlab.play(game_of(case), **given)
    assert played.outcome == case["outcome"]
    assert case["measures"].items() <= played.measures.items()
    if "gathered" in case:
        assert spaced(data_behind(played).ending.gathered) == case["gathered"]


@pytest.mark.parametrize("case", [c for c in CASES["deals"] if "beggar" in c["game"]], ids=name)
def test_record_deal_in_the_kernel(case):
    run = cardlab.simulate(case["game"], 3, hands=case["hands"]).to_dict()
    assert run["outcomes"][case["outcome"]] == 3
    for measure, value in case["measures"].items():
        expected = {} if case["outcome"] == "loop" else {str(value): 3}
        assert run["measures"][measure]["counts"] == expected


@pytest.mark.parametrize("case", CASES["exact"], ids=name)
def test_exact(case):
    solution = cardlab.solve(game_of(case)).to_dict()
    assert solution["win_probability"] == case["win_probability"]
    (measure,) = solution["measures"].values()
    assert sum(map(Fraction, measure["probabilities"].values())) == 1


@pytest.mark.parametrize("case", CASES["simulated"], ids=name)
def test_simulated(case):
    games = case["games"] // 20
    run = cardlab.simulate(case["game"], games, shuffles=case.get("shuffles"), seed=1)
    # Four standard errors of the difference, with room for the links between carried games.
    room = 4 * hypot(games**-0.5, case["games"] ** -0.5) * (1.4 if "shuffles" in case else 1)
    rate = case["wins"] / case["games"]
    assert run.wins / games == pytest.approx(rate, abs=room * sqrt(rate * (1 - rate)))
    mean = run.to_dict()["measures"][case["measure"]]["mean"]
    assert mean == pytest.approx(case["mean"], abs=room * case["sd"])


def test_counting_to_three_on_forty_cards():
    game = cardlab.load_game("frustration", ranks=10, calls=3)
    assert cardlab.solve(game).win_probability == Fraction(1124550557, 135373757400)


def test_casellas_loop(cli):
    hands = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"
    played = cli("play beggar-my-neighbour --json --hands", hands).json
    assert (played["loop"], played["dashes"]) == ({"lead_in": 4, "period": 62}, hands)
    told = " ".join(cli("play beggar-my-neighbour --hands", hands).out.split())
    assert hands in told and "lead-in of 4 tricks and a period of 62 tricks" in told


MORE = json.loads((DATA / "more-cases.json").read_text())


@pytest.mark.slow
@pytest.mark.parametrize("case", MORE["simulated"], ids=name)
def test_simulated_family_rules(case):
    run = cardlab.simulate(game_of(case), 50_000, hands=case.get("hands"), seed=1)
    room, rate = 4 * hypot(run.games**-0.5, case["games"] ** -0.5), case["wins"] / case["games"]
    assert run.win_rate.estimate == pytest.approx(rate, abs=room * sqrt(rate * (1 - rate)))
    assert run.measures[case["measure"]].mean == pytest.approx(case["mean"], abs=room * case["sd"])


def test_the_winning_orders_of_mousetrap():
    for cards, wins in enumerate([1, 1, 2, 6, 15, 84, 330, 1812, 9978, 65503], start=1):
        solution = cardlab.solve(cardlab.load_game("mousetrap", ranks=cards))
        assert solution.win_probability == Fraction(wins, factorial(cards))


@pytest.mark.parametrize(
    ("values", "outcome", "dealt"),
    [
        ("265TT4TTT45T45T976176953TT4T921T1TTT3T98T87128673382", "won", 66),
        ("432T8T68958T535469917635TT8T9TT726TT4T13T11T22T4T77T", "lost", 82),
        ("T54357T8239T8451767269T23T3449T11T5TT18T78T6TTT962TT", "loop", 73),
    ],
)
def test_three_published_games_of_ten_twenty_thirty(values, outcome, dealt):
    played = cardlab.play("ten-twenty-thirty", deck=" ".join(values).replace("T", "10"))
    assert (played.outcome, played.measures["cards_dealt"]) == (outcome, dealt)
