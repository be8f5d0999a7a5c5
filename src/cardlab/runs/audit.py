"""The audit: Python plays some of a run's games again, to see that they come out the same.

For compiled rules that checks the compiler. For a game that Python plays, it checks that the seed
repeats the game. Its budget is counted in moves, so that it is the same on every machine.
"""

from contextlib import nullcontext

from cardlab.basics.errors import InputError
from cardlab.basics.silence import silence
from cardlab.cards.card import card_of, code_of
from cardlab.rules.playing import Abandoned, MoveBudget
from cardlab.runs.code import reach_of
from cardlab.runs.engine import alone
from cardlab.runs.plan import Plan
from cardlab.runs.witnesses import COMPILED_GAP, READABLE_GAP, Witness

_FOR_SAMPLES, _FOR_RECORDS = 15_000, 60_000  # Moves to start with. More are earned.
_A_DEAL = 10  # Dealing takes about as long as so many moves.


class Disagreement(Exception):
    """Compiled code has played a game otherwise than Python does."""

    def told(self, what_follows: str) -> str:
        return (
            f"Compiled code and Python disagree on {self}, so {what_follows}. "
            "Please report this fault in cardlab, with the game's code."
        )


class Audit:
    def __init__(self, plan: Plan, engine: str, repeatable: bool = True) -> None:
        self.repeatable = repeatable
        self._plan, self._in_python = plan, engine == "readable"
        self._gap = _gap(plan, engine) if repeatable else 0
        self._records = plan.records()
        self._waiting: dict[object, Witness] = {}
        self._opening: list[Witness] = []  # In Python, a game may change as it goes on.
        self._for_samples, self._for_records = MoveBudget(_FOR_SAMPLES), MoveBudget(_FOR_RECORDS)
        self._games = self._samples = self._next_look = 0

    @property
    def gap(self) -> int:
        """One game in so many is a sample. With 0, there is nothing to doubt or to learn."""
        return self._gap if self.repeatable else 0

    def review(self, plan: Plan, games: int, witnesses: list[Witness]) -> None:
        """Take in a task's witnesses, in order. Call `catch_up` before the plan's deals change."""
        if self._in_python and (plan is not self._plan or not self._opening):
            self._opening = witnesses[:1]
        self._plan = plan
        self._games += games
        earned = games * self._for_samples.spent / max(1, self._samples) / (self.gap or 1)
        self._for_samples.left += 2 * earned
        self._for_records.left += earned
        for witness in sorted(witnesses, key=lambda witness: witness.number):
            broken = self._records.broken_by(witness.cells)
            if witness.is_sample and self._replay(witness, self._for_samples):
                self._waiting = {name: w for name, w in self._waiting.items() if name not in broken}
            else:
                self._waiting |= dict.fromkeys(broken, witness)
        # Most records soon fall, so they wait. Half of their budget is kept for the last.
        if self._games >= self._next_look and self._for_records.left > _FOR_RECORDS / 2:
            self._next_look = 2 * self._games
            self.catch_up()

    def catch_up(self) -> None:
        holders = {witness.number: witness for witness in self._waiting.values()}
        self._waiting = {}
        for witness in (*holders.values(), *self._opening):
            self._replay(witness, self._for_records)

    def _replay(self, witness: Witness, budget: MoveBudget) -> bool:
        """Whether there were moves enough to reach a verdict."""
        if budget.left <= 0 or not self.repeatable:
            return False
        budget.spend(_A_DEAL)
        self._samples += budget is self._for_samples
        try:
            with alone(self._plan), silence() if self._in_python else nullcontext():
                agrees = self._agrees(witness, budget)
        except Abandoned:
            return False
        except InputError:
            agrees = False
        if not (agrees or self._in_python):
            raise Disagreement(
                self._plan.name_of(witness.number, [*map(card_of, witness.deck or b"")])
            )
        self.repeatable &= agrees
        return True

    def _agrees(self, witness: Witness, budget: MoveBudget) -> bool:
        plan, number = self._plan, witness.number
        if witness.deck is None:
            return plan.cells(plan.play(number, plan.deck(number), budget.watch)) == witness.cells
        cards = list(map(card_of, witness.deck))
        cards = cards if self._in_python else plan.after_own_shuffle(number, cards)
        played = plan.play(number, cards, budget.watch)
        if witness.next_deck:
            passed_on = played.gathered
            if not plan.dealing.has_own_shuffle:
                passed_on = plan.deck(number + 1, passed_on)
            if bytes(map(code_of, passed_on)) != witness.next_deck:
                return False
        return plan.cells(played) == witness.cells


def _gap(plan: Plan, engine: str) -> int:
    if plan.built_in:
        return 0
    if engine != "readable":
        return COMPILED_GAP
    if plan.study.program:  # A card that is dealt face down is not quite a real one.
        return COMPILED_GAP if plan.setup.face_down else 0
    return 1 if reach_of(plan).has_hidden_chance else READABLE_GAP
