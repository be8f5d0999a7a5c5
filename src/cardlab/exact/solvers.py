"""Which solver fits a game. Each one names its class, and the keys that it allows for."""

from cardlab.exact import clock, frustration, negotiation, row
from cardlab.exact.bags import fresh
from cardlab.exact.odds import Odds, OutOfReach
from cardlab.exact.row_rules import RowRules, of_variant
from cardlab.games.clock import Clock
from cardlab.games.frustration import Frustration
from cardlab.games.negotiation import Negotiation
from cardlab.games.one_handed import OneHanded
from cardlab.games.solitaire import Solitaire
from cardlab.notation.deal import Deal
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.traits import DECK_KEYS, fits

_ROW_KEYS = (*DECK_KEYS, "window", "repeat", "moves")


def solve(
    rules: Ruleset, given: Deal | None, workers: int | None = None, *, quickly: bool = False
) -> Odds:
    """The odds by a method that is quicker than playing every deal, or else OutOfReach."""
    game, deal = rules.game, given or fresh(rules.new_deck)
    if not rules.built_in:
        return row.solve(of_variant(rules, deal), deal, workers, quickly=quickly)
    if fits(game, Solitaire, _ROW_KEYS) or fits(game, OneHanded, _ROW_KEYS):
        return row.solve(RowRules.of(game), deal, workers, quickly=quickly)
    if fits(game, Negotiation, (*DECK_KEYS, "stake", "heads", "limit")):
        return negotiation.solve(game, deal)
    if fits(game, Clock, DECK_KEYS):
        return clock.solve(game, deal)
    if fits(game, Frustration, (*DECK_KEYS, "calls")):
        return frustration.solve(game, deal)
    raise OutOfReach(f"no formula is known for these rules of {game.name}")
