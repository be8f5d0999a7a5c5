"""One-handed solitaire: the solitaire, with another first move."""

from dataclasses import dataclass

from cardlab.games.solitaire import INNER_TWO, Solitaire
from cardlab.rules.row_moves import RowMove, row_moves

SAME_RANK = RowMove(same="rank", cards=(1, 4), discard=(1, 2, 3, 4))


@dataclass(frozen=True, kw_only=True)
class OneHanded(Solitaire):
    name = "one-handed"

    moves: tuple[RowMove, ...] = row_moves(SAME_RANK, INNER_TWO)
