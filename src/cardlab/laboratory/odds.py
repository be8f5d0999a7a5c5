"""Exact odds, as the page sets them beside a run."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from cardlab.basics.digests import text_digest
from cardlab.laboratory.asked import Asked
from cardlab.laboratory.figures import lead_of
from cardlab.laboratory.sheets import Data
from cardlab.notation.deal import Deal
from cardlab.results.goal import leading_measure
from cardlab.results.solution import SolutionData
from cardlab.rules.game_base import keys_of
from cardlab.rules.ruleset import Ruleset
from cardlab.views.wording import figure, one_in, percent, safe


def problem_of(code: str | None, name: str, rules: Ruleset, given: Deal | None = None) -> str:
    """It is the same wherever the same odds are asked for."""
    return text_digest(ascii((code, name, keys_of(rules.game), str(given))))[:16]


def exact_odds(solution: SolutionData) -> Data:
    about, value = solution.about, lead_of(solution)[1].value
    measure = leading_measure(about)
    fraction = solution.measures[measure].mean if measure in solution.measures else None
    if value is None:
        text = "none"
    elif about.has_wins:
        fraction, text = (
            solution.win_probability,
            f"{percent(value, 6)}, or {one_in(value, 6)}".replace(" in ", "\xa0in\xa0"),
        )
    else:
        text = figure(value, 6)
    return {
        "value": value,
        "text": text if value else "0",
        "fraction": str(fraction),
        "method": safe(solution.method),
        "outcomes": {name: float(chance) for name, chance in solution.outcomes.items()},
        "shares": {
            name: [(value, str(chance)) for value, chance in chances.items()]
            for name, chances in solution.odds.measures.items()
        },
    }


def known_odds(asked: Asked, histograms: Sequence[Data]) -> Data | None:
    """With a share for each bar of a run's histograms. Real shuffles get a perfect one's odds."""
    dealing = asked.dealing
    is_shuffled = dealing.shuffles is not None
    exact = asked.solved.get(problem_of(asked.form["code"], asked.name, asked.rules, dealing.given))
    if not exact or (is_shuffled and dealing.given):
        return None
    return {
        "name": "Exact, for a perfect shuffle" if is_shuffled else "Exact",
        **{part: exact[part] for part in ("value", "text", "fraction", "method")},
        "bars": [
            _shares(exact, each["measure"], [bar["span"] for bar in each["bars"]])
            for each in histograms
        ],
    }


def _shares(exact: Data, measure: str | None, spans: list[Any]) -> list[float]:
    if measure is None:
        return [exact["outcomes"][name] for name in spans]
    chances = [(value, float(Fraction(p))) for value, p in exact["shares"].get(measure, [])]
    ended = sum(chance for _, chance in chances)  # A run's bars leave out the other games.
    return [
        sum(p for value, p in chances if low <= value and (high is None or value <= high)) / ended
        for low, high in (spans if ended else ())
    ]
