"""A result as users get it is a thin face on the data that the rest of cardlab uses."""

from collections.abc import Iterator
from dataclasses import dataclass
from inspect import get_annotations
from operator import attrgetter
from typing import Any

from cardlab.views.blocks import Block
from cardlab.views.terminal import Terminal


@dataclass(frozen=True, repr=False)
class Face:
    """Each name that a subclass annotates is read from the data. No other part of it shows."""

    _data: Any

    def __init_subclass__(cls) -> None:
        for name in get_annotations(cls):
            setattr(cls, name, property(attrgetter(f"_data.{name}")))

    def to_dict(self) -> dict[str, Any]:
        """What --json prints."""
        return dict(self._data.to_dict())

    def __repr__(self) -> str:
        return repr(self._data)

    def __str__(self) -> str:
        return "\n".join(Terminal().lines(report_of(self)))

    def _repr_html_(self) -> str:
        from cardlab.views.notebook import as_html

        return as_html(report_of(self))

    def _report(self, brief: bool) -> Iterator[Block]:
        raise NotImplementedError


data_behind = attrgetter("_data")


def report_of(result: Face, brief: bool = False) -> Iterator[Block]:
    """If `brief`, only the answer, and any warnings."""
    return result._report(brief)  # noqa: SLF001


def has_games(so_far: Any) -> bool:
    """Whether work that was cut short has anything to show."""
    runs = getattr(so_far, "runs", [so_far])
    return so_far is not None and any(getattr(run, "games", None) != 0 for run in runs)
