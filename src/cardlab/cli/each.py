"""cardlab each"""

from typing import Any

import click

import cardlab
from cardlab.cli import options


@click.command(
    epilog=options.example("each war --top 10 --deals", "each solitaire --games 1M --csv games.csv")
)
@options.game
@click.option("--games", metavar="N", help="How many. Default: 20, or 1M with a filter.")
@click.option("--first", metavar="K", help="Start at game K. Default: 1.")
@click.option("--deals", is_flag=True, help="Add each deal, as --deck or --hands reads it.")
@click.option("--coins", is_flag=True, help="Add each game's flips, as play --coin reads them.")
@click.option("--outcome", metavar="NAME", help="Only the games that came out so.")
@click.option("--top", metavar="N", help="Only the N greatest of the games that ended.")
@click.option("--bottom", metavar="N", help="Only the N least.")
@click.option("--measure", metavar="NAME", help="The measure for those two. Default: the first.")
@click.option(
    "--from-file",
    type=options.FILE,
    metavar="FILE",
    help="Play the deals in this file, one to a line, in place of random ones.",
)
@options.dealing
@options.settings
@options.workers
@options.as_json
@click.option(
    "--csv", type=options.FILE, metavar="FILE", help="Write the rows here, in place of the table."
)
def each(game: str, settings: tuple[str, ...], as_json: bool, **rest: Any) -> None:
    """List games, one row for each.

    GAME is a built-in name, a rules file (.toml) or file.py:name, a class or function.
    """
    from cardlab.cli.rows import print_json, print_table, write_only

    tell = print_json if as_json else print_table if rest["csv"] is None else write_only
    cardlab.each(options.game_with(game, settings), **rest, _take=tell)
