"""More players, jokers, more ranks, wrapping round, and the further games."""

import json
import random
from collections import Counter

import pytest
from helpers import DATA, GAMES, game_of

import cardlab
from cardlab.api.results import data_behind
from cardlab.cards.card import spaced
from cardlab.loading.finding import load

MORE_CASES = json.loads((DATA / "more-cases.json").read_text())
SEATS = ("first", "second", "third", "fourth", "fifth", "sixth")
PICKUPS = ("as-laid", "winner-first", "seat-blocks", "winner-block")
SHORTS = ("lose", "last-card", "draw")


@pytest.mark.parametrize("case", MORE_CASES["deals"], ids=lambda c: f"{c['game']} {c['why']}")
def test_known_deal(case):
    played = cardlab.play(game_of(case), deck=case.get("deck"), hands=case.get("hands"))
    assert (played.outcome, played.measures) == (case["outcome"], case["measures"])


def war(hands, **keys):
    game = cardlab.load_game("war", **{"players": hands.count("/") + 1, "pickup": "as-laid"} | keys)
    return cardlab.play(game, hands=hands)


def gathered(played):
    return spaced(data_behind(played).ending.gathered).replace("-", "")


def summary(played):
    return played.outcome, *played.measures.values(), gathered(played)


# Each was worked out from the rules, move by move: outcome, rounds, wars and the gathered cards.
@pytest.mark.parametrize(
    ("hands", "keys", "expected"),
    [
        # A tie among three is one war.
        ("9C 2C / 9D 3D / 9H 4H", {"down": 0}, ("third", 1, 1, "9C 9D 9H 2C 3D 4H")),
        # A tie below the highest card is no war.
        ("9C / 9D / KH", {}, ("third", 1, 0, "9C 9D KH")),
        # All are short, and the one with most is spared. The pile stays on the table.
        ("9C 2C 3C / 9D 4D / 9H", {}, ("first", 1, 1, "2C 3C 4D 9C 9D 9H")),
        # All are short, and two share the most, so nobody is spared.
        ("9C 2C / 9D 4D / 9H", {}, ("draw", 1, 1, "2C 4D 9C 9D 9H")),
        # The one left at war takes the pile. The 4D leaves the game, and is gathered at its seat.
        (
            "9C KC 3C / 9D 4D / 5H 6H",
            {"down": 1},
            ("first", 2, 1, "3C 9C 9D 5H KC 6H 4D"),
        ),
        # Nobody is left at war, so that pile is out of the game, and is gathered with the table.
        ("9C / 9D / 2H KH / 3S 4S", {}, ("third", 2, 1, "KH 4S 9C 9D 2H 3S")),
        # Those at war are out, and those who waited have laid their last cards.
        ("9C / 9D / 2H / 3S", {}, ("draw", 1, 1, "9C 9D 2H 3S")),
        # The only one who is not put out has no cards when the round ends.
        ("9C / 9D / 2H", {}, ("draw", 1, 1, "9C 9D 2H")),
        # A short player's last card is compared.
        (
            "9C KC / 9D 2D 3D / 5H",
            {"down": 1, "short": "last-card"},
            ("first", 1, 1, "9C 9D 5H KC 2D 3D"),
        ),
        # One short player at war makes the whole game a draw.
        ("9C / 9D 2D / 5H 6H", {"down": 0, "short": "draw"}, ("draw", 1, 1, "2D 6H 9C 9D 5H")),
        # A short player who is not at war does not.
        (
            "9C KC / 9D 2D / 5H",
            {"down": 0, "short": "draw"},
            ("first", 1, 1, "9C 9D 5H KC 2D"),
        ),
        ("Joker / AC", {"jokers": 1}, ("first", 1, 0, "Joker AC")),
        ("Joker / Joker", {"jokers": 2}, ("draw", 1, 1, "Joker Joker")),
        ("60C / AC", {"ranks": 60}, ("second", 1, 0, "60C AC")),
        ("14C / AC / KC", {"ranks": 14, "ace": "low"}, ("first", 1, 0, "14C AC KC")),
    ],
)
def test_war_rulings(hands, keys, expected):
    assert summary(war(hands, **keys)) == expected


@pytest.mark.parametrize(
    ("pickup", "pile"),
    [
        ("as-laid", "9C 9D 5H 2C KD"),
        ("winner-first", "9D 5H 9C KD 2C"),
        ("seat-blocks", "9C 2C 9D KD 5H"),
        ("winner-block", "9D KD 5H 9C 2C"),
    ],
)
def test_pickups_for_three(pickup, pile):
    assert gathered(war("9C 2C / 9D KD / 5H", down=0, pickup=pickup)) == pile


@pytest.mark.parametrize(
    ("game", "keys", "cards", "expected"),
    [
        # Second pays one of three and is out. Third owes the other two.
        ("beggar-my-neighbour", {"players": 3}, "KC / 2C / 3C 4C", ("first", 4, 1, "KC 2C 3C 4C")),
        # Third reverses the demand that was passed on, and First cannot pay.
        ("beggar-my-neighbour", {"players": 3}, "KC / 2C / JC", ("third", 3, 1, "KC 2C JC")),
        ("beggar-my-neighbour", {"jokers": 1}, "Joker / 2C", ("second", 2, 1, "Joker 2C")),
        (
            "beggar-my-neighbour",
            {"jokers": 1, "penalties": {"Joker": 1}},
            "Joker / 2C",
            ("first", 2, 1, "Joker 2C"),
        ),
        # No move fits until the 2H comes round behind the 3H.
        ("solitaire", {"wrap": True}, "2H 3C 3H 4D 5S", ("lost", 3, "4D 5S 3C 3H 2H")),
        # All four go round with no move, which leaves them as they were.
        ("solitaire", {"wrap": True}, "2H 2C 2D 2S", ("lost", 4, "2H 2C 2D 2S")),
        # The 5C can go one or three to its left, and goes three.
        ("accordion", {}, "2C 3D 5H 5C", ("lost", 3, "5C 2C 3D 5H")),
        # Only the top card moves, and the one that it uncovers then moves too.
        ("accordion", {}, "2C 3D 3C", ("won", 1, "3D 3C 2C")),
        ("mousetrap", {"ranks": 3}, "3 2 A", ("won", 0, "2C AC 3C")),
        ("mousetrap", {"ranks": 3}, "2 3 A", ("lost", 3, "2C 3C AC")),
        # The count runs to the highest rank of the rules, not of the cards that are left.
        ("mousetrap", {"ranks": ["2", "5"]}, "2 5", ("lost", 2, "5C 2C")),
        ("ten-twenty-thirty", {}, "A 2 3", ("lost", 3, "AC 2C 3C")),
        ("ten-twenty-thirty", {"limit": 2}, "A 2 3", ("unfinished", 2, "AC 2C 3C")),
    ],
)
def test_other_rulings(game, keys, cards, expected):
    given = {"hands" if "/" in cards else "deck": cards}
    assert summary(cardlab.play(cardlab.load_game(game, **keys), **given)) == expected


def test_ten_twenty_thirty_puts_three_under_the_deck_and_drops_their_pile():
    # The first pile gets A, 4 and 5. They come back on the second, third and fourth piles.
    game = cardlab.load_game("ten-twenty-thirty", limit=17)
    played = cardlab.play(game, deck="AC 2C 2D 2H 2S 3C 3D 4C 9C 9D 9H 9S KC KD 5C")
    piles = "2C 9C AC 2D 9D 4C 2H 9H 2S 9S 3C KC 3D KD"
    assert summary(played) == ("unfinished", 17, f"{piles} 5C")


def test_jokers_come_last_and_are_not_copied():
    game = cardlab.load_game("war", suits=1, ranks=2, copies=2, jokers=1)
    played = cardlab.play(game, shuffles=0, new_deck=True, seed=1)
    assert spaced(played.deck) == "A-C 2-C A-C 2-C Joker"


def dealt(deck, players):
    hands = [[] for _ in range(players)]
    for place, card in enumerate(deck):
        hands[place % players].insert(0, card.get_rank())
    return hands


def reference_war(hands, limit, ace, down, pickup, short):
    def strength(rank):
        return 100 if rank == 0 else 99 if rank == 1 and ace == "high" else rank

    seats = range(len(hands))
    alive, seen, rounds, wars = list(seats), set(), 0, 0
    while len(alive) > 1:
        position = tuple(tuple(hands[seat]) if seat in alive else () for seat in seats)
        if position in seen:
            return "loop", rounds, wars
        if rounds == limit:
            return "unfinished", rounds, wars
        seen.add(position)
        rounds += 1
        laid, shown, fighting, count = [], {}, list(alive), 1
        while len(fighting) > 1:
            for turn in range(count):
                for seat in fighting:
                    if hands[seat]:
                        shown[seat] = hands[seat].pop(0)
                        laid.append((seat, shown[seat], turn))
            best = max(strength(shown[seat]) for seat in fighting)
            fighting = [seat for seat in fighting if strength(shown[seat]) == best]
            if len(fighting) > 1:
                wars, count = wars + 1, down + 1
                sizes = sorted(len(hands[seat]) for seat in fighting)
                if short == "draw" and sizes[0] < count:
                    return "draw", rounds, wars
                needed = 1 if short == "last-card" else count
                if short == "lose" and sizes[-2] < sizes[-1] < count:
                    needed = sizes[-1]
                out = [seat for seat in fighting if len(hands[seat]) < needed]
                fighting = [seat for seat in fighting if seat not in out]
                alive = [seat for seat in alive if seat not in out]
        if fighting and len(alive) > 1:
            (winner,) = fighting
            order = sorted(seats, key=lambda seat: pickup != "seat-blocks" and seat < winner)
            blocks = [[rank for who, rank, _ in laid if who == seat] for seat in order]
            if pickup == "as-laid":
                hands[winner] += [rank for _, rank, _ in laid]
            elif pickup == "winner-first":
                hands[winner] += [b[i] for i in range(len(laid)) for b in blocks if i < len(b)]
            else:
                hands[winner] += [rank for block in blocks for rank in block]
        alive = [seat for seat in alive if hands[seat]]
    return SEATS[alive[0]] if alive else "draw", rounds, wars


def reference_beggar(hands, limit, penalties):
    alive, seen, turn, cards, tricks = set(range(len(hands))), set(), 0, 0, 0

    def after(seat):
        return min(alive, key=lambda other: (other - seat - 1) % len(hands))

    while len(alive) > 1:
        position = turn, *(tuple(r if r in penalties else None for r in hand) for hand in hands)
        if position in seen:
            return "loop", cards, tricks
        if tricks == limit:
            return "unfinished", cards, tricks
        seen.add(position)
        tricks += 1
        pile, owed, demander = [], 0, None
        while len(alive) > 1 and (owed or demander is None):
            if not hands[turn]:
                alive.remove(turn)
                turn = after(turn)
                continue
            pile.append(hands[turn].pop(0))
            cards += 1
            if pile[-1] in penalties:
                owed, demander, turn = penalties[pile[-1]], turn, after(turn)
            elif owed:
                owed -= 1
            else:
                turn = after(turn)
        if len(alive) > 1:
            hands[demander] += pile
            turn, alive = demander, {seat for seat in alive if hands[seat]}
    return SEATS[alive.pop()], cards, tricks


def small_deck(rng, players):
    return {"players": players, "ranks": rng.randint(2, 6), "jokers": rng.choice([0, 0, 1, 3])}


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
def test_war_against_a_reference(players):
    rng, outcomes = random.Random(players), set()
    for seed in range(150):
        keys = {
            "limit": rng.choice([5, 60, 60]),
            "ace": rng.choice(["high", "low"]),
            "down": rng.randint(0, 3),
            "pickup": rng.choice(PICKUPS),
            "short": rng.choice(SHORTS),
        }
        game = cardlab.load_game("war", **small_deck(rng, players), **keys)
        played = cardlab.play(game, seed=seed)
        assert summary(played)[:3] == reference_war(dealt(played.deck, players), **keys), game
        outcomes.add(played.outcome)
    assert outcomes >= {*SEATS[:players], "draw", "unfinished"}


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
def test_beggar_my_neighbour_against_a_reference(players):
    rng, outcomes = random.Random(players), set()
    for seed in range(80):
        penalties = {rank: rng.randint(1, 4) for rank in rng.sample(range(4), 2)}
        named = {rank or "Joker": owed for rank, owed in penalties.items()}
        limit = rng.choice([3, 60, 60])
        keys = small_deck(rng, players) | {"limit": limit, "penalties": named}
        played = cardlab.play(cardlab.load_game("beggar-my-neighbour", **keys), seed=seed)
        assert summary(played)[:3] == reference_beggar(
            dealt(played.deck, players), limit, penalties
        ), keys
        outcomes.add(played.outcome)
    assert outcomes >= {*SEATS[:players], "unfinished"}


CHANGES = [
    *((name, {}) for name in GAMES),
    *((name, {"ranks": 20, "suits": 2}) for name in GAMES),
    ("solitaire", {"wrap": True}),
    ("one-handed", {"wrap": True}),
    *(("beggar-my-neighbour", {"players": players, "jokers": 2}) for players in range(2, 7)),
    *(
        ("war", {"players": players, "ranks": 3, "jokers": 1, "pickup": pickup, "short": short})
        for players in (2, 3, 4, 6)
        for pickup in (*PICKUPS, "side-pile", "shuffled")
        for short in SHORTS
    ),
]


@pytest.mark.parametrize(("name", "keys"), CHANGES, ids=str)
def test_cards_are_conserved_at_every_step(name, keys):
    limit = {"limit": 80} if hasattr(cardlab.load_game(name), "limit") else {}
    game = cardlab.load_game(name, **keys, **limit)
    for seed in range(6 if "short" in keys else 2):
        played = cardlab.play(game, seed=seed)
        whole = Counter(load(game).new_deck)
        assert Counter(played.deck) == Counter(data_behind(played).ending.gathered) == whole
        for step in played.steps:
            assert Counter(card for pile in step.piles.values() for card in pile) == whole, step
