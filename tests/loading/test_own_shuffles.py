"""Shuffles of one's own."""

import pickle
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from free_games import Golf
from helpers import ROOT, assert_refused

import cardlab
from cardlab import InputError
from cardlab.chance.stream import Chance
from cardlab.loading.finding import load
from cardlab.loading.given import read_dealing
from cardlab.loading.own import is_portable
from cardlab.loading.own_shuffles import named_only
from cardlab.loading.usercode.code_digests import changed_code, code_digests


def write_shuffle(body, name="s.py"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(f"import random\ncalls = []\ndef mix(cards, chance):\n    {body}\n")
    return f"{name}:mix"


def my_cut(cards, chance):
    size = chance.below(len(cards))
    return cards[size:] + cards[:size]


def deck_after(method):
    return cardlab.play("clock", seed=5, number=3, shuffles=2, method=method).deck


def step_of(method):
    return read_dealing(1, method).steps[0]


@pytest.mark.slow
def test_it_plays_the_games_of_the_built_in_that_it_copies():
    body = "k = chance.below(len(cards)); return cards[k:] + cards[:k]"
    own = write_shuffle(body, "c++/s+t.py")
    assert deck_after(own) == deck_after(my_cut) == deck_after("cut")
    assert deck_after(f"riffle+{own}+{own}+overhand") == deck_after("riffle+cut+cut+overhand")
    assert deck_after(step_of(my_cut).name) == deck_after(partial(my_cut)) == deck_after("cut")
    runs = [cardlab.simulate(Golf, 30, seed=1, shuffles=1, method=m) for m in (own, "cut")]
    assert runs[0].to_dict()["measures"] == runs[1].to_dict()["measures"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return cards[1:]", "loses A-C"),
        ("return cards + cards[:1]", "repeats A-C"),
        ("cards[0] = cards[1]; return cards", "loses A-C and repeats 2-C"),
        ("cards.reverse()", "returned None"),
        ("return cards[:26], cards[26:]", "one list"),
        ("return [cards[n + 1] for n in range(52)]", "s.py, line 4: IndexError"),
        ("random.shuffle(cards); return cards", "outside chance"),
        ("random.Random().shuffle(cards); return cards", "outside chance"),
        ("return cards[::-1] if random.random() < 1e-9 else cards", "outside chance"),
        ("calls.append(1); return cards[:: len(calls) % 2 or -1]", "earlier calls"),
        ("calls.append(1); return cards if len(calls) < 31 else cards[::-1]", "earlier calls"),
    ],
)
def test_a_bad_shuffle_is_refused_by_name(cli, body, cause):
    assert_refused(cli("play clock --shuffles 0 --method", write_shuffle(body)), "s.py:mix", cause)


def test_every_call_is_checked():
    step = step_of(write_shuffle("return cards[:52]"))
    with pytest.raises(InputError, match="loses 52"):
        step.apply(list(range(53)), Chance(1))


def test_it_is_tried_on_the_deck_that_it_will_get():
    own = write_shuffle("return cards[10:20] + cards[:10]")
    assert read_dealing(1, own, rules=load("clock", ranks=5)).method == own
    assert cardlab.play("solitaire", deck="AS 2S", shuffles=1, method=own).outcome == "lost"


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        ("s.py", "s.py:function"),
        ("s.py:mxi", "Did you mean mix"),
        ("t.py:mix", "cannot read t.py"),
        ("rifle+s.py:mix", "Did you mean riffle"),
        ("s.py:mix+rifle", "Did you mean riffle"),
        ("+".join(["s.py:mix"] * 65), "at most 64"),
    ],
)
def test_a_bad_name_is_refused(cli, method, cause):
    write_shuffle("return cards")
    assert_refused(cli("play clock --shuffles 1 --method", method), cause)


def test_it_travels_with_its_helpers_and_has_digests():
    own = write_shuffle("from helper import STEP; return cards[::STEP]")
    Path("helper.py").write_text("STEP = 1")
    before = code_digests(step_of(own).apply.function)
    Path("helper.py").write_text("STEP = -1")
    step = step_of(own)
    assert changed_code(before, code_digests(step)) == ["helper.py"]
    assert code_digests(step_of("pile-3")) == {} and is_portable(step) and not step.built_in
    Path("helper.py").unlink()
    Path("s.py").unlink()
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).apply([1, 2, 3], None))"
    assert subprocess.check_output(
        [sys.executable, "-c", code], input=pickle.dumps(step)
    ).startswith(b"[3, 2, 1]")


def test_naming_a_shuffle_runs_no_code():
    Path("s.py").write_text("open('ran', 'w')")
    names = ["cut", "s.py:mix", r"C:\my+games\s.py:mix", "riffle"]
    steps = read_dealing(1, "+".join(names), run_code=False).steps
    assert [step.name for step in steps] == names and steps[0] is named_only("cut")
    with pytest.raises(InputError, match=r"s\.py:mix"):
        steps[1].apply([1, 2], Chance(1))
    assert not Path("ran").exists()


def test_the_example_keeps_each_packet_in_order():
    mash = step_of(f"{ROOT / 'examples' / 'clumsy_mash.py'}:clumsy_mash").apply
    assert [len(mash(list(range(size)), Chance(size))) for size in range(9)] == list(range(9))
    for key in range(30):
        deck = mash(list(range(52)), Chance(key))
        breaks = [card for card in range(1, 52) if deck.index(card) < deck.index(card - 1)]
        assert len(breaks) == 1 and 20 <= breaks[0] <= 32
