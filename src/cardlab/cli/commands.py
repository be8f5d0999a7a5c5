"""The commands, as one group."""

import click

from cardlab.basics.version import VERSION
from cardlab.cli import compare, completion, each, games, mixing, play, simulate, solve
from cardlab.cli.options import example


@click.group(
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=example("simulate solitaire --games 10M", "play negotiation --seed 1"),
    commands=[
        simulate.simulate,
        play.play,
        solve.solve,
        compare.compare,
        each.each,
        mixing.mixing,
        simulate.resume,
        simulate.show,
        games.games,
        games.rules,
        completion.completion,
    ],
)
@click.version_option(VERSION, message="cardlab %(version)s")
def cardlab() -> None:
    """What are the odds? For card games in which nobody makes a choice."""
