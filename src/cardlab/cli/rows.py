"""Printing the rows of `cardlab each`, as they come."""

from cardlab.api.row_delivery import RowRequest
from cardlab.basics.errors import InputError, RunError, note
from cardlab.cli.console import say, terminal
from cardlab.results.rows import Columns
from cardlab.views import row_text


def write_only(request: RowRequest) -> None:
    request.deliver(lambda rows: None, lambda: None, limited=False)
    note(f"Wrote the rows to {request.path}.")


def print_table(request: RowRequest) -> None:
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
        note(f"No game passed the filter, out of {listing.games:,}.")


def print_json(request: RowRequest) -> None:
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
