"""What a game of one's own is said to ignore: proved by the compiler, or else tested."""

import copy
import io
import weakref
from collections import defaultdict
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from numbers import Integral

from cardlab.basics.errors import InputError, note, quote
from cardlab.cards.card import Card, code_of
from cardlab.chance.stream import deal
from cardlab.compiler.facts import Facts, Look
from cardlab.compiler.library.harness import Setup
from cardlab.compiler.study import study
from cardlab.notation.deal import Deal
from cardlab.rules.game import Game
from cardlab.rules.moves import Move
from cardlab.rules.patches import patches_to
from cardlab.rules.playing import Abandoned, finish, set_table
from cardlab.rules.ruleset import Ruleset, setting_of
from cardlab.rules.traits import BUILT_IN

_SEED = 0
_MOVES_A_DEAL = 100  # At the most, on average. Counted, not timed, so that all machines agree.
_MOVES_A_GAME = 2_000
_FEW_DEALS = 160

# By a game's id. Each `play` of a game loads it again, and need not test or tell of it again.
_told: dict[int, str] = {}


def examined(game: Game) -> Ruleset:
    """With all that can be known of the game now. Its code may have changed since it was made."""
    rules = Ruleset(game, patches=tuple(map(str, patches_to(game))))
    if rules.built_in:
        return rules
    _check_values(game)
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
    ignored = {Look.SUITS} if rules.ignored == "suits" else {Look.RANKS, Look.RANKS_BY_RULE}
    if facts.looks & ignored:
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
    trial = _Relabelling(rules, given, deals * _MOVES_A_DEAL)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        pair = next(filter(None, map(trial.pair_that_differs, range(1, deals + 1))), None)
    if pair:
        raise InputError(
            f'{rules.game.name} says ignores = "{rules.ignored}", but these two deals differ only '
            f"in {rules.ignored}, and come out differently. Set ignores = None.\n"
            + "\n".join(f"  {Deal(tuple(cards), trial.sizes)}" for cards in pair)
        )


class _Relabelling:
    def __init__(self, rules: Ruleset, given: Deal | None, moves: int) -> None:
        self.rules = replace(rules, game=copy.copy(rules.game))  # It may keep notes on itself.
        self.moves_left = moves
        self.given, self.sizes = given, given.sizes if given else ()

    def pair_that_differs(self, number: int) -> tuple[list[Card], list[Card]] | None:
        if self.moves_left <= 0:
            return None
        whole = self.rules.new_deck
        cards = self.given.draw(_SEED, number) if self.given else deal(whole, _SEED, number)
        others = self._relabelled(cards, deal(whole, _SEED + 1, number))
        first, second = self._result(cards, number), self._result(others, number)
        if not (first and second) or first == second:
            return None
        # A game that does not even repeat itself proves nothing.
        again = [(others, second), (cards, first)] * 12
        return (cards, others) if all(self._result(d, number) == r for d, r in again) else None

    def _relabelled(self, cards: Sequence[Card], deck: Sequence[Card]) -> list[Card]:
        """The same deal, with each card changed for the next of its kind from a whole deck."""
        kinds, alike = self.rules.kinds, defaultdict(list)
        for card in deck:
            alike[kinds[code_of(card)]].append(card)
        return [alike[kinds[code_of(card)]].pop() for card in cards]

    def _result(self, cards: Sequence[Card], number: int) -> object:
        """How a deal comes out, or None if it fails or is very long. A run reports a failure."""

        def watch(moves: int, move: Move) -> None:
            self.moves_left -= 1
            if moves == _MOVES_A_GAME:
                raise Abandoned

        table = set_table(self.rules, cards, _SEED, number, self.sizes)
        try:
            ending = finish(self.rules, table, watch)
        except (InputError, Abandoned):
            return None
        return ending.outcome, ending.measures
