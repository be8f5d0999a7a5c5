"""Other processes on this machine, for games that are played in plain Python."""

import logging
import signal
import sys
import threading
from collections.abc import Sequence
from itertools import islice

from cardlab.basics.errors import log, note
from cardlab.basics.silence import silence
from cardlab.basics.threads import result_of
from cardlab.loading.usercode.value_digests import Values, changed_values
from cardlab.runs.code import values_in_reach
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool


def process_pool(plans: Sequence[Plan], size: int) -> Pool | None:
    """None, with a note, if no other process would play the very same games.

    loky never runs a script again in its workers, and can send them a class from a notebook.
    """
    pool, plan = None, plans[0]
    try:
        from loky import ProcessPoolExecutor

        executor = ProcessPoolExecutor(
            size, initializer=_settle_in, initargs=(sys.stdout is sys.stderr,)
        )
        pool = Pool(executor, lambda: size, 0.3, close=lambda: _close(executor))
        for plan in plans:
            theirs = executor.submit(_likeness, plan)
            if changed := changed_values(_likeness(plan), result_of(theirs)):
                break
        else:
            kept, pool = pool, None
            return kept
        cause = f"in another process {plan.game.name} differs in {changed[0]}"
    except Exception as error:
        cause = f"{plan.game.name} cannot be played in another process ({type(error).__name__})"
    finally:
        if pool:
            pool.close()
    note(f"Playing on one core, since {cause}.")
    return None


def _settle_in(printing_to_errors: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The first process stops the others.
    log.addHandler(logging.NullHandler())
    if printing_to_errors:
        sys.stdout = sys.stderr


def _likeness(plan: Plan) -> Values:
    """A module that is imported again would lack any changes that were made to it since."""
    with silence():
        first_games = [plan.cells(played) for played in islice(plan.games_from(1), 2)]
    return values_in_reach(plan) | {"the first games": str(first_games)}


def _close(executor: object) -> None:
    executor.shutdown(wait=True, kill_workers=True)  # type: ignore[attr-defined]
    # If Python exits while this thread is still freeing its locks, loky reports them as leaked.
    for thread in threading.enumerate():
        if thread.name == "QueueFeederThread":
            thread.join(0.2)
