"""What an exact method gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self

Weights = Mapping[str, Mapping[Any, int]]


@dataclass(frozen=True)
class Odds:
    """Chances out of all deals. What cannot happen may be left out, and so may a whole measure.

    A measure covers only the deals that end, so its chances may add up to less than 1. They
    are kept in order of value, without those that are 0.
    """

    outcomes: Mapping[str, Fraction]
    method: str  # How it was found, in sentences.
    measures: Mapping[str, Mapping[Any, Fraction]] = field(default_factory=dict)
    # For each measure that the method can tell it of: the chance of a value together with a win.
    wins: Mapping[str, Mapping[Any, Fraction]] = field(default_factory=dict)
    deals: int | None = None  # How many were told apart, if cards were opened as they were seen.

    def __post_init__(self) -> None:
        vars(self)["measures"] = {
            name: {value: chance for value, chance in sorted(chances.items()) if chance}
            for name, chances in self.measures.items()
        }

    @classmethod
    def from_weights(
        cls, outcomes: Mapping[str, int], method: str, measures: Weights, wins: Weights
    ) -> Self:
        """From the summed weights of the deals with each outcome, and with each value."""
        total = sum(outcomes.values())

        def chances(weights: Mapping[Any, int]) -> dict[Any, Fraction]:
            return {name: Fraction(weight, total) for name, weight in weights.items()}

        shares, won = ({name: chances(part[name]) for name in part} for part in (measures, wins))
        return cls(chances(outcomes), method, shares, won)


def won_or_lost(win: Fraction) -> dict[str, Fraction]:
    return {"won": win, "lost": 1 - win}


class OutOfReach(Exception):
    """No method can give these odds in fair time and memory. The message says why."""


class NeedsCompiling(OutOfReach):
    """A method could give these odds, if compiled code could run here."""
