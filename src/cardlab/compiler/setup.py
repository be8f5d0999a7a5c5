"""What the compiler is asked to compile: a game, and how its cards will come."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from cardlab.basics.numbers import plain
from cardlab.cards.card import RANK, SUIT, Card, code_of
from cardlab.compiler.library import layout
from cardlab.rules.dealing import Dealing
from cardlab.rules.game import Game
from cardlab.rules.ruleset import Ruleset

_UNIFORM = Dealing()


@dataclass(frozen=True)
class Setup:
    game: Game
    carried: bool
    hands_given: bool
    steps: tuple[Callable[..., Any], ...]  # Of a shuffle that the code is to make before it plays.
    max_moves: int | None
    built_in: bool
    kinds: bytes
    counters: tuple[str, ...]
    room: layout.Room = layout.LEAST_ROOM
    face_down: bool = False  # compiler/face_down.py says what that means.
    faces: bytes = b""  # Of those cards, each once.
    has_twins: bool = False
    counts_moves: bool = False  # The count takes the place of the row's remarks.

    @classmethod
    def of(cls, rules: Ruleset, dealing: Dealing = _UNIFORM) -> Self:
        """A shuffle of one's own is compiled with the game, and so are the steps beside it."""
        own = dealing.steps * dealing.has_own_shuffle
        steps = tuple(getattr(step.apply, "function", step.apply) for step in own)
        learned = plain(rules.max_moves), rules.built_in, rules.kinds, rules.counters
        return cls(rules.game, dealing.carried, bool(dealing.sizes), steps, *learned)

    def with_face_down(self, cards: Sequence[Card]) -> Self:
        faces = bytes(sorted(set(map(code_of, cards))))
        return replace(self, face_down=True, faces=faces, has_twins=len(faces) < len(cards))

    def with_more_room(self, causes: Collection[str]) -> Self | None:
        """If one of these faults is a full list, which could be larger."""
        for kind, cause in layout.FULL.items():
            now, most = getattr(self.room, kind), getattr(layout.MOST_ROOM, kind)
            if now < most and cause in causes:
                return replace(self, room=self.room._replace(**{kind: min(8 * now, most)}))
        return None

    def given(self, cards: int, hand_sizes: Sequence[int]) -> list[int]:
        """The words that the code is given, but for those that change from game to game."""
        words = [0] * layout.GIVEN
        words[layout.CARDS] = cards
        words[layout.MASK], words[layout.KINDS : layout.DOUBTS] = _as_mask(self.kinds)
        words[layout.SIZES : layout.SIZES + len(hand_sizes)] = hand_sizes
        return words

    @property
    def seats(self) -> tuple[int, ...]:
        return (0, 1, 2, 3, 4, 5)[: max(2, self.game.players)]


def _as_mask(kinds: bytes) -> tuple[int, list[int]]:
    """If some bits of a card tell its kind: a mask for eight cards, and those bits of each."""
    for mask in (RANK, SUIT, RANK | SUIT):
        masked = [code & mask for code in range(256)]
        if len(set(zip(kinds, masked, strict=True))) == len(set(kinds)) == len(set(masked)):
            return int.from_bytes([mask] * 8), masked
    return 0, list(kinds)
