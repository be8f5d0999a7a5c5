"""Which report goes with which kind of result."""

from collections.abc import Iterator

from cardlab.results.comparison import ComparisonData
from cardlab.results.mixing import MixingData
from cardlab.results.run import RunData
from cardlab.results.solution import SolutionData
from cardlab.views.blocks import Block
from cardlab.views.comparison_report import comparison_report
from cardlab.views.mixing_report import mixing_report
from cardlab.views.run_report import run_report
from cardlab.views.solution_report import solution_report

Result = RunData | SolutionData | ComparisonData | MixingData


def report(result: Result, brief: bool = False) -> Iterator[Block]:
    """If `brief`, only the answer, and any warnings."""
    if isinstance(result, RunData):
        return run_report(result, brief)
    if isinstance(result, MixingData):
        return mixing_report(result)
    if isinstance(result, SolutionData):
        return solution_report(result, brief)
    return comparison_report(result, brief)
