"""cardlab simulate"""

from typing import Any

import click

from cardlab.api import simulate as api
from cardlab.basics.errors import InputError, note
from cardlab.cli import options
from cardlab.cli.console import present, say
from cardlab.results.run import RunData


@click.command(epilog=options.example("simulate solitaire --games 100M --shuffles 7 --seed 42"))
@options.game
@options.running
@click.option(
    "--save", type=options.FILE, metavar="FILE", help="Keep the run in this file as it goes."
)
@click.option("--overwrite", is_flag=True, help="Let --save replace a file that exists.")
@click.option("--brief", is_flag=True, help="Print only the games played and the games won.")
@options.outputs
@options.measure
def simulate(game: str, settings: tuple[str, ...], brief: bool, as_json: bool, **rest: Any) -> None:
    """Play many games, and estimate the odds.

    GAME is a built-in name, a rules file (.toml) or file.py:ClassName.
    """
    if brief and as_json:
        raise InputError("--brief and --json each say how to print the result. Leave one out.")
    tell = _tell_briefly if brief else None
    present(lambda: api.simulate(options.game_with(game, settings), **rest), as_json, tell)


def _tell_briefly(run: RunData) -> None:
    say(f"Games played  {run.games:,}\nGames won     {run.wins:,}")
    for warning in run.notes:
        note(warning)
