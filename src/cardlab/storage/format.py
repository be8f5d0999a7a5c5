"""A saved run as JSON. docs/long-runs.md has the format. Reading one never runs any code."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from cardlab.basics import limits
from cardlab.basics.amounts import Amount, Exact, kept
from cardlab.basics.digests import text_digest
from cardlab.basics.errors import InputError, blaming, choose, quote
from cardlab.basics.reading import read_text
from cardlab.cards.card import card_of, code_of
from cardlab.loading.catalogue import CATALOGUE
from cardlab.loading.description import Description, description_of
from cardlab.loading.given import read_dealing
from cardlab.notation.deal import Deal
from cardlab.results.goal import read_goal
from cardlab.results.run import RunData
from cardlab.results.tally import Histogram, Record, Tally
from cardlab.rules.game import Game
from cardlab.rules.game_base import with_keys
from cardlab.rules.moves import ENDLESS
from cardlab.rules.ruleset import Ruleset
from cardlab.runs.plan import read_seed

FORMAT = 3  # The newest.
_MALFORMED = (TypeError, ValueError, AttributeError, ArithmeticError, IndexError, RecursionError)
_RESTORE = "Restore it from a copy, or start a new run."


def encode(run: RunData) -> bytes:
    about, tally, given = run.about, run.tally, run.dealing.given
    own = {"argument": about.argument, "settings": about.settings}
    state: dict[str, Any] = {
        "label": about.label,
        "games_asked": run.goal.games,
        "all_alike": run.all_alike,
        "outcomes": about.outcomes,
        "measures": about.measures,
        "spread": [
            [int(each) if each.denominator == 1 else str(each) for each in sums]
            for sums in (tally.outcome_spread[about.outcomes[0]], *tally.measure_spread.values())
        ],
        "own_game": None if about.built_in else own,
    }
    if run.format > 1:
        state |= {
            "outcome_spread": tally.outcome_spread,
            "repeatable": run.repeatable,
            "code": run.code,
            "deal": given and _encode_deal(given),
        }
    if run.format > 2:
        state |= {"values": run.values, "in_python": run.in_python, "aim": run.goal.measure}
    document = run.to_dict() | {"state": state}
    state["checksum"] = _checksum(document)
    return json.dumps(document).encode() + b"\n"


def _encode_deal(deal: Deal) -> dict[str, Any]:
    places = [card and code_of(card) for card in deal.places]
    return vars(deal) | {"places": places, "pool": list(map(code_of, deal.pool))}


def read_run(path: Path) -> RunData:
    text = read_text(path, limits.SAVED_BYTES)
    with blaming(path):
        document = _parse(text)
        try:
            run = _decode(document)
            _check_sums(run, document)
            if document["state"]["checksum"] != _checksum(document):
                raise InputError("its checksum does not match, so it has been changed.")
        except InputError as error:
            raise InputError(f"this saved run is inconsistent: {error} {_RESTORE}") from None
        except KeyError as error:
            raise InputError(f"this saved run is damaged: it lacks {error}. {_RESTORE}") from None
        except _MALFORMED:
            raise InputError(
                f"this saved run is damaged: a part is malformed. {_RESTORE}"
            ) from None
    return run


def rebuild_game(about: Description) -> Game:
    return _built_in(about.name, about.keys)


def _built_in(name: object, keys: dict[str, Any]) -> Game:
    return with_keys(CATALOGUE[choose(name, CATALOGUE, "game")](), keys)


def _parse(text: str) -> dict[str, Any]:
    foreign = InputError("this is not a saved cardlab run. Give a file made with --save.")
    start = text[:1000].lstrip()
    if not start:
        raise InputError(f"this file is empty. {_RESTORE}")
    if not start.startswith("{"):
        raise foreign
    try:
        document: dict[str, Any] = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(f"its JSON is cut short (truncated) or broken. {_RESTORE}") from None
    version = document.get("format")
    if type(version) is int and version > FORMAT:
        raise InputError(
            f"it has format {quote(version)}, newer than this cardlab's {FORMAT}. Upgrade cardlab."
        )
    if version not in range(1, FORMAT + 1) or "state" not in document:
        raise foreign
    return document


def _checksum(document: dict[str, Any]) -> str:
    """Covers everything that is not timing."""
    state = {name: part for name, part in document["state"].items() if name != "checksum"}
    covered = document | {"state": state, "timing": None}
    return text_digest(json.dumps(covered, sort_keys=True))


def _decode(document: dict[str, Any]) -> RunData:
    state, settings = document["state"], document["settings"]
    about = _decode_description(document)
    if document["format"] == 1:
        state = state | _migrated(document)
    if document["format"] < 3:
        state = state | {"values": {}, "in_python": False}
    given = _decode_deal(state["deal"]) if state["deal"] else None
    options = settings["shuffles"], settings["method"], settings["new_deck"]
    dealing = read_dealing(*options, given, run_code=False)
    measure_spread = zip(about.measures, state["spread"][1:], strict=True)
    tally = Tally(
        Counter({name: _whole(document["outcomes"][name]) for name in about.outcomes}),
        {name: _whole(number) for name, number in document["first_seen"].items()},
        {name: _decode_histogram(document["measures"][name]) for name in about.measures},
        {n: _sums(sums) for n in about.outcomes if (sums := state["outcome_spread"].get(n))},
        {name: _sums(sums) for name, sums in measure_spread},
        *_decode_groups(document.get("by"), about),
    )
    precision = document["precision"] and document["precision"]["share"]
    aim = state.get("aim") and choose(state["aim"], about.measures, "measure")
    goal = read_goal(_whole(state["games_asked"]), precision, aim)
    seconds = float(document["timing"]["seconds"])
    if not 0 <= seconds < 1e15:
        raise ValueError(seconds)
    seed = read_seed(_whole(document["seed"]))
    code = {
        part: {name: str(d) for name, d in files.items()} for part, files in state["code"].items()
    }
    engine = document["timing"].get("engine") and str(document["timing"]["engine"])
    alike, repeatable = bool(state["all_alike"]), bool(state["repeatable"])
    run = RunData(seed, about, dealing, goal, tally, alike, repeatable, code, seconds, engine)
    values = {name: str(digest) for name, digest in state["values"].items()}
    return replace(run, values=values, in_python=bool(state["in_python"]))


def _migrated(document: dict[str, Any]) -> dict[str, Any]:
    """The state that format 2 adds, as far as format 1 implies it."""
    hands, (win, *others) = document["settings"]["hands"], document["state"]["outcomes"]
    notation = Ruleset(Game(copies=limits.CARDS // 52)).notation
    given = hands and notation.read_deal(hands, 2, known=True)
    yy, yn, nn = _sums(document["state"]["spread"][0])
    seen = [name for name in others if document["outcomes"][name]]
    spread = {win: (yy, yn, nn)} | {name: (0, 0, nn) for name in others if name not in seen}
    if len(seen) == 1 or not nn:  # Its games are then all those that were not won.
        spread |= dict.fromkeys(seen, (nn - 2 * yn + yy, nn - yn, nn))
    deal = _encode_deal(given) if given else None
    return {"outcome_spread": spread, "repeatable": True, "code": {}, "deal": deal}


def _sums(sums: list[object]) -> tuple[Exact, Exact, Exact]:
    yy, yn, nn = (_fraction(each) if isinstance(each, str) else _whole(each) for each in sums)
    return yy, yn, nn


def _fraction(text: str) -> Fraction:
    top, bottom = map(int, text.split("/"))
    return Fraction(top, bottom)


def _decode_deal(parts: dict[str, Any]) -> Deal:
    places = tuple(None if code is None else card_of(_whole(code)) for code in parts["places"])
    deal = Deal(
        places,
        tuple(map(_whole, parts["sizes"])),
        tuple(card_of(_whole(code)) for code in parts["pool"]),
        tuple((_whole(start), _whole(end)) for start, end in parts["braces"]),
        parts["pattern"] and str(parts["pattern"]),
    )
    whole = 0 < len(places) <= limits.CARDS and places.count(None) <= len(deal.pool) <= limits.CARDS
    hands = not deal.sizes or (sum(deal.sizes) == len(places) and min(deal.sizes) > 0)
    if not (whole and hands and all(0 <= a < b <= len(places) for a, b in deal.braces)):
        raise InputError("its deal does not fit together.")
    return deal


def _decode_description(document: dict[str, Any]) -> Description:
    state = document["state"]
    label, own = str(state["label"]), state["own_game"]
    if own is None:
        rules = Ruleset(_built_in(document["game"], document["rules"]))
        return description_of(rules)._replace(label=label)
    return Description(
        name=str(document["game"]),
        label=label,
        built_in=False,
        keys=dict(document["rules"]),
        outcomes=tuple(map(str, state["outcomes"])),
        measures=tuple(map(str, state["measures"])),
        sentences=tuple(map(str, document["rules_in_words"])),
        argument=str(own["argument"]),
        settings=tuple(map(str, own["settings"])),
    )


def _decode_histogram(measure: dict[str, Any]) -> Histogram:
    texts = measure["counts"].items()
    counts = Counter({_amount(float(v) if "." in v else int(v)): _whole(n) for v, n in texts})
    least, most = (
        Record(_amount(record["value"]), _whole(record["number"])) if record else None
        for record in (measure["min"], measure["max"])
    )
    return Histogram.of(counts, least, most)


def _decode_groups(by: Any, about: Description) -> tuple[str | None, Counter[tuple[Amount, str]]]:
    groups = {
        (_amount(group["value"]), choose(outcome, about.outcomes, "outcome")): _whole(games)
        for group in (by["groups"] if by else ())
        for outcome, games in group["outcomes"].items()
    }
    return by and choose(by["measure"], about.measures, "measure"), +Counter(groups)


def _amount(value: object) -> Amount:
    return kept(value) if isinstance(value, float) else _whole(value)


def _whole(value: object) -> int:
    if type(value) is not int or abs(value) > 10**60:
        raise TypeError(value)
    return value


def _check_sums(run: RunData, document: dict[str, Any]) -> None:
    tally = run.tally
    if (run.games, run.wins) != (document["games"], document["wins"]):
        raise InputError("its outcomes do not add up to its games and wins.")
    if min(tally.outcomes.values()) < 0 or run.games > run.goal.games:
        raise InputError("its counts of games are out of range.")
    if tally.first_seen.keys() != (+tally.outcomes).keys():
        raise InputError("first_seen does not agree with the outcomes.")
    finished = run.games - sum(tally.outcomes[name] for name in ENDLESS)
    for name, histogram in tally.measures.items():
        counts = histogram.counts
        ends = [record.value for record in (histogram.least, histogram.most) if record]
        if counts.total() != finished or min(counts.values(), default=1) < 1:
            raise InputError(f"the counts of {name} do not add up to its games.")
        if ends != ([min(counts), max(counts)] if counts else []):
            raise InputError(f"the min and max of {name} do not agree with its counts.")
    if (
        run.by
        and tally.by
        and {v: g.games for v, g in run.by.items()} != tally.measures[tally.by].counts
    ):
        raise InputError(f"its groups do not agree with the counts of {tally.by}.")
    if run.about.outcomes[0] not in tally.outcome_spread:
        raise InputError("its spread does not agree with its outcomes.")
    run.to_dict()  # Impossible sums fail here, and not when the run is shown.
