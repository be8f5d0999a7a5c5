"""The `cardlab` command. Each module here parses options, calls the library, and prints."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress

import click

from cardlab.basics.errors import InputError, Interrupted, RunError
from cardlab.basics.inputs import remembering_inputs
from cardlab.cli.typed import note_repeats, options_typed


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    with ExitStack() as afterwards:
        return _run(sys.argv[1:] if arguments is None else arguments, afterwards)


def _run(arguments: Sequence[str], afterwards: ExitStack) -> int:
    from cardlab.cli.commands import cardlab
    from cardlab.cli.console import complain, console, results_only

    try:
        with console(), remembering_inputs():
            if (options := options_typed(cardlab, arguments)) is not None:
                note_repeats(options)
                # After Ctrl-C a game may still be printing, so this outlasts the command.
                afterwards.enter_context(results_only())
            cardlab.main(arguments, "cardlab", standalone_mode=False, windows_expand_args=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "cardlab"
        message = error.format_message()
        if "extra argument" in message:
            message += ". Put quotes round a value that has spaces."
        complain(f"{message} See `{command} --help`.")
        return 2
    except (InputError, RunError) as error:
        complain(str(error), *getattr(error, "__notes__", ()))
        return 2 if isinstance(error, InputError) else 1
    except (KeyboardInterrupt, click.Abort) as stop:
        cause = stop.__cause__ if isinstance(stop.__cause__, Interrupted) else stop
        complain("interrupted.", *getattr(cause, "__notes__", ()))
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # A reader such as `head` has seen enough.
            complain(f"{error}. Check the disk, and where the output goes.")
        return 1
    return 0


def main() -> None:
    # NumPy's BLAS would start a spinning thread on every core, and nothing here uses it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Imports and compiles make many objects and little rubbish, so collecting only slows them.
    gc.set_threshold(500_000)
    never_closed = ExitStack()  # So a game's print stays off standard output to the very end.
    status = _run(sys.argv[1:], never_closed)
    gc.freeze()
    if status in (1, 130):
        # Leave at once. A worker thread may be in the middle of a compile, or of a user's game.
        with suppress(OSError):
            sys.stderr.flush()
        os._exit(status)
    sys.exit(status)
