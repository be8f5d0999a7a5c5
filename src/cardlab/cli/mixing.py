"""cardlab mixing"""

from typing import Any

import click

import cardlab
from cardlab.chance.shuffles import METHODS
from cardlab.cli import options
from cardlab.cli.console import present


@click.command(epilog=options.example("mixing --plot riffles.png", "mixing --method faro-out"))
@click.option(
    "--shuffles", metavar="COUNTS", help="The counts to try, such as 7 or 0..5,10. Default: 1..12."
)
@click.option(
    "--method",
    metavar="M",
    help="One shuffle, as for simulate: a name, file.py:function, or steps joined by +. "
    "Default: riffle.",
    shell_complete=lambda _, __, typed: [name for name in METHODS if name.startswith(typed)],
)
@click.option("--cards", metavar="N", help="The size of the deck, from 2 to 240. Default: 52.")
@click.option("--games", metavar="N", help="How many decks for each count. Default: 10k.")
@click.option("--seed", metavar="S", help="Fixes every shuffle. Drawn and printed if not given.")
@options.workers
@options.outputs
def mixing(as_json: bool, **rest: Any) -> None:
    """Measure how well a shuffle mixes an ordered deck."""
    present(lambda: cardlab.mixing(**rest), as_json)
