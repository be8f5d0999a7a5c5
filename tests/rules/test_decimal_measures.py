"""Measures with decimals, and games that have only one outcome."""

import shutil
import statistics
from fractions import Fraction
from pathlib import Path

import pytest
from helpers import DATA, untimed

import cardlab
from cardlab.views.bins import binned

ENGINES = pytest.mark.parametrize("engine", ["compiled", "readable"])
GIVEN = (0.1, 2.0, -0.0, 1 / 128, 3 / 128, Fraction(1, 2 * 10**6), Fraction(-3, 2 * 10**6), 10**17)
KEPT = (0.1, 2, 0, 0.007812, 0.023438, 0, -0.000002, 10**17)

TOP = """\
import cardlab
class Top(cardlab.Game):
    outcomes, measures = ("done",), ("rank",)
    def play(self, table):
        yield cardlab.Move("Look.")
        return cardlab.Ending("done", {"rank": table.cards[0].get_rank()})
"""


def listed(table):
    return GIVEN[table.cards[0].rank % 8]


def payoff(table, win=0.95):
    rank = table.draw()[0].rank
    return win if rank > 7 else -1 if rank < 7 else 0


@ENGINES
def test_values_are_rounded_half_to_even_and_summed_exactly(engine):
    rows = cardlab.each(listed, 200, seed=1, deals=True, engine=engine)
    values = [KEPT[cardlab.parse_cards(deal)[0].rank % 8] for deal in rows["deal"]]
    assert list(map(repr, rows["value"])) == list(map(repr, values))
    run = cardlab.simulate(listed, 200, seed=1, engine=engine)
    exact = [Fraction(str(value)) for value in values]
    assert run.measures["value"].mean == float(statistics.mean(exact))
    assert run.measures["value"].sd == pytest.approx(statistics.stdev(exact), rel=1e-14)
    assert list(run.to_dict()["measures"]["value"]["counts"])[:3] == ["-0.000002", "0", "0.007812"]


@ENGINES
@pytest.mark.parametrize("end", ["top", "bottom"])
def test_the_greatest_and_the_least_come_first(engine, end):
    rows = cardlab.each(listed, 300, seed=1)
    wanted = sorted(
        zip(rows["value"], rows["number"], strict=True),
        key=lambda row: row[0],
        reverse=end == "top",
    )
    found = cardlab.each(listed, 300, seed=1, engine=engine, **{end: 150})
    assert list(zip(found["value"], found["number"], strict=True)) == wanted[:150]


def test_more_values_than_the_kernel_has_slots_for():
    def scattered(table):
        return table.chance.below(10**9) / 1000 - 10**5

    runs = [
        cardlab.simulate(scattered, 5200, seed=1, shuffles=0, engine=e)
        for e in ("compiled", "readable")
    ]
    assert untimed(runs[0]) == untimed(runs[1])


@ENGINES
def test_solve_is_exact_or_refuses(engine):
    measure = cardlab.solve(payoff, deck="?", engine=engine).measures["value"]
    assert measure.probabilities == {-1: Fraction(6, 13), 0: Fraction(1, 13), 0.95: Fraction(6, 13)}
    assert measure.mean == Fraction(-3, 130)
    assert measure.sd == pytest.approx(statistics.pstdev([-1] * 6 + [0] + [0.95] * 6))
    with pytest.raises(cardlab.InputError, match=r"value at 0\.333.*Scale it"):
        cardlab.solve(cardlab.load_game(payoff, win=1 / 3), deck="?", engine=engine)


def test_one_outcome_leads_with_the_mean_and_has_no_win_rate():
    run = cardlab.simulate(payoff, 500, seed=1, plot="run.svg")
    solution = cardlab.solve(payoff, deck="?", plot="exact.svg")
    for result, chart in ((run, "run.svg"), (solution, "exact.svg")):
        assert str(result).startswith("Mean value")
        words = str(result).partition("Rules of")[0] + Path(chart).read_text()
        assert "Win" not in words and "won" not in words
    assert "Deck: ?" in Path("exact.svg").read_text()


def test_precision_is_that_of_the_mean():
    run = cardlab.simulate(payoff, precision="20%", seed=1, save="run.json")
    measure = run.measures["value"]
    assert run.games > 10_000 and measure.high - measure.mean <= -0.2 * measure.mean
    assert untimed(cardlab.resume("run.json", game=payoff)) == untimed(run)

    fair = cardlab.simulate(cardlab.load_game(payoff, win=1), 50_000, precision="20%", seed=1)
    assert fair.games == 50_000 and "still holds 0" in fair.to_dict()["notes"][-1]


def test_precision_waits_for_a_rare_payoff():
    def lottery(table):
        return 9999 if table.chance.below(20_000) == 0 else -1

    assert cardlab.simulate(lottery, 100_000, precision="1%", seed=1).games == 100_000


def test_a_released_run_with_one_outcome_keeps_the_meaning_of_its_precision():
    Path("top.py").write_text(TOP)
    shutil.copy(DATA / "format-2-one-outcome.json", "run.json")
    run = cardlab.resume("run.json", game="top.py:Top", engine="readable")
    assert (run.complete, run.games) == (True, 1024)
    assert cardlab.simulate("top.py:Top", precision="1%", seed=7).games > 10_000


def test_few_values_get_a_row_each():
    assert list(map(str, binned({-100: 0.4, 0: 0.1, 95: 0.5}, 18))) == ["-100", "0", "95"]
    assert [each.share for each in binned({0: 0.5, 2: 0.25, 6: 0.25}, 18)] == [0.5, 0.25, 0, 0.25]
    bins = binned({n / 100: 0.005 for n in range(-100, 100)}, 18)
    assert (str(bins[0]), str(bins[-1])) == ("-1 to -0.81", "0.8 to 0.99")
    assert sum(each.share for each in bins) == pytest.approx(1)
