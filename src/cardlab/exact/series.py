"""Counting a row game's deals by solving the equations. docs/exact.md explains the method."""

from collections import Counter
from itertools import permutations, product
from math import isqrt, log2, prod
from typing import NamedTuple

from cardlab.basics.progress import progress
from cardlab.basics.threads import cores, result_of, threads
from cardlab.exact.bags import is_fresh, orders_of
from cardlab.exact.equations import Equations, Reductions, Row, StartPositions
from cardlab.exact.odds import OutOfReach
from cardlab.exact.opening import Opening, in_every_naming
from cardlab.exact.row_rules import RowRules
from cardlab.notation.deal import Deal

_MOST_KINDS, _MOST_WINDOWS = 4, 1024
_MOST_WORK = 10**13  # Multiplications, overestimated: some minutes.
QUICK_WORK = 10**11  # A second or two.
# The tables of all the threads together stay within the first. Only a fresh deck's may be larger.
_USUAL_BYTES, _MOST_BYTES = 170 * 10**6, 700 * 10**6
_BYTES = 64  # For one degree of one series.


class Problem(NamedTuple):
    """All that is to be worked out, which is the equations at each point modulo each prime."""

    equations: Equations
    order: int  # That of the root of unity.
    points: dict[Row, int]  # Each with the number of points that it stands for.
    primes: list[int]
    total: int  # What the answers must add up to.

    @property
    def work(self) -> int:
        """The multiplications, overestimated."""
        each = self.equations.starts[-1] * _degrees(self.equations) ** 2 // 2
        return len(self.points) * len(self.primes) * each

    @property
    def room(self) -> int:
        """The bytes that one thread needs."""
        series = self.equations.known + len(self.equations.unknowns)
        return series * _degrees(self.equations) * _BYTES


def count(problem: Problem, workers: int | None = None) -> dict[int, int]:
    """For each number of cards left, a whole number in proportion to its chance."""
    workers = min(workers or cores(), max(1, _USUAL_BYTES // problem.room))
    residues = _evaluate(problem, workers)
    lefts = problem.equations.answers
    ways = {left: _join({p: residues[p][left] for p in problem.primes}) for left in lefts}
    assert sum(ways.values()) == problem.total
    return ways


def pose(rules: RowRules, deal: Deal) -> Problem:
    """Set up the equations, or find that they are out of reach. This needs no compiled code."""
    opening = Opening(rules, deal)
    kinds, cards, order = len(opening.kinds), opening.cards_to_come, opening.most_of_a_kind + 1
    if kinds > _MOST_KINDS or kinds**rules.game.window > _MOST_WINDOWS:
        raise OutOfReach("too many kinds of card")
    kept = {}
    for window in product(range(kinds), repeat=rules.game.window):
        indices = rules.kept(bytes(opening.kinds[kind] for kind in window))
        kept[window] = None if indices is None else tuple(window[i] for i in indices)

    symmetries = _symmetries(kept, kinds)
    evaluations = order ** (kinds - 1) / len(symmetries) * (cards * log2(kinds) / 24 + 1)
    if evaluations * len(kept) * cards**3 / 8 > _MOST_WORK:
        raise OutOfReach("too much work")

    def posed(positions: StartPositions, symmetries: list[Row]) -> Problem:
        equations = Equations(kept, rules.game.repeat, positions, cards)
        total = sum(ways * orders_of(c) for row in positions.values() for c, ways in row.items())
        # A coefficient is summed whole before it is reduced, and must fit in 64 bits.
        widest = max(map(int.__sub__, equations.starts[1:], equations.starts))
        primes = _primes(order, isqrt(2**63 // (max(widest, 4) * _degrees(equations))), total)
        problem = Problem(equations, order, _points(order, symmetries), primes, total)
        if problem.work > _MOST_WORK:
            raise OutOfReach("too much work")
        if problem.room > (_MOST_BYTES if is_fresh(deal) else _USUAL_BYTES):
            raise OutOfReach("too large a table")
        return problem

    # Renaming the suits changes no odds. So all the namings of a position can be solved together,
    # and together they are as symmetrical as a fresh deck.
    positions = opening.positions()
    together = in_every_naming(positions, symmetries)
    try:
        return posed(together, symmetries)
    except OutOfReach:
        if len(together) == len(positions):
            raise
    return posed(positions, symmetries[:1])  # Fewer equations, at more points.


def _degrees(equations: Equations) -> int:
    return equations.cards // equations.stride + 1


def _symmetries(kept: Reductions, kinds: int) -> list[Row]:
    """The renamings of kinds that do not change the moves. The first renames nothing."""

    def rename(row: Row | None, names: Row) -> Row | None:
        return None if row is None else tuple(names[kind] for kind in row)

    return [
        names
        for names in permutations(range(kinds))
        if all(kept[rename(row, names) or ()] == rename(kept[row], names) for row in kept)
    ]


def _primes(order: int, below: int, total: int) -> list[int]:
    """Primes that have roots of unity of this order, and whose product is above `total`."""
    primes: list[int] = []
    candidate = below - (below - 1) % order
    while prod(primes) <= total:
        if all(candidate % factor for factor in range(2, isqrt(candidate) + 1)):
            primes.append(candidate)
        candidate -= order
    return primes


def _points(order: int, symmetries: list[Row]) -> dict[Row, int]:
    """One point from each set of points that give the same term, with the size of the set."""
    # A point gives each kind a power of the root. The degree fixes the first kind's count, so
    # that kind can keep the power 0.
    seen: set[Row] = set()
    alike: dict[Row, int] = {}
    for point in product([0], *[range(order)] * (len(symmetries[0]) - 1)):
        if point not in seen:
            same = {tuple((point[k] - point[s[0]]) % order for k in s) for s in symmetries}
            seen |= same
            alike[point] = len(same)
    return alike


def _powers_of_root(order: int, prime: int) -> list[int]:
    roots = (pow(base, (prime - 1) // order, prime) for base in range(2, prime))
    cycles = ([pow(root, power, prime) for power in range(order)] for root in roots)
    return next(cycle for cycle in cycles if len(set(cycle)) == order)


def _evaluate(problem: Problem, workers: int) -> dict[int, Counter[int]]:
    """For each prime, the answers modulo that prime: their averages over all the points."""
    from cardlab.exact.evaluating import Evaluator
    from cardlab.kernels.series import POINTS

    evaluator, points = Evaluator(problem.equations), list(problem.points)
    batches = [points[start : start + POINTS] for start in range(0, len(points), POINTS)]
    jobs = list(product(problem.primes, batches))
    powers = {prime: _powers_of_root(problem.order, prime) for prime in problem.primes}
    residues = {prime: Counter[int]() for prime in problem.primes}
    everywhere = sum(problem.points.values())
    with threads(workers) as pool:
        futures = [pool.submit(evaluator.at, batch, powers[prime], prime) for prime, batch in jobs]
        for done, ((prime, batch), future) in enumerate(zip(jobs, futures, strict=True)):
            progress.get()(done, len(jobs), "parts")
            shares = [problem.points[point] * pow(everywhere, -1, prime) for point in batch]
            for left, values in result_of(future).items():
                residues[prime][left] += sum(map(int.__mul__, values, shares))
    return residues


def _join(residues: dict[int, int]) -> int:
    """The Chinese remainder theorem."""
    modulus = prod(residues)
    parts = (r * (modulus // p) * pow(modulus // p, -1, p) for p, r in residues.items())
    return sum(parts) % modulus
