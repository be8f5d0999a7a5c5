"""cardlab.each"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import Any

from cardlab.api.row_delivery import RowRequest, collect
from cardlab.basics import limits
from cardlab.basics.errors import InputError, quote
from cardlab.basics.files import PathLike
from cardlab.basics.inputs import remembering_inputs
from cardlab.basics.numbers import Count, plain, read_count
from cardlab.loading.finding import GameLike, file_of, load
from cardlab.loading.given import MethodLike, TypedHands, read_dealing, read_given
from cardlab.loading.listed import deals_in_file, deals_in_list
from cardlab.notation.deal import Cards, Deal
from cardlab.questions.each import Listing
from cardlab.results.rows import read_wanted
from cardlab.rules.keys import flag
from cardlab.rules.ruleset import Ruleset
from cardlab.runs.listed_deals import packed
from cardlab.runs.plan import Plan, read_seed
from cardlab.runs.pools import read_workers
from cardlab.views.outputs import Outputs


@remembering_inputs()
def each(
    game: GameLike,
    games: Count | None = None,
    *,
    seed: Count | None = None,
    first: Count | None = None,
    deals: bool = False,
    coins: bool = False,
    outcome: str | None = None,
    top: Count | None = None,
    bottom: Count | None = None,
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
    _take: Callable[[RowRequest], Any] = collect,  # The command line prints the rows as they come.
) -> dict[str, list[Any]]:
    """A row for each game, as a list for each column: of 20 games, or a million with a filter.

    Past 10^7 rows, `csv` is needed. The rows then go only to that file, and the lists are empty.
    """
    rules = load(game)
    if not isinstance(deals := plain(deals), bool):
        raise InputError(
            f"deals must be True or False, not {quote(deals)}. A list of deals goes in `given`."
        )
    wanted = read_wanted(
        rules.game, deals, flag(plain(coins), "coins"), outcome, top, bottom, measure
    )
    where, drawn = read_workers(workers, executor, scheduler, engine), read_seed(seed)
    shuffling = {"shuffles": shuffles, "method": method, "new-deck": new_deck}
    cards = {"deck": deck, "deck-file": deck_file, "hands": hands}
    others = {"games": games, "first": first} | shuffling | cards
    listed = _listed_deals(rules, given, from_file, others)
    dealing = read_dealing(
        shuffles, method, new_deck, read_given(rules, deck, deck_file, hands), rules=rules
    )
    outputs = None if csv is None else Outputs([], csv=csv, keep=[file_of(rules)])
    # All the deals are read first, so that a bad one is refused before any row is written.
    parts = packed(listed) if listed else []
    usual = 20 if not wanted.top and outcome is None else 10**6
    numbers = range(1, parts[-1].numbers.stop) if parts else _numbers(first, games, usual)
    listing = Listing(Plan(rules, dealing, drawn), numbers, wanted, where, parts)
    rows: dict[str, list[Any]] = _take(RowRequest(listing, outputs, csv, seed is None))
    return rows


def _numbers(first: object, games: object, usual: int) -> range:
    start = 1 if first is None else read_count(first, "first", 1, limits.GAMES)
    count = usual if games is None else read_count(games, "games", 1, limits.GAMES)
    if start + count - 1 > limits.GAMES:
        raise InputError("that goes past game 10^15, the last of a seed. Lower --first or --games.")
    return range(start, start + count)


def _listed_deals(
    rules: Ruleset,
    items: Iterable[object] | None,
    path: PathLike | None,
    others: Mapping[str, object],
) -> Iterator[Deal] | None:
    """None of the `others` may be given with a list."""
    if path is not None and items is not None:
        raise InputError("given and from_file each list the deals. Leave one out.")
    if path is not None:
        source, deals = "--from-file", partial(deals_in_file, rules, path)
    elif items is not None:
        source, deals = "given", partial(deals_in_list, rules, items)
    else:
        return None
    for name, value in others.items():
        if value is not None and plain(value) is not False:
            raise InputError(f"{source} plays all its deals, as they are. Leave out --{name}.")
    return deals()
