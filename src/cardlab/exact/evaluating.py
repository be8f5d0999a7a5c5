"""The equations' series at a few points at once, modulo a prime. This needs Numba and NumPy."""

import threading

import numpy as np

from cardlab.exact.equations import ONE, Equations, Role, Row
from cardlab.kernels.block import aligned
from cardlab.kernels.series import POINTS, Schedule, fill


class Evaluator:
    def __init__(self, equations: Equations) -> None:
        known, unknowns = equations.known, equations.unknowns
        # The remainders need only each other. Then "k left" needs only them and "k - 1 left".
        stage = np.array([each.fate if isinstance(each.fate, int) else -1 for each in unknowns])
        role = np.array([each.role for each in unknowns])
        stage[role == Role.ANSWER] = stage.max() + 1
        order = np.lexsort((role, stage))
        self._equations = equations
        self._wanted = np.array(list(equations.wanted))
        self._own = threading.local()
        self._schedule = Schedule(
            equations.cards,
            equations.stride,
            order + known,
            np.flatnonzero(np.diff(stage[order], prepend=-2, append=-2)),
            np.array(equations.offsets()),
            np.array([0] * known + list(equations.starts)),
            np.array(equations.factors, np.uint32).reshape(-1, 2),
        )

    def at(self, points: list[Row], powers: list[int], prime: int) -> dict[int, list[int]]:
        """For each number of cards left, the answer at each point.

        A point says, for each kind's variable, which of the `powers` of a root of unity it is.
        """
        equations, schedule = self._equations, self._schedule
        last, first = schedule.cards // schedule.stride, 1 // schedule.stride
        if not hasattr(self._own, "values"):
            self._own.values = aligned((len(schedule.offsets), last + 2, POINTS), np.uint32)
        values = self._own.values
        spans = np.empty((len(schedule.offsets), 2), np.int32)
        spans[: equations.known] = 0
        spans[equations.known :] = last + 2, -last - 2

        roots, exponents = np.array(powers), np.transpose(points)
        cards = slice(1, 1 + len(exponents))
        values[ONE, 0] = 1
        values[cards, first, : len(points)], spans[cards] = roots[exponents], first
        divisors = roots[-(self._wanted @ exponents) % len(roots)]
        values[list(equations.wanted.values()), 0, : len(points)] = divisors
        values[list(equations.ways.values()), 0] = [[ways % prime] for ways in equations.ways]

        fill(schedule, values, spans, prime)
        return {left: values[series, last].tolist() for left, series in equations.answers.items()}
