"""Whatever they are given, the readers give a value or an InputError, and nothing else."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import DATA, GAMES
from hypothesis import given, settings
from hypothesis import strategies as st

import cardlab
from cardlab import InputError
from cardlab.basics.numbers import read_count, read_share
from cardlab.loading.finding import load
from cardlab.loading.rules_file import write_rules
from cardlab.loading.toml import read_setting
from cardlab.questions.varying import read_vary
from cardlab.rules.game_base import keys_of
from cardlab.storage.format import _checksum

JUNK = [None, True, -1, 0, 7, 2.5, 10**400, float("nan"), "", "x", "A-H", [], [[]], {}, {"a": 1}]


def pieces(*parts):
    return st.lists(st.one_of(st.sampled_from(parts), st.text(max_size=2))).map("".join)


def mangled(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        data[start : start + rng.randint(0, 4)] = rng.choices(
            b'\0\xff\n"[]{}=,.-09e', k=rng.randint(0, 3)
        )
    return bytes(data)


@pytest.mark.slow
@settings(max_examples=500)
@given(
    pieces(
        *"AKT2901FchsD♥🂡-/|:#\n ,[]()'?{}*",
        *("10", " of ", "ace", "\\u", "\\ud800", "...", "rank,suit\n", "sep=", "Joker"),
    ),
    st.sampled_from([None, *GAMES]),
)
def test_cards(text, game):
    with suppress(InputError):
        cards = cardlab.parse_cards(text, game)
        assert cards and len(set(cards)) == len(cards)
    loaded = cardlab.load_game(game or "war")
    for players in (1, 2):
        try:
            deal = load(loaded).notation.read_deal(text, players)
        except InputError:
            continue
        assert len(set(deal.draw(1, 1))) == len(deal.places)
        assert load(loaded).notation.read_deal(str(deal), players) == deal


@settings(max_examples=500)
@given(st.one_of(pieces(*"0159.,_e-+kM%", "999", "000"), st.floats(), st.integers(), st.none()))
def test_counts(value):
    with suppress(InputError):
        assert 1 <= read_count(value, "games", 1, 10**15) <= 10**15
    with suppress(InputError):
        assert 0 < read_share(value, "precision") <= 1


@settings(max_examples=500)
@given(st.sampled_from(GAMES), st.data(), pieces(*'[]{}=,"19.AJ-', "..", "true", "same", "e999"))
def test_settings(name, data, text):
    key = data.draw(st.sampled_from(list(keys_of(cardlab.load_game(name)))))
    with suppress(InputError):
        assert cardlab.load_game(name, **dict([read_setting(f"{key}={text}")])).name == name
    with suppress(InputError):
        assert [name for name, _ in read_vary(f"{key}={text}")] == [key]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_rules(name):
    rng, game, accepted = random.Random(name), cardlab.load_game(name), 0
    lines = [line for line in write_rules(load(game)).split("\n") if line and line[0] != "#"]
    for _ in range(400):
        Path("fuzz.toml").write_bytes(mangled("\n".join(lines).encode(), rng))
        with suppress(InputError):
            accepted += bool(cardlab.load_game("fuzz.toml").describe())
    assert 0 < accepted < 400
    for key in keys_of(game):
        for value in JUNK:
            with suppress(InputError):
                cardlab.load_game(name, **{key: value})


def test_saved_runs_with_damaged_bytes():
    rng, sample = random.Random(1), DATA / "format-1.json"
    wins = cardlab.show(sample).wins
    for _ in range(600):
        Path("fuzz.json").write_bytes(mangled(sample.read_bytes(), rng))
        with suppress(InputError):
            assert cardlab.show("fuzz.json").wins == wins


@pytest.mark.slow
@pytest.mark.parametrize("sample", ["format-1.json", "format-1-own.json", "format-2.json"])
def test_saved_runs_with_wrong_parts_and_a_right_checksum(sample):
    rng, refused = random.Random(2), 0
    for _ in range(1200):
        document = part = json.loads((DATA / sample).read_text())
        while True:
            key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not (part[key] and isinstance(part[key], dict | list)) or rng.random() < 0.2:
                break
            part = part[key]
        part[key] = rng.choice(JUNK)
        if isinstance(document["state"], dict):
            document["state"] = document["state"] | {"checksum": _checksum(document)}
        Path("fuzz.json").write_text(json.dumps(document))
        try:
            assert str(cardlab.show("fuzz.json")).startswith("Games played")
        except InputError:
            refused += 1
    assert refused > 400
