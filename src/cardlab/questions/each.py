"""Driving `each`: its rows are handed on in order, as they come."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Self

from cardlab.basics.errors import InputError, RunError, note
from cardlab.basics.threads import progress
from cardlab.results.rows import Columns, Wanted
from cardlab.rules.dealing import LANES, SITTING
from cardlab.runs.audit import Audit, Disagreement
from cardlab.runs.determinism import follows_its_seed, refuse_the_random_module, why_unrepeatable
from cardlab.runs.engines import choose_engine
from cardlab.runs.listed_task import Bundle, FindListedRows, sample_plans
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool, Workers
from cardlab.runs.row_task import FindRows, Found
from cardlab.runs.scheduler import Tasks

Take = Callable[[Columns], None]


@dataclass(frozen=True)
class Listing:
    plan: Plan
    first: int
    games: int
    wanted: Wanted
    workers: Workers
    bundles: Sequence[Bundle] = ()  # The deals, if the user lists them.

    @property
    def fewest_rows(self) -> int:
        """As many as are certain before any game is played."""
        return self.games if all(self.wanted.allowed) and not self.wanted.top else 0

    def in_python(self, disagreement: Disagreement) -> Self:
        note(disagreement.told("the run starts again in plain Python"))
        return replace(self, workers=replace(self.workers, engine="readable"))

    def play(self, take: Take) -> None:
        """If it is cut short, `take` has had the rows of the games so far.

        A Disagreement comes out only if `take` has had rows, which are then not to be trusted.
        """
        best, done, stop, taken = self.wanted.no_rows(), 0, None, False
        try:
            with self.workers.pool([self.plan]) as pool, closing(self._results(pool)) as results:
                for found in results:
                    if found:
                        if self.wanted.top:
                            best = self.wanted.joined(best, found.columns)
                        elif found.columns[0]:
                            taken = True
                            take(found.columns)
                        done += found.games
                        if found.mistake:
                            raise InputError(str(found.mistake)) from found.mistake.__cause__
                    progress.get()(done, self.games, "games")
        except Disagreement as disagreement:
            if taken:
                raise
            self.in_python(disagreement).play(take)
            return
        except (KeyboardInterrupt, InputError, RunError) as error:
            stop = error
        if best[0]:
            take(best)
        if stop:
            if done:
                note(f"Incomplete: stopped after {done:,} of {self.games:,} games.")
            raise stop

    def _results(self, pool: Pool) -> Generator[Found | None, None, None]:
        """Each task's result in order, and None now and then while it waits."""
        plans = sample_plans(self.plan, self.bundles) or [self.plan]
        refuse_the_random_module(plans[0])
        engine = pool.engine
        for plan in plans:
            engine = choose_engine(plan, engine)
        audit, said = Audit(plans[0], engine, follows_its_seed(plans[0])), False
        for job, done, end in self._jobs(plans[0], engine):
            tasks = Tasks(job, done, end, pool, audit, most=self._task_size)
            try:
                while done < end:
                    found = tasks.next_result()
                    done += found.games if found else 0
                    if not said and (said := not audit.repeatable):
                        note(f"No seed can repeat these rows: {why_unrepeatable(self.plan)}")
                    yield found
            finally:
                tasks.abandon()

    def _jobs(self, plan: Plan, engine: str) -> Iterator[tuple[FindRows, int, int]]:
        """Each with the number of the game before its first, and that of its last."""
        if not self.bundles:
            yield FindRows(plan, engine, self.wanted), self.first - 1, self.first - 1 + self.games
        for bundle in self.bundles:
            job = FindListedRows(plan, engine, self.wanted, bundle)
            yield job, bundle.first - 1, bundle.first - 1 + len(bundle.shapes)

    @property
    def _task_size(self) -> int:
        """A task's rows wait in memory. A carried deck needs a sitting for each lane."""
        if self.wanted.top:
            return self.games
        return LANES * SITTING if self.plan.dealing.carried else 2**15
