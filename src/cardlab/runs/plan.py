"""What decides every game of a run."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardlab.basics import limits
from cardlab.basics.errors import InputError, blaming
from cardlab.basics.numbers import read_count
from cardlab.cards.card import Card
from cardlab.cards.coin import Side
from cardlab.rules.dealing import Dealing
from cardlab.rules.game import Game, have_ended
from cardlab.rules.moves import Ending
from cardlab.rules.playing import NO_MEASURE, Watch, finish, gather, set_table
from cardlab.rules.table import Table
from cardlab.rules.witnesses import Records


@dataclass(frozen=True)
class Played:
    """One game, played readably."""

    table: Table
    ending: Ending
    gathered: Sequence[Card]  # Empty unless the deck is carried over.


@dataclass(frozen=True)
class Plan:
    game: Game
    dealing: Dealing
    seed: int

    @property
    def built_in(self) -> bool:
        """Whether no user's code has a part in it."""
        return self.game._built_in and not self.dealing.has_own_shuffle

    def table(
        self, number: int, deck: Sequence[Card], script: Sequence[Side] | None = None
    ) -> Table:
        return set_table(self.game, deck, self.seed, number, self.dealing.sizes, script)

    def deck(self, number: int, gathered: Sequence[Card] = ()) -> list[Card]:
        with blaming(f"in {self.name_of(number)}"):
            return self.dealing.deck(self.game._new_deck, gathered, self.seed, number)

    def after_own_shuffle(self, number: int, deck: list[Card]) -> list[Card]:
        """From the deck that a kernel deals. It leaves a user's shuffle to the compiled rules."""
        opens = self.dealing.carried and self.dealing.sitting_start(number) == number
        return self.deck(number, deck) if self.dealing.has_own_shuffle and not opens else deck

    def play(self, number: int, deck: Sequence[Card], watch: Watch | None = None) -> Played:
        table = self.table(number, deck)
        try:
            ending = finish(self.game, table, watch)
            gathered = gather(self.game, table, ending) if self.dealing.carried else ()
        except InputError as error:
            raise InputError(f"in {self.name_of(number, deck)}: {error}") from error.__cause__
        return Played(table, ending, gathered)

    def games_from(self, first: int, watch: Watch | None = None) -> Iterator[Played]:
        """Play the readable game on and on from the start of a sitting."""
        gathered: Sequence[Card] = ()
        for number in range(first, limits.GAMES + 1):
            played = self.play(number, self.deck(number, gathered), watch)
            gathered = played.gathered
            yield played

    def row(self, played: Played) -> list[int]:
        """The outcome's index, each measure, a loop's period or 0, and 1 if chance was used."""
        ending = played.ending
        return [
            self.game.outcomes.index(ending.outcome),
            *(ending.measures.get(name, NO_MEASURE) for name in self.game.measures),
            ending.loop[1] if ending.loop else 0,
            int(played.table.chance.draws() > 0),
        ]

    def records(self) -> Records:
        return Records(have_ended(self.game.outcomes), len(self.game.measures))

    def name_of(self, number: int, deck: Sequence[Card] = ()) -> str:
        """A mistake in a game of one's own may show only on some deals."""
        return f"game {number} of seed {self.seed}"


def read_seed(seed: object) -> int:
    if seed is None:
        return random.SystemRandom().getrandbits(32)
    return read_count(seed, "seed", 0, limits.SEED)
