"""Every game with every deck mode and method, at a million games, with the worst ratios first."""

from functools import partial

from measuring import in_turn, ratio, row, table
from speed import Baseline, cardlab_speed, millions

from cardlab.loading.catalogue import CATALOGUE

GAMES = 10**6
IN_C = ("riffle", "cut-merge", "overhand", "cut+riffle")
METHODS = (*IN_C, "cut", "faro-out", "faro-in", "mongean", "pile-5")
MODES = [
    {},
    {"shuffles": 0},
    *({"shuffles": 1, "method": method} for method in IN_C),
    *({"shuffles": 7, "method": m, "new_deck": new} for m in METHODS for new in (False, True)),
]


def sweep(names: list[str] | None = None) -> None:
    baseline, rows = Baseline(), []
    for name in names or CATALOGUE:
        for mode in MODES:
            against, theirs = _rival(baseline, name, mode)
            ours = cardlab_speed(name, GAMES, **mode)
            speeds = in_turn(7 if against == "the C" else 1, ours, *theirs)
            times = ratio(*speeds) if theirs else None
            rows.append((against, times, _label(name, mode), millions(speeds[0])))
    table("Work", "Games a second", "Against", "Times")
    order = ["the C", ""].index
    for against, times, label, speed in sorted(rows, key=lambda r: (order(r[0]), r[1] or 0)):
        row(label, speed, against, f"{times:.2f}" if times else "")


def _rival(baseline: Baseline, name: str, mode: dict[str, object]) -> tuple[str, list[object]]:
    method, place = mode.get("method", "riffle"), list(CATALOGUE).index(name)
    if not mode and place < 5:
        return "the C", [baseline.speed(name, games=GAMES)]
    if name in ("solitaire", "one-handed") and method in IN_C and not mode.get("new_deck"):
        return "the C", [baseline.speed(name, mode["shuffles"], method, games=GAMES)]
    return "", []


def _label(name: str, mode: dict[str, object]) -> str:
    if not mode:
        return name
    deck = "a new deck" if mode.get("new_deck") else "carried"
    return f"{name}, {mode['shuffles']} of {mode.get('method', 'riffle')}, {deck}"


def short_runs() -> None:
    table("7 riffles, carried", "Speed of a long run to one of 100,000 games")
    for name in ("solitaire", "one-handed", "negotiation", "clock"):
        speed = partial(cardlab_speed, name, shuffles=7)
        row(name, f"{ratio(*in_turn(7, speed(), speed(100_000))):.2f}")
