"""A difference's interval covers the truth about 95 times in 100, however the runs are linked."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from cardlab.basics.amounts import exactly
from cardlab.results.differences import difference
from cardlab.results.goal import Goal
from cardlab.results.pairs import Pairs, pair_sums
from cardlab.results.run import RunData
from cardlab.results.tally import Counting
from cardlab.rules.cells import cell_of
from cardlab.rules.dealing import SITTING, Dealing
from cardlab.runs.columns import measure_series, win_series

GAME = SimpleNamespace(outcomes=("won", "lost", "loop"), measures=("x",))


def run_of(outcomes, values, carried):
    counting = Counting(GAME)
    for (outcome, value), n in Counter(
        zip(outcomes.tolist(), values.tolist(), strict=True)
    ).items():
        counting.add(0, outcome, {value: n}, [1])
    for start in range(0, len(outcomes) * carried, SITTING):
        ends, some = outcomes[start : start + SITTING], values[start : start + SITTING]
        games = np.bincount(ends, minlength=3).tolist()
        counting.add_sitting(games, [int(some[ends < 2].sum()) * 10**6])
    dealing = Dealing(shuffles=1 if carried else None)
    return RunData(1, GAME, dealing, Goal(len(outcomes)), counting.tally())


def differences(rng, games, both, first, second, other_games=0, streak=0, loops=0, paired=True):
    """Of two made-up games. `both` is the chance that both win, and `first` that only it does."""
    sizes = games, other_games or games

    def luck():
        return np.repeat(rng.random(max(sizes)), streak or 1)[: max(sizes)]

    shared, sides = (luck(), luck()), []
    for size, alone in zip(sizes, (first, -second), strict=True):
        draw, noise = shared if paired else (luck(), luck())
        won = (draw < both + max(alone, 0)) | (draw > 1 + min(alone, 0))
        outcomes = np.where(luck() < loops, 2, 1 - won)
        sides.append((outcomes[:size], ((20 * noise).astype(int) + 4 * won)[:size]))
    run, base = (run_of(*side, carried=bool(streak)) for side in sides)
    if paired:
        shorter = [(outcomes[: min(sizes)], values[: min(sizes)]) for outcomes, values in sides]
        series = ((win_series(o), measure_series(v, (o < 2) * 1)) for o, v in shorter)
        pairs = (pair_sums(*each, by_sitting=bool(streak)) for each in zip(*series, strict=True))
        run = replace(run, tally=replace(run.tally, pairs=tuple(pairs)))
    return difference(run, base), difference(run, base, "x")


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("games", "chances", "options"),
    [
        (1000, (0.4, 0.05, 0.03), {}),
        (200, (0.4, 0.06, 0), {}),
        (1000, (0.003, 0.011, 0), {}),
        (500, (0.3, 0.1, 0), {"paired": False}),
        (1000, (0.003, 0.004, 0), {"paired": False}),
        (600, (0.3, 0.05, 0.02), {"other_games": 1500}),
        (1000, (0.3, 0.05, 0.02), {"loops": 0.2}),
        slow(10 * SITTING, (0.3, 0.05, 0.02), {"streak": 16}),
        slow(10 * SITTING, (0.3, 0.05, 0), {"streak": 16, "paired": False}),
    ],
)
def test_coverage(games, chances, options):
    rng, gap, trials = np.random.default_rng(1), chances[1] - chances[2], 400
    truths = gap * (1 - options.get("loops", 0)), 4 * gap
    found = [differences(rng, games, *chances, **options) for _ in range(trials)]
    for truth, estimates in zip(truths, zip(*found, strict=True), strict=True):
        assert 0.92 < sum(each.low <= truth <= each.high for each in estimates) / trials < 0.99


def test_with_only_a_few_games_that_differ_an_interval_errs_on_the_wide_side():
    rng = np.random.default_rng(1)
    found = [differences(rng, 100, 0.4, 0.03, 0) for _ in range(400)]
    for truth, estimates in zip((0.03, 0.12), zip(*found, strict=True), strict=True):
        assert sum(each.low <= truth <= each.high for each in estimates) > 0.92 * 400


@pytest.mark.parametrize("both", [0, 0.01, 0.5])
def test_runs_that_have_not_differed_yet_may_still_do_so(both):
    win_rate, mean = differences(np.random.default_rng(1), 50, both, 0, 0)
    assert win_rate.value == mean.value == 0
    assert win_rate.low < -2 / 50 and win_rate.high > 2 / 50
    assert mean.low < -2 * 4 / 50 and mean.high > 2 * 4 / 50


@pytest.mark.parametrize("amounts", [(3, -4, 0), (0.95, -1, 35.5), (10**17, -0.000001, 7)])
def test_the_sums_of_pairs_are_exact(amounts):
    rng = np.random.default_rng(2)
    x, y = ([amounts[k] for k in rng.integers(3, size=2500)] for _ in "xy")
    n, m = ((rng.random(2500) < 0.9) * 1 for _ in "nm")
    one, other = (measure_series(np.array([*map(cell_of, v)]), e) for v, e in ((x, n), (y, m)))
    sums = pair_sums(one, other, by_sitting=True)
    assert sums == pair_sums(one.in_python(), other, by_sitting=True)

    pairs, ended = Pairs.of(sums), [k for k in range(2500) if n[k] and m[k]]
    assert pairs.games.xy == sum(exactly(x[k]) * exactly(y[k]) for k in ended)
    assert pairs.squared_gaps == sum((exactly(x[k]) - exactly(y[k])) ** 2 for k in ended)
    assert pairs.differing == sum(x[k] != y[k] for k in ended)
    sittings = [range(start, min(2500, start + SITTING)) for start in range(0, 2500, SITTING)]
    assert pairs.sittings.xm == sum(
        sum(Fraction(exactly(x[k])) for k in each if n[k]) * int(m[each].sum()) for each in sittings
    )
