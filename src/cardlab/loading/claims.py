"""What a game of one's own is said to ignore: proved by the compiler, or else tested."""

import copy
import io
from collections import defaultdict
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from numbers import Integral

from cardlab.basics.errors import InputError, note, quote
from cardlab.cards.card import Card, code_of
from cardlab.chance.stream import deal
from cardlab.compiler.facts import Facts, Look
from cardlab.compiler.library.harness import Setup
from cardlab.compiler.study import study
from cardlab.notation.deal import Deal
from cardlab.rules.game import BUILT_IN, Game, Known
from cardlab.rules.moves import Move
from cardlab.rules.patches import patches_to
from cardlab.rules.playing import Abandoned, finish, set_table

_SEED = 0
_MOVES_A_DEAL = 100  # At the most, on average. Counted, not timed, so that all machines agree.
_MOVES_A_GAME = 2_000
_FEW_DEALS = 160


def checked(game: Game) -> Game:
    """The same game, with all that can be known of it now. Its code may have changed since."""
    known = Known(patches=tuple(map(str, patches_to(game))))
    if known.patches or type(game) not in BUILT_IN:
        _check_values(game)
        claimant = copy.copy(game)._knowing(known)
        if claims_anything(claimant):
            known = _judged(claimant, before=game._known)
    return game._knowing(known)


def claims_anything(game: Game) -> bool:
    """Whether it is a game of one's own that takes some different cards of its deck as alike."""
    kinds = {game._kinds[code_of(card)] for card in game._new_deck}
    return not game._built_in and len(kinds) < len(set(game._new_deck))


def _check_values(game: Game) -> None:
    ignores, most = game._setting("ignores"), game._setting("max_moves")
    if not isinstance(ignores, str | None) or ignores not in ("suits", "ranks", None):
        raise InputError(
            f'{game.name}: ignores must be "suits", "ranks" or None, not {quote(ignores)}.'
        )
    if most is not None and (type(most) is bool or not isinstance(most, Integral) or int(most) < 1):
        raise InputError(
            f"{game.name}: max_moves must be a whole number from 1 up, or None, not {quote(most)}."
        )


def _judged(game: Game, before: Known) -> Known:
    known, stated = game._known, _claims_it_itself(game)
    program = study(Setup.of(game)).program
    if not program:
        if not stated:
            return known._replace(sees_all=True)
        known = known._replace(only_as_stated=True, unproved=True)
        if known != before:
            try_claim(game._knowing(known), None, _FEW_DEALS)
        return known

    if seen := _seen_in_spite_of(game, program.facts):
        if stated and not before.sees_all:
            note(f'{game.name} says ignores = "{game._ignored}", but {seen}. It is not believed.')
        return known._replace(sees_all=True)
    if _keeps_kinds(game, program.facts):
        return known
    # Cards that were unlike in a position must stay so, unless the game itself says otherwise.
    return known._replace(only_as_stated=stated, sees_all=not stated)


def _claims_it_itself(game: Game) -> bool:
    """Or has it only inherited the claim from a built-in game?"""
    claimant = next(cls for cls in type(game).__mro__ if "ignores" in vars(cls))
    return "ignores" in vars(game) or not any(issubclass(each, claimant) for each in BUILT_IN)


def _seen_in_spite_of(game: Game, facts: Facts) -> str | None:
    ignored = {Look.SUITS} if game._ignored == "suits" else {Look.RANKS, Look.RANKS_BY_RULE}
    if facts.looks & ignored:
        return "it can look at them"
    if Look.TWINS in facts.looks and len(set(game._new_deck)) < len(game._new_deck):
        return "it can ask whether two cards are equal, and its deck has twins"
    return None


def _keeps_kinds(game: Game, facts: Facts) -> bool:
    """Whether the base game's finer kinds, such as plain cards, are still alike to this one."""
    if not (game._card_rule and game._has_fine_kinds):
        return True
    if Look.RANKS in facts.looks:
        return False
    rule, answers = getattr(game, game._card_rule), defaultdict(set)
    try:
        for card in game._new_deck:
            answers[game._kinds[code_of(card)]].add(answer := rule(card))
            if type(answer) is not int:
                return False
    except Exception:  # A run reports that, with the game in which it happens.
        return False
    return all(len(alike) == 1 for alike in answers.values())


def try_claim(game: Game, given: Deal | None, deals: int) -> None:
    """For a game that does not compile: refuse it if a deal comes out otherwise, relabelled."""
    trial = _Trial(game, given, deals * _MOVES_A_DEAL)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        pair = next(filter(None, map(trial.pair_that_differs, range(1, deals + 1))), None)
    if pair:
        raise InputError(
            f'{game.name} says ignores = "{game._ignored}", but these two deals differ only in '
            f"{game._ignored}, and come out differently. Set ignores = None.\n"
            + "\n".join(f"  {Deal(tuple(cards), trial.sizes)}" for cards in pair)
        )


class _Trial:
    def __init__(self, game: Game, given: Deal | None, moves: int) -> None:
        self.game, self.moves_left = copy.copy(game), moves  # A game may keep notes on itself.
        self.given, self.sizes = given, given.sizes if given else ()

    def pair_that_differs(self, number: int) -> tuple[list[Card], list[Card]] | None:
        if self.moves_left <= 0:
            return None
        whole = self.game._new_deck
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
        kinds, alike = self.game._kinds, defaultdict(list)
        for card in deck:
            alike[kinds[code_of(card)]].append(card)
        return [alike[kinds[code_of(card)]].pop() for card in cards]

    def _result(self, cards: Sequence[Card], number: int) -> object:
        """How a deal comes out, or None if it fails or is very long. A run reports a failure."""

        def watch(moves: int, move: Move) -> None:
            self.moves_left -= 1
            if moves == _MOVES_A_GAME:
                raise Abandoned

        table = set_table(self.game, cards, _SEED, number, self.sizes)
        try:
            ending = finish(self.game, table, watch)
        except (InputError, Abandoned):
            return None
        return ending.outcome, ending.measures
