"""cardlab games and cardlab rules"""

import click

from cardlab.cli import options
from cardlab.cli.console import say, say_json, terminal
from cardlab.rules.game_base import keys_of
from cardlab.rules.traits import BUILT_IN
from cardlab.views.blocks import Labelled


@click.command(epilog=options.example("games"))
@options.as_json
def games(as_json: bool) -> None:
    """List the built-in games."""
    if as_json:
        listed = [
            {"game": game.name, "summary": traits.summary, "rules": keys_of(game())}
            for game, traits in BUILT_IN.items()
        ]
        say_json({"games": listed})
    else:
        facts = Labelled([(game.name, traits.summary) for game, traits in BUILT_IN.items()])
        say("\n".join(terminal().lines([facts])))


@click.command(epilog=options.example("rules solitaire --set ranks=10 > house.toml"))
@options.game
@options.settings
@options.as_json
def rules(game: str, settings: tuple[str, ...], as_json: bool) -> None:
    """Print a game as a commented rules file, ready to change."""
    from cardlab.loading.description import description_of
    from cardlab.loading.finding import load
    from cardlab.loading.rules_file import write_rules

    loaded = load(options.game_with(game, settings))
    if as_json:
        say_json(description_of(loaded).to_dict())
    else:
        say(write_rules(loaded))
