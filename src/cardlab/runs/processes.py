"""Other processes on this machine, for games that are played in plain Python."""

import logging
import signal
import sys
from contextlib import suppress
from itertools import islice

from cardlab.basics.errors import log
from cardlab.basics.threads import result_of
from cardlab.compiler.fingerprints import fingerprint
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool


def process_pool(plan: Plan, size: int) -> Pool | None:
    """None if no other process would play the very same games.

    loky never runs a script again in its workers, and can send them a class from a notebook.
    """
    with suppress(Exception):
        from loky import ProcessPoolExecutor

        executor = ProcessPoolExecutor(
            size, initializer=_settle_in, initargs=(sys.stdout is sys.stderr,)
        )
        pool, same = Pool(executor, lambda: size, 0.3, close=lambda: _close(executor)), False
        try:
            same = result_of(executor.submit(_likeness, plan)) == _likeness(plan)
        finally:
            if not same:
                pool.close()
        return pool if same else None
    return None


def _settle_in(printing_to_errors: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The first process stops the others.
    log.addHandler(logging.NullHandler())
    if printing_to_errors:
        sys.stdout = sys.stderr


def _likeness(plan: Plan) -> object:
    """A module that is imported again would lack any changes that were made to it since."""
    first_games = [plan.row(played) for played in islice(plan.games_from(1), 2)]
    return fingerprint((type(plan.game), [step.apply for step in plan.dealing.steps])), first_games


def _close(executor: object) -> None:
    executor.shutdown(wait=True, kill_workers=True)  # type: ignore[attr-defined]
