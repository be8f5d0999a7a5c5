"""cardlab each"""

from typing import Any

import click

from cardlab.api import each as api
from cardlab.api.row_delivery import RowRequest
from cardlab.basics.errors import InputError, RunError, note
from cardlab.cli import options
from cardlab.cli.console import say, terminal
from cardlab.results.rows import Columns
from cardlab.views import row_text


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
    tell = _print_json if as_json else _print_table if rest["csv"] is None else _write_only
    api.each(options.game_with(game, settings), **rest, _take=tell)


def _write_only(request: RowRequest) -> None:
    request.deliver(lambda rows: None, lambda: None, limited=False)
    note(f"Wrote the rows to {request.path}.")


def _print_table(request: RowRequest) -> None:
    listing, begun = request.listing, False
    text = row_text.as_table(listing.wanted.names, listing.plan.game.outcomes, listing.numbers[-1])

    def show(rows: Columns) -> None:
        nonlocal begun
        if not begun:
            begun = True
            say(terminal().paint(text.header, bold=True))
        for piece in text.pieces(rows):
            say(piece)

    request.deliver(show, None, limited=True)
    if not begun:
        show(listing.wanted.no_rows())
        note(f"No game passed the filter, out of {len(listing.numbers):,}.")


def _print_json(request: RowRequest) -> None:
    plan, names = request.listing.plan, request.listing.wanted.names
    text = row_text.as_json(names, plan.game.outcomes, plan.game.name, plan.seed)
    held = ""  # The last piece waits, until it is known whether a comma follows it.

    def show(rows: Columns) -> None:
        nonlocal held
        for piece in text.pieces(rows):
            before, held = f"{held}," if held else text.header, piece
            say(before)

    try:
        request.deliver(show, None, limited=True)
    except (KeyboardInterrupt, InputError, RunError):
        if held:
            say(f'{held}], "complete": false}}')
        raise
    say(f'{held or text.header}], "complete": true}}')
