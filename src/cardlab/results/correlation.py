"""When the intervals of a carried deck cannot be trusted. docs/statistics.md gives the reasons."""

from collections.abc import Iterable

from cardlab.results.intervals import Estimate
from cardlab.rules.dealing import SITTING, Dealing

WELL_MIXED = 7  # Riffles.
_STIRS = ("riffle", "overhand", "cut-merge")  # The other built-in methods reach only a few orders.
UNLINKED = 2.0  # A spread up to so many times that of independent games may be luck.
_SHIFT = 0.2  # In standard errors.


def riffles(dealing: Dealing) -> int:
    return (dealing.shuffles or 0) * sum(step.name == "riffle" for step in dealing.steps)


def longest_streak(dealing: Dealing, linkages: Iterable[float]) -> float:
    """How alike games in a row may be. A linkage is how many count as one, on average."""
    if not dealing.carried or riffles(dealing) >= WELL_MIXED:
        return 0
    linked = max(linkages)
    if riffles(dealing):
        return linked if linked > UNLINKED else 0
    if dealing.shuffles and any(step.name in _STIRS for step in dealing.steps):
        return min(SITTING, 10 * linked) if linked > UNLINKED else 0
    return SITTING


def is_fragile(estimate: Estimate, least: float, most: float, games: int, streak: float) -> bool:
    """Would one more streak of the most extreme games move the estimate by much of its error?"""
    if estimate.value is None or estimate.error is None or not streak:
        return False
    reach = max(estimate.value - least, most - estimate.value)
    return streak * reach / games > _SHIFT * estimate.error
