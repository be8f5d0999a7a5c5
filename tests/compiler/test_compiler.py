"""Compiled rules are never silently different: they play as Python does, or leave it to Python."""

import pytest
from both_ways import PRELUDE, faults_of, game_of, run_cell

from cardlab.compiler import study
from cardlab.compiler.inference import Inference
from cardlab.compiler.program import NotCompiled

ABOVE = """
class Suit(enum.IntEnum):
    CLUBS, DIAMONDS, HEARTS, SPADES = range(4)

class Colour(enum.Enum):
    RED, BLACK = "red", "black"

class Score(NamedTuple):
    points: int
    wins: int = 0

@dataclass(order=True)
class Bid:
    level: int
    cards: list = field(default_factory=list, compare=False)

class Wild:
    def __eq__(self, other):
        return True

class Contrary:
    def __ne__(self, other):
        return False

def adder(k):
    return lambda x: x + k

def first_over(ranks, limit):
    for rank in ranks:
        if rank > limit:
            return rank

def scored(ranks):
    for rank in ranks:
        yield Move("One more.")
    return len(ranks)

def mixed(values):
    return functools.reduce(lambda n, value: (n * 31 + value) % 1000003, values, 7)

@dataclass
class Raise(Bid):
    by: int = 0

class Rank:
    def __init__(self, card):
        self.rank = card.get_rank()
    def __eq__(self, other):
        return self.rank == other.rank
    def __hash__(self):
        return self.rank % 2
    def __lt__(self, other):
        return self.rank + 3 < other.rank

class Joker(Rank):
    def __eq__(self, other):
        return True

class Aloof:
    def __eq__(self, other):
        return False

class Backwards(Score):
    def __lt__(self, other):
        return self.points > other.points

class ByPoints(Score):
    def __eq__(self, other):
        return self.points == other.points

class Capped(Score):
    def __new__(cls, points):
        return super().__new__(cls, min(points, 10))

@dataclass
class Bonus:
    points: int
    paired: InitVar[bool] = False
    def __post_init__(self, paired=False):
        self.points += 100 * paired

class Evens(list):
    def __iter__(self):
        return (x for x in self[:] if x % 2 == 0)

class Chips:
    def __get__(self, owner, cls=None):
        return owner.held
    def __set__(self, owner, n):
        owner.held = max(0, n)

class Gambler:
    chips = Chips()

HALVES = {Fraction(k, 2): k for k in range(9)}
POINTS, FACES, KEPT = {1: 11, 10: 10, 13: 4}, {11, 12, 13}, []
"""

# Each of these compiles, and no game of it is left to Python.
IN_THE_SUBSET = {
    "numbers": "n = int(r[0] / r[1] * 100) + (r[0] - 7) // 3 + -r[2] % 5 + (r[3] > 6) + 2**r[4]",
    "a filter": "n = mixed([x for x in r if x > r[0]] + [x for x in r[:9] if 3 < x <= r[1]])",
    "a filter of two types": "n = len([x for x in [first_over(r[:2], 9), r[2]] if x != r[3]])",
    "a filter that changes things": "n = mixed([x for x in r[:9] if x < r.pop()]) + len(r)",
    "seats, with their own piles": """
        seats = [Bid(0), Bid(1), Bid(2)]
        for rank in r[:9]:
            seats[rank % 3].cards.append(rank)
        n = mixed(seats[r[9] % 3].cards)""",
    "seats that trade piles": """
        a, b = Bid(0), Bid(1)
        for rank in r[:9]:
            (a if rank % 2 else b).cards.append(rank)
            if rank > 9:
                a.cards, b.cards = b.cards, a.cards
        n = mixed(a.cards)""",
    "a shuffle of any length": "n = mixed(table.chance.shuffled(r[: r[0] - 1]))",
    "below zero": "n = cards[0].get_rank() - cards[1].get_rank() - 13",
    "constant text": "n = (table.coin().flip() == 'Heads') + 'CDHS'.index('SHDC'[r[0] % 4])",
    "None": "n = (first_over(r[:3], 9) or 0) + (next((x for x in r[:4] if x < 3), None) is None)",
    "slices": """
        r[r[0] : r[1]] = r[-r[2] :: -3]
        del r[r[3] :: r[4] - 7 or 2]
        r.insert(r[0] - 7, r.pop(0))
        n = mixed(r + r[-99:3] + r[5:-60:-2])""",
    "index": "n = r.index(r[-1], -r[0]) + r.index(r[20], 3, -r[1])",
    "a slice copies": "a, b = r, r[:]\na += [1]\nb = b + [2, 3]\nn = len(r) * 100 + len(b)",
    "deque": """
        d = deque(r[:9])
        d.rotate(r[0] - 7)
        d.extendleft(r[9:12])
        d[1] = d.pop() + d.popleft()
        n = mixed(d)""",
    "maxlen": """
        d = deque(r[:9], maxlen=r[0] % 6)
        d += r[9:11]
        d.appendleft(r[12])
        n = mixed(d)""",
    "piles": """
        deck, pile, player = CardDeck(cards), CardPile(), Player()
        for _ in range(9):
            pile.add_card(deck.deal())
        pile.remove_at(r[0] % 9 + 1)
        player.add_pile(pile)
        n = mixed(card.get_rank() for card in player.cards())""",
    "Deck": "d = Deck()\nd.initialize()\nd.deal()\nn = d.index(cards[0]) if cards[0] in d else -1",
    "functions": """
        def bump(by=1):
            nonlocal n
            n += by
        bump((yield from scored(r[: r[0]])))
        for rank in r[:3]:
            if (twice := adder(rank)(rank)) > 20:
                bump(by=twice)
                break
        else:
            bump()""",
    "comprehensions": """
        n = sum(a * b for a, b in zip(r, reversed(r)) if a > 3) + all(map(bool, r[:3]))
        n += max(enumerate(r), key=lambda pair: pair[1])[0] + min(r[:0], default=4)
        n += sum(a + b == 11 for a, b in itertools.combinations(r[:9], 2))""",
    "combinations": "n = mixed(mixed(some) for some in itertools.combinations(r[:5], r[9] % 7))",
    "sorting": "n = mixed(c.get_suit() for c in sorted(cards[:20], reverse=r[0] > 6))",
    "a key sees an empty list": "r = r[:9]\nr.sort(key=r.count)\nn = mixed(r)",
    "constants": "n = POINTS.get(r[0], 0) + (r[1] in FACES) + (len({x for x in r[:4]}) == 3)",
    "sets": """
        a, b = set(r[:6]), {x * 9 - 20 for x in r[6:12]} | set(r[12:15])
        n = mixed(sorted(a & b) + sorted(b - a)) + a.isdisjoint(r[20:22])""",
    "a frozenset is not changed": "a = b = frozenset(r[:3])\na |= {20}\nn = len(b)",
    "a set in any order": """
        five = r[:5]
        n = max(five.count(x) for x in set(five)) + sum([x * x for x in set(five)])
        n += any(x > 11 for x in set(five)) + len({x % 3 for x in set(five)})""",
    "dicts": """
        d = defaultdict(list)
        for place, rank in enumerate(r[:12]):
            d[rank].append(place)
        del d[r[0]]
        n = mixed(key * len(places) for key, places in d.copy().items())""",
    "Counter": "n = (Counter(r[:1]) == Counter(r[1:2])) + 2 * Counter(r[:9]).most_common(2)[1][0]",
    "groupby": """
        n = mixed(key * len(list(group)) for key, group in itertools.groupby(sorted(r[:20])))
        n += mixed(key for key, _ in itertools.groupby(cards, key=Card.is_red))""",
    "zip": """
        pairs = itertools.zip_longest(r[: r[0]], r[: r[1]], fillvalue=0)
        rest = iter(r)
        n = mixed(a - b for a, b in pairs)
        n += len(list(zip(r[:3], (x for x in rest)))) + next(rest)""",
    "cycle reads a list as it goes": """
        seats = r[:3]
        turns = itertools.cycle(seats)
        seats[1] = 50
        n = mixed(next(turns) for _ in range(7))""",
    "operator": """
        n = functools.reduce(operator.mul, r[:4]) + sum(map(operator.lt, r, r[1:]))
        n += functools.partial(first_over, limit=r[0])(r + [99])
        n += mixed(itertools.accumulate(itertools.dropwhile(lambda x: x < 9, r), max))""",
    "enums": """
        colour = Colour.RED if cards[0].is_red() else Colour.BLACK
        n = (colour is Colour.RED) + 2 * Suit(cards[1].get_suit()) + len(colour.value)""",
    "records": """
        points, wins = Score(r[0])._replace(wins=r[1])
        n = points * wins + (Bid(r[2]) >= Bid(r[3], [1])) + max(Bid(r[4]), Bid(r[5])).level""",
    "kept on self for one game": """
        self.stock, self.total = list(r), 0
        while self.stock[-1] != 1:
            self.total += self.stock.pop()
        n = self.total""",
    "a card equals an object": "n = int(cards[0] == Wild())",
    "except": """
        few = r[:3]
        try:
            n = few.pop(r[0] - 6)
            n += few.index(r[4]) + POINTS[r[5]]
        except (IndexError, KeyError):
            n += 100 * len(few)
        except ValueError:
            n -= 100""",
    "a case that misses sets no name": """
        match r[0], r[1] % 2:
            case n, 0:
                pass""",
    "narration that plays": "deck = CardDeck(cards)\nyield Move(f'{deck.deal()}')\nn = len(deck)",
    "narration of objects": "yield Move(f'{Bid(r[0])!r} {Score(r[1])} {cards[0]!r} {repr(r)}')",
    "a position that goes on": "n = sum(table.repeats(x) for x in r[:20])",
    "a position that leaves things out": """
        for n in range(49):
            if table.repeats(r[n : n + 2]):
                break""",
    "a position with a star": """
        k = r[0] % 2 + 1
        n = table.repeats(r[:k]) + 2 * table.repeats(*r[:k]) + 4 * table.repeats(r[0])""",
    "formats": """
        side = "low" if r[0] < 7 else "high"
        yield Move("%s %5.1f%% %s" % (cards[0], r[0], r) + f"{side:>{r[0]}} {r[1] / 3:.0%}")
        yield Move("{:3d} {who:^9} {!r}".format(r[0], Bid(r[1]), who=side))""",
    "chance": "n = table.chance.below(10**15) + table.chance.below(513)",
    "lists that outlast their turn": """
        rows, last, older = [], [], []
        for a in r[:5]:
            for b in r[5:8]:
                last, older = [a, b], last
                rows.append(older)
                older.append(last[0])
        n = mixed(x for row in rows for x in row)""",
}

# Each of these is a hazard. It may be refused, or have games left to Python.
HAZARDS = {
    "overflow": "for rank in r:\n    n = n * 13 + rank\nn %= 1000",
    "overflow in a library": "n = functools.reduce(operator.mul, r) % 1000 + math.prod(r) % 7",
    "a long shift": "n = (1 << 57 + r[0]) % 1000",
    "a negative power": "n = int(2 ** (r[0] - 7) * 100)",
    "division by zero": "n = 5 // (r[0] - r[1])",
    "no value yet": "if r[0] > 6:\n    late = 1\nn = late",
    "a set's order": "n = mixed(set(x * 5 for x in r[:4]))",
    "a set's pop": "n = set(r[:4]).pop()",
    "a set's order, by a tie": "n = max(set(r[:4]), key=r[:4].count)",
    "a set's order, by a card": "n = max(card for card in set(cards[:9])).get_suit()",
    "a set's order, by a change": "n = sum(x * r.pop() for x in set(r[:4]))",
    "a set's order, by a variable": "m = sum((n := x) for x in set(r[:4]))",
    "kept on self": "if r[0] > 6:\n    self.last = r[0]\nn = self.last",
    "kept in a global": "KEPT.append(1)\nn = len(KEPT)",
    "a float and a large int": "n = int(2**53 + r[0] > float(2**53))",
    "a deque that changes": "d = deque(r)\nfor x in d:\n    if x == r[0] == 1:\n        d.pop()",
    "a pile that changes": "d = CardDeck(cards)\nfor card in d:\n    n += d.deal().get_rank()",
    "a list that changes": "for x in r:\n    r.remove(x)\nn = mixed(r)",
    "is": "n = int(Card(cards[0].get_suit(), r[0]) is cards[0])",
    "kept functions": """
        old = adder(0)
        for rank in r[:4]:
            new = adder(rank)
            n, old = n + old(1), new""",
    "listed functions": """
        adders = []
        for rank in r[:4]:
            adders.append(adder(rank))
            n += adders[0](1)""",
    "a generator used twice": "g = (x for x in r)\nn = sum(g) + sum(g)",
    "StopIteration": """
        few = iter(r[: r[0]])
        try:
            n = sum(next(few) for _ in range(7))
        except StopIteration:
            n = -1""",
    "the deck or a tuple": "n = int((cards if r[0] > 6 else tuple(r))[1] == cards[1])",
    "a star and a key": "n = max(*r[:5], key=lambda x: -x)",
    "keys": "n = int({x: 0 for x in r[:2]}.keys() == set(r[:2]))",
    "__ne__": "n = int(Contrary() != 1)",
    "a slice of a deque": "n = len(deque(r)[1:3])",
    "a deque's pop": "n = deque(r).pop(0)",
    "a list below a tuple": "n = int(r < tuple(r))",
    "a set with a list": "n = len(set(r) | r)",
    "a card as a number": "yield Move('%d' % cards[0])",
    "too few values": "yield Move('{} {}'.format(r[0]))",
    "too many values": "yield Move('%d' % (r[0], r[1]))",
    "a fraction as a whole number": "yield Move(f'{r[0] / 2:d}')",
    "a format for None": "yield Move('{:d}'.format(r[0] if r[0] > 3 else None))",
    "a field of an object": "yield Move('{0.nothing}'.format(Bid(r[0])))",
    "replace on a named tuple": "n = replace(Score(r[0]), points=2).points",
    "a set below a list": "n = int(set(r[:3]) <= r)",
    "a set above a number": "n = int({r[0]} > r[1])",
    "no hash": "n = len({Bid(r[0])})",
    "no highlight": "yield Move('Look.', None)",
    "a reversed pile": "n = len(list(reversed(CardDeck(cards))))",
    "an item of a pile": "n = CardDeck(cards)[-1].rank",
    "text that may be empty": "n = int(bool(' '.join(map(str, r[: r[0] % 2]))))",
    "text that is cut": "n = int(bool(f'{r[0]}'[1:]) + bool('%.*s' % (r[0] % 2, cards[0])))",
    "an empty pile as text": "n = int(bool(f'{CardDeck(cards[: r[0] % 2])}'))",
    "print to a file": "import sys\nprint(n, file=sys.stderr)",
    "print with a bad end": "print(n, end=r[0] % 2 or None)",
    "a Fraction as a key": "n = {Fraction(2): 5}.get(r[0], 0) + HALVES.get(r[1], 0)",
    "a Fraction and a float": "n = int(Fraction(r[0], 10) == r[0] / 10)",
    "a huge Fraction": "n = sum(Fraction(1, x * 1009 + y) for x, y in zip(r, r[1:]))",
    "a draw by the card": "n = table.draw(4, by=lambda card: card)[0].suit",
    "a draw by None": "n = len(table.draw(1, by=lambda card: None))",
    "a draw past the end": "n = len(table.draw(r[0] * 5) + table.draw(r[1] - 2))",
    "a measure that is too large": "n = r[0] * 1e8 + 0.5 if r[1] % 2 else r[0] * 1e17",
    "a measure that is no number": "n = math.inf if r[0] > 9 else None if r[0] > 4 else 1",
    "no measures": "return Ending('won', None)",
    "an enum in a position": "n = int(table.repeats(Colour.RED))",
    "an enum in a set": "n = int(min({Suit(x % 4) for x in r[:3]}) is Suit.CLUBS)",
    "an inherited order": "n = int(Raise(r[0] % 2, by=r[1]) > Raise(r[2] % 2, by=r[3]))",
    "a subclass answers first": "n = int(Rank(cards[0]) == Joker(cards[1]))",
    "a tuple's own __lt__": "n = max(Backwards(x) for x in r[:3]).points",
    "a tuple's own __eq__": "n = int(ByPoints(r[0] % 2, 1) != ByPoints(r[1] % 2, 2))",
    "a tuple's own __new__": "n = Capped(r[0]).points",
    "InitVar": "n = Bonus(0, r[0] > 6).points",
    "a list's own __iter__": "n = next(iter(Evens(r)))",
    "a descriptor": "g = Gambler()\ng.chips = r[0] - 7\nn = g.chips",
    "a look that is none": "table.show('deck', r, 'deck')",
    "a pile that is none": "table.show('deck', r[0])\nyield Move('Look.')",
    "sorting tuples of cards": "n = mixed(x for _, x in sorted(zip(cards, range(52, 0, -1))))",
    "sorting sets": "n = mixed(sum(s) for s in sorted({x % 3, x % 4} for x in r))",
    "sorting by a partial order": "n = mixed(x.rank for x in sorted(map(Rank, cards)))",
    "a set of objects": "n = len({Rank(card) for card in cards[:9]})",
    "`in` tries `is` first": "a = Aloof()\nn = (a in [a]) + [a].count(a) + ([a] == [a])",
    "NaN": "x = math.inf * (r[0] % 2)\nn = int(x in [x])",
    "a sum that starts with a fraction": "n = int(sum(r[:4], 1 / 3) >= sum(r[:4]) + 1 / 3)",
    "a sum of fractions": "n = int(sum(x / 10 for x in r) * 2**47)",
}


def _game(body):
    return game_of(body.lstrip("\n"), ABOVE)


@pytest.mark.parametrize("name", IN_THE_SUBSET)
def test_the_subset_compiles_and_plays_as_python_does(name):
    assert faults_of(_game(IN_THE_SUBSET[name]), 60) == set()


@pytest.mark.parametrize("name", HAZARDS)
def test_a_hazard_changes_no_game(name):
    try:
        faults_of(_game(HAZARDS[name]), 60)
    except NotCompiled as refusal:
        assert str(refusal).startswith("cell-")
        assert "has failed" not in str(refusal)


@pytest.mark.slow
@pytest.mark.parametrize(
    "turn",
    [
        "x = (x * x + r[1]) % 1009",
        "x = x + 1 if x < 700 * r[1] else x - r[2] * r[3]",  # A lead-in of thousands of turns.
        "x = (x + (table.chance.below(3) if turn < 9 * r[1] else 1)) % (r[2] + 4)",
        "x, last = (x * 3 + 1) % 47, None if x % 3 else cards[x] if x % 2 else 'even'",
        "x = (x + 1) % (r[2] * 3)\n    yield Move('On.')",
    ],
)
def test_a_loop_is_found_at_its_first_repeat_or_not_before_a_limit(turn):
    game = game_of(f"""
x, last = r[0], None
for turn in range(r[4] ** 4 + 3):
    if table.repeats(x, last):
        yield Move("A loop.")
        return Ending("loop", {{"n": turn}})
    {turn}
n = x""")
    type(game).max_moves = 16
    assert faults_of(game, 30) == set()


def test_a_pile_that_is_shown_again_keeps_its_place():
    game = game_of("""
        table.show(f"pile {n + r[0]}", [])
        table.show("rest", cards[1:])
        yield Move("Again.")
        table.show(f"pile {n + r[0]}", cards[:1])""")
    assert faults_of(game, carried=True) == set()


def test_a_pile_that_is_shown_again_before_the_first_move_keeps_its_place():
    game = game_of("")
    text = f"""{PRELUDE}
def play(self, table):
    piles = [list(table.cards[:26]), list(table.cards[26:])]
    for i in range(2):
        table.show(f"p{{i}}", piles[i])
    if table.cards[0].is_red():
        for i in range(1):
            table.show(f"p{{i}}", piles[i][::-1])
    yield Move("")
    return Ending("won", {{"n": 0}})"""
    type(game).play = run_cell(text)["play"]
    assert faults_of(game, carried=True) == set()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("hand = ()\nwhile sum(hand) < 17:\n    hand += (r.pop(),)", "hand is a tuple that grows"),
        (
            "a = b = ()\nfor x in r[:9]:\n    if x % 2:\n        a += (x,)\n    else:\n"
            "        b += (x,)\nn = int(a > b)",
            "[ab] is a tuple that grows",
        ),
        ("n = len(list(itertools.product(*[r[:2] for k in range(r[0])])))", "a star before a list"),
        ("n = PAIRS[r[0], r[1]]", "only for keys that are whole numbers"),
        ("n = LONG[r[0]]", "a constant list of over 512 items"),
        ("def f(k):\n    return f(k - 1) if k else 0\nn = f(r[0])", "itself"),
        ("n = twice20(r)", "too long to compile"),
    ],
)
def test_a_refusal_comes_soon_with_its_true_cause_and_is_kept(body, cause, monkeypatch):
    above = "LONG = list(range(600))\nPAIRS = {divmod(k, 20): k for k in LONG}\n"
    above += "def twice0(r):\n    return r[0]\n" + "".join(
        f"def twice{k + 1}(r):\n    return twice{k}(r) - twice{k}(r)\n" for k in range(20)
    )
    game = game_of(body, above)
    for _ in range(2):
        with pytest.raises(NotCompiled, match=cause):
            faults_of(game)
        monkeypatch.setattr("cardlab.compiler.translate.translate", None)
        study._recent.clear()


def test_a_crash_of_the_compiler_is_not_blamed_on_the_game(monkeypatch):
    game = game_of("n = r[0] + 4242")
    with monkeypatch.context() as broken:
        broken.setattr(Inference, "join", None)
        with pytest.raises(NotCompiled, match=r"compiler has failed here.*report"):
            faults_of(game)
    assert faults_of(game) == set()
