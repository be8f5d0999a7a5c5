"""The compiled rules, against the C and their readable selves."""

from pathlib import Path
from unittest.mock import patch

from measuring import in_turn, ratio, row, table
from speed import Baseline, Speed, cardlab_speed, compared

import cardlab

HERE = Path(__file__).parent
SOLITAIRE, ELEVENS, RIFFLE = (
    f"{HERE / 'as_users_write.py'}:{name}" for name in ("Solitaire", "Elevens", "riffle")
)
HIGHER_CARD = f"{HERE.parent / 'examples' / 'higher_card.py'}:HigherCard"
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
    baseline = Baseline()
    table("Compiled rules", "Games a second", "Against", "Times")
    for label, game, c_game in [
        ("the solitaire, written with a list", SOLITAIRE, "solitaire"),
        ("solitaire", "solitaire", "solitaire"),
        ("negotiation", "negotiation", "negotiation"),
    ]:
        speed, times = compared(cardlab_speed(game, engine="compiled"), baseline.speed(c_game))
        row(label, speed, "the C", times)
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
        speed, times = compared(*speeds)
        row(label, speed, "itself, readable", times)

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


def _unaudited(speed: Speed) -> Speed:
    return patch("cardlab.runs.audit._gap", lambda plan, engine: 0)(lambda: speed())


def _label(name: str, keys: dict[str, object]) -> str:
    return ", ".join([name, *(f"{key}={value}" for key, value in keys.items())])
