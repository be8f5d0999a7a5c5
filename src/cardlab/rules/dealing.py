"""Where each game's deck comes from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardlab.basics.numbers import counted
from cardlab.cards.card import Card
from cardlab.chance.shuffles import Method, shuffle
from cardlab.chance.stream import Chance, Purpose, deal, game_key
from cardlab.notation.deal import Deal

SITTING = 1024
LANES = 128  # The games, or sittings, that a kernel takes at once. No result depends on it.


@dataclass(frozen=True)
class Dealing:
    """Uniform decks by default; otherwise real shuffles, a given deal, or a given deck shuffled."""

    shuffles: int | None = None
    steps: tuple[Method, ...] = ()
    new_deck: bool = False
    given: Deal | None = None

    @property
    def uniform(self) -> bool:
        return self.shuffles is None and not self.given

    @property
    def carried(self) -> bool:
        return self.shuffles is not None and not self.new_deck and not self.given

    @property
    def fixed(self) -> bool:
        """Whether every game starts from the same cards."""
        deterministic = not self.shuffles or all(step.deterministic for step in self.steps)
        return deterministic and (self.given.known if self.given else self.new_deck)

    @property
    def has_own_shuffle(self) -> bool:
        return not all(step.built_in for step in self.steps)

    @property
    def built_in_steps(self) -> tuple[Method, ...]:
        """Those that a dealer makes. The compiled rules make a shuffle of one's own."""
        return self.steps if self.shuffles and not self.has_own_shuffle else ()

    @property
    def sizes(self) -> tuple[int, ...]:
        """Those of the given hands, if there are any."""
        return self.given.sizes if self.given else ()

    @property
    def method(self) -> str | None:
        return "+".join(step.name for step in self.steps) or None

    def first_deal(self, new: tuple[Card, ...]) -> Deal:
        """What a game's cards are drawn from, before any shuffle, unless they are carried over."""
        return self.given or (Deal(new) if self.new_deck else Deal((None,) * len(new), (), new))

    def sitting_start(self, number: int) -> int:
        """The first of the games that must be played to reach game `number`."""
        return number - (number - 1) % SITTING if self.carried else number

    def deck(
        self, new: Sequence[Card], gathered: Sequence[Card], seed: int, number: int
    ) -> list[Card]:
        """Game `number`'s deck, given a new deck and the cards gathered from the game before."""
        if self.uniform or (self.carried and self.sitting_start(number) == number):
            return deal(new, seed, number)
        start = self.given.draw(seed, number) if self.given else new if self.new_deck else gathered
        chance = Chance(game_key(seed, Purpose.SHUFFLE, number))
        return shuffle(list(start), self.steps, self.shuffles or 0, chance)

    def to_dict(self) -> dict[str, Any]:
        settings = {"shuffles": self.shuffles, "method": self.method, "new_deck": self.new_deck}
        given = {"hands" if self.sizes else "deck": str(self.given)} if self.given else {}
        return settings | {"hands": None} | given

    def brief(self) -> str:
        """A few words, for a title."""
        if self.shuffles is None:
            if not self.given:
                return "uniformly random decks"
            return "from given hands" if self.sizes else "from a given deck"
        shuffles = counted(self.shuffles, f"{self.method} shuffle")
        if self.carried:
            return f"{shuffles} between games"
        return f"{shuffles} of a {'given' if self.given else 'new'} deck"

    def describe(self) -> str:
        if self.given and self.shuffles is None:
            start = f"Every game starts from the {'hands' if self.sizes else 'deck'} {self.given}"
            return start + ("" if self.given.known else " (what is not known is drawn at random)")
        if self.uniform:
            return "Every deck is uniformly random and independent of the others."
        if not self.carried:
            return f"Every game is dealt after {self.brief()}" + (
                f": {self.given}" if self.given else "."
            )
        return (
            f"The cards are gathered and carried over, with {self.brief()}. Games are played in "
            f"sittings of {SITTING:,}, and each sitting starts from a uniformly random deck."
        )
