"""Handing an answer to the user: as files, and as a public result. So too if it is cut short."""

from collections.abc import Callable
from typing import TypeVar

from cardlab.api.results import Face, has_games
from cardlab.basics.errors import STOPS, InputError, Interrupted, RunError, note
from cardlab.views.outputs import Outputs

Public = TypeVar("Public", bound=Face)


def deliver(work: Callable[[], object], outputs: Outputs, face: type[Public]) -> Public:
    try:
        data = work()
    except STOPS as stop:
        for failure in outputs.write(stop.result) if has_games(stop.result) else ():
            note(failure)
        stop.result = stop.result and face(stop.result)
        if isinstance(stop, RunError) and outputs.keeps_data():
            raise InputError(str(stop)).with_result(stop.result) from None
        raise
    try:
        failures = outputs.write(data)
    except KeyboardInterrupt:
        raise Interrupted().with_result(face(data)) from None
    if failures:
        error = InputError if outputs.names_data() else RunError
        raise error(" ".join(failures)).with_result(face(data))
    return face(data)
