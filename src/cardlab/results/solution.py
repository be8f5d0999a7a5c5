"""A game's exact odds."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any

from cardlab.basics.amounts import Amount, exactly, spelled
from cardlab.exact.odds import Odds
from cardlab.loading.description import Description
from cardlab.results.goal import leading_measure
from cardlab.results.intervals import Estimate
from cardlab.rules.dealing import Dealing


@dataclass(frozen=True)
class Distribution:
    """The exact chance of each value of a measure, out of all deals, with the least value first."""

    probabilities: dict[Amount, Fraction]

    @property
    def mean(self) -> Fraction | None:
        """The mean over the deals that end, or None if none does."""
        return self._moment(1) if self.probabilities else None

    @property
    def sd(self) -> float | None:
        """The standard deviation, over the same deals."""
        return sqrt(self._moment(2) - self._moment(1) ** 2) if self.probabilities else None

    def _moment(self, power: int) -> Fraction:
        terms = (exactly(value) ** power * p for value, p in self.probabilities.items())
        return sum(terms, Fraction(0)) / sum(self.probabilities.values())


@dataclass(frozen=True)
class ExactGroup:
    """The chance of one `value` of a measure, and the chance of a win if it comes."""

    value: Amount
    probability: Fraction
    win_probability: Fraction


@dataclass(frozen=True, repr=False)
class SolutionData:
    """The exact `win_probability`, `outcomes` and `measures`, and the `method` that gave them."""

    odds: Odds
    about: Description
    dealing: Dealing
    grouped_by: str | None = None

    @property
    def win_probability(self) -> Fraction:
        return self.outcomes[self.about.outcomes[0]]

    @property
    def outcomes(self) -> dict[str, Fraction]:
        """The chance of each of the game's outcomes."""
        return {name: self.odds.outcomes.get(name, Fraction(0)) for name in self.about.outcomes}

    @property
    def measures(self) -> dict[str, Distribution]:
        """Each measure that the method gives. Values that cannot happen are left out."""
        return {name: Distribution(dict(each)) for name, each in self.odds.measures.items()}

    @property
    def by(self) -> dict[Amount, ExactGroup] | None:
        """For each value of the measure that --by names."""
        if self.grouped_by is None:
            return None
        chances, wins = self.odds.measures[self.grouped_by], self.odds.wins[self.grouped_by]
        return {v: ExactGroup(v, p, wins.get(v, Fraction(0)) / p) for v, p in chances.items()}

    @property
    def win_estimate(self) -> Estimate:
        return Estimate(float(self.win_probability))

    def mean(self, name: str | None) -> Estimate:
        exact = self.measures[name].mean if name else None
        return Estimate(None if exact is None else float(exact))

    def shares(self, name: str) -> dict[Amount, float]:
        """Of all deals, for each value of a measure."""
        return {value: float(chance) for value, chance in self.odds.measures[name].items()}

    @property
    def method(self) -> str:
        """How the odds were found, in sentences."""
        return self.odds.method

    def to_dict(self) -> dict[str, Any]:
        """What --json prints."""
        groups = [
            {name: str(part) for name, part in vars(group).items()} | {"value": value}
            for value, group in (self.by or {}).items()
        ]
        return {
            **self.about.to_dict(),
            "settings": self.dealing.to_dict(),
            "win_probability": str(self.win_probability),
            "outcomes": {name: str(p) for name, p in self.outcomes.items()},
            "measures": {
                name: {
                    "mean": None if each.mean is None else str(each.mean),
                    "sd": each.sd,
                    "probabilities": {spelled(v): str(p) for v, p in each.probabilities.items()},
                }
                for name, each in self.measures.items()
            },
            "by": None if self.by is None else {"measure": self.grouped_by, "groups": groups},
            "method": self.method,
        }

    def __repr__(self) -> str:
        lead = leading_measure(self.about)
        answer = f"a mean of {self.measures[lead].mean}" if lead else self.win_probability
        return f"<Solution of {self.about.label}: {answer}>"
