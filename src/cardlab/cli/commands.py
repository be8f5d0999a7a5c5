"""The commands as one group, and the one that completes them."""

import click

from cardlab.basics.version import VERSION
from cardlab.cli import compare, each, games, lab, mixing, options, play, simulate, solve
from cardlab.cli.console import say_bytes
from cardlab.cli.options import example


@click.command(epilog=options.example("completion bash >> ~/.bashrc"))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a script that makes the Tab key complete commands."""
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    script = completer(context.find_root().command, {}, "cardlab", "_CARDLAB_COMPLETE").source()
    say_bytes(script.encode())  # As text it would get Windows's line ends, which shells refuse.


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
        lab.lab,
        simulate.resume,
        simulate.show,
        games.games,
        games.rules,
        completion,
    ],
)
@click.version_option(VERSION, message="cardlab %(version)s")
def cardlab() -> None:
    """What are the odds? For card games in which nobody makes a choice."""
