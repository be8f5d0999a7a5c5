"""The user's code behind a plan, the data that it reads, and telling that both are unchanged."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardlab.basics.digests import digest_of
from cardlab.basics.errors import InputError, RunError
from cardlab.basics.inputs import DataFiles
from cardlab.compiler.setup import Setup
from cardlab.compiler.source import sent_texts
from cardlab.compiler.study import roots_of, study
from cardlab.loading.usercode.code_digests import code_digests
from cardlab.loading.usercode.data_files import data_files_of, data_files_read_by
from cardlab.loading.usercode.reach import Reach
from cardlab.loading.usercode.value_digests import (
    Values,
    changed_values,
    texts_read,
    values_patched,
    values_read,
)
from cardlab.runs.plan import Plan


def reach_of(plan: Plan) -> Reach:
    return Reach(roots_of(plan.setup))


def own_parts(plan: Plan) -> tuple[object, ...]:
    """The game's class, and the functions of a shuffle of one's own."""
    return () if plan.built_in else (type(plan.game), *plan.setup.steps)


def files_of(plan: Plan) -> dict[str, dict[str, str]]:
    """Digests of the source behind the game, and behind each step of the shuffle."""
    own: dict[str, object] = {} if plan.rules.built_in else {"game": plan.game}
    own |= {f"step {n}": s for n, s in enumerate(plan.dealing.steps, 1) if not s.built_in}
    return {name: digests for name, part in own.items() if (digests := code_digests(part))}


def values_of(plan: Plan) -> Values:
    """What the compiler read. If it could not follow the rules, their constants and data files."""
    values, setup = values_patched(plan.game), plan.setup
    if plan.built_in:
        return values
    uniform = Setup.of(plan.rules)
    for each in (uniform, setup) if uniform != setup else (setup,):
        program, _, outside = plan.study if each is setup else study(each)
        values |= values_read(plan.game, each.steps, outside) if program else {}
    if program:
        return values
    for part in own_parts(plan):
        values |= {f"the file {name}": digest for name, digest in data_files_of(part).items()}
    return values_read(plan.game, setup.steps, reach_of(plan).constants()) | values


def values_in_reach(plan: Plan) -> Values:
    """More than that, and so also some that the game only keeps notes in."""
    reach = reach_of(plan)
    names = " ".join(sorted({function.__qualname__ for function in reach.functions}))
    values = values_read(plan.game, plan.setup.steps, reach.outside)
    return values | values_patched(plan.game) | {"the functions": names}


class Code(NamedTuple):
    """It goes with each task to a worker in another process."""

    values: Values
    texts: set[str]

    @classmethod
    def of(cls, plan: Plan) -> "Code":
        return cls(values_of(plan), set() if plan.built_in else texts_read(plan.study.outside))

    def check(self, plan: Plan) -> None:
        sent_texts.update(self.texts)
        if changed := changed_values(self.values, values_of(plan)):
            raise RunError(
                f"a worker's copy of {plan.game.name} differs in {' and '.join(changed[:3])}. Give "
                "the workers the same files, make changes in a subclass, and restart the workers."
            )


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
        self._can_read = not plan.is_proved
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
