import csv
from collections import Counter
from fractions import Fraction
from itertools import pairwise, permutations, product
from pathlib import Path
from statistics import mean

import pytest
from helpers import assert_refused, untimed

import cardlab
from cardlab.chance.shuffles import METHODS, Method
from cardlab.exact.period import period
from cardlab.questions import compare as comparing


def riffled(orders):
    """Every way to riffle each order, with a bit for the packet that fills each place."""
    after = Counter()
    for order, ways in orders.items():
        for bits in product((0, 1), repeat=len(order)):
            packets = [list(order[: bits.count(0)]), list(order[bits.count(0) :])]
            after[tuple(packets[bit].pop(0) for bit in bits)] += ways
    return after


def passes(order):
    left, count = sorted(order), 0
    while left:
        count += 1
        for card in order:
            if left and card == left[0]:
                left.pop(0)
    return count


def neighbours(order):
    return sum(below == above + 1 for above, below in pairwise(order))


def test_six_cards_against_a_full_count():
    done = cardlab.mixing("0..4", cards=6, games=2000, seed=1)
    orders, every = Counter([tuple(range(6))]), list(permutations(range(6)))
    for row in done.rows:
        chances = {order: Fraction(orders[order], orders.total()) for order in every}
        assert row.distance == sum(abs(p - Fraction(1, 720)) for p in chances.values()) / 2
        for found, count in ((row.rising_sequences, passes), (row.neighbours_kept, neighbours)):
            exact = sum(p * count(order) for order, p in chances.items())
            assert abs(found.mean - exact) <= (found.high - found.low if row.shuffles else 0)
        orders = riffled(orders)
    assert done.uniform == {
        "rising_sequences": mean(Fraction(passes(order)) for order in every),
        "neighbours_kept": mean(Fraction(neighbours(order)) for order in every),
    }


def test_the_published_distances(cli):
    done = cli("mixing --games 2 --seed 1 --json").json
    assert [row["shuffles"] for row in done["rows"]] == list(range(1, 13))
    distances = [round(row["distance"], 3) for row in done["rows"][:10]]
    assert distances == [1, 1, 1, 1, 0.924, 0.614, 0.334, 0.167, 0.085, 0.043]
    assert (done["method"], done["cards"], done["games"], done["period"]) == ("riffle", 52, 2, None)
    assert list(done["rows"][0]["neighbours_kept"]) == ["mean", "low", "high"]


def test_the_distance_is_for_up_to_a_hundred_riffles_and_nothing_else():
    def distances(shuffles, method):
        return [row.distance for row in cardlab.mixing(shuffles, method=method, games=1).rows]

    doubled = distances([4, 50, 51], "riffle+riffle")
    assert doubled == distances([8, 100, 101], "riffle") and doubled[1] > 0 and doubled[2] is None
    assert distances(7, "cut+riffle") == distances(7, "overhand") == [None]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "cards", "expected"),
    [("faro-out", 52, 8), ("faro-in", 52, 52), ("mongean", 52, 12), ("faro-out+faro-out", 52, 4)],
)
def test_known_periods(method, cards, expected):
    done = cardlab.mixing(range(1, expected + 1), method=method, cards=cards, games=3)
    restored = [row.shuffles for row in done.rows if row.neighbours_kept.mean == cards - 1]
    assert restored == [done.period] == [expected] and f"period is {expected}" in str(done)


@pytest.mark.parametrize("cards", [2, 3, 5, 53, 239, 240])
def test_any_size_of_deck_starts_in_order(cards):
    done = cardlab.mixing("0,1", method="pile-3", cards=cards, games=1)
    ordered, piled = done.rows
    assert (ordered.rising_sequences.mean, ordered.neighbours_kept.mean) == (1, cards - 1)
    order = METHODS["pile-3"].apply(list(range(cards)), None)
    assert (piled.rising_sequences.mean, piled.neighbours_kept.mean) == (
        passes(order),
        neighbours(order),
    )


def test_the_period_of_a_method_that_is_not_known_in_advance():
    def turning(cards, chance):
        parts = [cards[start:end] for start, end in pairwise((0, 7, 18, 31, 48))]
        return [card for part in parts for card in part[1:] + part[:1]]

    def looking(cards, chance):
        return cards[1:] + cards[:1] if cards[0] < 2 else cards[2:] + cards[:2]

    def late_chance(cards, chance):
        return chance.shuffled(cards) if cards[0] == 3 else cards[1:] + cards[:1]

    def sorting(cards, chance):
        return sorted(cards, reverse=True)

    methods = (turning, looking, late_chance, sorting)
    periods = [period(range(48), [Method("mine", each)]) for each in methods]
    assert periods == [7 * 11 * 13 * 17, 25, None, None]


def test_a_seed_fixes_the_result_and_the_files_agree(cli):
    words = "mixing --shuffles 2,7 --games 50 --seed 3"
    done = cli(f"{words} --workers 1 --engine readable --json --csv a.csv --plot a.svg").json
    assert untimed(done) == untimed(cardlab.mixing([2, 7], games=50, seed=3, workers=2))
    assert untimed(done)["rows"] != untimed(cardlab.mixing([2, 7], games=50, seed=4))["rows"]
    with Path("a.csv").open(newline="") as file:
        for line, row in zip(csv.DictReader(file), done["rows"], strict=True):
            assert float(line["distance"]) == row["distance"]
            assert float(line["neighbours_kept_high"]) == row["neighbours_kept"]["high"]
            assert line["rising_sequences_uniform"] == "26.5"
    assert "Distance from uniform" in Path("a.svg").read_text(encoding="utf-8")
    told = " ".join(cli(words).out.split())
    assert all(part in told for part in ("0.334", "26.50", "0.9808", "does not show"))
    assert "0.334" in cardlab.mixing(7, games=1)._repr_html_()


def test_an_interruption_keeps_the_rows_so_far(monkeypatch, cli):
    play_on = comparing.play_on

    def stopping(plan, *rest, **named):
        if plan.dealing.shuffles == 3:
            raise KeyboardInterrupt
        return play_on(plan, *rest, **named)

    monkeypatch.setattr(comparing, "play_on", stopping)
    told = cli("mixing --games 5 --json")
    assert (told.status, told.json["complete"], len(told.json["rows"])) == (130, False, 2)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--cards 241", "240"),
        ("--cards 1", "from 2"),
        ("--shuffles 1..1e12", "1,000"),
        ("--shuffles 1,100001", "100,000"),
        ("--shuffles 2.5", "whole number"),
        ("--shuffles 1-12", "1..10"),
        ("--games 0", "from 1"),
        ("--method rifle", "Did you mean riffle"),
        ("--plot a.gif", ".png"),
    ],
)
def test_refusals(cli, words, cause):
    assert_refused(cli(f"mixing {words}"), cause)
