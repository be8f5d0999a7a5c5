"""Read the whole form, and give the game's rules and keys."""

from collections.abc import Iterator

from cardlab.laboratory.asked import Asked
from cardlab.laboratory.sheets import Data, form_of, sheet_of


def replies(asked: Asked) -> Iterator[Data]:
    yield from sheets(asked)
    _ = asked.dealing, asked.games, asked.seed


def sheets(asked: Asked) -> Iterator[Data]:
    """A job that takes a check's place starts with these."""
    keys = form_of(asked.usual_rules.game)  # These come first, so that a bad key has its field.
    yield {"name": asked.name, "sheet": {"keys": keys, "names": asked.names}}
    yield {"sheet": sheet_of(asked.rules)}
