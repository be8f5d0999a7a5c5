"""Small games written at random round classes, sets, sorting and rare branches.

Some go outside the subset, or fail in Python. Those must be left to Python.
"""

import random
import textwrap

from random_games import Writer

_METHODS = [
    "def __eq__(self, other):\n    return self.u % 3 == other.u % 3",
    "def __eq__(self, other):\n    return self.u > other.u",
    "def __hash__(self):\n    return self.v % 2",
    "def __lt__(self, other):\n    return (self.v, self.u) < (other.v, other.u)",
    "def __lt__(self, other):\n    return self.u < other.u and self.v < other.v",
    "def __gt__(self, other):\n    return self.v % 3 > other.v % 3",
    "def __le__(self, other):\n    return self.u % 2",
    "def __ge__(self, other):\n    return self.u >= other.v",
    "def __bool__(self):\n    return self.u > self.v",
    "def __len__(self):\n    return self.v % 3",
    "def __iter__(self):\n    yield self.v\n    yield self.u + 1",
    "def __contains__(self, item):\n    return item < self.u",
    "def __getitem__(self, place):\n    return [self.v, 5][place]",
    "def worth(self):\n    return self.u * self.step",
    "@staticmethod\ndef worth():\n    return 9",
    "@classmethod\ndef worth(cls):\n    return cls.step",
    "@property\ndef size(self):\n    return self.v - self.step",
    "@functools.cached_property\ndef size(self):\n    return self.u + 1",
    "size = 4",
    "step = 5",
]
_OPTIONS = ["order=True", "frozen=True", "eq=False", "slots=True", "unsafe_hash=True"]
_SHARED = """
class Suit(enum.IntEnum):
    CLUBS, DIAMONDS, HEARTS, SPADES = range(4)

class Side(enum.Enum):
    LOW, HIGH = 0, 1

class Usual:
    step, size = 2, 3
    def worth(self):
        return self.v

def mixed(n, values):
    for value in values:
        n = (n * 31 + value) % 1000003
    return n + 1
"""

# For each sort of thing: how to make one, and a number that tells any two apart.
_THINGS = {
    "plain": ("Base(I, I) ; Base(I, I) ; Child(I, I)", "o.u * 20 + o.v + isinstance(o, Child)"),
    "card": ("C", "o.get_rank() * 4 + o.get_suit()"),
    "card in a tuple": ("(I % 2, C)", "o[0] + 2 * o[1].get_rank() + 30 * o[1].get_suit()"),
    "pair": ("(I % 3, I) ; (I % 2, Q)", "o[0] * 20 + o[1] + 99 * (o[1] is True)"),
    "list": ("[I % 3, I] ; r[: I % 3] ; [I % 2]", "mixed(0, o)"),
    "set": ("{I % 4, I % 3} ; frozenset(r[: I % 3]) ; {I % 2}", "mixed(0, sorted(o))"),
    "number": ("I % 3 ; I / 2 ; I > 6", "int(o * 2) + 50 * isinstance(o, bool)"),
    "IntEnum": ("Suit(I % 4) ; Suit(I % 4) ; I % 4", "o + 9 * isinstance(o, Suit)"),
    "Enum": ("Side(I % 2) ; Side.LOW ; None", "2 if o is None else o.value"),
}
_THINGS["dataclass"] = _THINGS["named tuple"] = _THINGS["plain"]
_FORMS = {
    "C": "cards[0] ; cards[1] ; cards[2] ; cards[r[3] % 4] ; Card(r[4] % 4, r[5])",
    "I": "r[0] ; r[1] ; r[2] ; r[3] ; r[4] ; r[5] ; r[6] ; n % 5 ; 1",
    "O": "N ; N ; a ; b ; things[0] ; things[-1] ; (O if Q else O)",
    "L": "things ; things ; [O, O] ; [O, a, b] ; (*things, O) ; deque(things) ; things[::-1]",
    "Q": "I < I ; O == O ; O != O ; O in L ; O not in L ; a is b ; a is things[0] ; "
    "[O] == [O] ; (O, I) == (O, I) ; not O",
    "K": "code ; lambda o: code(o) % 3 ; lambda o: (code(o) % 2, -code(o)) ; lambda o: o == a",
    "S": "n += Q ; n += Q ; a = O ; b = O ; a, b = b, O ; things.append(O) ; n += L.count(O) ; "
    "n += L.index(a) if a in L else 7 ; things = sorted(L, key=K, reverse=I > 6) ; "
    "things.sort(key=K) ; a = max(L, key=K) ; b = min(O, O, key=K) ; a = O or O ; "
    "things += [k for k, _ in itertools.groupby(L)][:2] ; yield Move(f'{code(O)}') ; "
    "things.append(a); things.remove(a) ; X ; X ; X",
    "B": "if Q:\nT ; if r[7] == r[8]:\nT ; if r[7] + r[8] > 23:\nT\nelse:\nT ; "
    "for b in list(L)[:3]:\nU",
}
_ORDERED = (
    "n += O < O ; n += O >= O ; n += O > O ; n += O <= O ; n += (I % 2, O) < (I % 2, O) ; "
    "n += [O, O] > [O] ; things.sort() ; things = sorted(L, reverse=I > 6) ; a = max(L) ; "
    "b = min(O, O) ; things.sort(key=lambda o: (code(o) % 2, o))"
)
_HASHED = (
    "n += len(set(L)) ; n += O in set(L) ; n += len({O, O} & set(L)) ; n += {O: 3}.get(O, 5) ; "
    "n += max(Counter(L).values()) ; things = list(dict.fromkeys(L)) ; a = min(set(L), key=code) ; "
    "n += sum(map(code, set(L))) ; b = Counter(L).most_common(1)[0][0] ; n += O in {a: 1, b: 2}"
)
_OF_OBJECTS = (
    "n += O.worth() ; n += O.size ; a.u += 1 ; things[0].v = I ; a.size = I ; n += O[I % 2] ; "
    "n += mixed(0, O) ; n += I in O ; n += len(O) ; n += isinstance(O, Base) ; "
    "n += type(O) is Base ; a = replace(a, v=I) ; a = a._replace(v=I) ; n += O.step"
)
_PLAINEST = {"O": "a ; b ; N", "L": "things", "Q": "I < I", "B": "S"}


def _classes(rng, sort):
    def with_methods(head, *lines):
        lines = (*lines, *rng.sample(_METHODS, rng.choice([0, 0, 1, 2, 4])), "pass")
        return f"{head}:\n" + textwrap.indent("\n".join(lines), "    ") + "\n"

    if sort == "named tuple":
        fields = "class Fields(NamedTuple):\n    u: int\n    v: int = 0\n"
        return fields + with_methods("class Base(Fields, Usual)") + "class Child(Base): pass\n"
    if sort == "dataclass":
        mark = f"@dataclass({', '.join(rng.sample(_OPTIONS, rng.randint(0, 3)))})\n"
        second = rng.choice(["v: int", "v: int = field(default=0, compare=False)"])
        base = with_methods(f"{mark}class Base(Usual)", "u: int", second)
        more = rng.choice(["w: int = 1", "step = 7"])
        return base + with_methods(rng.choice([mark, ""]) + "class Child(Base)", more)
    start = "def __init__(self, u, v):\n    self.u, self.v = u, v"
    return with_methods("class Base(Usual)", start) + with_methods("class Child(Base)")


def _valid_classes(rng, sort):
    """Python itself refuses some mixtures, such as order=True with a __lt__."""
    while True:
        text = _classes(rng, sort)
        try:
            exec(f"{_IMPORTS}{_SHARED}{text}", {"__name__": "__main__"})
        except (TypeError, ValueError):
            continue
        return text


_IMPORTS = "import enum, functools\nfrom dataclasses import *\nfrom typing import NamedTuple\n"


def random_parts(seed):
    """A game's body, and the code above it."""
    rng = random.Random(seed)
    sort = rng.choice([*_THINGS, "plain", "dataclass", "dataclass"])
    making, code = _THINGS[sort]
    has_classes = "Base" in making
    special = rng.choice([_ORDERED, _HASHED, *[_OF_OBJECTS] * has_classes])
    writer = Writer(rng, _FORMS | {"N": making, "X": special}, _PLAINEST)
    lines = [
        f"a, b = {writer.any('N', 1)}, {writer.any('N', 1)}",
        f"things = [{writer.any('N', 1)}, a, {writer.any('N', 1)}, {writer.any('N', 1)}]",
        *(writer.any(kind, 1) for kind in rng.sample("XSB", 3)),
        "n = mixed(n, [code(o) for o in (a, b, *things)])",
    ]
    classes = _valid_classes(rng, sort) if has_classes else ""
    return "\n".join(lines), f"{_SHARED}{classes}\ndef code(o):\n    return {code}\n"
