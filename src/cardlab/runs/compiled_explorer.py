"""The explorer that runs machine code. Python takes over wherever that gives up."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import prod

import numpy as np

from cardlab.cards.card import code_of
from cardlab.chance.stream import word_at
from cardlab.compiler.library import layout
from cardlab.exact.dealer import Pack, Split
from cardlab.exact.tree import Fork, Path
from cardlab.kernels import tree
from cardlab.kernels.compiled_rules import CompiledRules, Workplace
from cardlab.kernels.jit import Array
from cardlab.runs.engine import Logbook
from cardlab.runs.explorer import Explorer
from cardlab.runs.plan import Plan

_ENTRIES = 2**14
_NO_POWER = 2**14  # A prime's power is kept as this and more, so that it is never negative.


class CompiledExplorer(Explorer):
    def __init__(self, plan: Plan, stop: bytearray, log: Logbook) -> None:
        super().__init__(plan, stop, log)
        pack = self.branches.pack
        self._rules = CompiledRules(plan.setup, plan.dealing, len(pack.homes), plan.study)
        self._primes, factorials = _factorials(max(len(pack.deal.pool), len(pack.homes)))
        self._tree = _new_tree(pack, factorials, len(plan.game.measures), plan.must_be_exact)
        self._at = _laid_out(self._rules.workplace, pack, self._tree.backs)
        self._flag = np.frombuffer(stop, np.uint8)

    def weights(self) -> Counter[tuple[int, ...]]:
        self._empty_entries()
        return self._weights

    def fork_at(self, path: Path) -> Fork | None:
        fork, counts = None, self._tree.counts
        for verdict in self._walk(path, probing=True):
            if verdict == tree.FORKS:
                split = self._tree.splits[counts[tree.SPLITS]].tolist()
                sizes = self._tree.bags[split[tree.SOURCE], :-1].tolist()
                fork = Fork(tuple(sizes), split[tree.CARDS])
            elif verdict != tree.PAUSED:  # This raises any mistake. If it does not, count one deal.
                self._fork_in_python(path, self._opened())
        return fork

    def _explore(self, path: Path) -> None:
        counts = self._tree.counts
        for verdict in self._walk(path, probing=False):
            if counts[tree.ENTRIES] == _ENTRIES:
                self._empty_entries()
            if verdict != tree.PAUSED:
                opened, before = self._opened(), self.deals
                self._explore_in_python(tuple(split.draw for split in opened), opened)
                if verdict > 0:
                    self.log.diagnostics[str(self._rules.fault(verdict))] += self.deals - before
            elif self.deals >= self._next_pause:
                self._pause(self._dealer_after(self._opened()), self._at.result.tolist())

    def _walk(self, path: Path, *, probing: bool) -> Iterator[int]:
        """The kernel's verdict, each time that it stops short of the end."""
        steps, counts, turning = [step for draw in path for step in draw], self._tree.counts, False
        self._tree.forced[: len(steps)], counts[tree.FORCED] = steps or 0, len(steps)
        while True:
            counts[tree.DEALS], wanted = 0, 0 if probing else max(1, self._next_pause - self.deals)
            verdict = tree.walk(self._tree, self._at, self._flag, wanted, turning)
            self._check_stop()
            self.deals += int(counts[tree.DEALS])
            self.log.engines["compiled"] += int(counts[tree.DEALS])
            if verdict == tree.DONE:
                return
            if turning := not (verdict > 0 and self._rules.made_room([verdict])):
                yield verdict
            else:
                at, larger = self._at, self._rules.workplace
                self._at = larger._replace(deck=at.deck, gathered=at.gathered, given=at.given)

    def _opened(self) -> list[Split]:
        """The splits that lead to where the kernel is."""
        counts, places = self._tree.counts, self._tree.places.tolist()
        steps = self._tree.steps[: counts[tree.STEPS]].tolist()
        return [
            Split(
                places[split[tree.FIRST] : split[tree.LAST]],
                tuple((s[tree.KIND], s[tree.TAKEN]) for s in steps if s[tree.SPLIT] == number),
            )
            for number, split in enumerate(self._tree.splits[: counts[tree.SPLITS]].tolist())
        ]

    def _empty_entries(self) -> None:
        entries = self._tree.entries[: self._tree.counts[tree.ENTRIES]]
        words, weight_of = self._tree.chances.shape[1], cache(self._weight_of)
        for entry, (*cells, deals) in zip(entries, entries[:, words:].tolist(), strict=True):
            self._weights[tuple(cells)] += deals * weight_of(entry[1:words].tobytes())
        self._tree.slots[:] = self._tree.counts[tree.ENTRIES] = 0

    def _weight_of(self, chance: bytes) -> int:
        powers = (np.frombuffer(chance, np.int16) - _NO_POWER).tolist()
        factors = [pair for pair in zip(self._primes, powers, strict=False) if pair[1]]
        top, bottom = (prod(p ** (way * n) for p, n in factors if way * n > 0) for way in (1, -1))
        return int(self.branches.pack.orders // bottom * top)


def _new_tree(pack: Pack, factorials: Array, measures: int, must_be_exact: bool) -> tree.Tree:
    def zeros(*shape: int) -> Array:
        return np.zeros(shape, np.int64)

    # A place may be opened twice: in a draw, and then by itself.
    steps, kinds, words = 3 * len(pack.homes) + 1, len(pack.bags[0]), factorials.shape[1]
    bags = zeros(len(pack.bags) + steps, kinds + 1)
    bags[: len(pack.bags)] = [[*map(len, bag), sum(map(len, bag))] for bag in pack.bags]
    piles = [[code_of(card) for bag in pack.bags for card in bag[kind]] for kind in range(kinds)]
    stock = np.zeros((kinds, 2 * max(map(len, piles), default=0)), np.uint8)
    for row, pile in zip(stock, piles, strict=True):
        row[: 2 * len(pile)] = pile * 2
    backs = [
        code_of(card) if card else place << layout.PLACE | piles[0][0]
        for place, card in enumerate(pack.known, start=1)
    ]
    chances = zeros(2 * steps, words)
    chances[0, 1:].view(np.int16)[:] = _NO_POWER
    return tree.Tree(
        counts=zeros(5),
        bags=bags,
        roots=len(pack.bags),
        fills=np.array(pack.fills, np.int64).reshape(-1, 2),
        homes=np.array(pack.homes, np.int64),
        backs=np.array(backs, np.int64),
        stock=stock,
        used=zeros(kinds),
        splits=zeros(steps, 6),
        places=zeros(steps),
        steps=zeros(steps, 5),
        forced=zeros(steps, 2),
        factorials=factorials,
        chances=chances,
        slots=np.zeros(2 * _ENTRIES, np.int32),
        entries=zeros(_ENTRIES, words + measures + 2),
        remarks=-must_be_exact,
    )


def _laid_out(at: Workplace, pack: Pack, backs: Array) -> Workplace:
    at.deck[: len(backs)] = at.gathered[: len(backs)] = backs
    doubts = [code_of(card) << 8 | code_of(other) for card, other in pack.doubts]
    at.given[layout.DOUBTS : layout.DOUBTS + 1 + len(doubts)] = [len(doubts), *doubts]
    return at


@cache
def _factorials(most: int) -> tuple[list[int], Array]:
    """The primes up to `most`, and each factorial as a hash and their powers."""
    primes = [n for n in range(2, most + 1) if all(n % factor for factor in range(2, n))]
    powers, numbers = np.zeros((most + 1, len(primes) // 4 * 4 + 4), np.int16), np.arange(most + 1)
    for column, prime in enumerate(primes):
        for power in range(1, most.bit_length()):
            powers[:, column] += numbers // min(prime**power, most + 1)
    salt = np.array([word_at(0, column + 1) for column in range(powers.shape[1])], np.uint64)
    hashes = (powers.astype(np.uint64) @ salt).view(np.int64)
    return primes, np.column_stack([hashes, powers.view(np.int64)])
