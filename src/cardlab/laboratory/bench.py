"""What runs in the page's worker. Each request gets a few replies, as JSON.

The worker looks at its messages between two replies, which is how a run is stopped.
"""

import json
import logging
from base64 import b64decode
from collections.abc import Iterator
from importlib import import_module
from itertools import chain
from pathlib import Path

from cardlab.basics.errors import InputError, RunError, in_brief, log
from cardlab.laboratory.asked import Asked
from cardlab.laboratory.sheets import Data


class Bench(logging.Handler):
    """It takes cardlab's notes, and keeps the games' files in the working folder."""

    def __init__(self, shelf: str) -> None:
        super().__init__()
        log.addHandler(self)
        self._notes: list[str] = []
        held = json.loads(shelf)
        self._solved = {game["id"]: game["exact"] for game in held["games"]}
        self._files = {name: b64decode(data) for name, data in held["files"].items()}
        self._written: dict[str, bytes] = {}

    def emit(self, record: logging.LogRecord) -> None:
        self._notes.append(record.getMessage())

    def replies(self, request: str) -> Iterator[str]:
        asked = Asked(form := json.loads(request), self._solved)
        self._write({form["file"]: form["code"].encode(errors="replace")} if form["file"] else {})
        for reply in chain(_replies_to(asked), [{}]):  # The last one takes any late notes.
            notes, self._notes = self._notes, []
            yield json.dumps(reply | {"notes": list(map(asked.placed, notes))})

    def _write(self, edited: dict[str, bytes]) -> None:
        """Every other file is as it came, so that an edit to one game never changes another."""
        files = self._files | edited
        for name in self._written.keys() - files.keys():
            Path(name).unlink(missing_ok=True)
        for name, data in files.items() - self._written.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(data)
        self._written = files


def _replies_to(asked: Asked) -> Iterator[Data]:
    try:  # A job is imported only when it is wanted, so that the page is ready sooner.
        yield from import_module(f"cardlab.laboratory.jobs.{asked.form['job']}").replies(asked)
        return
    except (InputError, RunError) as error:
        message = str(error)
    except MemoryError:
        message = "this needs more memory than the page has. Use the cardlab command for it."
    except Exception as error:
        message = f"cardlab has failed here ({in_brief(error)}). Please report it."
    mistake = asked.placed(message)
    yield {"mistake": mistake | {"field": "code" if mistake["line"] else asked.field}}
