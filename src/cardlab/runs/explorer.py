"""Playing every deal below a path of the tree, with the cards dealt face down. This is Python's."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from cardlab.basics.errors import InputError
from cardlab.basics.silence import silence
from cardlab.cards.card import code_of
from cardlab.exact.bags import Draw
from cardlab.exact.dealer import Dealer, Piles, Split, TooCoarse
from cardlab.exact.face_down import FaceDownDeck
from cardlab.exact.tree import Fork, Path, TooMany, size_of
from cardlab.rules.playing import Abandoned, finish
from cardlab.runs.engine import Logbook, alone
from cardlab.runs.plan import Plan, Played
from cardlab.runs.witnesses import Witness

_LONGEST_SPELL = 2**19  # Deals between two pauses.
_FEW_DEALS, _TRIALS = 2_000, 256


class Unsettled(Exception):
    """The cards that were opened do not settle how the game comes out."""


class _Trail:
    """The draws for one game after another, which between them take every way below a path."""

    def __init__(self, path: Path, *, stops_at_fork: bool = False) -> None:
        self._path, self._stops = path, stops_at_fork
        self._levels: list[tuple[Draw, Iterator[Draw]]] = []  # A draw, and those yet to be tried.
        self._depth = 0
        self.fork: Fork | None = None

    def choose(self, bag: Piles, cards: int) -> Draw:
        depth = self._depth
        if depth == len(self._levels):
            fork = Fork(tuple(map(len, bag)), cards)
            if self._stops and depth == len(self._path) and not self.fork:  # A game may catch this.
                self.fork = fork
                raise Abandoned
            options = fork.draws(self._path[depth] if depth < len(self._path) else ())
            self._levels.append((next(options), options))
        self._depth += 1
        return self._levels[depth][0]

    def is_on_new_ground(self) -> bool:
        return self._depth >= max(len(self._levels), len(self._path))

    def turn(self) -> bool:
        """Go back to the last fork that has another way, if there is one."""
        self._depth = 0
        while self._levels:
            options = self._levels.pop()[1]
            if draw := next(options, None):
                self._levels.append((draw, options))
                return True
        return False


class Explorer:
    """For one task. `weights` has the weight of the deals with each outcome and measures' cells."""

    def __init__(self, plan: Plan, stop: bytearray, log: Logbook) -> None:
        self.plan, self.stop, self.log, self.branches = plan, stop, log, plan.branches
        self.deals, self._weights = 0, Counter[tuple[int, ...]]()
        self._deck, self._number = FaceDownDeck(self.branches.pack), 1
        self._chance = random.Random(0)
        self._next_pause, self._next_doubt = 1, 4 * self.branches.expected + _FEW_DEALS

    def weights(self) -> Counter[tuple[int, ...]]:
        return self._weights

    def fork_at(self, path: Path) -> Fork | None:
        return self._fork_in_python(path)

    def explore(self, number: int) -> None:
        self._number = number
        self._explore(self.branches.paths[number - 1])

    def _explore(self, path: Path) -> None:
        self._explore_in_python(path)

    def _fork_in_python(self, path: Path, opened: Sequence[Split] = ()) -> Fork | None:
        trail = _Trail(path, stops_at_fork=True)
        with silence():
            self._play(trail, opened)
        return trail.fork

    def _explore_in_python(self, path: Path, opened: Sequence[Split] = ()) -> None:
        """`opened` has the places of the path's draws, if compiled code has chosen those."""
        trail, before = _Trail(path), self.deals
        while True:
            dealer, cells = self._play(trail, opened)
            self._weights[tuple(cells[:-2])] += dealer.weight
            self.deals += 1
            if self.deals >= self._next_pause:
                self._pause(dealer, cells)
            if not trail.turn():
                break
        self.log.engines["readable"] += self.deals - before

    def _dealer(self, trail: _Trail, opened: Sequence[Split]) -> Dealer:
        dealer = Dealer(self.branches.pack, trail.choose)
        dealer.fill_braces()
        for split in opened[len(dealer.splits) :]:
            dealer.open(split.places)
        return dealer

    def _dealer_after(self, opened: Sequence[Split]) -> Dealer:
        return self._dealer(_Trail(tuple(split.draw for split in opened)), opened)

    def _play(self, trail: _Trail, opened: Sequence[Split]) -> tuple[Dealer, list[int]]:
        """The cells mean nothing if the trail has stopped at a fork."""
        plan, dealer, cells = self.plan, Dealer(self.branches.pack, trail.choose), list[int]()
        with suppress(Abandoned, InputError), alone(plan):
            dealer = self._dealer(trail, opened)
            table = plan.table(1, self._deck.deal(dealer, trail.is_on_new_ground))
            table.draw = self._deck.draw
            cells = plan.cells(Played(table, finish(plan.rules, table, self._check_stop), ()))
        self._check_stop()
        if self._deck.finer:
            raise TooCoarse(self._deck.finer)
        if not trail.fork and (not cells or (cells[-1] and plan.must_be_exact)):
            with alone(plan), silence():  # Real cards give the message.
                raise plan.fault_in(1, dealer.some_deck(self._chance)) or Unsettled()
        return dealer, cells

    def _pause(self, dealer: Dealer, cells: list[int]) -> None:
        """Now and then, hand in a witness, and see that the count is not running away."""
        self._next_pause = self.deals + min(self.deals, 8 * self.log.gap or _LONGEST_SPELL)
        # If few deals stand for all, and nothing is proved of the game, each needs many trials.
        trials = 1 if self.plan.is_proved or self._number > 1 else 1 + _TRIALS // self.deals
        for _ in range(trials if self.log.gap else 0):
            deck = self.branches.pack.relabelled(dealer.some_deck(self._chance), self._chance)
            self.log.witnesses.append(Witness(self._number, cells, True, bytes(map(code_of, deck))))
        if self.deals > self.branches.most:
            raise TooMany(self.branches.expected)
        if self.deals > self._next_doubt:  # The estimate has missed a large part of the tree.
            self._next_doubt = 16 * self.deals
            scout, most = type(self)(self.plan, self.stop, Logbook()), self.branches.most
            path = tuple(split.draw for split in dealer.splits)
            sizes = [size_of(scout.fork_at, most, path[:depth]) for depth in (1, 2, 4, 8, 16)]
            if max(size.least for size in sizes) > most:
                raise TooMany(max(size.likely for size in sizes))

    def _check_stop(self, *move: object) -> None:
        if self.stop[0]:
            raise Abandoned
