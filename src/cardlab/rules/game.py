"""The base of every game."""

import copy
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cached_property
from inspect import signature
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Self

from cardlab.basics import limits
from cardlab.basics.errors import InputError
from cardlab.basics.numbers import counted, plain
from cardlab.cards.card import JOKER, Card, any_card, card_of, code_of
from cardlab.notation.reader import Notation
from cardlab.rules.keys import key, key_of, read_rank, read_ranks, respell, whole
from cardlab.rules.moves import Playing
from cardlab.rules.table import Table

# Games that end so have no length, and are left out of the measures.
ENDLESS = ("loop", "unfinished")

# The catalogue fills this in. A subclass of one of these is a game of one's own.
BUILT_IN: set[type["Game"]] = set()

Ignored = Literal["suits", "ranks"] | None


def have_ended(outcomes: Sequence[str]) -> list[bool]:
    """For each outcome, whether its games count in the measures."""
    return [outcome not in ENDLESS for outcome in outcomes]


class Known(NamedTuple):
    """What cardlab learns of a game as it loads it."""

    patches: tuple[str, ...] = ()  # What the program has replaced in cardlab's own classes.
    sees_all: bool = False  # It may look at what it is said to ignore.
    only_as_stated: bool = False  # It ignores that, but its base's finer kinds may not be alike.
    unproved: bool = False  # It does not compile, so it is taken at its word.


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game's rules. The fields are its keys.

    A game of one's own sets `outcomes` (the first is the win) and `measures`, and writes `play`.
    """

    name: ClassVar[str]
    outcomes: ClassVar[tuple[str, ...]] = ("won", "lost")
    measures: ClassVar[tuple[str, ...]] = ()
    ignores: ClassVar[str | None] = None
    max_moves: ClassVar[int | None] = limits.TURNS
    # With no annotations, since some games make them keys.
    players = 1
    jokers = 0

    suits: int = key(4, "How many suits, clubs first: 1 to 4.", whole(1, 4))
    ranks: int | tuple[str, ...] = key(
        13,
        f'How many ranks from the ace up, 1 to {limits.RANKS}, or a list such as ["A", "7", "8"].',
        read_ranks,
        lambda ranks: ranks if isinstance(ranks, int) else list(ranks),
    )
    copies: int = key(1, "How many whole decks, end to end.", whole(1, limits.CARDS))

    def play(self, table: Table) -> Playing:
        """Play one game with `table.cards`: yield a Move after each event, return an Ending."""
        raise InputError(f"{self.name} has no play method. Write one that yields each Move.")

    def describe(self) -> list[str]:
        """The whole rules, but for the deck, in sentences. By default, the class's docstring."""
        doc = type(self).__doc__ or ""
        return [] if doc.startswith(f"{type(self).__name__}(") else [" ".join(doc.split())]

    # Making a game, and checking its keys.

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = cls.__name__

    def __new__(cls, *values: Any, **keys: Any) -> Self:
        game = super().__new__(cls)
        by_place = list(signature(cls.__init__).parameters)[1:] if values else []
        vars(game)["_given"] = dict(zip(by_place, values, strict=False)) | keys
        return game

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            # A dataclass takes no notice of a plain `stake = 1` in a subclass, so this does.
            if each.name not in self._given and value is each.default:
                value = getattr(type(self), each.name)
            vars(self)[each.name] = key_of(type(self), each.name).read(plain(value), each.name)
        size = self.suits * len(self._ranks) * self.copies + self._jokers
        if size > limits.CARDS:
            raise InputError(
                f"that makes {size:,} cards, and the limit is {limits.CARDS}. "
                "Lower copies or ranks."
            )
        if self.players not in range(1, limits.PLAYERS + 1):
            raise InputError(f"{self.name}: players must be from 1 to {limits.PLAYERS}.")
        self._check_size(size, "Raise suits, ranks or copies.")

    def _changed(self, keys: Mapping[str, Any]) -> Self:
        now = {each.name: getattr(self, each.name) for each in fields(self)}
        keys = respell(keys, list(now))
        takes = signature(type(self).__init__).parameters
        others = {name: value for name, value in self._given.items() if name not in now}
        if all(name in takes for name in now):
            return replace(self, **others, **keys)._from_file(self._rules_file)
        # The class has an __init__ of its own. That is run again if it takes a changed key.
        changed = self
        takes_any = any(each.kind is each.VAR_KEYWORD for each in takes.values())
        if passed := {name: keys[name] for name in keys if name in takes or takes_any}:
            with suppress(TypeError):
                changed = type(self)(**self._given | passed)
        changed, given = copy.copy(changed), changed._given
        vars(changed).update(now | keys, _given=now, _known=Known())
        Game.__post_init__(changed)
        vars(changed)["_given"] = given
        return changed

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(self.__getstate__())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle leaves out what can be worked out again."""
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }

    def _keys(self) -> dict[str, Any]:
        names = (each.name for each in fields(self))
        return {name: key_of(type(self), name).write(getattr(self, name)) for name in names}

    def _setting(self, name: str) -> Any:
        """`ignores` or `max_moves`, unless the game has a key of that name for its own use."""
        return getattr(Game if name in (each.name for each in fields(self)) else self, name)

    # What the built-in games say about themselves.

    _summary: ClassVar[str] = ""
    _turn: ClassVar[str] = "position"  # What passes between two calls of `table.repeats`.
    # The one method that looks at cards, if `_kind` follows from it.
    _card_rule: ClassVar[str] = ""

    @property
    def _uses_chance(self) -> bool:
        """Whether play draws on chance. Only a built-in game is taken at its word."""
        return False

    @property
    def _jokers(self) -> int:
        """A game may have that name for something of its own, such as a list."""
        count = plain(self.jokers)
        is_count = count and isinstance(count, Real)
        return int(whole(0, limits.JOKERS)(count, "jokers")) if is_count else 0

    def _kind(self, card: Card) -> int:
        """A byte that is the same for cards that the game claims not to tell apart."""
        seen: dict[Ignored, int] = {"suits": card.get_rank(), "ranks": card.get_suit()}
        return seen.get(self._ignored, code_of(card))

    def _check_deck(self, cards: Sequence[Card | None]) -> None:
        """Refuse a given deck that cannot be played."""
        self._check_size(len(cards), "Give a longer deck.")

    def _check_size(self, cards: int, cure: str) -> None:
        if cards < self.players:
            raise InputError(
                f"{self.players} players need a card each, and the deck has "
                f"{counted(cards, 'card')}. {cure}"
            )

    @property
    def _notation(self) -> Notation:
        return Notation(self._new_deck, self._ignored)

    # What follows from all that. The first three are set on the instance, and are no keys.

    _given: ClassVar[dict[str, Any]]  # The arguments that it was made with.
    _known: ClassVar[Known] = Known()
    _rules_file: ClassVar[str | None] = None

    def _knowing(self, known: Known) -> Self:
        if known != self._known:
            vars(self)["_known"] = known
            vars(self).pop("_kinds", None)
        return self

    @property
    def _built_in(self) -> bool:
        return type(self) in BUILT_IN and not self._known.patches

    @property
    def _ignored(self) -> Ignored:
        return None if self._known.sees_all else self._setting("ignores")

    @property
    def _has_fine_kinds(self) -> bool:
        """Whether a game with a `_card_rule` takes some different ranks as alike."""
        return self._ignored == "suits" and not self._known.only_as_stated

    @cached_property
    def _kinds(self) -> bytes:
        """For each card's byte, its kind."""
        return bytes(self._kind(card_of(code)) for code in range(256))

    @cached_property
    def _ranks(self) -> list[int]:
        if isinstance(self.ranks, int):
            return list(range(1, self.ranks + 1))
        return [read_rank(rank) for rank in self.ranks]

    @cached_property
    def _new_deck(self) -> tuple[Card, ...]:
        one = [(suit, rank) for suit in range(self.suits) for rank in self._ranks]
        return tuple(any_card(*card) for card in one * self.copies + [(0, JOKER)] * self._jokers)

    @property
    def _label(self) -> str:
        """What the user calls this game: its name, or that of its rules file."""
        return Path(self._rules_file).name if self._rules_file else self.name

    def _from_file(self, path: Path | str | None) -> Self:
        vars(self)["_rules_file"] = path and str(path)  # A Path may not unpickle on another Python.
        return self
