"""The compiled rules, against the C and their readable selves."""

from functools import partial
from pathlib import Path
from unittest.mock import patch

from measuring import in_turn, ratio, row, table
from speed import Baseline, Speed, cardlab_speed, compared

import cardlab

HERE = Path(__file__).parent
SOLITAIRE, ELEVENS, RIFFLE, OWN_MOVES = (
    f"{HERE / 'as_users_write.py'}:{name}"
    for name in ("Solitaire", "Elevens", "riffle", "HeartsStay")
)
HIGHER_CARD, TWO_LEFT, BACCARAT = (
    str(HERE.parent / "examples" / name)
    for name in ("higher_card.py:HigherCard", "two_left.py:TwoLeft", "baccarat.py:baccarat")
)
NEW_RULES = [
    ("accordion", {}),
    ("mousetrap", {}),
    ("ten-twenty-thirty", {}),
    ("one-handed", {"wrap": True}),
    ("solitaire", {"ranks": 60}),
    ("war", {"players": 3}),
    ("war", {"players": 6, "jokers": 2}),
    ("war", {"pickup": "seat-blocks", "limit": 2000}),
    ("war", {"pickup": "winner-block", "limit": 2000}),
    ("war", {"short": "draw"}),
    ("beggar-my-neighbour", {"players": 3}),
    ("beggar-my-neighbour", {"jokers": 2}),
]


def compiled() -> None:
    baseline, ours = Baseline(), partial(cardlab_speed, engine="compiled")
    in_c, baccarat = baseline.speed("solitaire"), Baseline("baccarat").speed(None)
    table("Work", "Games a second", "Times the C")
    for label, variant in [
        ("`TwoLeft`", TWO_LEFT),
        ("a variant's own `move_for`", OWN_MOVES),
    ]:
        row(f"{label}, 10M games", *compared(cardlab_speed(variant, 10**7), in_c))
    row("the solitaire, written with a list", *compared(cardlab_speed(SOLITAIRE), in_c))
    row("eight-deck baccarat, as a function", *compared(cardlab_speed(BACCARAT), baccarat))
    for game in ("solitaire", "negotiation", "war", "beggar-my-neighbour"):
        row(f"{game}, `--engine compiled`", *compared(ours(game), baseline.speed(game)))


def against_python() -> None:
    table("Compiled rules", "Games a second", "Times its speed in plain Python")
    for label, game, options in [
        ("Elevens", ELEVENS, {}),
        (
            "frustration, with 7 of a user's riffle",
            "frustration",
            {"shuffles": 7, "method": RIFFLE},
        ),
        *((_label(name, keys), cardlab.load_game(name, **keys), {}) for name, keys in NEW_RULES),
    ]:
        speeds = (cardlab_speed(game, engine=each, **options) for each in ("compiled", "readable"))
        row(label, *compared(*speeds))

    table("Ratio", "Measured")
    games = [cardlab.load_game("war", players=players) for players in (2, 3)]
    two, three = (cardlab.simulate(g, 50_000, seed=1).measures["rounds"].mean for g in games)
    times = ratio(*in_turn(5, *map(cardlab_speed, games))) * two / three
    row("Time of a round of War for three to one for two", f"{times:.1f}")


def own_games() -> None:
    """What it costs to audit a user's game."""
    table("Work", "Games a second", "Times its speed with no audit")
    for label, game, games, options in [
        ("the solitaire, written with a list", SOLITAIRE, 15_000_000, {}),
        ("Elevens", ELEVENS, 7_000_000, {}),
        ("Elevens, 7 riffles", ELEVENS, 5_000_000, {"shuffles": 7}),
        ("HigherCard", HIGHER_CARD, 300_000, {}),
    ]:
        ours = cardlab_speed(game, games, **options)
        row(label, *compared(ours, _unaudited(ours), 5))


def measures() -> None:
    """One quick game, scored in several ways."""
    table("Measure", "Times as long as with small whole numbers")
    small = cardlab_speed(f"{HERE / 'scores.py'}:small")
    for kind in ("negative", "large", "sparse", "decimal", "many"):
        other = cardlab_speed(f"{HERE / 'scores.py'}:{kind}")
        row(kind, f"{ratio(*in_turn(7, small, other)):.2f}")


def _unaudited(speed: Speed) -> Speed:
    return patch("cardlab.runs.audit._gap", lambda plan, engine: 0)(lambda: speed())


def _label(name: str, keys: dict[str, object]) -> str:
    return ", ".join([name, *(f"{key}={value}" for key, value in keys.items())])
