"""Reading what the page's form holds. Each mistake is laid at the field that has it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from cardlab.basics import limits
from cardlab.basics.numbers import read_count
from cardlab.laboratory.sheets import Data
from cardlab.loading.finding import load
from cardlab.loading.given import read_dealing, read_given
from cardlab.loading.toml import read_value
from cardlab.rules.dealing import Dealing
from cardlab.rules.game_base import keys_of
from cardlab.rules.keys import key_of
from cardlab.rules.ruleset import Ruleset
from cardlab.views.wording import safe


class Asked:
    """`field` is the one that is being read, or None."""

    def __init__(self, form: Data, solved: dict[str, Data]) -> None:
        self.form, self.solved = form, solved  # The exact odds that are known, by `problem_of`.
        self.field: str | None = None
        self.names: list[str] = []  # The games that its code has.

    @contextmanager
    def reading(self, field: str) -> Iterator[str | None]:
        """Gives its text, or None if it is blank."""
        self.field = field
        yield str(self.form.get(field) or "").strip() or None
        self.field = None

    @cached_property
    def name(self) -> str:
        """If the class or function has been renamed, the game is the last one in the code."""
        if not self.form["file"]:
            return str(self.form["name"])
        from cardlab.loading.own import games_in

        with self.reading("code"):
            self.names = games_in(Path(self.form["file"]))
        return str(self.form["name"] if self.form["name"] in self.names else self.names[-1])

    @cached_property
    def usual_rules(self) -> Ruleset:
        argument = ":".join(filter(None, (self.form["file"], self.name)))
        with self.reading("code"):
            return load(argument)

    @cached_property
    def rules(self) -> Ruleset:
        """A key that the code no longer has is not in the form either, so it is left out."""
        game, keys = self.usual_rules.game, Data()
        for name, text in self.form["keys"].items():
            if name in keys_of(game):
                with self.reading(f"key-{name}"):
                    key_of(type(game), name).read(keys.setdefault(name, read_value(text)), name)
        if not keys:
            return self.usual_rules
        with self.reading(f"key-{[*keys][-1]}"):  # They may not go together.
            return load(game, **keys)

    @cached_property
    def dealing(self) -> Dealing:
        rules, given, method = self.rules, None, self.form["method"]
        with self.reading("deck") as deck:
            given = read_given(rules, deck)
        with self.reading("hands") as hands:
            if hands and rules.game.players > 1:
                given = read_given(rules, deck, hands=hands)
        if not method:
            return Dealing(given=given)
        with self.reading("shuffles") as shuffles:
            return read_dealing(shuffles or "", method, self.form["newDeck"], given, rules=rules)

    @cached_property
    def games(self) -> int:
        with self.reading("games") as games:
            return read_count(games or "", "games", 1, limits.GAMES)

    @cached_property
    def seed(self) -> int | None:
        with self.reading("seed") as seed:
            return None if seed is None else read_count(seed, "seed", 0, limits.SEED)

    def placed(self, message: str) -> Data:
        """With the line of the code that it names, if it names one."""
        file = re.escape(self.form["file"] or "")
        found = file and re.search(rf"(?<![\w.]){file}, line (\d+)", message)
        return {
            "text": "\n".join(map(safe, message.splitlines())),
            "line": int(found[1]) if found else None,
        }
