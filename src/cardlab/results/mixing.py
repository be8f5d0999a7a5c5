"""How well a shuffle mixes an ordered deck."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

MEASURES = ("rising_sequences", "neighbours_kept")


class Mean(NamedTuple):
    """With its 95% interval, if there is one."""

    mean: float | None
    low: float | None
    high: float | None


class Mixed(NamedTuple):
    """What so many shuffles do. `distance` is from uniform, and known only for riffles."""

    shuffles: int
    games: int
    distance: Fraction | None
    rising_sequences: Mean
    neighbours_kept: Mean


@dataclass(frozen=True, repr=False)
class MixingData:
    """`rows` has one for each count of shuffles. `period` is None if the method draws on chance."""

    method: str
    cards: int
    games: int
    seed: int
    period: int | None
    rows: tuple[Mixed, ...]
    seconds: float
    planned: int

    @property
    def complete(self) -> bool:
        return len(self.rows) == self.planned and self.rows[-1].games == self.games

    @property
    def uniform(self) -> dict[str, Fraction]:
        """Each measure's exact mean for a uniformly random deck.

        Each card but the last is below the next in order with chance 1/2, which starts a rising
        sequence, and directly above it with chance 1/cards.
        """
        pairs = self.cards - 1
        means = 1 + Fraction(pairs, 2), Fraction(pairs, self.cards)
        return dict(zip(MEASURES, means, strict=True))

    def to_dict(self) -> dict[str, Any]:
        """What --json prints."""
        return {
            "method": self.method,
            "cards": self.cards,
            "games": self.games,
            "seed": self.seed,
            "complete": self.complete,
            "period": self.period,
            "uniform": {name: float(mean) for name, mean in self.uniform.items()},
            "rows": [
                row._asdict()
                | {"distance": None if row.distance is None else float(row.distance)}
                | {name: getattr(row, name)._asdict() for name in MEASURES}
                for row in self.rows
            ],
            "notes": self.notes,
            "timing": {"seconds": self.seconds},
        }

    def __repr__(self) -> str:
        return f"<Mixing of {self.cards} cards by {self.method}>"

    @property
    def notes(self) -> list[str]:
        notes = []
        if not self.complete:
            done = sum(row.games for row in self.rows)
            notes.append(
                f"Incomplete: stopped after {done:,} of {self.games * self.planned:,} decks. The "
                f"last row is from {self.rows[-1].games:,}."
            )
        if self.period is not None:
            notes.append(
                "This method leaves nothing to chance, so it never makes a deck random, whatever "
                f"the measures say. Its period is {self.period:,}: that many shuffles restore the "
                "deck."
            )
        return notes
