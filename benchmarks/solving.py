"""Exact odds for games of one's own, on one core, once compiled."""

from functools import partial
from pathlib import Path

from measuring import command, in_turn, ratio, row, seconds, table

import cardlab
from cardlab.api.results import data_behind

EXAMPLES = Path(__file__).parent.parent / "examples"
LONG = 2 * 10**6  # Games.


def _timer(question: object, game: object, **options: object) -> partial[float]:
    work = partial(question, game, workers=1, **options)
    work()
    return partial(seconds, work)


def solving() -> None:
    table("Time to solve, against the solitaire", "Called again", "Whole command")
    solitaire = _timer(cardlab.solve, "solitaire")
    for name in [
        "baccarat.py:baccarat",
        "dealer.py:Dealer",
        "hands.py:first_ace",
        "hands.py:points",
        "two_left.py:TwoLeft",
    ]:
        game = f"{EXAMPLES / name}"
        called = ratio(*in_turn(3, _timer(cardlab.solve, game), solitaire))
        commands = (partial(_whole, each) for each in (game, "solitaire"))
        row(f"`{name}`", f"{called:.2f}", f"{ratio(*in_turn(5, *commands)):.2f}")

    table("Game", "Deals told apart", "Against as many games", "Against a long run", "MB")
    for name, keys, deck in [
        ("dealer.py:Dealer", {}, None),
        ("baccarat.py:baccarat", {}, None),
        ("holdem.py:Holdem", {}, "AC,AS,KH,KD,..."),
        ("hands.py:badugi", {}, None),
        ("blackjack.py:blackjack", {"stand_on": 12}, None),
    ]:
        game = cardlab.load_game(f"{EXAMPLES / name}", **keys)
        deals = data_behind(cardlab.solve(game, deck=deck)).odds.deals
        compiled = partial(_timer, game=game, deck=deck, engine="compiled")
        solve, simulate = compiled(cardlab.solve), partial(compiled, cardlab.simulate, seed=1)
        solved, as_many, long = in_turn(3, solve, simulate(games=deals), simulate(games=LONG))
        ratios = ratio(solved, as_many), ratio(solved, long) * LONG / deals
        words = "".join(f" --set {key}={value}" for key, value in keys.items())
        words += f" --deck {deck}" if deck else ""
        megabytes = command(f"solve {EXAMPLES / name}{words}").megabytes
        row(f"`{name}{words}`", f"{deals:,}", *(f"{r:.2f}" for r in ratios), f"{megabytes:.0f}")


def _whole(game: str) -> float:
    return command(f"solve {game} --workers 1").seconds
