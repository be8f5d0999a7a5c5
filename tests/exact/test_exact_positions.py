"""Exact odds from deals that are partly known, and the list of all such deals."""

import csv
import json
import random
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import islice, pairwise, permutations, product
from math import comb, factorial
from pathlib import Path

import pytest
from helpers import DATA, assert_follows, assert_refused, random_row_rules
from row_model import cards_left, shares

import cardlab
from cardlab.api.results import data_behind
from cardlab.cards.card import code_of
from cardlab.exact import bags, merging, orders, row, series, solvers
from cardlab.exact.odds import NeedsCompiling, Odds, OutOfReach
from cardlab.exact.row_rules import RowRules
from cardlab.loading.description import description_of
from cardlab.loading.finding import load
from cardlab.notation.deal import Deal
from cardlab.questions import solve as solving
from cardlab.results.solution import SolutionData
from cardlab.rules.dealing import Dealing
from cardlab.rules.traits import DECK_KEYS, fits
from cardlab.runs.pools import Workers
from cardlab.views.outputs import Outputs

SOLITAIRE = cardlab.load_game("solitaire")


def deal_of(game, text):
    """A pattern as a Deal. A letter is a suit, and a number is a rank."""
    unused, places, braces = list(load(game).new_deck), [], []
    words = []
    for word in text.replace("{", " { ").replace("}", " } ").split():
        times, _, word = word.rpartition("*")
        words += [word] * int(times or 1)
    others = len(unused) - sum(word not in ("{", "}", "...") for word in words)
    for word in words:
        if word == "{":
            start = len(places)
        elif word == "}":
            braces.append((start, len(places)))
        elif word in ("?", "..."):
            places += [None] * (1 if word == "?" else others)
        else:
            card = next(c for c in unused if word in (str(c.get_rank()), "CDHS"[c.get_suit()]))
            unused.remove(card)
            places.append(card)
    pool = tuple(unused) if None in places else ()
    return Deal(tuple(places), (), pool, tuple(braces), text)


def random_deal(rng, game, size, most_open=4):
    """Known cards, drawn cards and braces, mixed in any way."""
    deck = rng.sample(load(game).new_deck, len(load(game).new_deck))
    opened = rng.sample(range(size), rng.randint(0, min(size, most_open)))
    places = [None if place in opened else deck.pop() for place in range(size)]
    cuts = sorted({0, size, *(rng.randrange(size) for _ in range(rng.randint(1, 4)))})
    braces = [(a, b) for a, b in pairwise(cuts) if b - a <= 4 and rng.random() < 0.6]
    return Deal(tuple(places), (), tuple(sorted(deck, key=code_of)), tuple(braces))


def every_draw(deal, seen=lambda card: card):
    """Every equally likely way for `Deal.draw` to go, as a count of the decks that it gives."""
    pool, places = list(map(seen, deal.pool)), [card and seen(card) for card in deal.places]
    decks = Counter()
    for drawn, times in Counter(permutations(pool, places.count(None))).items():
        cards = iter(drawn)
        decks[tuple(next(cards) if card is None else card for card in places)] += times
    for start, end in deal.braces:
        decks, before = Counter(), decks
        for deck, times in before.items():
            for order in permutations(deck[start:end]):
                decks[deck[:start] + order + deck[end:]] += times
    return decks


def by_playing(game, deal):
    """The chances of a win and of each value of the measure, from the readable game."""
    decks = every_draw(deal, lambda card: card.get_rank())
    wins, values = 0, Counter()
    for ranks, times in decks.items():
        played = cardlab.play(game, deck=" ".join("A23456789"[rank - 1] for rank in ranks))
        wins += times * (played.outcome == "won")
        values[played.measures["cards_turned"]] += times
    return Fraction(wins, decks.total()), shares(values)


def row_by_brute_force(rules, deal, seen):
    left = Counter()
    for deck, times in every_draw(deal, seen).items():
        left[cards_left(deck, **rules)] += times
    return shares(left)


def solution_from(game, text):
    return cardlab.Solution(
        solving.solve(load(game), Dealing(given=deal_of(game, text)), Workers(), 10**9)
    )


@cache
def left_from(text, ranks=13):
    game = cardlab.load_game("solitaire", ranks=ranks)
    return solution_from(game, text).measures["cards_left"].probabilities


def mixture(parts):
    """The distribution that comes of choosing among these, each with its weight."""
    mixed = Counter()
    for weight, chances in parts:
        mixed.update({value: weight * chance for value, chance in chances.items()})
    return shares(mixed)


# Row games


@pytest.mark.parametrize("seed", range(60))
def test_series_and_merging_equal_brute_force(seed):
    rng = random.Random(seed)
    rules = random_row_rules(rng, rng.choice([["suit"], ["colour"], ["suit", "colour"]]), 4)
    game = cardlab.load_game("solitaire", suits=rng.choice([2, 3, 3, 4]), ranks=3, **rules)
    deal = random_deal(rng, game, rng.randint(1, len(load(game).new_deck)))
    expected = row_by_brute_force(rules, deal, lambda card: (card.get_suit(), 1))
    assert shares(series.count(series.pose(RowRules.of(game), deal))) == expected
    assert shares(merging.count(RowRules.of(game), deal)) == expected


@pytest.mark.parametrize("seed", range(40))
def test_any_row_rules_equal_brute_force_on_high_ranks(seed):
    rng = random.Random(seed)
    rules = random_row_rules(rng, largest=4)
    game = cardlab.load_game("solitaire", suits=3, ranks=[1, 17, 49], **rules)
    deal = random_deal(rng, game, rng.randint(3, 9), 3)
    expected = row_by_brute_force(rules, deal, lambda card: (card.get_suit(), card.get_rank()))
    assert solvers.solve(load(game), deal).measures["cards_left"] == expected


@pytest.mark.parametrize("repeat", [True, False])
@pytest.mark.parametrize(
    "text",
    [
        "S ? ? S ...",
        "? ? ? S ...",
        "9*?",
        "S ? 7*?",
        "{S S 6*?}",
        "{S H ?} C {D D 5*?}",
        "C D H S D C S H C {2*C 2*D 2*H 2*S}",
    ],
)
def test_series_equal_merging_on_longer_decks(text, repeat):
    game = cardlab.load_game("solitaire", ranks=5 if "C D" in text else 3, repeat=repeat)
    deal = deal_of(game, text)
    assert shares(series.count(series.pose(RowRules.of(game), deal))) == shares(
        merging.count(RowRules.of(game), deal)
    )


def test_a_position_with_too_many_namings_is_solved_in_its_own(monkeypatch):
    deal = deal_of(SOLITAIRE, "C D H S D C S H C {3*C 3*D 3*H 2*S}")
    together = series.pose(RowRules.of(SOLITAIRE), deal)
    monkeypatch.setattr(series, "_USUAL_BYTES", together.room - 1)
    alone = series.pose(RowRules.of(SOLITAIRE), deal)
    assert len(alone.points) > len(together.points)
    assert shares(series.count(alone)) == shares(merging.count(RowRules.of(SOLITAIRE), deal))


def test_the_known_answer_from_a_position():
    cases = json.loads((DATA / "more-cases.json").read_text())["exact"]
    (case,) = (each for each in cases if each["game"] == "solitaire")
    assert str(solution_from(SOLITAIRE, case["deck"]).win_probability) == case["win_probability"]
    by_series = series.count(series.pose(RowRules.of(SOLITAIRE), deal_of(SOLITAIRE, case["deck"])))
    assert str(shares(by_series)[0]) == case["win_probability"]


@pytest.mark.slow
def test_total_probability_on_the_full_deck():
    parts = [(12, left_from("S ? ? S ...")), (39, left_from("S ? ? H ..."))]
    assert mixture(parts) == cardlab.solve(SOLITAIRE).measures["cards_left"].probabilities


def test_total_probability_over_the_next_card():
    to_come = {"S": 4, "H": 5, "C": 5, "D": 5}

    def braced(dealt):
        return "{" + " ".join(f"{n - (suit == dealt)}*{suit}" for suit, n in to_come.items()) + "}"

    parts = [(n, left_from(f"S H C {suit} {braced(suit)}")) for suit, n in to_come.items()]
    assert mixture(parts) == left_from(f"S H C {braced(None)}")


def test_total_probability_on_a_short_deck():
    assert mixture([(12, left_from("S S 12*?")), (39, left_from("S H 12*?"))]) == left_from("14*?")


def test_sixty_ranks():
    match = Fraction(59, 239)
    all_four = match * Fraction(58, 238) * Fraction(57, 237)
    game = cardlab.load_game("solitaire", ranks=60)
    expected = {0: all_four, 2: match - all_four, 4: 1 - match}
    assert shares(series.count(series.pose(RowRules.of(game), deal_of(game, "4*?")))) == expected
    assert left_from("4*?", 60) == expected


@pytest.mark.parametrize("text", ["S ? ? S ...", "? ? ? S ...", "S H C D ...", "20*?"])
def test_an_opening_costs_at_most_twice_a_fresh_deck(text):
    fresh = series.pose(RowRules.of(SOLITAIRE), bags.fresh(load(SOLITAIRE).new_deck))
    problem = series.pose(RowRules.of(SOLITAIRE), deal_of(SOLITAIRE, text))
    assert problem.work <= 2 * fresh.work
    assert problem.room <= 2 * fresh.room


@pytest.mark.parametrize(
    ("name", "text"),
    [("solitaire", "... S"), ("one-handed", "S ..."), ("clock", "1 ..."), ("frustration", "{1 ?}")],
)
def test_what_no_method_can_take(name, text):
    with pytest.raises(OutOfReach):
        solvers.solve(load(game := cardlab.load_game(name)), deal_of(game, text))


# Clock, Frustration and negotiation


@pytest.mark.parametrize("seed", range(30))
def test_frustration_equals_brute_force(seed):
    rng = random.Random(seed)
    game = cardlab.load_game("frustration", suits=2, ranks=4, calls=rng.randint(2, 5))
    deal = random_deal(rng, game, rng.randint(1, 8), 3)
    while any(0 < bag.drawn < len(bag.places) for bag in bags.bags_of(deal)):
        deal = random_deal(rng, game, rng.randint(1, 8), 3)
    odds = solvers.solve(load(game), deal)
    assert (odds.outcomes["won"], odds.measures["cards_turned"]) == by_playing(game, deal)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("frustration", "2 {1 1 ...}"),
        ("clock", "... 1"),
        ("clock", "? ? ? 2 ? 1"),
        ("clock", "? ? ? 3 ? 1"),
        ("clock", "{1 2 2 3 ?} 1"),
        ("clock", "{1 ...} 3"),
        ("clock", "{1 1} 3 {2 2} 3"),
        ("clock", "? 1 3 2 ? 3"),
        ("clock", "3 1 2 3 1 2"),
    ],
)
def test_a_game_under_way_equals_brute_force(name, text):
    game = cardlab.load_game(name, suits=2, ranks=3)
    odds = solvers.solve(load(game), deal := deal_of(game, text))
    assert (odds.outcomes["won"], odds.measures["cards_turned"]) == by_playing(game, deal)


def test_clock_is_right_or_steps_aside():
    rng, game, solved = random.Random(1), cardlab.load_game("clock", suits=2, ranks=3), 0
    for _ in range(80):
        deal = random_deal(rng, game, 6)
        try:
            odds = solvers.solve(load(game), deal)
        except OutOfReach:
            continue
        assert (odds.outcomes["won"], odds.measures["cards_turned"]) == by_playing(game, deal)
        solved += 1
    assert solved > 10


def test_negotiation_goes_by_the_sizes_of_the_hands():
    game = cardlab.load_game("negotiation", limit=5)
    solution = solution_from(game, "1 ? {2 ? ?}")
    assert solution.outcomes == {"buyer": Fraction(3, 5), "seller": Fraction(2, 5), "unfinished": 0}
    assert "limit on rounds is ignored" in solution.method
    hands = Deal((None,) * 52, (4, 48), load(game).new_deck)
    assert solvers.solve(load(game), hands).outcomes["buyer"] == Fraction(1, 13)


# Which solver fits


def test_a_solver_steps_aside_for_a_subclass_or_a_key_that_it_does_not_know():
    @dataclass(frozen=True, kw_only=True)
    class Later(cardlab.Clock):
        hands: int = 2

    assert fits(cardlab.Clock(ranks=3), cardlab.Clock, DECK_KEYS)
    assert not fits(cardlab.Clock(ranks=3), cardlab.Clock, ["suits"])
    assert not fits(Later(), cardlab.Clock, DECK_KEYS)
    for game in (Later(), cardlab.load_game("solitaire", ranks=2, wrap=True)):
        with pytest.raises(OutOfReach):
            solvers.solve(load(game), None)


def test_without_compiled_code_the_refusal_says_what_is_missing(monkeypatch):
    monkeypatch.setattr(row, "lacking", lambda: "Numba is not installed")
    monkeypatch.setattr(merging, "MOST_WORK", 1000)
    with pytest.raises(NeedsCompiling, match="Numba is not installed"):
        solvers.solve(load(SOLITAIRE), None)


def test_plain_python_solves_what_it_can():
    program = (
        "import sys; sys.modules.update(numba=None, numpy=None); import cardlab\n"
        "for game in cardlab.Solitaire(suits=2, ranks=6), 'clock', 'frustration', 'negotiation':\n"
        "    print(cardlab.solve(game).win_probability)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    game = cardlab.Solitaire(suits=2, ranks=6)
    by_series = shares(
        series.count(series.pose(RowRules.of(game), bags.fresh(load(game).new_deck)))
    )
    assert printed[:2] == [str(by_series[0]), "1/13"]


# Every distinct deal


def listed(deal, kinds):
    """The kinds of each deal that the cases hold, and its weight."""
    for case in orders.cases(deal, kinds):
        for index in range(case.size):
            cards = orders.deal_at(case, kinds, index)
            assert not Counter(cards) - Counter([*filter(None, deal.places), *deal.pool])
            yield tuple(kinds[code_of(card)] for card in cards), case.weight


@pytest.mark.parametrize("seed", range(150))
def test_the_cases_hold_each_deal_once_with_its_chance(seed):
    rng = random.Random(seed)
    name = rng.choice(["solitaire", "clock", "one-handed", "beggar-my-neighbour"])
    suits, copies = rng.choice([(2, 1), (1, 2)])
    game = cardlab.load_game(name, suits=suits, copies=copies, ranks=["A", "2", "3", "K"])
    deal, kinds = random_deal(rng, game, rng.randint(1, 8)), load(game).kinds
    expected = every_draw(deal, lambda card: kinds[code_of(card)])
    found = list(listed(deal, kinds))
    assert len(found) == len(expected)
    assert shares(dict(found)) == shares(expected)
    assert orders.count_deals(deal, kinds, 10**9) == (len(expected), True)


def test_the_weights_are_those_of_the_deals_that_are_drawn():
    game = cardlab.load_game("solitaire", suits=3, ranks=3)
    deal, kinds = deal_of(game, "? {C ?} D {C H}"), load(game).kinds
    drawn = (deal.draw(1, number) for number in range(1, 5001))
    seen = Counter(tuple(kinds[code_of(card)] for card in cards) for cards in drawn)
    assert_follows(seen, shares(dict(listed(deal, kinds))))


def test_the_first_group_changes_fastest_and_each_goes_as_in_a_dictionary():
    deal, kinds = deal_of(SOLITAIRE, "{S C C} H {H D S}"), load(SOLITAIRE).kinds
    (case,) = orders.cases(deal, kinds)
    assert case.groups == ((0, 1, 2), (4, 5, 6))
    assert orders.deal_at(case, kinds, 0) == list(case.cards)
    both = product(permutations((1, 2, 3)), [(0, 0, 3), (0, 3, 0), (3, 0, 0)])
    assert [deck for deck, _ in listed(deal, kinds)] == [(*a, 2, *b) for b, a in both]
    with pytest.raises(IndexError):
        orders.deal_at(case, kinds, case.size)


def test_a_whole_deck_is_one_case():
    deal, kinds = bags.fresh(load(SOLITAIRE).new_deck), load(SOLITAIRE).kinds
    (case,) = orders.cases(deal, kinds)
    assert case.size == factorial(52) // factorial(13) ** 4
    assert orders.count_deals(deal, kinds, 10**9) == (case.size, True)
    last = orders.deal_at(case, kinds, case.size - 1)
    assert [card.get_suit() for card in last] == [3] * 13 + [2] * 13 + [1] * 13 + [0] * 13


def test_large_counts():
    def count(name, text, **keys):
        game = cardlab.load_game(name, **keys)
        deal = deal_of(game, text)
        assert all(case.size for case in islice(orders.cases(deal, load(game).kinds), 3))
        return orders.count_deals(deal, load(game).kinds, 10**9)

    assert count("one-handed", "26*?") == (factorial(52) // factorial(26), True)
    assert count("solitaire", "100*?", copies=8) == (4**100, True)
    # Each pair is two clubs, or else a club and a diamond in either order.
    pairs = sum(comb(100, diamonds) * 2**diamonds for diamonds in range(101))
    assert count("solitaire", "{C ?} " * 100, suits=2, copies=16) == (pairs, True)
    assert count("clock", "{1 ?} {2 ?} {3 ?} " * 2 + "?", ranks=3, copies=8) == (5**6 * 3, True)
    bound = count("one-handed", "{C ?} " * 100, copies=8)
    assert not bound.exact and bound.deals > 10**9


# Solutions


def counted(outcomes, cards, tricks):
    game = cardlab.load_game("beggar-my-neighbour")
    odds = Odds.from_weights(outcomes, "By playing.", {"cards": cards, "tricks": tricks}, {})
    return cardlab.Solution(SolutionData(odds, description_of(load(game)), Dealing()))


def test_the_mean_is_over_the_deals_that_end():
    solution = counted({"loop": 2, "first": 6}, {9: 2, 3: 4, 5: 0}, {1: 6})
    chances = {"first": Fraction(3, 4), "second": 0, "loop": Fraction(1, 4), "unfinished": 0}
    assert list(solution.outcomes.items()) == list(chances.items())
    cards = solution.measures["cards"]
    assert list(cards.probabilities.items()) == [(3, Fraction(1, 2)), (9, Fraction(1, 4))]
    assert cards.mean == 5
    data = solution.to_dict()
    assert data["outcomes"] == {"first": "3/4", "second": "0", "loop": "1/4", "unfinished": "0"}
    assert data["measures"]["cards"] == {
        "mean": "5",
        "sd": 8**0.5,
        "probabilities": {"3": "1/2", "9": "1/4"},
    }
    assert "Mean 5, over the 75.00% of deals that end" in str(solution)
    assert "loop 0.25 1 in 4.000 1/4" in " ".join(str(solution).split())


def test_no_deal_ends():
    solution = counted({"loop": 1}, {}, {})
    assert solution.win_probability == 0
    assert solution.measures["cards"].mean is None
    assert solution.to_dict()["measures"]["cards"] == {
        "mean": None,
        "sd": None,
        "probabilities": {},
    }
    assert "No deal ends" in str(solution)
    Outputs([["cards"]], plot="a.svg", csv="a.csv").write(data_behind(solution))
    assert "Outcome in beggar" in Path("a.svg").read_text(encoding="utf-8")
    assert "loop,1.0,1,1" in Path("a.csv").read_text()


def test_a_long_distribution_stays_readable():
    solution = counted({"first": 5000}, dict.fromkeys(range(5000), 1), {1: 5000})
    assert len(str(solution).splitlines()) < 60
    assert "all 5,000 values" in str(solution)


def test_the_measure_for_a_chart_and_its_numbers(cli):
    solution = counted({"first": 3, "loop": 1}, {9: 3}, {2: 1, 1: 2})
    Outputs([solution.measures], plot="a.svg", csv="a.csv", measure="tricks").write(
        data_behind(solution)
    )
    chart = Path("a.svg").read_text(encoding="utf-8")
    assert "Tricks in beggar" in chart and "75.00% of deals that end" in chart
    rows = csv.DictReader(Path("a.csv").read_text().splitlines())
    assert [(row["tricks"], row["probability"]) for row in rows] == [("1", "0.5"), ("2", "0.25")]


def test_a_measure_that_a_solution_lacks_is_refused(cli):
    assert cli("solve clock --csv a.csv --measure cards_turned").status == 0
    assert_refused(cli("solve clock --csv b.csv --measure rounds"), "cards_turned")
    assert_refused(cli("solve negotiation --csv b.csv --measure rounds"), "Leave out --measure")
