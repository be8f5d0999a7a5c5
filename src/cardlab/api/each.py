"""cardlab.each"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from cardlab.basics import limits
from cardlab.basics.errors import InputError, Interrupted, RunError, note, quote
from cardlab.basics.files import PathLike, as_path
from cardlab.basics.inputs import remembering_inputs
from cardlab.basics.numbers import Count, plain, read_count
from cardlab.basics.writing import is_stream
from cardlab.loading.finding import GameLike, file_of, load_game
from cardlab.loading.given import MethodLike, TypedHands, read_dealing, read_given
from cardlab.loading.listed import deals_in_file, deals_in_list
from cardlab.notation.deal import Deal
from cardlab.notation.reader import Cards
from cardlab.questions.each import Listing, Take
from cardlab.results.rows import MOST_ROWS, Columns, read_wanted
from cardlab.rules.game import Game
from cardlab.runs.audit import Disagreement
from cardlab.runs.listed_task import bundles_of
from cardlab.runs.plan import Plan, read_seed
from cardlab.runs.pools import read_workers
from cardlab.views.outputs import Outputs
from cardlab.views.row_text import as_csv

_DEALING = ("shuffles", "method", "new_deck", "deck", "deck_file", "hands")


@remembering_inputs()
def each(
    game: GameLike,
    games: Count | None = None,
    *,
    seed: Count | None = None,
    first: Count | None = None,
    deals: bool = False,
    outcome: str | None = None,
    top: Count | None = None,
    measure: str | None = None,
    given: Iterable[Cards | TypedHands] | None = None,
    from_file: PathLike | None = None,
    shuffles: Count | None = None,
    method: MethodLike | None = None,
    new_deck: bool = False,
    deck: Cards | None = None,
    deck_file: PathLike | None = None,
    hands: TypedHands | None = None,
    workers: Count | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    engine: str | None = None,
    csv: PathLike | None = None,
) -> dict[str, list[Any]]:
    """A row for each game, as a list for each column: of 20 games, or a million with a filter.

    Past 10^7 rows, `csv` is needed. The rows then go only to that file, and the lists are empty.
    """
    request = read_request(locals())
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
        request.deliver(keep, forget, limited=csv is None)
    except (KeyboardInterrupt, InputError, RunError) as stop:
        whole = min(map(len, columns))  # Ctrl-C may have come between two columns.
        for column in columns:
            del column[whole:]
        if isinstance(stop, KeyboardInterrupt):
            raise Interrupted(result) from None
        stop.result = result
        raise
    if seen > MOST_ROWS:
        note(f"That is over {MOST_ROWS:,} rows, so they are only in {csv}.")
    return result


@dataclass(frozen=True)
class Request:
    listing: Listing
    csv: Outputs | None
    seed_drawn: bool
    is_streamed: bool  # Whether the CSV file is a pipe or a terminal.

    def deliver(self, take: Take, forget: Callable[[], None] | None, *, limited: bool) -> None:
        """Play, and give the rows to the CSV file and `take`. If `limited`, up to MOST_ROWS.

        `forget` takes back all that `take` has had. Rows that have been printed have none.
        """
        if self.seed_drawn:
            note(f"Drew the seed {self.listing.plan.seed}. Give it again for the same rows.")
        try:
            self._play(self.listing, take, limited)
        except Disagreement as disagreement:
            if forget is None or self.is_streamed:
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


def read_request(asked: dict[str, Any]) -> Request:
    """Check the arguments of `each`, which the command line shares, and read any listed deals."""
    game, get = load_game(asked["game"]), asked.get
    if not isinstance(deals := plain(get("deals")), bool):
        raise InputError(
            f"deals must be True or False, not {quote(deals)}. A list of deals goes in `given`."
        )
    wanted = read_wanted(game, deals, get("outcome"), get("top"), get("measure"))
    workers = read_workers(get("workers"), get("executor"), get("scheduler"), get("engine"))
    seed, listed = read_seed(get("seed")), _listed_deals(game, asked)
    given = read_given(game, get("deck"), get("deck_file"), get("hands"))
    dealing = read_dealing(get("shuffles"), get("method"), get("new_deck"), given, game=game)
    csv = None if get("csv") is None else Outputs([], csv=get("csv"), keep=[file_of(game)])
    # All the deals are read first, so that a bad one is refused before any row is written.
    bundles = bundles_of(listed) if listed else []
    first, games = (1, sum(len(bundle.shapes) for bundle in bundles)) if listed else _range(asked)
    listing = Listing(Plan(game, dealing, seed), first, games, wanted, workers, bundles)
    is_streamed = bool(csv) and is_stream(as_path(get("csv")))
    return Request(listing, csv, get("seed") is None, is_streamed)


def _range(asked: dict[str, Any]) -> tuple[int, int]:
    usual = 20 if asked["top"] is None and asked["outcome"] is None else 10**6
    first, games = (
        default if asked[name] is None else read_count(asked[name], name, 1, limits.GAMES)
        for name, default in (("first", 1), ("games", usual))
    )
    if first + games - 1 > limits.GAMES:
        raise InputError("that goes past game 10^15, the last of a seed. Lower --first or --games.")
    return first, games


def _listed_deals(game: Game, asked: dict[str, Any]) -> Iterator[Deal] | None:
    path, items = asked["from_file"], asked.get("given")
    if path is None and items is None:
        return None
    if path is not None and items is not None:
        raise InputError("given and from_file each list the deals. Leave one out.")
    for name in ("games", "first", *_DEALING):
        if asked[name] is not None and plain(asked[name]) is not False:
            source = "given" if path is None else "--from-file"
            raise InputError(
                f"{source} plays all its deals, as they are. Leave out --{name.replace('_', '-')}."
            )
    return deals_in_list(game, asked["given"]) if path is None else deals_in_file(game, path)
