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


def report(result: Result) -> Iterator[Block]:
    if isinstance(result, RunData):
        return run_report(result)
    if isinstance(result, MixingData):
        return mixing_report(result)
    return (
        solution_report(result) if isinstance(result, SolutionData) else comparison_report(result)
    )
