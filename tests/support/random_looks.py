"""Small games written at random, which look at their cards in every sort of way."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations
from types import SimpleNamespace

BYS = [
    "Card.get_suit",
    "Card.is_red",
    "lambda c: c.rank",
    "lambda c: c.rank > 1",
    "lambda c: (c.rank + c.suit) % 2",
    "lambda c: c.rank == n % 3",
    "lambda c: c.suit == {card}.suit",
    "lambda c: c == {card}",
    "lambda c: 0 if c in hand else c.rank",
    "lambda c: min(c.rank, 2)",
]
LOOKS = [
    "{card}.rank",
    "{card}.suit",
    "{card}.is_red()",
    "{card}.rank == 2",
    "2 < {card}.rank",
    "{card}.suit != 1",
    "{card}.suit in (0, 2)",
    "(5, 1, 4, 1)[{card}.rank]",
    "{{1: 3, 2: 3}}.get({card}.rank, 0)",
    "{card} < {card}",
    "{card} == {card}",
    "{card} == Card(1, 2)",
    "{card} in hand",
    "len(set(hand))",
    "len({{c.rank for c in hand}})",
    "max([{card}, {card}]).suit",
    "sum(c.rank == 1 for c in hand)",
    "table.repeats({card})",
    "table.repeats(hand, n % 2)",
]
SOURCES = {
    "deal": ["table.cards[{place}]", "table.cards[-1]", "pile[-1]", "table.hands()[1][0]"],
    "draws": ["hand[0]", "hand[-1]"],
}


def written(seed, size, compiles):
    """The text of a function `game`, for a deck of this size."""
    rng = random.Random(seed)
    ways = rng.choice([["deal"], ["draws"], ["deal", "draws"]])
    cards, looks = [each for way in ways for each in SOURCES[way]], rng.sample(LOOKS, 3)

    def filled(pattern):
        while "{card}" in pattern:
            card = rng.choice(cards).format(place=rng.randrange(size))
            pattern = pattern.replace("{card}", card, 1)
        return pattern.format()

    first = rng.randint(1, 2)
    left = size - first if "draws" in ways else 0
    lines = ["n = 0" if compiles else "n = int(hex(0), 16)"]
    lines += [f"hand = table.draw({first})" if left else f"hand = list(table.cards[:{first}])"]
    lines += ["pile = list(table.cards[1:])"] * ("deal" in ways)
    for _ in range(rng.randint(2, 5)):
        choices = [f"n = 3 * n + ({filled(rng.choice(looks))})"] * 3
        choices += [filled('yield Move(f"{{{card}}} {{{card}.suit}}")')]
        choices += ["pile.insert(0, pile.pop())", "hand.append(pile[0])"] * ("deal" in ways)
        if left and rng.random() < 0.5:
            count = rng.randint(1, min(3, left))
            left -= count
            by = f"table.draw({count}, by={filled(rng.choice(BYS))})"
            choices = [f"n = 3 * n + sum({by})", f"n += {by}[0]"]
            choices += [f"hand += table.draw({count})", f"table.draw({count})"]
        condition = f"if {filled(rng.choice(looks))}: " if rng.random() < 0.3 else ""
        lines.append(condition + rng.choice(choices))
    body = "".join(f"    {line}\n" for line in [*lines, "return n / 4"])
    return f"from cardlab import Card, Move\n\ndef game(table):\n{body}"


def decks_that_fit(deal):
    """Each as often as its chance."""
    for drawn in permutations(deal.pool, deal.places.count(None)):
        cards = iter(drawn)
        decks = [[card or next(cards) for card in deal.places]]
        for start, end in deal.braces:
            decks = [
                [*deck[:start], *inside, *deck[end:]]
                for deck in decks
                for inside in permutations(deck[start:end])
            ]
        yield from decks


def by_brute_force(game, deal):
    """The chance of each value, on a table that owes nothing to cardlab's."""
    values = Counter(_value(game, tuple(deck)) for deck in decks_that_fit(deal))
    return {value: Fraction(count, values.total()) for value, count in values.items()}


def _value(game, cards):
    left, seen = list(cards), []

    def draw(n=1, by=None):
        drawn = sorted((left.pop(0) for _ in range(n)), key=lambda c: (c.rank, c.suit))
        return drawn if by is None else sorted(map(by, drawn))

    def repeats(*position):
        seen.append(repr(position))
        return seen[-1] in seen[:-1]

    def hands():
        return cards[0::2][::-1], cards[1::2][::-1]

    playing = game(SimpleNamespace(cards=cards, draw=draw, repeats=repeats, hands=hands))
    try:
        while not isinstance(playing, float):
            next(playing)
    except StopIteration as stop:
        return stop.value
    return playing
