"""cardlab lab"""

import click

import cardlab
from cardlab.cli import options
from cardlab.cli.console import say


@click.command(epilog=options.example("lab --html lab.html", "lab mine.py:Mine --html lab.html"))
@click.argument("games", nargs=-1, metavar="[GAME]...", shell_complete=options.complete_game)
@click.option("--html", required=True, type=options.FILE, metavar="FILE", help="The page to write.")
@click.option(
    "--assets",
    type=options.FILE,
    metavar="DIR",
    help="Take the page's third-party files from this node_modules folder, and download nothing.",
)
def lab(games: tuple[str, ...], html: str, assets: str | None) -> None:
    """Write all of cardlab as one page, which works offline.

    It has the built-in games, and each GAME: a rules file (.toml) or file.py:name.
    """
    cardlab.lab(*games, html=html, assets=assets)
    say("The lab is written. Open the file in a browser, or hand it out.")
