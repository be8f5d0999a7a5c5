"""War for two. It looks for no loops: where there may be one, a long game is left UNSETTLED."""

from typing import NamedTuple

import numpy as np

from cardlab.cards.card import RANK, any_card
from cardlab.games.war import War, shuffles_winnings
from cardlab.kernels.block import UNSETTLED, Block, Kernel, batches, lesser, next_decks
from cardlab.kernels.jit import Array, helper, inline, kernel
from cardlab.kernels.lanes import is_raised
from cardlab.kernels.stream import shuffle_into
from cardlab.kernels.tuned.match import (
    GOING,
    RING,
    Match,
    hand_size,
    lay,
    new_matches,
    put_under,
    report,
    start,
)

FIRST, SECOND, DRAW, _, UNFINISHED = range(len(War.outcomes))
MOST_ROUNDS = 2000  # Few games without chance end later than this.


class WarRules(NamedTuple):
    kinds: Array  # [rank]: its strength.
    down: int
    needed: int  # A player with fewer cards cannot fight a war.
    side_piles: bool
    shuffled: bool
    winner_first: bool
    limit: int
    at_limit: int  # The outcome there.


def prepare(game: War, block: Block) -> Kernel | None:
    in_pairs = game.pickup in ("as-laid", "winner-first") and game.short == "lose"
    if game.short == "draw" or not (shuffles_winnings(game) or (in_pairs and not block.carried)):
        return None
    strengths = np.array([game.strength(any_card(0, rank)) for rank in range(RANK + 1)], np.uint8)
    needed = game.down + 1 if game.short == "lose" else 1
    aside, shuffled, first = (game.pickup == p for p in ("side-pile", "shuffled", "winner-first"))
    end = (
        (game.limit, UNFINISHED)
        if shuffles_winnings(game)
        else (min(game.limit, MOST_ROUNDS), UNSETTLED)
    )
    rules = WarRules(strengths, game.down, needed, aside, shuffled, first, *end)
    matches = new_matches()
    return lambda block: play(block, rules, matches)


@inline
def _held(match: Match, player: int) -> int:
    held: int = hand_size(match, player) + match.aside[player]
    return held


@inline
def _refill(match: Match, player: int) -> None:
    """If the hand has run out, shuffle the side pile into it."""
    size = match.aside[player]
    if size and not hand_size(match, player):
        match.used = shuffle_into(
            match.hands[player], match.sides[player], size, match.key, match.used
        )
        match.head[player], match.tail[player], match.aside[player] = 0, size, 0


@helper
def _play_round(match: Match, rules: WarRules) -> int:
    match.turns += 1
    count = 1
    one = other = 0
    while True:
        for _ in range(count):
            if _held(match, 0):
                _refill(match, 0)
                one = rules.kinds[lay(match, 0) & RANK]
            if _held(match, 1):
                _refill(match, 1)
                other = rules.kinds[lay(match, 1) & RANK]
        if one != other:
            break
        match.count += 1
        first, second = _held(match, 0), _held(match, 1)
        if lesser(first, second) < rules.needed:
            return FIRST if first > second else SECOND if second > first else DRAW
        count = rules.down + 1

    winner, pile, size = int(other > one), match.pile, match.laid
    match.laid = 0
    if rules.side_piles:
        for place in range(size):
            match.sides[winner, match.aside[winner] + place & RING] = pile[place]
        match.aside[winner] += size
    else:
        if rules.shuffled:
            match.used = shuffle_into(pile, pile, size, match.key, match.used)
        for place in range(size):
            put_under(match, winner, pile[place ^ winner & rules.winner_first])
    return GOING if _held(match, 1 - winner) else winner


@inline
def _play_plain_rounds(match: Match, rules: WarRules) -> None:
    """With side piles: race through the rounds up to a tie, the limit, or the end of a hand."""
    _refill(match, 0)
    _refill(match, 1)
    most = lesser(lesser(hand_size(match, 0), hand_size(match, 1)), rules.limit - match.turns)
    first_head, second_head = match.head[0], match.head[1]
    first, second = match.aside[0], match.aside[1]
    played = 0
    while played < most:
        card = match.hands[0, first_head + played & RING]
        reply = match.hands[1, second_head + played & RING]
        one, other = rules.kinds[card & RANK], rules.kinds[reply & RANK]
        if one == other:
            break
        # Both side piles get the cards, but only the winner's grows over them.
        match.sides[0, first & RING], match.sides[0, (first & RING) + 1] = card, reply
        match.sides[1, second & RING], match.sides[1, (second & RING) + 1] = card, reply
        first += 2 * (one > other)
        second += 2 * (one < other)
        played += 1
    match.head[0], match.head[1] = first_head + played, second_head + played
    match.aside[0], match.aside[1] = first, second
    match.turns += played


@inline
def _play_out(match: Match, rules: WarRules) -> int:
    while match.turns < rules.limit:
        if rules.side_piles:
            _play_plain_rounds(match, rules)
            if not (_held(match, 0) and _held(match, 1)):
                return FIRST if _held(match, 0) else SECOND
            if match.turns == rules.limit or not (hand_size(match, 0) and hand_size(match, 1)):
                continue
        outcome = _play_round(match, rules)
        if outcome != GOING:
            return outcome
    return rules.at_limit


@kernel
def play(block: Block, rules: WarRules, matches: Array) -> None:
    match = matches[0]
    for batch in range(batches(block)):
        for lane in range(next_decks(block, batch, block.size)):
            if is_raised(block.stop):
                return
            start(match, block, batch, lane)
            outcome = _play_out(match, rules)
            report(match, block, batch, lane, outcome, match.turns, match.count)
