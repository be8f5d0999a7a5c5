"""One-handed solitaire: the solitaire, with another first move."""

from dataclasses import dataclass

from cardlab.games.solitaire import ALL_FOUR, OUTER_TWO, OUTER_TWO_OF_A_SUIT, RowMove, Solitaire
from cardlab.rules.row_moves import row_moves

OUTER_TWO_OF_A_RANK = RowMove(cards=OUTER_TWO, same="rank", discard=ALL_FOUR)


@dataclass(frozen=True, kw_only=True)
class OneHanded(Solitaire):
    name = "one-handed"

    moves: tuple[RowMove, ...] = row_moves(OUTER_TWO_OF_A_RANK, OUTER_TWO_OF_A_SUIT)
