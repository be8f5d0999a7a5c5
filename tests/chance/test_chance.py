"""The stream, the deal and the shuffles, against their mathematics."""

import json
import statistics
from collections import Counter
from contextlib import nullcontext
from fractions import Fraction
from functools import cache
from itertools import chain, pairwise, permutations, product
from math import comb

import pytest
from helpers import DATA, METHODS, assert_follows
from in_wasmtime import as_in_a_browser

import cardlab
from cardlab.api.results import data_behind
from cardlab.chance import shuffles
from cardlab.chance.stream import Chance, Purpose, deal, game_key, word_at
from cardlab.loading.given import read_dealing

GOLDEN = json.loads((DATA / "golden.json").read_text())


dealing_by = cache(read_dealing)


def shuffled(size, times, method, number):
    return tuple(dealing_by(times, method, True).deck(range(size), (), 9, number))


def test_the_mix_is_splitmix64():
    assert [word_at(0, 1), word_at(0, 2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@pytest.mark.parametrize("case", GOLDEN["decks"], ids=lambda case: str(case["options"]))
def test_golden_decks(case):
    game = cardlab.load_game("solitaire", **case["set"])
    assert " ".join(cardlab.play(game, **case["options"]).to_dict()["deck"]) == case["deck"]


@pytest.mark.parametrize("case", GOLDEN["runs"], ids=lambda case: f"{case['game']} {case['set']}")
@pytest.mark.parametrize("place", [nullcontext, as_in_a_browser], ids=["native", "webassembly"])
def test_golden_runs(case, place):
    with place():
        run = cardlab.simulate(cardlab.load_game(case["game"], **case["set"]), **case["options"])
    totals = [histogram.moments[1] for histogram in data_behind(run).tally.measures.values()]
    assert [run.wins, *totals] == case["wins_and_totals"]


def test_every_order_is_equally_likely():
    orders = Counter(tuple(deal(range(6), 1, number)) for number in range(1, 20_001))
    assert_follows(orders, dict.fromkeys(permutations(range(6)), 1 / 720))


@pytest.mark.parametrize("size", [52, 65])
def test_every_card_is_equally_likely_in_every_place(size):
    decks = (deal(range(size), 2, number) for number in range(1, 3001))
    places = Counter(pair for deck in decks for pair in enumerate(deck))
    assert_follows(places, dict.fromkeys(product(range(size), repeat=2), 1 / size**2))


def test_shuffling_during_play_is_uniform():
    chance = Chance(game_key(3, Purpose.PLAY, 1))
    orders = Counter(tuple(chance.shuffled(range(4))) for _ in range(6000))
    assert_follows(orders, dict.fromkeys(permutations(range(4)), 1 / 24))


@pytest.mark.parametrize("shift", [0, 1, -1])
def test_neighbouring_seeds_are_unrelated(shift):
    pairs = Counter(
        (deal(range(5), seed, 5)[0], deal(range(5), seed + 1, 5 + shift)[0]) for seed in range(4000)
    )
    assert_follows(pairs, dict.fromkeys(product(range(5), repeat=2), 1 / 25))


@pytest.mark.slow
def test_neighbouring_seeds_give_unrelated_runs():
    wins = [cardlab.simulate("frustration", 3000, seed=seed).wins for seed in range(200)]
    assert abs(statistics.correlation(wins[:-1], wins[1:])) < 0.25


@pytest.mark.slow
@pytest.mark.parametrize(("size", "times"), [(52, 5), (52, 7), (104, 7)])
def test_rising_sequences_follow_bayer_and_diaconis(size, times):
    eulerian = [1]  # How many orders have 1, 2, ... rising sequences.
    for n in range(2, size + 1):
        eulerian = [
            (k + 1) * a + (n - k) * b for k, (b, a) in enumerate(pairwise([0, *eulerian, 0]))
        ]
    packets = 2**times
    exact = {
        r: Fraction(orders * comb(packets + size - r, size), packets**size)
        for r, orders in enumerate(eulerian, start=1)
    }
    common = {r: float(p) for r, p in exact.items() if p > 0.005}
    seen = Counter()
    for number in range(1, 2501):
        deck = shuffled(size, times, "riffle", number)
        rising = 1 + sum(deck.index(card + 1) < deck.index(card) for card in range(size - 1))
        seen[rising if rising in common else "rare"] += 1
    assert_follows(seen, common | {"rare": 1 - sum(common.values())})


def outcomes(method, deck):
    """Every way that one shuffle can go, with its chance, straight from the definitions."""
    n = len(deck)
    if method == "riffle":
        for bits in product((0, 1), repeat=n):
            packets = {1: list(deck[: sum(bits)]), 0: list(deck[sum(bits) :])}
            yield [packets[bit].pop(0) for bit in bits], 0.5**n
    elif method == "cut-merge":
        for k in range(1, n + 1):
            one, other, new = list(deck[:k]), list(deck[k:]), []
            if len(other) < len(one):
                one, other = other, one
            while one:
                new = [other.pop(), one.pop(), *new]
            yield other + new, 1 / n
    elif method == "overhand":
        for gaps in product((0, 1), repeat=n - 1):
            cuts = [0, *(i + 1 for i, gap in enumerate(gaps) if gap), n]
            packets = [deck[a:b] for a, b in pairwise(cuts)]
            chance = (1 / 8) ** sum(gaps) * (7 / 8) ** (n - 1 - sum(gaps))
            yield [card for packet in reversed(packets) for card in packet], chance
    elif method == "cut":
        yield from (([deck[(i + k) % n] for i in range(n)], 1 / n) for k in range(n))
    else:
        new, lead = [None] * n, (n + 1) // 2
        new[0::2] = deck[:lead] if method == "faro-out" else deck[n - lead :]
        new[1::2] = deck[lead:] if method == "faro-out" else deck[: n - lead]
        yield new, 1


@pytest.mark.slow
@pytest.mark.parametrize("size", [4, 5])
@pytest.mark.parametrize("method", [*METHODS, "cut+riffle"])
def test_each_method_has_its_exact_distribution(method, size):
    exact = {tuple(range(size)): 1}
    for step in method.split("+"):
        following = Counter()
        for deck, chance in exact.items():
            for new, more in outcomes(step, deck):
                following[tuple(new)] += chance * more
        exact = following
    assert_follows(Counter(shuffled(size, 1, method, n) for n in range(1, 12_001)), exact)


@pytest.mark.parametrize(("method", "period"), [("faro-out", 8), ("faro-in", 52)])
def test_faros_restore_the_deck(method, period):
    restored = [n for n in range(1, period + 1) if shuffled(52, n, method, 1) == tuple(range(52))]
    assert restored == [period]


def test_mongean():
    assert shuffled(6, 1, "mongean", 1) == (5, 3, 1, 0, 2, 4)
    for size in range(1, 54):
        new = []
        for count, card in enumerate(range(size), start=1):
            new = [card, *new] if count % 2 == 0 else [*new, card]
        assert list(shuffled(size, 1, "mongean", 1)) == new
    assert [n for n in range(1, 13) if shuffled(52, n, "mongean", 1) == tuple(range(52))] == [12]


@pytest.mark.parametrize("count", range(2, 14))
def test_pile_shuffles(count):
    assert shuffled(7, 1, "pile-3", 1) == (6, 3, 0, 4, 1, 5, 2)
    for size in (1, 5, 13, 52):
        piles = [[] for _ in range(count)]
        for card in range(size):
            piles[card % count].insert(0, card)
        assert shuffled(size, 1, f"pile-{count}", 1) == tuple(chain(*piles))


def test_every_method_is_tested():
    tested = {*METHODS, "mongean", *(f"pile-{count}" for count in range(2, 14))}
    assert set(shuffles.METHODS) == tested
