"""Rules files: a built-in game, and the keys that differ."""

import textwrap
from dataclasses import fields
from pathlib import Path

from cardlab.basics.errors import InputError, blaming, choose, fold
from cardlab.basics.reading import read_text
from cardlab.loading.catalogue import CATALOGUE
from cardlab.loading.description import description_of
from cardlab.loading.toml import read_toml, write_value
from cardlab.rules.game import Game
from cardlab.rules.game_base import keys_of, with_keys
from cardlab.rules.keys import key_of
from cardlab.rules.ruleset import Ruleset


def read_rules(path: Path) -> Game:
    text = read_text(path)
    with blaming(path):
        keys = read_toml(text)
        bases = [keys.pop(name) for name in list(keys) if fold(name) == "based-on"]
        if len(bases) != 1:
            example = f'based_on = "{next(iter(CATALOGUE))}"'
            raise InputError(f"based_on must be given once, at the top, as in {example}.")
        base = CATALOGUE[choose(bases[0], CATALOGUE, "game for based_on:")]
        return with_keys(base(), keys, str(path))


def write_rules(rules: Ruleset) -> str:
    """A commented rules file that loads back as the same game."""
    game = rules.game
    if not rules.built_in:
        raise InputError(f"{game.name} is Python, and has no rules file. Change keys with --set.")
    lines = [line for sentence in description_of(rules).sentences for line in _comment(sentence)]
    lines += ["", f'based_on = "{game.name}"']
    tables = []  # In TOML a table takes all the keys after it, so tables go last.
    values = keys_of(game)
    for each in fields(game):
        value, heading = values[each.name], ["", *_comment(key_of(type(game), each.name).meaning)]
        if isinstance(value, list) and isinstance(value[0], dict):
            for table in value:
                tables += [*heading, f"[[{each.name}]]"]
                tables += [f"{name} = {write_value(part)}" for name, part in table.items()]
                heading = [""]
        else:
            lines += [*heading, f"{each.name} = {write_value(value)}"]
    return "\n".join(lines + tables)


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 80, initial_indent="# ", subsequent_indent="# ")
