"""Keys and measures at the edge of what they may hold."""

import shlex
import tomllib
from dataclasses import dataclass

import pytest
from helpers import posix_only
from hypothesis import example, given
from hypothesis import strategies as st

import cardlab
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
