"""What the page says of a game before it is played: its rules in words, and a form of its keys."""

from typing import Any

from cardlab.loading.description import description_of
from cardlab.loading.toml import write_setting
from cardlab.rules.game import Game
from cardlab.rules.game_base import keys_of
from cardlab.rules.keys import key_of
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.traits import BUILT_IN
from cardlab.views.wording import safe, words

Data = dict[str, Any]  # It goes to the page as JSON. page/types.d.ts gives its shape.

_PLAYERS = {"buyer": "buyer", "first": "first player"}  # By the outcome in which they win.


def sheet_of(rules: Ruleset) -> Data:
    about = description_of(rules)
    if not about.has_wins:
        asked = f"What is the mean {words(about.measures[0])} in" if about.measures else "Play"
        question = f"{asked} {about.name}?"
    elif about.outcomes[0] == "won":
        question = f"How often is {about.name} won?"
    elif winner := _PLAYERS.get(about.outcomes[0]):
        question = f"How often does the {winner} win {about.name}?"
    else:
        question = f"How often does {about.name} end with “{about.outcomes[0]}”?"
    return {
        "question": safe(question),
        "summary": BUILT_IN[type(rules.game)].summary if rules.built_in else "",
        "rules": list(map(safe, about.sentences)),
        "players": rules.game.players,
        "keys": form_of(rules.game),
    }


def form_of(game: Game) -> list[Data]:
    """A value is text, as it is typed after --set. The game's own keys come before the deck's."""
    form = []
    for name in sorted(keys_of(game), key=lambda name: name in keys_of(Game())):
        key = key_of(type(game), name)
        usual = key.write(key.read(getattr(type(game), name), name))
        options = (True, False) if isinstance(usual, bool) else key.options
        typed = [write_setting(name, each).partition("=")[2] for each in (usual, *options)]
        form.append({"name": name, "meaning": key.meaning, "usual": typed[0], "options": typed[1:]})
    return form
