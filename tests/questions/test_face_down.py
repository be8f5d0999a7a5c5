"""Solving by opening each card when the game looks at it."""

import copy
import random
import runpy
import shlex
from fractions import Fraction
from math import comb, perm
from pathlib import Path

import pytest
from helpers import ROOT, assert_refused, game_of
from random_looks import by_brute_force, written

import cardlab
from cardlab import Card, Game, InputError, Move, load_game
from cardlab.api.results import data_behind
from cardlab.basics.progress import progress
from cardlab.exact.bags import fresh
from cardlab.loading.finding import load
from cardlab.loading.given import read_given
from cardlab.questions import every_deal, face_down
from cardlab.runs import compiled_explorer

ENGINES = ["compiled", "readable"]
EXAMPLES = ROOT / "examples"
HANDS = EXAMPLES / "hands.py"


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


def deals(solution):
    return data_behind(solution).odds.deals


@pytest.fixture
def always_face_down(monkeypatch):
    """Even a tiny deck is dealt so, and its tree is cut into many branches."""
    for name in ("_FEW", "_FEW_BUILT_IN"):
        monkeypatch.setattr(every_deal, name, 0)
    monkeypatch.setattr(every_deal, "_WORTH_OPENING", 1e-6)
    for name in ("_A_BRANCH", "_A_READABLE_BRANCH"):
        monkeypatch.setattr(face_down, name, 7)


# Known answers


def test_eight_deck_baccarat():
    chances = cardlab.solve(f"{EXAMPLES}/baccarat.py:baccarat").measures["value"].probabilities
    assert chances[0.95] == Fraction(2292252566437888, 4998398275503360)
    assert set(chances) == {-1, 0, 0.95}


@pytest.mark.parametrize("engine", ["auto", slow("readable")])
def test_the_dealer_busts_under_a_six(engine):
    six = cardlab.solve(f"{EXAMPLES}/dealer.py:Dealer", by="up_card", engine=engine).by[6]
    assert (six.probability, round(float(six.win_probability), 6)) == (Fraction(1, 13), 0.420823)


def first_of_a_list(table):
    return 1 + [card.rank == 1 for card in table.cards].index(True)


def first_ace_drawn(table):
    turned = 1
    while not table.draw(by=lambda card: card.rank == 1)[0]:
        turned += 1
    return turned


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("game", [f"{HANDS}:first_ace", first_ace_drawn], ids=["turned", "drawn"])
def test_the_first_ace(game, engine):
    solution = cardlab.solve(game, engine=engine)
    assert (solution.measures["value"].mean, deals(solution)) == (Fraction(53, 5), 49)


def test_a_game_that_looks_at_every_card_but_only_for_aces():
    solution = cardlab.solve(first_of_a_list)
    assert (solution.measures["value"].mean, deals(solution)) == (Fraction(53, 5), comb(52, 4))


@pytest.mark.parametrize("engine", ENGINES)
def test_a_bridge_hand_with_nothing_above_a_nine(engine):
    solution = cardlab.solve(f"{HANDS}:yarborough", engine=engine)
    assert (solution.win_probability, deals(solution)) == (Fraction(347373600, 635013559600), 14)


@pytest.mark.parametrize("workers", [1, 2])
def test_four_of_five_with_nothing_in_common(workers):
    solution = cardlab.solve(f"{HANDS}:badugi", workers=workers)
    assert (solution.win_probability, deals(solution)) == (Fraction(514800, 2598960), 2598960)


@pytest.mark.slow
def test_aces_against_kings():
    solution = cardlab.solve(f"{EXAMPLES}/holdem.py:Holdem", deck="A-C A-S K-H K-D ...")
    boards = {name: chance * comb(48, 5) for name, chance in solution.outcomes.items()}
    assert boards == {"won": 1_388_072, "lost": 317_694, "tied": 6_538}


# Against brute force

DECKS = [
    ({"suits": 2, "ranks": 3}, None),
    ({"suits": 3, "ranks": 2}, None),
    ({"suits": 2, "ranks": 3}, None),
    ({"suits": 4, "ranks": 2}, "? ? ? ? 2-D"),
    ({"suits": 2, "ranks": 2, "copies": 2}, "? ? ? ? ?"),
    ({"suits": 3, "ranks": 3}, "? {A-C 2-D ?} 3-H ?"),
    ({"suits": 2, "ranks": 3}, "{A-C ?} {2-C 2-D} ..."),
]


def agrees_with_brute_force(seed):
    (keys, deck), compiles = DECKS[seed % len(DECKS)], seed % 4 > 0
    rules = load("accordion", **keys)
    deal = read_given(rules, deck) or fresh(rules.new_deck)
    Path(f"game{seed}.py").write_text(text := written(seed, len(deal.places), compiles))
    expected = by_brute_force(runpy.run_path(f"game{seed}.py")["game"], deal)
    for engine in ENGINES[not compiles :]:
        solution = cardlab.solve(load_game(f"game{seed}.py:game", **keys), deck=deck, engine=engine)
        assert deals(solution) and solution.measures["value"].probabilities == expected, text


@pytest.mark.parametrize("first", [0, *map(slow, range(8, 48, 8))])
def test_games_written_at_random(first, always_face_down, caplog):
    for seed in range(first, first + 8):
        agrees_with_brute_force(seed)
    assert "disagree" not in caplog.text


@pytest.mark.parametrize("seed", [116, 212])
def test_a_by_that_looks_at_other_cards(seed, always_face_down):
    agrees_with_brute_force(seed)


@pytest.mark.parametrize(
    ("case", "given"),
    [
        ({"game": "mousetrap", "set": {"ranks": 5}}, {}),
        slow({"game": "war", "set": {"ranks": 2, "pickup": "as-laid"}}, {}),
        slow({"game": "beggar-my-neighbour"}, {"hands": "{J 2 3 4} ? / {Q 5 6 ?}"}),
    ],
)
def test_built_in_games_come_out_as_they_do_face_up(case, given, request):
    expected = cardlab.solve(game_of(case), **given)
    request.getfixturevalue("always_face_down")
    for engine in ENGINES:
        solution = cardlab.solve(game_of(case), engine=engine, **given)
        assert deals(solution) and not deals(expected)
        assert (solution.outcomes, solution.measures) == (expected.outcomes, expected.measures)


# What counts as a look


def narrated(table):
    table.draw(3)
    yield Move(f"The deck is {', '.join(str(card) for card in sorted(table.cards))}.")
    return table.cards[-1].is_red() and table.draw(2, by=Card.is_red) == [False, True]


def test_narration_and_burnt_cards_are_no_looks_in_compiled_code():
    solution = cardlab.solve(narrated)
    assert solution.win_probability == Fraction(1, 2) * Fraction(25 * 26, comb(51, 2))
    assert deals(solution) == 4


NAMES, SUITS = dict(enumerate("A23456789TJQK", start=1)), ["club", "diamond", "heart", "spade"]


def spelled_out(table):
    for turned, card in enumerate(table.cards, start=1):
        rank = card.rank
        if card.is_red():
            yield Move(f"The {NAMES[rank]} of {SUITS[card.suit]}s, or {'CDHS'[card.suit - 4]}.")
        if rank == 1:
            return turned
    return 0


def test_to_look_up_a_name_is_no_look_unless_it_can_fail():
    assert deals(cardlab.solve(spelled_out)) == 49
    with pytest.raises(InputError, match="KeyError"):
        cardlab.solve(load_game(spelled_out, ranks=14), deck="? ? ? ?")


def twins(table):
    return (table.cards[0] == table.cards[-1]) is True or table.cards[5] == Card(3, 1)


def test_equality_is_a_look_if_a_card_may_have_a_twin():
    neither = Fraction(102, 104) * Fraction(100, 103) * Fraction(100, 102)
    neither += Fraction(2, 104) * Fraction(102, 103) * Fraction(101, 102) * 2
    assert cardlab.solve(load_game(twins, copies=2)).win_probability == 1 - neither


def by_text(table):
    return str(table.cards[-1]).startswith("A") and "-S" in f"{table.draw()[0]}"


def by_copy(table):
    return copy.deepcopy(table.cards[7]) in {Card(0, 1), Card(1, 1)}


def by_rank_and_caught(table):
    try:
        return hex(table.cards[0].rank) == hex(table.cards[-1].rank)
    except BaseException:
        return True


@pytest.mark.parametrize(
    ("game", "chance", "count"),
    [
        (by_text, Fraction(1, 52), 48 + 4 * 51),
        (by_copy, Fraction(2, 52), 52),
        (by_rank_and_caught, Fraction(3, 51), 13 * 13),
    ],
)
def test_in_python_any_use_of_a_card_is_a_look(game, chance, count):
    solution = cardlab.solve(game)
    assert (solution.win_probability, deals(solution)) == (chance, count)


class Claimed(Game):
    ignores = "suits"

    def play(self, table):
        hex(0), str(table.cards[0]), str(table.cards[1])
        return "won" if table.cards[0] < table.cards[1] else "lost"


def test_a_claim_still_makes_cards_alike():
    solution = cardlab.solve(Claimed)
    assert (solution.win_probability, deals(solution)) == (Fraction(24, 51), 13 * 13)
    assert "claim that Claimed ignores suits" in solution.method


def sees_more_in_a_rare_deal(table):
    aces = sum(table.draw(4, by=lambda card: card.rank == 1))
    return aces == 4 and table.draw(by=Card.get_suit) == [2]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_count_starts_again_if_a_draw_shows_more(engine):
    solution = cardlab.solve(sees_more_in_a_rare_deal, engine=engine)
    assert solution.win_probability == Fraction(1, 4 * comb(52, 4))


def fails_on_kings(table):
    try:
        return sum(table.draw(2, by=lambda card: 1 // (13 - card.rank))) >= 0
    except ZeroDivisionError:
        return False


@pytest.mark.parametrize("engine", ENGINES)
def test_a_by_that_fails_on_some_cards(engine):
    solution = cardlab.solve(fails_on_kings, engine=engine)
    assert solution.win_probability == Fraction(comb(48, 2), comb(52, 2))


def outgrows_compiled_code(table):
    rank, piles = table.cards[0].rank, [0] * 300
    return (rank * 2**31) ** 2 % 7 + table.cards[-1].suit + len(piles)


def test_python_takes_over_below_where_compiled_code_gives_up():
    compiled, readable = (cardlab.solve(outgrows_compiled_code, engine=e) for e in ENGINES)
    assert compiled.to_dict() == readable.to_dict()


def many_values(table):
    return sum(card.rank * 13**place for place, card in enumerate(table.cards[:3]))


def test_more_results_than_the_kernel_has_entries(monkeypatch):
    monkeypatch.setattr(compiled_explorer, "_ENTRIES", 64)
    chances = cardlab.solve(many_values).measures["value"].probabilities
    assert len(chances) == 13**3 and chances[1 + 13 + 169] == Fraction(perm(4, 3), perm(52, 3))


def test_compare_solves_each_and_gives_the_exact_difference():
    def flush(table, cards=5):
        return len(set(table.draw(cards, by=Card.get_suit))) == 1

    (gap,) = cardlab.compare(flush, vary="cards=4,5", exact=True).to_dict()["differences"]
    chances = [Fraction(4 * comb(13, n), comb(52, n)) for n in (4, 5)]
    assert Fraction(gap["win_rate"]) == chances[1] - chances[0]


# Refusals


def rare_coin(table):
    if table.cards[9] == Card(3, 1) and table.cards[-9].rank == 7:
        table.coin().flip()
    return True


def rare_mistake(table):
    if table.cards[9].rank == 7 and table.cards[20].is_red():
        raise ValueError
    return True


def thirds(table):
    return table.cards[-1].rank / 3


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (rare_coin, r"draws on chance in playing the deal (\S+ ){9}A-S"),
        (rare_mistake, r"in the deal (\S+ ){9}7-.*test_face_down.py, line \d+: ValueError"),
        (thirds, "Scale it"),
    ],
)
def test_one_deal_can_stand_in_the_way(game, cause, engine):
    with pytest.raises(InputError, match=cause):
        cardlab.solve(game, engine=engine)


def own_chance(table, source=random.Random(1)):  # noqa: B008
    return table.cards[0].is_red() and source.random() < 0.99


def by_identity(table):
    return table.draw(3)[0] is table.cards[0]


def by_class(table):
    return type(table.cards[0]) is Card and table.cards[0].rank == 1


def by_with_an_effect(table):
    seen = []
    table.draw(2, by=lambda card: seen.append(card.rank) or card.suit)
    return seen[0]


def by_with_an_effect_in_python(table):
    return hex(0) and by_with_an_effect(table)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (lambda table: own_chance(table), "does not settle"),
        (by_identity, "not `is`"),
        (by_class, "Use isinstance"),
        (by_with_an_effect, r"line \d+: table.draw's `by` changes something"),
        (by_with_an_effect_in_python, "`by` that has no effects"),
    ],
)
def test_what_opened_cards_do_not_settle_is_refused(game, cause):
    with pytest.raises(InputError, match=cause):
        cardlab.solve(game)


@pytest.mark.parametrize(("game", "answer"), [(by_class, "1/3"), (by_with_an_effect, "of 2")])
def test_such_a_game_is_still_solved_face_up_on_a_small_deck(game, answer):
    assert answer in repr(cardlab.solve(load_game(game, ranks=3), deck="5*?"))


HOPELESS = """
def pairs(table):
    return sum(a.rank == b.rank for a, b in zip(table.cards, table.cards[1:]))

def hole_cards(table):
    return sum(card.rank * card.suit for card in table.draw(2) + table.draw(5)) > 70

def dies_slowly(table):
    return next((n for n, card in enumerate(table.cards) if card.suit * card.rank % 3 == 1), 0)

def seldom(table):
    is_rare = [card.rank * 4 + card.suit for card in table.cards[:2]] == [29, 40]
    return pairs(table) if is_rare else 0

def shapes(table):
    return sum(len(set(table.draw(13, by=lambda card: card.rank))) for _ in range(3))
"""


@pytest.mark.parametrize("engine", ["auto", slow("readable")])
@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("pairs", "x 10^4"),
        ("hole_cards", "about 2,800,000,000"),
        ("dies_slowly", "10^"),
        ("seldom", "10^"),
    ],
)
def test_a_hopeless_game_is_refused_with_an_estimate(cli, name, size, engine):
    Path("games.py").write_text(HOPELESS)
    refusal = cli(f"solve games.py:{name} --engine {engine}")
    assert_refused(refusal, size, "table.draw", f"cardlab simulate games.py:{name}")
    assert cli("", *shlex.split(refusal.err.splitlines()[-1])[1:], "--games", "9").status == 0


def test_a_game_that_already_draws_by_a_function_is_not_told_to(cli):
    Path("games.py").write_text(HOPELESS)
    refusal = cli("solve games.py:shapes")
    assert_refused(refusal, "about")
    assert "table.draw" not in refusal.err


@pytest.mark.parametrize("engine", ENGINES)
def test_the_limit_is_on_the_deals_that_are_told_apart(engine):
    assert deals(cardlab.solve(first_ace_drawn, max_deals=49, engine=engine)) == 49
    with pytest.raises(InputError, match="49 distinct deals, which is above --max-deals"):
        cardlab.solve(first_ace_drawn, max_deals=48, engine=engine)
    with pytest.raises(InputError, match="above --max-deals"):
        cardlab.solve(f"{EXAMPLES}/dealer.py:Dealer", max_deals=3000, engine=engine)


def test_a_long_count_shows_progress_and_can_be_stopped():
    def interrupt(done, total, unit):
        if done and unit == "parts":
            raise KeyboardInterrupt

    token = progress.set(interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            cardlab.solve(f"{HANDS}:badugi", engine="readable")
    finally:
        progress.reset(token)
