"""One game, with its steps."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cardlab.basics.drawn import Drawn
from cardlab.cards.card import Card, spaced
from cardlab.loading.description import Description
from cardlab.notation.deal import Hands
from cardlab.rules.dealing import Dealing
from cardlab.rules.moves import Ending, Loop
from cardlab.rules.steps import Step, names
from cardlab.rules.table import View


@dataclass(frozen=True, repr=False)
class PlayedGame(Drawn):
    """A game's `outcome`, `measures`, `deck` and `steps`."""

    outcome: str
    measures: Mapping[str, int]
    deck: tuple[Card, ...]
    steps: tuple[Step, ...]
    hands: Hands | None
    _ending: Ending
    _about: Description
    _dealing: Dealing | None  # None if the cards were given.
    _seed: int | None  # None if nothing was left to it.
    _number: int
    _dashes: str | None
    _views: Mapping[str, View]

    def _label_of(self, pile: str) -> str:
        label = self._views[pile].label
        return str(pile if label is None else label)

    @property
    def _owners(self) -> dict[str, str]:
        return {name: view.owner for name, view in self._views.items() if view.owner}

    @property
    def loop(self) -> Loop | None:
        """The lead-in and the period, if the game came round to a position again."""
        return self._ending.loop

    @property
    def _abridged(self) -> bool:
        return self.steps[-1].number > len(self.steps)

    def to_dict(self) -> dict[str, Any]:
        """What --json prints."""
        return {
            **self._about.to_dict(),
            "settings": self._dealing and self._dealing.to_dict(),
            "seed": self._seed,
            "number": None if self._seed is None else self._number,
            "outcome": self.outcome,
            "measures": dict(self.measures),
            "loop": self.loop and self.loop._asdict(),
            "deck": names(self.deck),
            "hands": self.hands and " / ".join(map(spaced, self.hands)),
            "dashes": self._dashes,
            "abridged": self._abridged,
            "steps": [step.to_dict() for step in self.steps],
        }

    def __repr__(self) -> str:
        return f"<PlayedGame of {self._about.label}: {self.outcome}, {dict(self.measures)}>"
