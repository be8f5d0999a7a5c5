"""cardlab compare"""

from typing import Any

import click

import cardlab
from cardlab.basics.errors import InputError, choose, fold, note
from cardlab.cli import options
from cardlab.cli.console import present
from cardlab.cli.solve import max_deals
from cardlab.loading.toml import read_setting
from cardlab.rules.game import Game
from cardlab.rules.game_base import keys_of


@click.command(
    epilog=options.example(
        "compare solitaire --vary shuffles=1..10",
        "compare solitaire one-handed",
        "compare solitaire --vary ranks=4..8 --vary suits=3,4 --exact",
    )
)
@click.argument(
    "names", metavar="GAME...", nargs=-1, required=True, shell_complete=options.complete_game
)
@click.option(
    "--vary",
    multiple=True,
    metavar="KEY=VALUES",
    help="Try values of a rule, or of shuffles, method, games or seed, such as shuffles=1..10 or "
    'ranks=4,8,13. Semicolons divide those of deck or hands: "deck=2 ...; 3 ...". Repeat it to '
    "run every combination.",
)
@click.option(
    "--against", metavar="LABEL", help="Set the others against this run. Default: the first."
)
@click.option("--exact", is_flag=True, help="Solve each game, in place of simulating it.")
@max_deals
@options.running
@click.option("--save", hidden=True)
@options.brief
@options.outputs
@click.option("--measure", metavar="NAME", help="The measure to compare. Default: the first.")
def compare(
    names: tuple[str, ...],
    vary: tuple[str, ...],
    settings: tuple[str, ...],
    save: str | None,
    brief: bool,
    as_json: bool,
    **rest: Any,
) -> None:
    """Run several games side by side, or one with settings varied."""
    if both := {_key(each) for each in vary} & {_key(each) for each in settings}:
        raise InputError(f"{min(both)} is both set and varied. Leave one out.")
    if save is not None:
        raise InputError("a saved file holds one run. Keep a comparison with --json or --csv.")
    games = _games_with(names, settings)
    present(lambda: cardlab.compare(games, vary=vary or None, **rest), as_json, brief=brief)


def _games_with(names: tuple[str, ...], settings: tuple[str, ...]) -> list[Game]:
    """Each game, with those of the settings that it has a key for."""
    if len(names) == 1 or not settings:
        return [cardlab.load_game(options.game_with(name, settings)) for name in names]
    keys = {name: list(keys_of(cardlab.load_game(name))) for name in names}
    fitting: dict[str, list[str]] = {name: [] for name in keys}
    for setting in settings:
        key = choose(read_setting(setting)[0], (k for own in keys.values() for k in own), "key")
        having = [name for name in keys if fold(key) in map(fold, keys[name])]
        if len(having) < len(keys):
            note(f"{key} is set only for {', '.join(having)}. No other game here has that key.")
        for name in having:
            fitting[name].append(setting)
    return [cardlab.load_game(options.game_with(name, fitting[name])) for name in names]


def _key(setting: str) -> str:
    return fold(setting.partition("=")[0])
