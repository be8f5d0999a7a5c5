"""When a run stops."""

from dataclasses import dataclass

from cardlab.basics import limits
from cardlab.basics.numbers import read_count, read_share
from cardlab.loading.description import Description
from cardlab.rules.game import Game

DEFAULT_GAMES, DEFAULT_CEILING = 10**6, 10**10


@dataclass(frozen=True)
class Goal:
    """Stop at `games`, or sooner if the win rate is known to within the share `precision`.

    With a `measure`, it is the mean of that which must be known.
    """

    games: int
    precision: float | None = None
    measure: str | None = None


def read_goal(games: object, precision: object, measure: str | None = None) -> Goal:
    if games is None:
        games = DEFAULT_GAMES if precision is None else DEFAULT_CEILING
    count = read_count(games, "games", 1, limits.GAMES)
    return (
        Goal(count)
        if precision is None
        else Goal(count, read_share(precision, "precision"), measure)
    )


def leading_measure(game: Game | Description) -> str | None:
    """A game with only one outcome has no win rate, so its first measure takes that place."""
    return game.measures[0] if game.measures and len(game.outcomes) == 1 else None


def next_look(games: int) -> int:
    """The next count at which precision is judged. These are fixed, and at most 1/16 apart."""
    step = 1 << max(10, games.bit_length() - 5)
    return (games // step + 1) * step
