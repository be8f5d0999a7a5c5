"""The key `moves` of a row game: reading it, and putting it into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cardlab.basics import limits
from cardlab.basics.errors import InputError, blaming, quote
from cardlab.cards.card import Card
from cardlab.rules.keys import key, one_of, respell

_PARTS = ["same", "cards", "discard"]
_EXAMPLE = '{same = "suit", cards = [1, 4], discard = [2, 3]}'


@dataclass(frozen=True)
class WindowMove:
    """A move as data. Positions count from 1, the leftmost of the window."""

    same: str
    cards: tuple[int, ...]
    discard: tuple[int, ...]

    def compared(self, window: Sequence[Card]) -> list[Card]:
        return [window[position - 1] for position in self.cards]

    def discarded(self, window: Sequence[Card]) -> list[Card]:
        return [window[position - 1] for position in self.discard]

    def kept(self, size: int) -> list[int]:
        """The indices, from 0, of the cards that stay in a window of this size."""
        return [index for index in range(size) if index + 1 not in self.discard]

    def condition(self, size: int) -> str:
        return f"{_named(self.cards, size)} share a {self.same}"

    def action(self, size: int) -> str:
        return f"discard {_named(self.discard, size)}"

    def check_within(self, size: int) -> None:
        for part, positions in (("cards", self.cards), ("discard", self.discard)):
            for position in positions:
                if not 1 <= position <= size:
                    raise InputError(
                        f"{part} has position {quote(position)}, outside the window of {size}. "
                        f"Use 1 to {size}, or change window."
                    )


def _named(positions: tuple[int, ...], size: int) -> str:
    if len(positions) == size:
        return "both" if size == 2 else "all four" if size == 4 else f"all {size}"
    if positions == (1, size):
        return "the outer two"
    if size == 4 and positions == (2, 3):
        return "the inner two"
    *most, last = map(str, positions)
    return f"cards {', '.join(most)} and {last}" if most else f"card {last}"


def features_of(moves: Sequence[WindowMove]) -> set[str]:
    return {move.same for move in moves}


def ignored_by(moves: Sequence[WindowMove]) -> str | None:
    if features_of(moves) == {"rank"}:
        return "suits"
    return None if "rank" in features_of(moves) else "ranks"


def row_moves(*default: WindowMove) -> Any:
    """The key `moves`."""
    meaning = (
        "The first move that fits is made. If the window's `cards` are of the `same` suit, rank "
        "or colour, `discard` those positions. Position 1 is the leftmost."
    )
    return key(default, meaning, partial(_read_moves, type(default[0])), _write_moves)


def _read_moves(cls: type[WindowMove], value: Any, name: str) -> tuple[WindowMove, ...]:
    if not isinstance(value, list | tuple) or not value:
        raise InputError(f"{name} must be a list of one or more [[{name}]] like {_EXAMPLE}.")
    if len(value) > limits.MOVES:
        raise InputError(f"{name} has {len(value):,} moves, and the limit is {limits.MOVES}.")
    moves = []
    for number, move in enumerate(value, start=1):
        with blaming(f"{name}, move {number}"):
            moves.append(_read_move(cls, vars(move) if isinstance(move, WindowMove) else move))
    return tuple(moves)


def _write_moves(moves: Sequence[WindowMove]) -> list[dict[str, Any]]:
    return [{"same": m.same, "cards": list(m.cards), "discard": list(m.discard)} for m in moves]


def _read_move(cls: type[WindowMove], move: object) -> WindowMove:
    if not isinstance(move, Mapping):
        raise InputError(f"{quote(move)} is not a move. Write it like {_EXAMPLE}.")
    parts = respell(move, _PARTS, "; other keys go above the first [[moves]]")
    for part in _PARTS:
        if part not in parts:
            raise InputError(f"{part} is missing. A whole move is like {_EXAMPLE}.")
    cards, discard = (_read_positions(parts[part], part) for part in ("cards", "discard"))
    if len(cards) < 2:
        raise InputError("cards has nothing to compare. List two positions or more.")
    if not discard:
        raise InputError("discard is empty, so the move discards nothing. List a position.")
    return cls(one_of("suit", "rank", "colour")(parts["same"], "same"), cards, discard)


def _read_positions(value: object, name: str) -> tuple[int, ...]:
    if not isinstance(value, list | tuple) or any(type(each) is not int for each in value):
        raise InputError(f"{name} must be a list of positions like [1, 4], not {quote(value)}.")
    if len(set(value)) < len(value):
        raise InputError(f"{name} lists a position twice. List each once.")
    return tuple(sorted(value))
