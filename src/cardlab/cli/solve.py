"""cardlab solve"""

from typing import Any

import click

import cardlab
from cardlab.cli import options
from cardlab.cli.console import present

max_deals = click.option(
    "--max-deals",
    metavar="N",
    help="Refuse a game that tells apart more than N deals, unless a formula fits. Default: 10^9.",
)


@click.command(
    epilog=options.example("solve solitaire --set ranks=10", 'solve solitaire --deck "S ? ? S ..."')
)
@options.game
@options.settings
@options.given
@options.engine
@options.cores
@max_deals
@options.by
@options.brief
@options.outputs
@options.measure
def solve(game: str, settings: tuple[str, ...], brief: bool, as_json: bool, **rest: Any) -> None:
    """Work out the exact odds, from the start or from any position.

    GAME is a built-in name, a rules file (.toml) or file.py:name, a class or function.
    """
    present(lambda: cardlab.solve(options.game_with(game, settings), **rest), as_json, brief=brief)
