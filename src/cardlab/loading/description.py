"""Everything that a result says about its game, as plain data."""

from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

from cardlab.basics.numbers import counted
from cardlab.cards.card import RANK_LETTERS, SUIT_NAMES
from cardlab.loading.toml import write_setting
from cardlab.rules.deck_keys import jokers_of, ranks_of
from cardlab.rules.game import Game
from cardlab.rules.game_base import keys_of, rules_file_of
from cardlab.rules.keys import key_of
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.traits import BUILT_IN


class Description(NamedTuple):
    """It holds no code, so a saved run of a game of one's own can be shown without the game."""

    name: str
    label: str
    built_in: bool
    keys: dict[str, Any]
    outcomes: tuple[str, ...]
    measures: tuple[str, ...]
    sentences: tuple[str, ...]
    argument: str  # The GAME of a command line.
    settings: tuple[str, ...]  # KEY=VALUE for each key that is not at its default.

    def to_dict(self) -> dict[str, Any]:
        """The part that opens every result's JSON."""
        return {"game": self.name, "rules": self.keys, "rules_in_words": list(self.sentences)}

    @property
    def has_wins(self) -> bool:
        return len(self.outcomes) > 1

    @property
    def arguments(self) -> list[str]:
        """What names these very rules on a command line."""
        return [self.argument, *(part for each in self.settings for part in ("--set", each))]

    @property
    def title(self) -> str:
        """The label, with the changed keys unless a rules file's name stands for them."""
        if self.label != self.name or not self.settings:
            return self.label
        changes = ", ".join(self.settings)
        return f"{self.label} ({changes if len(changes) <= 50 else 'house rules'})"


def description_of(rules: Ruleset) -> Description:
    game, keys, file = rules.game, keys_of(rules.game), rules_file_of(rules.game)
    changed = [name for name in keys if keys[name] != _default(game, name)]
    settings = tuple(write_setting(name, keys[name]) for name in changed)
    with rules.mistakes():
        sentences = [_deck_sentence(rules), *filter(None, _own_words(rules))]
    sentences += _doubts(rules)
    described = {each.name for each in fields(game) if "key" in each.metadata}
    if own := [name for name in list(keys)[len(fields(Game)) :] if name not in described]:
        sentences.append(f"Keys: {', '.join(write_setting(name, keys[name]) for name in own)}.")
    return Description(
        name=game.name,
        label=Path(file).name if file else game.name,
        built_in=rules.built_in,
        keys=keys,
        outcomes=tuple(game.outcomes),
        measures=tuple(game.measures),
        sentences=tuple(sentences),
        argument=_argument(rules),
        settings=settings,
    )


def _argument(rules: Ruleset) -> str:
    if rules.built_in:
        return rules.game.name
    from cardlab.loading.own import argument_for

    return argument_for(type(rules.game))


def _default(game: Game, name: str) -> Any:
    key = key_of(type(game), name)
    return key.write(key.read(getattr(type(game), name), name))


def _own_words(rules: Ruleset) -> list[str]:
    game = rules.game
    told: str | list[str] = game.describe()
    words = [told] if isinstance(told, str) else list(map(str, told))
    base = next((cls for cls in type(game).__mro__[1:] if cls in BUILT_IN), None)
    if rules.built_in or not base or type(game).describe is not base.describe:
        return words
    # A variant's own words come first, since its base game's no longer tell the whole truth.
    change = Game.describe(game)
    return [*change, f"This is a variant of {base.name}, whose usual rules follow.", *words]


def _doubts(rules: Ruleset) -> list[str]:
    patched = f"The program has changed these rules, by replacing {', '.join(rules.patches)}."
    unproved = (
        f"Results rest on the claim that {rules.game.name} ignores {rules.ignored}. That was "
        "tested, but cannot be proved, since the game does not compile."
    )
    return [patched] * bool(rules.patches) + [unproved] * rules.unproved


def _deck_sentence(rules: Ruleset) -> str:
    game = rules.game
    numbers, extra = ranks_of(game), jokers_of(game)
    ranks = [RANK_LETTERS[rank] for rank in numbers]
    run = len(ranks) > 3 and numbers[-1] - numbers[0] == len(ranks) - 1
    names = f"{ranks[0]} to {ranks[-1]}" if run else ", ".join(ranks)
    copies = f"{game.copies} copies of " if game.copies > 1 else ""
    suits = ", ".join(SUIT_NAMES[: game.suits])
    jokers = f", and {counted(extra, 'joker')}" if extra else ""
    size = counted(len(rules.new_deck), "card")
    return f"The deck has {size}: {copies}{names} of {suits}{jokers}."
