"""A played game, told move by move in a terminal."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby

from cardlab.basics.numbers import counted
from cardlab.cards.card import JOKER, RANK_LETTERS, SUIT_SYMBOLS, Card, spaced
from cardlab.results.played import PlayedGameData
from cardlab.rules.steps import Step, places_in
from cardlab.views.blocks import Heading, Labelled, Text, rules
from cardlab.views.terminal import Terminal
from cardlab.views.wording import amount, heading, listed, parts_of, safe


def origin(played: PlayedGameData) -> str:
    """Where the game came from, in a few words."""
    seeded = f"game {played.number:,} of seed {played.seed}"
    if played.dealing:
        return f"{seeded}, {played.dealing.brief()}"
    return "given cards" if played.seed is None else f"given cards, with the chance of {seeded}"


def outcome_facts(played: PlayedGameData) -> list[tuple[str, str]]:
    measures = [(heading(name), amount(value)) for name, value in played.measures.items()]
    return [("Outcome", played.outcome), *measures]


def holdings(played: PlayedGameData, step: Step) -> dict[str, int]:
    """How many cards each player holds."""
    held = dict.fromkeys(played.owners.values(), 0)
    for pile, owner in played.owners.items():
        held[owner] += len(step.piles.get(pile, ()))
    return held


def account(played: PlayedGameData, terminal: Terminal) -> Iterator[str]:
    """The opening, then each step, then the outcome. Each is one or more lines."""
    deck = {str(card): card for card in played.deck}
    yield "\n".join(_opening(played, deck, terminal))
    before = Step(0, "", {})
    for step in _shown(played):
        gap = step.number - before.number - 1
        left_out = f"... {counted(gap, 'step')} left out of this abridged game ..."
        lines = terminal.wrap(left_out) if gap else []
        yield "\n".join(lines + _step_lines(played, step, before, deck, terminal))
        before = step
    yield "\n".join(["", *terminal.lines([Labelled(outcome_facts(played))]), "", "Game over"])


def _opening(played: PlayedGameData, deck: Mapping[str, Card], terminal: Terminal) -> Iterator[str]:
    yield from terminal.lines([*rules(played.about), Heading("This game")])
    facts = [("From", origin(played))]
    if played.dealing and played.dealing.carried:
        facts.append(("Shuffle", played.dealing.describe()))
    if played.dealing or not played.hands:
        facts.append(("Deck", spaced(played.deck)))
    if played.hands:
        facts.append(("Hands", " / ".join(map(spaced, played.hands))))
    if played.drawn:
        facts.append(("Drawn", spaced(played.drawn)))
    if played.dashes:
        facts.append(("Dashes", played.dashes))
    indent = max(len(label) for label, _ in facts) + 2
    for line in terminal._replace(colour=False).lines([Labelled(facts)]):
        yield terminal.paint(line[:indent], bold=True) + _drawn(line[indent:], deck, terminal)

    owners = list(map(str, dict.fromkeys(played.owners.values())))
    title = Heading(f"Moves, with the cards held by {listed(owners)}" if owners else "Moves")
    key = Text("Cards in [ ] are being looked at, and cards in ( ) are about to go.")
    explained = _rows(played) and any(step.leaving for step in played.steps)
    yield from ["", *terminal.lines([title, key] if explained else [title])]


def _shown(played: PlayedGameData) -> list[Step]:
    """All the steps; or, of an abridged game, its unbroken opening and its unbroken close."""
    skipped = [step.number - index for index, step in enumerate(played.steps)]
    pairs = zip(played.steps, skipped, strict=True)
    return [step for step, count in pairs if count in (skipped[0], skipped[-1])]


def _rows(played: PlayedGameData) -> list[str]:
    """The piles that are written out. Where there are players, the margin counts their cards."""
    return [] if played.owners else [n for n, view in played.views.items() if view.look == "row"]


def _step_lines(
    played: PlayedGameData, step: Step, before: Step, deck: Mapping[str, Card], terminal: Terminal
) -> list[str]:
    size = len(str(len(played.deck)))
    margin = ":".join(f"{held:>{size}}" for held in holdings(played, step).values())
    margin = (margin or f"{step.number:>{len(str(played.steps[-1].number))}}") + "  "
    first, *rest = (_drawn(line, deck, terminal) for line in terminal.wrap(step.text, len(margin)))
    if step.number == played.steps[-1].loop_start:
        rest += terminal.wrap("The loop starts here.", len(margin))
    marked = set(map(id, step.highlight + step.matching + step.leaving))
    for name in _rows(played):
        cards = step.piles.get(name, ())
        news = cards != before.piles.get(name) or not marked.isdisjoint(map(id, cards))
        if cards and (news or step is played.steps[-1]):
            label = f"  {safe(played.label_of(name))}: "
            room = max(20, terminal.width - len(margin) - len(label))
            rest.append(label + _row(step, name, room, terminal))
    return [terminal.paint(margin, dim=True) + first, *(" " * len(margin) + line for line in rest)]


def _row(step: Step, name: str, room: int, terminal: Terminal) -> str:
    """As much of a row as fits: its marked cards, or else its right end."""
    brackets = dict.fromkeys(map(id, step.highlight + step.matching), "[]")
    brackets |= dict.fromkeys(map(id, step.leaving), "()")
    hidden, covered = set(map(id, step.face_down)), set(map(id, step.covered))
    tops = (card for card in places_in(step, name) if id(card) not in covered)
    words, sizes, end = [], [], 0
    for pair, group in groupby(tops, lambda card: brackets.get(id(card), "")):
        cards = list(group)
        for place, card in enumerate(cards, start=1):
            left, right = pair[:1] * (place == 1), pair[1:] * (place == len(cards))
            plain = "__" if card is None else "##" if id(card) in hidden else str(card)
            shown = plain if card is None or id(card) in hidden else _card(card, terminal)
            words.append(left + shown + right)
            sizes.append(len(left + plain + right) + 1)
        end = len(words) if pair else end

    if sum(sizes) <= room + 1:
        return " ".join(words)
    start = end = end or len(words)
    room -= len("... ...")
    while start and sum(sizes[start - 1 : end]) <= room:
        start -= 1
    while end < len(words) and sum(sizes[start : end + 1]) <= room:
        end += 1
    return " ".join(["..."] * (start > 0) + words[start:end] + ["..."] * (end < len(words)))


def _drawn(line: str, deck: Mapping[str, Card], terminal: Terminal) -> str:
    parts = parts_of(line, deck)
    return "".join(part if isinstance(part, str) else _card(part, terminal) for part in parts)


@lru_cache(1024)
def _card(card: Card, terminal: Terminal) -> str:
    name = str(card)
    if terminal.fancy and card.get_rank() != JOKER:
        name = RANK_LETTERS[card.get_rank()] + SUIT_SYMBOLS[card.get_suit()]
    return terminal.paint(name, bold=True, fg="red" if card.is_red() else None)
