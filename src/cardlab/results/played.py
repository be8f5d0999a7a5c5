"""One game, with its steps."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cardlab.basics.amounts import Amount
from cardlab.cards.card import Card, spaced
from cardlab.loading.description import Description
from cardlab.notation.deal import Hands
from cardlab.rules.dealing import Dealing
from cardlab.rules.moves import Ending, Loop
from cardlab.rules.steps import Step, names
from cardlab.rules.table import View


class PlayedGameData(NamedTuple):
    """A game's `outcome`, `measures`, `deck` and `steps`."""

    outcome: str
    measures: Mapping[str, Amount]
    deck: tuple[Card, ...]
    steps: tuple[Step, ...]
    hands: Hands | None
    ending: Ending
    about: Description
    dealing: Dealing | None  # None if the cards were given.
    seed: int | None  # None if nothing was left to it.
    number: int
    dashes: str | None
    views: Mapping[str, View]
    drawn: tuple[Card, ...]  # By `table.draw`, as they lay in the deck.

    def label_of(self, pile: str) -> str:
        label = self.views[pile].label
        return str(pile if label is None else label)

    @property
    def owners(self) -> dict[str, str]:
        return {name: view.owner for name, view in self.views.items() if view.owner}

    @property
    def loop(self) -> Loop | None:
        """The lead-in and the period, if the game came round to a position again."""
        return self.ending.loop

    @property
    def abridged(self) -> bool:
        return self.steps[-1].number > len(self.steps)

    def to_dict(self) -> dict[str, Any]:
        """What --json prints."""
        return {
            **self.about.to_dict(),
            "settings": self.dealing and self.dealing.to_dict(),
            "seed": self.seed,
            "number": None if self.seed is None else self.number,
            "outcome": self.outcome,
            "measures": dict(self.measures),
            "loop": self.loop and self.loop._asdict(),
            "deck": names(self.deck),
            "hands": self.hands and " / ".join(map(spaced, self.hands)),
            "dashes": self.dashes,
            "abridged": self.abridged,
            "steps": [step.to_dict() for step in self.steps],
        }

    def __repr__(self) -> str:
        return f"<PlayedGame of {self.about.label}: {self.outcome}, {dict(self.measures)}>"
