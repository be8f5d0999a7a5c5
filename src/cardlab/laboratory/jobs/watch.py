"""Play one game, and give its replay page."""

from collections.abc import Iterator

from cardlab.laboratory.asked import Asked
from cardlab.laboratory.jobs.check import sheets
from cardlab.laboratory.sheets import Data
from cardlab.questions.play import replay
from cardlab.runs.plan import Plan, read_seed
from cardlab.views.page import page


def replies(asked: Asked) -> Iterator[Data]:
    yield from sheets(asked)
    plan = Plan(asked.rules, asked.dealing, read_seed(asked.seed))
    played = replay(plan, asked.form["number"], None)
    yield {"replay": page(played), "seed": None if played.seed is None else str(plan.seed)}
