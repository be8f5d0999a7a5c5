"""Handing the rows of `each` to the user: in a CSV file, and to whatever else takes them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardlab.basics.errors import InputError, Interrupted, RunError, note
from cardlab.basics.files import PathLike, as_path
from cardlab.basics.writing import is_stream
from cardlab.questions.each import Listing, Take
from cardlab.results.rows import MOST_ROWS, Columns
from cardlab.runs.audit import Disagreement
from cardlab.views.outputs import Outputs
from cardlab.views.row_text import as_csv


@dataclass(frozen=True)
class RowRequest:
    listing: Listing
    csv: Outputs | None
    path: PathLike | None  # Of the CSV file.
    seed_drawn: bool

    def deliver(self, take: Take, forget: Callable[[], None] | None, *, limited: bool) -> None:
        """Play, and give the rows to the CSV file and `take`. If `limited`, up to MOST_ROWS.

        `forget` takes back all that `take` has had. Rows that have been printed have none.
        """
        if self.seed_drawn:
            note(f"Drew the seed {self.listing.plan.seed}. Give it again for the same rows.")
        try:
            self._play(self.listing, take, limited)
        except Disagreement as disagreement:
            if forget is None or (self.path and is_stream(as_path(self.path))):
                cure = "the rows so far may be wrong. Ask again with --engine readable"
                raise RunError(disagreement.told(cure)) from None
            forget()
            self._play(self.listing.in_python(disagreement), take, limited)

    def _play(self, listing: Listing, take: Take, limited: bool) -> None:
        too_many = InputError(
            f"that is over {MOST_ROWS:,} rows, the limit for all but a CSV file. "
            + ("Leave out --json." if self.csv else "Add --csv FILE, or ask for fewer games.")
        )
        room = MOST_ROWS

        def within_the_limit(rows: Columns) -> None:
            nonlocal room
            if len(rows[0]) > room:
                take([column[:room] for column in rows])
                raise too_many
            room -= len(rows[0])
            take(rows)

        if limited and listing.fewest_rows > MOST_ROWS:
            raise too_many
        if self.csv:
            _play_into(self.csv, listing, within_the_limit if limited else take)
        else:
            listing.play(within_the_limit if limited else take)


def _play_into(csv: Outputs, listing: Listing, take: Take) -> None:
    """If the work is cut short, the file has the rows so far. With none, an old file stays."""
    names, outcomes = listing.wanted.names, listing.plan.game.outcomes
    text, written, stop = as_csv(names, outcomes), False, None
    try:
        with csv.streaming_csv([*names, *outcomes]) as add:

            def write(rows: Columns) -> None:
                nonlocal written
                for piece in text.pieces(rows):
                    add(piece)
                    written = True
                take(rows)

            add(text.header)
            try:
                listing.play(write)
            except (KeyboardInterrupt, InputError, RunError) as error:
                if not written:
                    raise
                stop = error
    except RunError as error:
        if isinstance(error.__context__, BrokenPipeError):  # A reader has seen enough.
            raise error.__context__ from None
        raise
    if stop:
        raise stop


def collect(request: RowRequest) -> dict[str, list[Any]]:
    """The rows, as a list for each column. Past the limit they go only to the CSV file."""
    listing, seen = request.listing, 0
    columns = listing.wanted.no_rows()
    result = dict(zip(listing.wanted.names, columns, strict=True))

    def keep(rows: Columns) -> None:
        nonlocal seen
        seen += len(rows[0])
        for column, cells in zip(columns, rows, strict=True):
            if max(seen, listing.fewest_rows) <= MOST_ROWS:
                column += cells
            else:
                column.clear()

    def forget() -> None:
        nonlocal seen
        seen = 0
        for column in columns:
            column.clear()

    try:
        request.deliver(keep, forget, limited=not request.csv)
    except (KeyboardInterrupt, InputError, RunError) as stop:
        whole = min(map(len, columns))  # Ctrl-C may have come between two columns.
        for column in columns:
            del column[whole:]
        if isinstance(stop, KeyboardInterrupt):
            raise Interrupted().with_result(result) from None
        stop.result = result
        raise
    if seen > MOST_ROWS:
        note(f"That is over {MOST_ROWS:,} rows, so they are only in {request.path}.")
    return result
