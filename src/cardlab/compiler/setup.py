"""What the compiler is asked to compile: a game, and how its cards will come."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from cardlab.basics.numbers import plain
from cardlab.cards.card import Card, code_of
from cardlab.compiler.library.layout import LEAST_ROOM, Room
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
    room: Room = LEAST_ROOM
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

    @property
    def seats(self) -> tuple[int, ...]:
        return (0, 1, 2, 3, 4, 5)[: max(2, self.game.players)]
