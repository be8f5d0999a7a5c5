"""The data files that a game reads as it plays, in this process or in a worker's."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cardlab.basics.errors import InputError
from cardlab.basics.files import digest_of
from cardlab.basics.inputs import DataFiles
from cardlab.loading.usercode.data_files import data_files_read_by
from cardlab.loading.usercode.value_digests import Values
from cardlab.runs.code import own_parts, study_of
from cardlab.runs.plan import Plan


def _data(plan: Plan) -> list[DataFiles]:
    return [data for part in own_parts(plan) for data in data_files_read_by(part)]


def files_read(plan: Plan) -> list[str]:
    return sorted({str(path) for data in _data(plan) for path in data.read.copy()})


def count_as_read(plan: Plan, files: Iterable[str]) -> None:
    """A worker has read them, so no output may replace them here either."""
    for data in _data(plan):
        data.read.update(map(Path, files))


class DataWatch:
    """A rare game may be the first to read a file, so a run learns of its data as it goes."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._can_read = not (plan.built_in or study_of(plan).program)
        self._seen = {path.name for data in _data(plan) for path in data.at_loading}

    def added_to(self, values: Values) -> Values:
        """With a digest of each newly read file. It must be the same as any that they hold."""
        values = dict(values)
        for path in map(Path, files_read(self._plan) if self._can_read else ()):
            if path.name in self._seen:
                continue
            self._seen.add(path.name)
            with suppress(OSError):  # It may be gone, or on a worker's disk.
                digest = digest_of(path)
                if values.setdefault(f"the file {path.name}", digest) != digest:
                    raise InputError(
                        f"the file {path.name} changed after the run was saved, so "
                        f"{self._plan.game.name} no longer plays by the same data. Restore it, or "
                        "start a new run."
                    )
        return values
