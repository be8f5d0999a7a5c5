import random
from dataclasses import dataclass
from pathlib import Path

import pytest
from helpers import ELEVENS, ROOT, assert_refused, untimed

import cardlab
from cardlab import Ending, Game, Move


@dataclass(frozen=True)
class HighCard(Game):
    """The higher top card wins, and a coin settles a tie."""

    outcomes = ("left", "right")
    measures = ("lead",)
    players = 2
    heads: float = 0.5

    def play(self, table):
        left, right = table.hands()
        table.show("left", left, "hand")
        table.show("right", right, "hand")
        lead = left[0].compare(right[0])
        yield Move("Both show a card.", highlight=[left[0], right[0]])
        won = lead > 0 if lead else table.coin(self.heads).flip() == "Heads"
        return Ending("left" if won else "right", {"lead": lead})


def test_the_example(cli):
    assert len((ROOT / "examples" / "elevens.py").read_text().splitlines()) < 60
    assert cardlab.play(ELEVENS, deck="5H JC 6S QD KD").outcome == "won"
    assert cardlab.play(ELEVENS, deck="5H JC 6S QD").measures == {"cards_left": 2}
    told = cli("simulate --games 300 --shuffles 2 --plot chart.png", ELEVENS)
    assert told.status == 0 and "add up to eleven" in told.out
    few, many = cli("compare --vary places=6,13 --games 200 --seed 1 --json", ELEVENS).json["runs"]
    assert few["wins"] < 10 and many["wins"] > 150


def test_a_class_passed_in_python():
    run = cardlab.simulate(cardlab.load_game(HighCard, heads=1), 4000, seed=1)
    assert run.wins / run.games == pytest.approx(27 / 51, abs=0.03)
    assert run.to_dict()["measures"]["lead"]["min"]["value"] == -12
    assert "all its games are the same" in str(cardlab.simulate(HighCard, 9, hands="KH / 2C"))
    assert 0 < cardlab.simulate(HighCard, 50, hands="KH / KC", seed=1).wins < 50


def test_chance_from_elsewhere_is_refused():
    class Unseeded(Game):
        def play(self, table):
            yield Move("Roll.")
            return Ending(random.choice(self.outcomes), {})

    with pytest.raises(cardlab.InputError, match=r"table\.chance"):
        cardlab.simulate(Unseeded, 10)


def write_game(*body):
    lines = ["from cardlab import *", "class Mine(Game):", "    def play(self, table):"]
    Path("mine.py").write_text("\n".join(lines + [f"        {line}" for line in body]))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (["yield Move(str(1 / 0))"], "mine.py, line 4: ZeroDivisionError"),
        (["yield Move(str(1 / 0))"], "in game 1 of seed"),
        (["yield Move('', table.cards[0])"], "highlight"),
        (["table.show('p', Player())", "yield Move('')"], "player.cards"),
        (["yield Move("], "SyntaxError"),
        (["yield 'hello'"], "Yield Move"),
        (["table.cards.pop()"], "Copy them with list"),
        (["yield Move('')"], "Return an Ending"),
        (["yield Move('')", "return Ending('tie', {})"], "outcomes"),
        (["yield Move('')", "return Ending('won', {'score': 1})"], "measures"),
        (["table.show('p', [])", "return Ending('won', {})"], "cannot carry its deck"),
    ],
)
def test_mistakes_are_named(cli, body, cause):
    write_game(*body)
    assert_refused(cli("simulate mine.py:Mine --games 5 --shuffles 1"), cause)


def test_a_mistake_on_a_rare_deal_keeps_the_games_so_far(cli):
    write_game("yield Move(str(1 / table.chance.below(3000)))", "return Ending('won', {})")
    for engine in ("compiled", "readable"):
        told = cli(f"simulate mine.py:Mine --seed 1 --save {engine}.json --json --engine {engine}")
        games = cardlab.show(f"{engine}.json").games
        assert (told.status, told.json["games"]) == (2, games)
        assert games > 0 and f"in game {games + 1} of seed 1: mine.py, line 4" in told.err


def test_the_class_must_be_named(cli):
    write_game("pass")
    assert_refused(cli("play mine.py"), "mine.py:name")
    assert_refused(cli("play mine.py:Mien"), "Did you mean Mine")


def test_a_saved_run_never_runs_the_code_that_it_names(cli):
    write_game("yield Move('')", "return Ending(self.outcomes[table.chance.below(2)], {})")
    whole = cli("simulate mine.py:Mine --games 90 --seed 1 --json").json
    cli("simulate mine.py:Mine --games 50 --seed 1 --save run.json")
    code = Path("mine.py").read_text()

    Path("mine.py").write_text("open('ran', 'w')")
    assert cli("show run.json --json").json["games"] == 50
    assert_refused(cli("resume run.json --games 90"), "--game mine.py:Mine")
    assert not Path("ran").exists()

    Path("mine.py").write_text(code.replace("[table", "[1 - table"))
    assert_refused(cli("resume run.json --games 90 --game mine.py:Mine"), "no longer plays")
    Path("mine.py").write_text(code)
    assert untimed(cli("resume run.json --games 90 --game mine.py:Mine --json").json) == untimed(
        whole
    )
