"""Keys and measures at the edge of what they may hold."""

import shlex
import tomllib
from dataclasses import dataclass
from pathlib import Path

import pytest
from helpers import posix_only
from hypothesis import example, given
from hypothesis import strategies as st

import cardlab
from cardlab.basics import limits
from cardlab.loading.toml import read_setting, write_setting, write_value
from cardlab.views.wording import safe


@dataclass(frozen=True)
class Counter(cardlab.Game):
    measures = ("total",)
    total: int = 0
    word: str = "plain"

    def play(self, table):
        yield cardlab.Move("Count.")
        return cardlab.Ending("won", {"total": self.total})


@pytest.mark.parametrize("sign", [1, -1])
def test_a_measure_that_is_too_large_is_told_the_limit(sign):
    most = sign * (10**18 - 1)
    assert cardlab.play(Counter(total=most)).measures == {"total": most}
    with pytest.raises(cardlab.InputError, match=rf"total at {most + sign}\. .* below 10\^18"):
        cardlab.play(Counter(total=most + sign))


class Many(cardlab.Game):
    measures = ("score",)

    def play(self, table):
        yield cardlab.Move("Score.")
        return cardlab.Ending("won", {"score": table.chance.below(10**9) * 10**9})


@pytest.mark.parametrize("engine", ["auto", "readable"])
def test_a_run_stops_at_the_limit_on_different_values_and_keeps_its_games(cli, monkeypatch, engine):
    monkeypatch.setattr(limits, "VALUES", 5000)
    told = cli(f"simulate {__file__}:Many --games 1M --seed 1 --save m.json --engine {engine}")
    assert told.status == 2 and "score would pass the limit of 5,000 different values" in told.err
    kept = cardlab.show("m.json")
    assert 0 < kept.games == len(kept.measures["score"].counts) <= 5000


def test_a_run_that_could_not_be_opened_is_not_written(cli, monkeypatch):
    assert cli(f"simulate {__file__}:Many --games 10 --seed 1 --save m.json").status == 0
    monkeypatch.setattr(limits, "SAVED_BYTES", 2 * Path("m.json").stat().st_size)
    told = cli(f"resume m.json --game {__file__}:Many --games 3000")
    assert told.status == 1 and "too large" in told.err
    assert 10 <= cardlab.show("m.json").games < 3000


@pytest.mark.parametrize("engine", ["auto", "readable"])
def test_any_game_may_ask_for_jokers(engine):
    @dataclass(frozen=True)
    class Jokers(cardlab.Game):
        measures = ("cards",)
        jokers: int = 2

        def play(self, table):
            yield cardlab.Move("Count the cards.")
            return cardlab.Ending("won", {"cards": len(table.cards)})

    for game, cards in ((Jokers(), 54), (Jokers(jokers=0), 52)):
        assert cardlab.each(game, 2, seed=1, engine=engine)["cards"] == [cards] * 2


@given(st.text())
@example("a\x7fb")
@example("\x85\u2028\u200b\U000e0001")
def test_any_text_is_written_as_toml(text):
    value = {text: [text]}
    assert tomllib.loads(f"key = {write_value(value)}") == {"key": value}


@given(st.text())
@example("")
@example("a\x7fb")
@example("a\tb")
@example("caf\udce9")
@example("a, b" + "." * 200)
def test_any_text_reads_back_from_a_printed_setting(text):
    assert read_setting(safe(write_setting("word", text))) == ("word", text)


@posix_only
def test_a_printed_command_gives_the_same_key(cli):
    printed = str(cardlab.simulate(Counter(word="a\x7fb"), 3, engine="readable"))
    words = shlex.split(next(line for line in printed.splitlines() if "--set" in line))
    setting = words[words.index("--set") + 1]
    assert (
        cli("rules --json --set", setting, f"{__file__}:Counter").json["rules"]["word"] == "a\x7fb"
    )
