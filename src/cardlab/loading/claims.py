"""What a game of one's own is said to ignore: proved by the compiler, or else tested."""

import copy
import io
import weakref
from collections import defaultdict
from collections.abc import Sequence
from contextlib import redirect_stderr, suppress
from dataclasses import replace
from itertools import takewhile
from math import inf
from numbers import Integral

from cardlab.basics.errors import InputError, note, quote
from cardlab.basics.silence import silence
from cardlab.cards.card import Card, code_of
from cardlab.chance.stream import deal
from cardlab.compiler.program import Facts, Look
from cardlab.compiler.setup import Setup
from cardlab.compiler.study import study
from cardlab.notation.deal import Deal
from cardlab.rules.game import Game
from cardlab.rules.playing import Abandoned, MoveBudget, finish, set_table
from cardlab.rules.ruleset import Ruleset, setting_of
from cardlab.rules.traits import BUILT_IN

_SEED = 0
_MOVES_A_DEAL = 100  # At the most, on average.
_MOVES_A_GAME = 2_000
_FEW_DEALS = 160

# By a game's id. Each `play` of a game loads it again, and need not test or tell of it again.
_told: dict[int, str] = {}


def examined(rules: Ruleset) -> Ruleset:
    """With all that can be known of the game now. Its code may have changed since it was made."""
    _check_values(rules.game)
    if len({rules.kinds[code_of(card)] for card in rules.new_deck}) == len(set(rules.new_deck)):
        return rules  # It takes no two different cards as alike, so there is no claim to judge.
    return _judged(rules)


def _check_values(game: Game) -> None:
    ignores, most = setting_of(game, "ignores"), setting_of(game, "max_moves")
    if not isinstance(ignores, str | None) or ignores not in ("suits", "ranks", None):
        raise InputError(
            f'{game.name}: ignores must be "suits", "ranks" or None, not {quote(ignores)}.'
        )
    if most is not None and (type(most) is bool or not isinstance(most, Integral) or int(most) < 1):
        raise InputError(
            f"{game.name}: max_moves must be a whole number from 1 up, or None, not {quote(most)}."
        )


def _judged(rules: Ruleset) -> Ruleset:
    game, stated = rules.game, _claims_it_itself(rules.game)
    program = study(Setup.of(replace(rules, game=copy.copy(game)))).program
    if not program:
        if not stated:
            return replace(rules, sees_all=True)
        rules = replace(rules, only_as_stated=True, unproved=True)
        if _told.get(id(game)) != "tested":
            try_claim(rules, None, _FEW_DEALS)
            _remember(game, "tested")
        return rules

    if seen := _seen_in_spite_of(rules, program.facts):
        if stated and _told.get(id(game)) != seen:
            note(f'{game.name} says ignores = "{rules.ignored}", but {seen}. It is not believed.')
            _remember(game, seen)
        return replace(rules, sees_all=True)
    if _keeps_kinds(rules, program.facts):
        return rules
    # Cards that were unlike in a position must stay so, unless the game itself says otherwise.
    return replace(rules, only_as_stated=stated, sees_all=not stated)


def _remember(game: Game, verdict: str) -> None:
    _told[id(game)] = verdict
    weakref.finalize(game, _told.pop, id(game), None)


def _claims_it_itself(game: Game) -> bool:
    """Or has it only inherited the claim from a built-in game?"""
    claimant = next(cls for cls in type(game).__mro__ if "ignores" in vars(cls))
    return "ignores" in vars(game) or not any(issubclass(each, claimant) for each in BUILT_IN)


def _seen_in_spite_of(rules: Ruleset, facts: Facts) -> str | None:
    suits, ranks = {Look.SUITS, Look.COLOURS}, {Look.RANKS, Look.RANKS_BY_RULE}
    if facts.looks & (suits if rules.ignored == "suits" else ranks):
        return "it can look at them"
    if Look.TWINS in facts.looks and len(set(rules.new_deck)) < len(rules.new_deck):
        return "it can ask whether two cards are equal, and its deck has twins"
    return None


def _keeps_kinds(rules: Ruleset, facts: Facts) -> bool:
    """Whether the base game's finer kinds, such as plain cards, are still alike to this one."""
    if rules.alike_ranks is None:
        return True
    if Look.RANKS in facts.looks:
        return False
    rule, answers = getattr(copy.copy(rules.game), rules.traits.card_rule), defaultdict(set)
    try:
        for card in rules.new_deck:
            answers[rules.kinds[code_of(card)]].add(answer := rule(card))
            if type(answer) is not int:
                return False
    except Exception:  # A run reports that, with the game in which it happens.
        return False
    return all(len(alike) == 1 for alike in answers.values())


def try_claim(rules: Ruleset, given: Deal | None, deals: int) -> None:
    """For a game that does not compile: refuse it if a deal comes out otherwise, relabelled."""
    rules = replace(rules, game=copy.copy(rules.game))  # A game may keep notes on itself.
    budget, sizes = MoveBudget(inf, longest=_MOVES_A_GAME), given.sizes if given else ()

    def result(cards: Sequence[Card], number: int) -> object:
        """How a deal comes out, or None if it fails or is very long. A run reports a failure."""
        with silence(), redirect_stderr(io.StringIO()), suppress(InputError, Abandoned):
            ending = finish(rules, set_table(rules, cards, _SEED, number, sizes), budget.watch)
            return ending.outcome, ending.measures
        return None

    for number in takewhile(lambda _: budget.spent < deals * _MOVES_A_DEAL, range(1, deals + 1)):
        cards = given.draw(_SEED, number) if given else deal(rules.new_deck, _SEED, number)
        pair = cards, _relabelled(cards, deal(rules.new_deck, _SEED + 1, number), rules.kinds)
        results = [result(each, number) for each in pair]
        if not all(results) or results[0] == results[1]:
            continue
        # A game that does not even repeat itself proves nothing.
        if all([result(each, number) for each in pair[::-1]] == results[::-1] for _ in range(12)):
            raise InputError(
                f'{rules.game.name} says ignores = "{rules.ignored}", but these two deals differ '
                f"only in {rules.ignored}, and come out differently. Set ignores = None.\n"
                + "\n".join(f"  {Deal(tuple(each), sizes)}" for each in pair)
            )


def _relabelled(cards: Sequence[Card], deck: Sequence[Card], kinds: bytes) -> list[Card]:
    """The same deal, with each card changed for the next of its kind from a whole deck."""
    alike = defaultdict(list)
    for card in deck:
        alike[kinds[code_of(card)]].append(card)
    return [alike[kinds[code_of(card)]].pop() for card in cards]
