"""cardlab simulate, cardlab resume and cardlab show"""

from typing import Any

import click

import cardlab
from cardlab.cli import options
from cardlab.cli.console import present


@click.command(epilog=options.example("simulate solitaire --games 100M --shuffles 7 --seed 42"))
@options.game
@options.running
@click.option(
    "--save", type=options.FILE, metavar="FILE", help="Keep the run in this file as it goes."
)
@click.option("--overwrite", is_flag=True, help="Let --save replace a file that exists.")
@options.by
@options.brief
@options.outputs
@options.measure
def simulate(game: str, settings: tuple[str, ...], brief: bool, as_json: bool, **rest: Any) -> None:
    """Play many games, and estimate the odds.

    GAME is a built-in name, a rules file (.toml) or file.py:name, a class or function.
    """
    present(
        lambda: cardlab.simulate(options.game_with(game, settings), **rest), as_json, brief=brief
    )


@click.command(epilog=options.example("resume run.json --games 200M"))
@click.argument("file", type=options.FILE)
@click.option("--games", metavar="N", help="The new total. Default: as first asked.")
@click.option("--precision", metavar="1%", help="A new precision to stop at.")
@click.option("--game", metavar="file.py:name", help="The game, if it is one of your own.")
@click.option("--method", metavar="file.py:function", help="The shuffle, if it is one of your own.")
@options.workers
@options.outputs
@options.measure
def resume(as_json: bool, **rest: Any) -> None:
    """Finish a saved run, or extend it."""
    present(lambda: cardlab.resume(**rest), as_json)


@click.command(epilog=options.example("show run.json --plot run.png"))
@click.argument("file", type=options.FILE)
@options.outputs
@options.measure
def show(as_json: bool, **rest: Any) -> None:
    """Print or plot a saved run."""
    present(lambda: cardlab.show(**rest), as_json)
