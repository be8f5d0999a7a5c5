"""Games written at random round one part of the subset: text, zip, fractions, draws or print."""

import random

from random_games import Writer

_WHOLE = "r[0] ; r[1] ; r[2] - 7 ; r[3] % 2 ; r[4] % 3 ; 0 ; 2 ; -3"
_FORMS = {
    "text": {
        "E": "n = n * 2 + bool(M) ; n += 1 if M else 2 ; n = n * 3 + (not M) ; "
        "if (told := M):\n    n += 5\n    yield Move(told + '!')",
        "M": "None ; '' ; 'Yes.' ; F ; F ; (M if I % 2 else M) ; (M or M) ; (M and M) ; say(I)",
        "F": "f'{I}' ; f'Turn {cards[I]}.' ; str(cards[I]) ; (F + F) ; ('' + F) ; F.upper() ; "
        "'{} left'.format(I) ; ('%d' % (I)) ; (' '.join(map(str, r[:I])) or 'none').title() ; "
        "('A: ' + ' '.join(map(str, r[:I])))",
    },
    "zip": {
        "E": "for column in zip(*R):\n    n = mixed(n, column) ; n += len(list(zip(*R))) ; "
        "a, b = zip(*[(x, -x) for x in r[:I]])\nn = mixed(n, a + b) ; "
        "n = mixed(n, map(sum, zip(*R, strict=I % 2 == 0))) ; "
        "rows = R\nfor column in zip(*rows):\n    n = mixed(n, column)\n    rows.clear()",
        "R": "[r[k : k + I % 4] for k in range(I)] ; [r[k : r[k] // 2] for k in range(I % 4)] ; "
        "[r[:3], r[3 : 6 + I % 2]] ; [list(each) for each in zip(*R)] ; R[::-1]",
    },
    "fractions": {
        "E": "n += A ; n = n * (A) / 7 ; n -= Q ; n = A if Q else n ; n += (A).denominator",
        "A": "Fraction(I, I) ; Fraction(I, 8) ; Fraction(3, 2) ; Fraction('0.95') ; THIRD ; -A ; "
        "(A + A) ; (A - (I)) ; ((I) - A) ; A * (I) ; A * A ; A / A ; ((I) / A) ; abs(A) ; "
        "max(A, A) ; sum([A, A]) ; Fraction(A, I)",
        "Q": "(A < A) ; (A >= I) ; (I == A) ; (A != A) ; bool(A) ; (float(A) > .4) ; (A * .5 < 1)",
    },
    "decimals": {
        "E": "n += D ; n = D",
        "D": "(I) / 128 ; (I) * 0.95 ; (I) / 7 ; (I) * 2.5e-6 ; (r[5] + 0.5) / 1e6 ; (D + D) ; "
        "-D ; table.chance.random() * 7e7 ; 1.0 * r[6] ; (I) * 1e-9",
    },
    "draws": {
        "E": "n = mixed(n, [card.rank * 4 + card.suit for card in table.draw(K)]) ; "
        "n = mixed(n, table.draw(K, by=Y)) ; n += table.draw()[0].rank ; "
        "n = mixed(n, [len(each) for each in table.draw(K, lambda c: WORDS[c.suit])]) ; "
        "n = mixed(n, [a * 20 + b for a, b in table.draw(by=lambda c: (c.is_red(), c.rank))])",
        "K": "r[0] ; r[1] - 2 ; r[2] * 3 ; 5 ; 0",
        "Y": "Card.get_suit ; Card.is_red ; operator.attrgetter('rank') ; "
        "lambda card: min(card.rank, I)",
    },
    "print": {
        "E": "print(P) ; print(P, P, sep='-') ; print() ; print(*cards[:I], end='') ; "
        "print(P, *r[:I], P, flush=True)\nn += len(r)",
        "P": "r.pop() ; f'{cards[I]}' ; Loud(r) ; None ; cards[:3] ; r[I] // (I)",
    },
}
_PLAINEST = {"M": "say(r[7]) ; None ; ''", "F": "f'{r[8]}'", "R": "[r[: r[9]], r[9:]]"}
_PLAINEST |= {"A": "Fraction(r[8] - 7, r[9]) ; THIRD", "D": "r[10] / 3"}
TOPICS = list(_FORMS)
ABOVE = """
THIRD, WORDS = Fraction(1, 3), ("club", "diamond", "heart", "a spade")

def say(k):
    if k % 3:
        return f"That is {k}."

def mixed(n, values):
    return functools.reduce(lambda n, value: (n * 31 + value) % 1000003, values, n) + 1

class Loud:
    def __init__(self, items):
        self.items = items

    def __str__(self):
        return str(self.items.pop())
"""


def random_body(topic, seed):
    writer = Writer(random.Random(seed), _FORMS[topic] | {"I": _WHOLE}, _PLAINEST)
    lines = [writer.any("E", 3).replace("\n", "\n    ") for _ in range(5)]
    caught = "except (ValueError, ZeroDivisionError):\n    n += 11\n"
    return "".join(f"try:\n    {line}\n{caught}" for line in lines)
