"""What the methods for row games ask of a game, and whether a variant can tell them."""

from collections.abc import Container
from dataclasses import dataclass
from inspect import isfunction

from cardlab.basics.errors import InputError
from cardlab.basics.silence import silence
from cardlab.cards.card import ACE, KING, RANK_BITS, card_of
from cardlab.cards.piles import CardPile
from cardlab.compiler.setup import Setup
from cardlab.compiler.study import study
from cardlab.exact.face_down import FaceDown, KnownByItsBack, Narrated
from cardlab.exact.odds import OutOfReach
from cardlab.games.solitaire import RowMove, Solitaire
from cardlab.notation.deal import Deal
from cardlab.rules.mistakes import own_mistakes
from cardlab.rules.row_moves import features_of
from cardlab.rules.ruleset import Ruleset

_FREE_TO_CHANGE = ("move_for", "is_won", "describe")


@dataclass(frozen=True)
class RowRules:
    game: Solitaire
    features: Container[str]  # What a move may look at: "suit", "rank" or "colour".
    winning: Container[int] = (0,)  # The lengths of the last row.
    has_own_moves: bool = False  # Otherwise a move asks only whether cards are alike.

    @classmethod
    def of(cls, game: Solitaire) -> "RowRules":
        return cls(game, features_of(game.moves))

    def kept(self, window: bytes) -> tuple[int, ...] | None:
        """The indices of the cards that stay, if a move fits."""
        # Its own moves see no ranks, but may ask which card is which.
        cards = [card_of(code + place * self.has_own_moves) for place, code in enumerate(window)]
        try:
            with own_mistakes(), silence():
                move = self.game.move_for(cards)
                gone = () if move is None else tuple(move.discard)
        except InputError:  # No deal may have such a window, so leave that to be seen.
            raise OutOfReach("move_for fails on some windows") from None
        numbers = range(1, len(window) + 1)
        if move is not None and (not gone or gone != tuple(n for n in numbers if n in gone)):
            raise OutOfReach("a move must discard cards of the window, from left to right")
        return tuple(n - 1 for n in numbers if n not in gone) if gone else None


def of_variant(rules: Ruleset, deal: Deal) -> RowRules:
    """If it changes only which lengths win, and which move fits a window of suits or colours.

    That it compiles proves that `move_for` and `is_won` go only by what they are given.
    """
    game, otherwise = rules.game, OutOfReach("this is no simple variant of a row game")
    if not isinstance(game, Solitaire) or rules.patches or not _plays_as_usual(game, rules):
        raise otherwise
    program = study(Setup.of(rules).with_face_down(deal.cards)).program
    if not (program and (sight := program.sight)):
        raise otherwise
    face_down = KnownByItsBack if sight.by_backs else Narrated
    winning = _winning_lengths(game, len(deal.places), face_down)
    if _moves_as_usual(game):
        return RowRules(game, features_of(game.moves), winning)
    ranks = {*range(ACE, KING + 1), *(card.get_rank() for card in deal.cards)}
    kinds = [{sight.direct[suit << RANK_BITS | rank] for rank in ranks} for suit in range(4)]
    if any(len(of_suit) > 1 for of_suit in kinds):
        raise otherwise
    clubs, diamonds, hearts, spades = kinds
    features = {"colour" if (clubs, diamonds) == (spades, hearts) else "suit"}
    return RowRules(game, features, winning, has_own_moves=True)


def _moves_as_usual(game: Solitaire) -> bool:
    are_plain = all(type(move) is RowMove for move in game.moves)
    return are_plain and getattr(game.move_for, "__func__", None) is Solitaire.move_for


def _plays_as_usual(game: Solitaire, rules: Ruleset) -> bool:
    methods = (name for name, part in vars(Solitaire).items() if isfunction(part))
    fixed = [name for name in methods if not name.startswith("__") and name not in _FREE_TO_CHANGE]
    return (
        all(getattr(type(game), name) is getattr(Solitaire, name) for name in fixed)
        and vars(game).keys().isdisjoint(fixed)
        and (game.outcomes, game.measures) == (Solitaire.outcomes, Solitaire.measures)
        and not (game.wrap or rules.counters or rules.max_moves)
    )


def _winning_lengths(game: Solitaire, cards: int, face_down: type[FaceDown]) -> set[int]:
    """Show `is_won` a row of each length, face down. It must neither look at it nor change it."""
    row, looks, winning = CardPile(), list[str](), set()

    def read(part: str) -> int:
        looks.append(part)
        return 1

    for length in range(cards + 1):
        before = list(row)
        try:
            with own_mistakes(), silence():
                winning |= {length} if game.is_won(row) else set()
        except InputError:
            raise OutOfReach("is_won fails on some rows") from None
        if looks or list(map(id, row)) != list(map(id, before)):
            raise OutOfReach("is_won goes by more than the length of the row")
        row.add_card(face_down(read))
    return winning
