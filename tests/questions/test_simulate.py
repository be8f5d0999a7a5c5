import math
import multiprocessing
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace

import pytest
from helpers import ELEVENS, GAMES, untimed

import cardlab
from cardlab.api.results import data_behind
from cardlab.results.goal import Goal
from cardlab.results.intervals import student

MODES = [{}, {"shuffles": 2}, {"shuffles": 3, "new_deck": True}]


@pytest.mark.parametrize("mode", MODES, ids=str)
@pytest.mark.parametrize("name", ["solitaire", "negotiation"])
def test_one_result_for_any_number_of_workers(name, mode):
    options = {"games": 150_001, "seed": 8, **mode}
    alone = untimed(cardlab.simulate(name, workers=1, **options))
    assert untimed(cardlab.simulate(name, workers=1024, **options)) == alone
    with ThreadPoolExecutor(7) as executor:
        assert untimed(cardlab.simulate(name, executor=executor, workers=7, **options)) == alone


@pytest.mark.slow
@pytest.mark.parametrize("game", ["solitaire", ELEVENS], ids=["built-in", "own"])
def test_a_process_pool_gives_the_same_result(game):
    options = {"games": 2100, "seed": 8, "shuffles": 1}
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        pooled = cardlab.simulate(game, executor=executor, **options)
    assert untimed(pooled) == untimed(cardlab.simulate(game, **options))


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES, ids=str)
@pytest.mark.parametrize("name", GAMES)
def test_play_number_k_is_the_game_that_a_run_of_k_adds(name, mode):
    for number in (2, 1024, 1025, 66_000):
        runs = (cardlab.simulate(name, n, seed=3, **mode) for n in (number - 1, number))
        shorter, longer = map(data_behind, runs)
        played = cardlab.play(name, seed=3, number=number, **mode)
        assert longer.tally.outcomes - shorter.tally.outcomes == Counter([played.outcome])
        for measure, value in played.measures.items():
            before, after = (run.tally.measures[measure].counts for run in (shorter, longer))
            assert after == before + Counter([value])


def test_records_name_the_first_such_game():
    game = cardlab.load_game("solitaire", ranks=4, suits=2)
    left = [cardlab.play(game, seed=1, number=n).measures["cards_left"] for n in range(1, 301)]
    run = cardlab.simulate(game, 300, seed=1).to_dict()
    assert run["first_seen"]["won"] == left.index(0) + 1
    assert run["measures"]["cards_left"]["max"] == {"value": 8, "number": left.index(8) + 1}


def covered(runs, rate, mean):
    pairs = [(run["win_rate"], run["measures"]["cards_left"]) for run in runs]
    return (
        sum(r["low"] <= rate <= r["high"] for r, _ in pairs) / len(runs),
        sum(m["low"] <= mean <= m["high"] for _, m in pairs) / len(runs),
    )


@pytest.mark.slow
def test_intervals_cover_the_truth():
    exact = cardlab.solve("solitaire")
    runs = [cardlab.simulate("solitaire", 5000, seed=seed).to_dict() for seed in range(600)]
    for share in covered(runs, exact.win_probability, exact.measures["cards_left"].mean):
        assert 0.92 < share < 0.98


@pytest.mark.slow
@pytest.mark.parametrize("mode", [{"shuffles": 0}, {"shuffles": 1, "method": "cut-merge"}], ids=str)
def test_intervals_for_a_carried_deck_cover_the_truth(mode):
    game = cardlab.load_game("solitaire", ranks=4)
    runs = [cardlab.simulate(game, 60 * 1024, seed=seed, **mode).to_dict() for seed in range(300)]
    rate = sum(run["win_rate"]["estimate"] for run in runs) / len(runs)
    mean = sum(run["measures"]["cards_left"]["mean"] for run in runs) / len(runs)
    for share in covered(runs, rate, mean):
        assert 0.91 < share < 0.99


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "keys", "options"),
    [
        ("one-handed", {"ranks": 10}, {"shuffles": 0, "games": 200_000}),
        ("solitaire", {}, {"shuffles": 2, "method": "cut", "games": 40_000}),
        ("solitaire", {}, {"shuffles": 1, "method": "cut+faro-out", "games": 40_000}),
        ("solitaire", {}, {"shuffles": 1, "method": "overhand", "games": 40_000}),
    ],
)
def test_a_deck_that_hardly_mixes_gets_a_warning_and_no_early_stop(name, keys, options):
    game = cardlab.load_game(name, **keys)
    for seed in range(8):
        run = cardlab.simulate(game, seed=seed, precision="60%", **options).to_dict()
        assert "hardly mixes" in run["notes"][0] and run["games"] == options["games"]


@pytest.mark.parametrize("games", [100, 40_000])
@pytest.mark.parametrize("name", ["solitaire", "frustration", "negotiation"])
def test_seven_riffles_get_no_warning(name, games):
    assert cardlab.simulate(name, games, shuffles=7, seed=1).to_dict()["notes"] == []


def test_results_in_python():
    game = cardlab.load_game("negotiation", ranks=3, limit=25)
    played = [cardlab.play(game, seed=1, number=number) for number in range(1, 201)]
    rounds = sorted(each.measures["rounds"] for each in played if each.outcome != "unfinished")
    run = cardlab.simulate(game, 200, seed=1)
    measure = run.measures["rounds"]
    assert run.outcomes == Counter(each.outcome for each in played)
    assert list(measure.counts.items()) == sorted(Counter(rounds).items())
    assert measure.low < measure.mean == pytest.approx(sum(rounds) / len(rounds))
    for p in (0.1, 5, 50, 95, 100):
        assert measure.percentile(p) == rounds[math.ceil(len(rounds) * p / 100) - 1]
    assert run.to_dict()["measures"]["rounds"]["percentiles"]["50"] == measure.percentile(50)
    assert run.win_rate == run.rates["buyer"] and run.rates["unfinished"].low > 0
    with pytest.raises(cardlab.InputError):
        measure.percentile(0)


def test_no_wins_in_sittings_that_repeat_one_game():
    # Unshuffled, Frustration's deck never changes, so 30 sittings are only 30 games.
    runs = [cardlab.simulate("frustration", 30 * 1024, shuffles=0, seed=seed) for seed in range(60)]
    winless = [run.to_dict() for run in runs if not run.wins]
    assert len(winless) > 20
    for run in winless:
        assert 0.0163 < run["win_rate"]["high"] < 0.13 and "approximate" in run["notes"][0]
    mixed = cardlab.simulate(cardlab.load_game("solitaire", suits=3), 10**5, shuffles=7, seed=1)
    assert mixed.to_dict()["win_rate"]["high"] < 1e-4


def test_few_sittings_are_called_approximate():
    assert "approximate" in str(cardlab.simulate("solitaire", 5000, shuffles=1, seed=1))
    assert "approximate" not in str(cardlab.simulate("solitaire", 50_000, shuffles=1, seed=1))


def test_no_wins_and_one_game():
    one = cardlab.simulate("solitaire", 1, seed=1).to_dict()
    assert one["win_rate"] == {"estimate": 0, "low": 0, "high": pytest.approx(0.7935, abs=1e-4)}
    assert one["measures"]["cards_left"]["low"] is None
    never = cardlab.simulate(cardlab.load_game("solitaire", suits=3), 10**5, seed=1)
    assert never.to_dict()["win_rate"]["high"] == pytest.approx(3.84e-5, rel=0.01)


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (5, 2.571), (29, 2.045), (10**15, 1.960)])
def test_students_t(freedom, t):
    assert student(freedom) == pytest.approx(t, abs=1e-3)


def test_a_run_without_randomness_has_no_interval():
    run = cardlab.simulate("solitaire", 10**15, shuffles=8, method="faro-out", new_deck=True)
    data = run.to_dict()
    assert data["measures"]["cards_left"]["counts"] == {"4": 10**15}
    assert data["win_rate"]["low"] is data["measures"]["cards_left"]["high"] is None
    assert "all its games are the same" in str(run) and "95%" not in str(run)
    coin = cardlab.simulate("negotiation", 100, shuffles=8, method="faro-out", new_deck=True)
    assert coin.to_dict()["win_rate"]["low"] is not None


def test_means_and_records_leave_out_endless_games():
    game = cardlab.load_game("war", pickup="as-laid", ranks=10, suits=1, limit=70)
    run = cardlab.simulate(game, 5000, seed=1)
    outcomes, rounds = run.to_dict()["outcomes"], run.to_dict()["measures"]["rounds"]
    assert outcomes["loop"] and outcomes["unfinished"]
    assert (
        rounds["games"] == sum(rounds["counts"].values()) == outcomes["first"] + outcomes["second"]
    )
    assert cardlab.play(game, seed=1, number=rounds["max"]["number"]).outcome in ("first", "second")
    assert f"the {rounds['games']:,} games that ended" in str(run)


def test_sums_stay_exact_at_the_limit():
    from cardlab.storage.format import encode

    run = data_behind(cardlab.simulate("negotiation", 2048, shuffles=1, seed=1))
    times = 10**15 // 2048
    tally = run.tally.plus(run.tally, times - 1)
    with open("huge.json", "wb") as file:  # noqa: PTH123
        file.write(encode(replace(run, tally=tally, goal=Goal(10**15))))
    huge = data_behind(cardlab.show("huge.json"))
    assert (huge.games, huge.wins) == (10**15, run.wins * times)
    spread = run.tally.measure_spread["rounds"]
    assert huge.tally.measure_spread["rounds"] == tuple(each * times for each in spread)
    rounds = huge.to_dict()["measures"]["rounds"]
    assert rounds["mean"] == run.to_dict()["measures"]["rounds"]["mean"]
    assert 0 < rounds["high"] - rounds["low"] < 1e-3


@pytest.mark.parametrize("mode", MODES[:2], ids=str)
def test_precision_stops_by_the_seed_alone(mode):
    run = cardlab.simulate("solitaire", precision="5%", seed=4, workers=1, **mode)
    with ThreadPoolExecutor(5) as executor:
        again = cardlab.simulate("solitaire", precision=0.05, seed=4, executor=executor, **mode)
    assert untimed(run) == untimed(again) and run.complete
    rate, low, high = run.to_dict()["win_rate"].values()
    assert 0.045 < max(high - rate, rate - low) / rate <= 0.05
    assert math.isclose(run.games, 1.96**2 / 0.05**2 / rate, rel_tol=0.25)


def test_a_game_that_is_never_won_ends_at_the_ceiling():
    game = cardlab.load_game("solitaire", suits=3)
    run = cardlab.simulate(game, 50_000, precision="1%", seed=1)
    assert run.games == 50_000 and run.complete
    assert "ceiling" in str(run) and "no game was won" in str(run)


def test_tasks_in_flight_are_bounded():
    class Counting(ThreadPoolExecutor):
        futures = ()

        def submit(self, *task):
            assert sum(not future.done() for future in self.futures) < 4
            if len(self.futures) == 8:
                raise KeyboardInterrupt
            self.futures += (super().submit(*task),)
            return self.futures[-1]

    with Counting(2) as executor, pytest.raises(cardlab.Interrupted) as stopped:
        cardlab.simulate("solitaire", 10**13, seed=1, executor=executor, workers=2)
    partial = stopped.value.result
    assert (
        not partial.complete
        and partial.wins == cardlab.simulate("solitaire", partial.games, seed=1).wins
    )
