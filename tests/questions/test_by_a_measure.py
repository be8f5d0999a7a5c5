"""The odds for each value of a measure."""

import csv
from collections import Counter
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pytest
from helpers import assert_refused, untimed

import cardlab


class Lead(cardlab.Game):
    outcomes = ("first", "second", "tie", "unfinished")
    measures = ("many", "lead")
    many = lead = 0

    def play(self, table):
        a, b, c, d = (card.rank for card in table.cards[:4])
        self.lead, self.many = (a - b) / 2, ((a * 13 + b) * 13 + c) * 13 + d
        if c == d == 1:
            return "unfinished"
        return "first" if a + c > b + d else "second" if a + c < b + d else "tie"


@pytest.mark.parametrize("engine", ["compiled", "readable"])
def test_the_groups_are_those_of_the_rows(engine):
    run = cardlab.simulate(Lead, 900, seed=1, by="lead", engine=engine)
    rows = cardlab.each(Lead, 900, seed=1)
    pairs = Counter(zip(rows["lead"], rows["outcome"], strict=True))
    assert list(run.by) == list(run.measures["lead"].counts) and run.outcomes["unfinished"]
    for value, group in run.by.items():
        assert group.outcomes == {name: pairs[value, name] for name in Lead.outcomes[:3]}
        assert (group.value, group.games) == (value, sum(group.outcomes.values()))
        rate = group.win_rate
        assert rate.low <= rate.estimate == pairs[value, "first"] / group.games <= rate.high
    assert cardlab.simulate(Lead, 9).by is None


def test_the_groups_are_saved_resumed_and_written():
    options = {"seed": 1, "by": "lead", "shuffles": 1}
    cardlab.simulate(Lead, 1500, save="run.json", **options)
    run = cardlab.resume("run.json", 2500, game=Lead)
    assert untimed(run) == untimed(cardlab.simulate(Lead, 2500, **options))
    assert untimed(cardlab.show("run.json", csv="by.csv", plot="by.svg")) == untimed(run)

    group = run.to_dict()["by"]["groups"][1]
    assert (group["value"], group["win_rate"]["low"], run.to_dict()["format"]) == (-5.5, None, 3)
    row = list(csv.DictReader(Path("by.csv").read_text().splitlines()))[1]
    assert (row["lead"], row["outcome_second"]) == ("-5.5", str(group["outcomes"]["second"]))
    assert "by lead" in Path("by.svg").read_text() and "By lead" in str(run)


def test_exact_groups_agree_with_every_order():
    deck = cardlab.parse_cards("AC AD 2C 2D 3C")
    ends = [cardlab.play(Lead, deck=order) for order in permutations(deck)]
    pairs = Counter((game.measures["lead"], game.outcome) for game in ends)
    solution = cardlab.solve(Lead, deck="{AC AD 2C 2D 3C}", by="lead")
    assert list(solution.by) == [-1, -0.5, 0, 0.5, 1]
    for value, group in solution.by.items():
        games = sum(pairs[value, name] for name in Lead.outcomes[:3])
        assert group.probability == Fraction(games, 120)
        assert group.win_probability == Fraction(pairs[value, "first"], games)
    assert solution.to_dict()["by"]["groups"][0]["value"] == -1


@pytest.mark.parametrize(
    ("game", "measure"),
    [("solitaire", "cards_left"), ("clock", "cards_turned"), ("frustration", "cards_turned")],
)
def test_a_quick_method_tells_what_playing_every_deal_does(game, measure):
    quick = cardlab.load_game(game, ranks=3, suits=2)
    slow = type("Variant", (type(quick),), {})(ranks=3, suits=2)
    groups = [cardlab.solve(each, by=measure, engine="readable").by for each in (quick, slow)]
    assert groups[0] == groups[1]


def test_refusals(cli):
    assert_refused(cli("simulate negotiation --by round"), "Did you mean rounds?")
    assert_refused(cli("solve negotiation --by rounds"), "cannot tell", "--by rounds")
    with pytest.raises(cardlab.InputError, match="many takes over 1,000 different") as caught:
        cardlab.simulate(Lead, seed=1, by="many")
    assert 0 < len(caught.value.result.by) <= 1000
