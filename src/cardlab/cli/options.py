"""The options that commands share. Values stay text: the library is the one reader of them."""

from collections.abc import Callable, Sequence
from typing import Any

import click

import cardlab
from cardlab.basics.errors import InputError, fold
from cardlab.chance.shuffles import METHODS
from cardlab.loading.catalogue import CATALOGUE
from cardlab.loading.toml import read_setting
from cardlab.rules.game import Game

Decorator = Callable[[Any], Any]
FILE = click.Path(readable=False)


def example(*commands: str) -> str:
    heading = "Example:" if len(commands) == 1 else "Examples:"
    # To click, \b means "do not rewrap".
    return "\n".join(["\b", heading, *(f"  cardlab {command}" for command in commands)])


def game_with(name: str, settings: Sequence[str]) -> Game | str:
    """With no settings, the library can load it by its name."""
    if not settings:
        return name
    keys = dict(map(read_setting, settings))
    if len({fold(key) for key in keys}) < len(settings):
        raise InputError("--set gives one key twice. Keep one.")
    return cardlab.load_game(name, **keys)


def complete_game(context: click.Context, option: click.Parameter, typed: str) -> list[Any]:
    names = [name for name in CATALOGUE if name.startswith(typed)]
    from click.shell_completion import CompletionItem

    return names or [CompletionItem(typed, type="file")]


def _all(*options: Decorator) -> Decorator:
    def apply(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


game = click.argument("game", shell_complete=complete_game)
settings = click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Change a rule. May be repeated."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
given = _all(
    click.option(
        "--deck",
        metavar="CARDS",
        help="Start from these cards, top card first. ? is any card, ... is all the others, "
        "{braces} are in random order, and - reads standard input.",
    ),
    click.option("--deck-file", type=FILE, metavar="FILE", help="The same, from a file."),
    click.option(
        "--hands", metavar='"CARDS / CARDS"', help="The same, with a hand for each player."
    ),
)
dealing = _all(
    click.option("--seed", metavar="S", help="Fixes every game. Drawn and printed if not given."),
    click.option(
        "--shuffles",
        metavar="N",
        help="Gather the cards and shuffle them N times between games. Without this, every deck "
        "is uniformly random.",
    ),
    click.option(
        "--method",
        metavar="M",
        help=f"One shuffle: {', '.join(list(METHODS)[:7])}, pile-2 to pile-13, or "
        "file.py:function; or steps joined by +. The first is the default.",
        shell_complete=lambda _, __, typed: [name for name in METHODS if name.startswith(typed)],
    ),
    click.option("--new-deck", is_flag=True, help="Shuffle a new deck for each game instead."),
    given,
)
engine = click.option(
    "--engine",
    metavar="NAME",
    help="auto (the default), compiled or readable. It changes the speed, and never the result.",
)
cores = click.option("--workers", metavar="N", help="Use at most N cores. Default: all.")
workers = _all(
    engine,
    cores,
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)
running = _all(
    click.option("--games", metavar="N", help="How many, such as 5000, 1e6 or 10M. Default: 1M."),
    click.option(
        "--precision",
        metavar="1%",
        help="Stop when the win rate, or the mean if there is only one outcome, is known to within "
        "this share of itself. --games is then the ceiling, by default 10^10.",
    ),
    dealing,
    settings,
    workers,
)
outputs = _all(
    as_json,
    click.option("--plot", type=FILE, metavar="FILE", help="Draw a chart: .png, .svg or .pdf."),
    click.option("--csv", type=FILE, metavar="FILE", help="Write the numbers behind the chart."),
)
by = click.option("--by", metavar="MEASURE", help="Also give the odds for each value of a measure.")
brief = click.option("--brief", is_flag=True, help="Print only the answer.")
measure = click.option(
    "--measure", metavar="NAME", help="The measure for --plot and --csv. Default: the first."
)
