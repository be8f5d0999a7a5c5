"""cardlab play"""

import sys
from collections.abc import Iterator
from typing import Any

import click

import cardlab
from cardlab.basics.errors import InputError, note
from cardlab.cli import options
from cardlab.cli.console import present, say, terminal


@click.command(
    epilog=options.example(
        "play solitaire --seed 42 --number 7", 'play negotiation --hands "2C / 2D 4H" --coin TH'
    )
)
@options.game
@click.option("--number", metavar="K", help="Replay game K, from 1, of the run with this seed.")
@options.dealing
@click.option("--coin", metavar="HTTH", help="The coin's flips, in order.")
@options.settings
@click.option("--step", is_flag=True, help="Wait for a key between moves.")
@click.option(
    "--html", type=options.FILE, metavar="FILE", help="Write a page that replays the game."
)
@options.as_json
def play(game: str, settings: tuple[str, ...], step: bool, as_json: bool, **rest: Any) -> None:
    """Play one game, move by move.

    GAME is a built-in name, a rules file (.toml) or file.py:name, a class or function.
    """
    if step and as_json:
        raise InputError("--step is for reading along. Leave out --step or --json.")
    tell = _tell_in_steps if step else _tell
    present(lambda: cardlab.play(options.game_with(game, settings), **rest), as_json, tell)


def _account(played: Any) -> Iterator[str]:
    from cardlab.views.account import account

    return account(played, terminal())


def _tell(played: Any) -> None:
    say("\n".join(_account(played)))


def _tell_in_steps(played: Any) -> None:
    note("Press a key for each move, or q to run to the end.")
    opening, *moves, ending, outcome = _account(played)
    say(opening)
    waiting = True
    for move in moves:
        say(move)
        waiting = waiting and _next_key().lower() not in ("q", "")
    say(f"{ending}\n{outcome}")


def _next_key() -> str:
    """A line's first letter from a pipe, or else a key from the terminal, or else nothing."""
    piped = "" if sys.stdin.isatty() else sys.stdin.readline()[:1]
    if piped or not (sys.stdin.isatty() or sys.stdout.isatty()):
        return piped
    try:
        return click.getchar()
    except (EOFError, OSError):
        return ""
