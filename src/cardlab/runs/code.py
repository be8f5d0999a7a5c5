"""The user's code behind a plan, and how to tell that another process has the same."""

from typing import NamedTuple

from cardlab.basics.errors import RunError
from cardlab.compiler.library.harness import Setup
from cardlab.compiler.source import sent_texts
from cardlab.compiler.study import Study, roots_of, study
from cardlab.loading.usercode.code_digests import code_digests
from cardlab.loading.usercode.data_files import data_files_of
from cardlab.loading.usercode.reach import Reach
from cardlab.loading.usercode.value_digests import (
    Values,
    changed_values,
    texts_read,
    values_patched,
    values_read,
)
from cardlab.runs.plan import Plan


def study_of(plan: Plan) -> Study:
    return study(_setup(plan))


def reach_of(plan: Plan) -> Reach:
    return Reach(roots_of(_setup(plan)))


def _setup(plan: Plan) -> Setup:
    return Setup.of(plan.rules, plan.dealing)


def own_parts(plan: Plan) -> tuple[object, ...]:
    """The game's class, and the functions of a shuffle of one's own."""
    return () if plan.built_in else (type(plan.game), *_setup(plan).steps)


def files_of(plan: Plan) -> dict[str, dict[str, str]]:
    """Digests of the source behind the game, and behind each step of the shuffle."""
    own: dict[str, object] = {} if plan.rules.built_in else {"game": plan.game}
    own |= {f"step {n}": s for n, s in enumerate(plan.dealing.steps, 1) if not s.built_in}
    return {name: digests for name, part in own.items() if (digests := code_digests(part))}


def values_of(plan: Plan) -> Values:
    """What the compiler read. If it could not follow the rules, their constants and data files."""
    values, setup = values_patched(plan.game), _setup(plan)
    if plan.built_in:
        return values
    for each in (Setup.of(plan.rules), setup):
        program, _, outside = study(each)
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
    values = values_read(plan.game, _setup(plan).steps, reach.outside)
    return values | values_patched(plan.game) | {"the functions": names}


class Code(NamedTuple):
    """It goes with each task to a worker in another process."""

    values: Values
    texts: set[str]

    @classmethod
    def of(cls, plan: Plan) -> "Code":
        return cls(values_of(plan), set() if plan.built_in else texts_read(study_of(plan).outside))

    def check(self, plan: Plan) -> None:
        sent_texts.update(self.texts)
        if changed := changed_values(self.values, values_of(plan)):
            raise RunError(
                f"a worker's copy of {plan.game.name} differs in {' and '.join(changed[:3])}. Give "
                "the workers the same files, make changes in a subclass, and restart the workers."
            )
