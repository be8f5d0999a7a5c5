from pathlib import Path

import pytest
from helpers import GAMES, assert_refused, untimed

import cardlab
from cardlab.loading.toml import read_toml

MOVE = 'based_on = "solitaire"\n[[moves]]\nsame = "suit"\n'


@pytest.mark.parametrize(
    "words",
    [
        *GAMES,
        "solitaire --set ranks=K,7,a --set repeat=False",
        "beggar-my-neighbour --set penalties={10=5,a=1}",
        "negotiation --set heads=0.125 --set limit=2.5k",
    ],
)
def test_printed_rules_load_back_as_the_same_game(cli, words):
    Path("house.toml").write_text(cli(f"rules {words}").out)
    runs = (
        cli(f"simulate {game} --games 300 --seed 1 --json").json for game in (words, "house.toml")
    )
    assert untimed(next(runs)) == untimed(next(runs))


def test_restated_rules_get_the_solitaires_own_kernel(monkeypatch):
    Path("mine.toml").write_text(
        'based_on = "one-handed"\nmoves = [{same="suit", cards=[4,3,2,1], discard=[1,2,3,4]},'
        ' {same="suit", cards=[4,1], discard=[3,2]}]'
    )
    monkeypatch.setattr("cardlab.kernels.tuned.row.play", None)
    assert (
        cardlab.simulate("mine.toml", 9000, seed=1).wins
        == cardlab.simulate("solitaire", 9000, seed=1).wins
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_rules_as_people_save_and_spell_them(encoding):
    text = '# é\nBased-On = "ONE_HANDED"\nREPEAT = False\n'
    text += '[[Moves]]\nSame = "Color"\ncards = [1, 4]\nDiscard = [2]\n'
    Path("A.TOML").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    moves = [{"same": "colour", "cards": [1, 4], "discard": [2]}]
    assert cardlab.load_game("A.TOML") == cardlab.load_game("one-handed", repeat=False, moves=moves)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"say \"TRUE\" now"', 'say "TRUE" now'),
        (r'"C:\\" # "False', "C:\\"),
        ('"""a\nTRUE "False"\xa0"""', 'a\nTRUE "False"\xa0'),
        ("'''it's\nTRUE'''", "it's\nTRUE"),
    ],
)
def test_text_is_never_repaired(written, meant):
    assert read_toml(f"text = {written}") == {"text": meant}
    assert read_toml(f"text = {written}\nslip\xa0= TRUE") == {"text": meant, "slip": True}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('based_on = "solitaire"\nwindw = 4', ["'windw'", "Did you mean window"]),
        ('based_on = "solitare"', ["based_on", "Did you mean solitaire"]),
        ('based_on = "game.py:Game"', ["unknown game"]),
        ("window = 4", ["based_on must be given"]),
        ('based_on = "solitaire"\nwindow = "4"', ["window must be a whole number"]),
        ('based_on = "solitaire"\nwindow = true', ["window must be a whole number"]),
        ('based_on = "solitaire"\nrepeat = 1', ["repeat must be true or false"]),
        ('based_on = "solitaire"\nwindow = 3', ["move 1", "outside the window", "1 to 3"]),
        ('based_on = "solitaire"\nranks = 3\nRanks = 4', ["ranks is given twice"]),
        ('based_on = "solitaire"\ncopies = 9', ["468 cards", "416"]),
        ('based_on = "negotiation"\nheads = nan', ["heads must be a number from 0 to 1"]),
        ('based_on = "war"\nlimit = 0x' + "f" * 9000, ["limit must be from 1 to 10,000,000"]),
        (MOVE + "cards = [1, 5]\ndiscard = [2]", ["cards has position 5", "1 to 4"]),
        (MOVE + "cards = [1, 4]\ndiscard = []", ["discard", "discards nothing"]),
        (MOVE + "cards = [1, 4]", ["discard is missing"]),
        (MOVE + "cards = [1, 4]\ndiscards = [2]", ["Did you mean discard"]),
        ('based_on = "solitaire"\n' + '[[moves]]\nsame="suit"\n' * 65, ["limit is 64"]),
        ('based_on = "solitaire"\n\nwindow = = 4', ["broken TOML", "line 3"]),
        ('based_on = "solitaire"\nranks = [1,', ["broken TOML", "line 2"]),
        ("a = " + "[" * 100_000, ["nested"]),
        ("a." * 400_000 + "a = 1", ["dots"]),
        ("#" * 1_000_001, ["1 MB"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_faulty_file_names_itself_the_key_and_the_cure(cli, text, words):
    Path("house.toml").write_text(text)
    assert_refused(cli("simulate house.toml"), "house.toml", *words)


def test_results_state_their_whole_rules(cli):
    game = "solitaire --set repeat=false --set ranks=3"
    for words in ("simulate --games 9", "play", "solve", "compare --games 9 --vary suits=3,4"):
        told = " ".join(cli(f"{words} {game}").out.split())
        assert "If the outer two share a suit, discard the inner two" in told
        assert "deal without looking" in told and "A, 2, 3 of clubs" in told
