"""Small games written at random from the subset. They mix aliases, loops, merges and errors."""

import random
import re
import textwrap

ABOVE = """
class Box:
    def __init__(self, items, n):
        self.items, self.n = items, n

    def swap(self, items):
        old, self.items = self.items, items
        self.n += 1
        return old

def pick(items, k):
    for item in items:
        if item % 3 == k % 3:
            return item

def pieces(items):
    for place in range(0, min(len(items), 6), 2):
        yield items[place : place + 2]

def mixed(n, values):
    for value in values:
        n = (n * 31 + value) % 1000003
    return n + 1
"""
_START = """\
x, y, a, b, c, maybe = r[0], r[1], r[2:6], r[6:9], [], None
rows, box, d, s, q = [r[9:11], b], Box(r[11:13], 0), {1: 2}, {r[13]}, deque(r[14:17])
def take():
    nonlocal x, c
    x, c = x + 1, [x] + c[:2]
    return x
"""
_ENDS = [
    *(f"n = mixed(n, {name})" for name in ("a", "b", "c", "q", "box.items", "sorted(s)")),
    "n = mixed(n, (x, y, box.n, -1 if maybe is None else maybe))",
    "n = mixed(n, [mixed(0, row) for row in rows])",
    "n = mixed(n, (key * 7 + value for key, value in d.items()))",
]

# A capital letter stands for any of that kind. T is a block, and U a block in a loop.
_FORMS = {
    "V": "x ; y ; box.n",
    "W": "a ; b ; c ; box.items",
    "I": "V ; V ; V ; 0 ; 1 ; -1 ; 2 ; r[20] ; len(L) ; (I + I) ; (I - I) ; I * I % 11 ; I // I ; "
    "L[I % 3 - 1] ; W.pop() ; W.pop(0) ; take() ; (I if Q else I) ; (maybe or I) ; sum(L) ; "
    "max(L, default=I) ; min(L, key=lambda v: v % 4) ; L.index(I, I % 5 - 2) ; L.count(I) ; "
    "d.get(I, I) ; d[I] ; d.pop(I, 0) ; len(s) ; q.popleft() ; q[-1] ; table.chance.below(5) ; "
    "next((v for v in L if v > I), I) ; sum(u * v for u, v in zip(L, L)) ; len(rows)",
    "Q": "I < I ; I % 2 ; V % 3 == 0 ; W ; not W ; I in L ; I in s ; I in d ; L == L ; L < L ; "
    "W is W ; maybe is None ; maybe ; (Q and Q) ; (Q or Q) ; I <= I < I ; any(v > I for v in L)",
    "L": "W ; W ; W ; W ; [I, I] ; [] ; W[:] ; L[I % 4 :] ; L[: I % 7 - 3] ; L[::-1] ; "
    "(L + L)[:7] ; rows[I % 2] ; rows[-1] ; (L if Q else L) ; (L or L) ; sorted(L) ; list(q) ; "
    "box.swap(L) ; [v + I for v in L[:] if v % 2] ; [*L, I] ; max(rows, key=len) ; "
    "list(d.values())",
    "S": "V = I ; V += I ; V, V = I, I ; W = L ; W = L ; W, W = L, L ; W.append(I) ; L.append(I) ; "
    "W += L[:2] ; W[I % 3] = I ; W[I % 3 : I % 4] = L[:3] ; del W[I % 3] ; W.insert(I, I) ; "
    "W.remove(I) ; W.reverse() ; W.sort(key=lambda v: v % 3) ; W.clear() ; rows.append(L) ; "
    "rows[I % 2] = L ; rows = [L, L] ; W = rows.pop() ; box = Box(L, I) ; d[I % 5] = I ; "
    "s.add(I) ; s.discard(I) ; s = set(L) ; q.append(I) ; q.rotate(I) ; q = deque(L, 3) ; "
    "maybe = pick(L, I) ; maybe = None ; maybe = I ; V, *c = L ; n = mixed(n, L) ; n += I ; "
    "yield Move(f'{I}')",
    "B": "if Q:\nT ; if Q:\nT\nelse:\nT ; for y in L[:4]:\nU ; for _ in range(I % 4):\nU ; "
    "for c in pieces(L):\nU ; for x in (I, I):\nU\nelse:\nT ; for a in rows[:3]:\nU ; "
    "while table.chance.below(3) and Q:\nU ; try:\nT\nexcept (IndexError, ValueError):\nT",
}
_PLAINEST = {"I": "V", "L": "W", "Q": "V % 2", "B": "S"}


class Writer:
    """Puts one of its `forms` for each capital letter, and the `plainest` once it is deep."""

    def __init__(self, rng, forms, plainest):
        self.rng, self.forms, self.plainest = rng, forms, plainest

    def any(self, kind, depth, in_loop=False):
        if kind in "TU":
            return self._block(depth, in_loop or kind == "U")
        forms = self.plainest[kind] if depth <= 0 and kind in self.plainest else self.forms[kind]
        form = self.rng.choice(forms.split(" ; "))
        inner = self.rng.randint(1, 2) if kind == "S" else depth - 1
        return re.sub(r"\b[A-Z]\b", lambda found: self.any(found[0], inner, in_loop), form)

    def _block(self, depth, in_loop):
        rng = self.rng
        lines = [self.any(rng.choice("SSB"), depth, in_loop) for _ in range(rng.randint(1, 3))]
        if in_loop and rng.random() < 0.3:
            leave = f"if {self.any('Q', 1)}:\n    {rng.choice(['break', 'continue'])}"
            lines.insert(rng.randint(0, len(lines)), leave)
        return textwrap.indent("\n".join(lines), "    ")


def random_body(seed):
    rng = random.Random(seed)
    writer = Writer(rng, _FORMS, _PLAINEST)
    blocks = [writer.any("U" if rng.random() < 0.7 else "T", 2) for _ in range(2)]
    blocks[0] = "for _ in range(r[30] % 5):\n" + blocks[0]
    blocks[1] = "for _ in range(1 + r[31] % 2):\n" + blocks[1]
    caught = "\nexcept (LookupError, ValueError, ZeroDivisionError):\n    n += 1\n"
    tried = ["try:\n" + textwrap.indent(block, "    ") + caught for block in blocks]
    return _START + "".join(tried) + "\n".join(rng.sample(_ENDS, rng.randint(2, 6)))
