"""Negotiation, compiled: any rules, one game at a time.

Both players always lay the same number of cards, so one `head` serves both hands, and the pile is
simply the cards that it has passed since the round began.
"""

import math
from typing import NamedTuple

from cardlab.basics import limits
from cardlab.cards.card import RANK
from cardlab.games.negotiation import Negotiation
from cardlab.kernels.block import Block, Kernel, batches, decks_to_settle, is_unsettled, lesser
from cardlab.kernels.jit import Array, Word, helper, inline, kernel, signed, word
from cardlab.kernels.lanes import is_raised
from cardlab.kernels.stream import word_at
from cardlab.kernels.tuned.match import RING, Match, new_matches, report, start

BUYER, SELLER, UNFINISHED = range(len(Negotiation.outcomes))
FAIR = 2**52
# Wrapping round the rings costs time, so past this the hands are moved back to the start instead.
LAST_HEAD = RING - 64 - limits.CARDS * 3 // 2


class NegotiationRules(NamedTuple):
    stake: int
    heads: int  # The chance of heads, in parts of 2^53.
    limit: int


def prepare(game: Negotiation, block: Block) -> Kernel:
    rules, matches = (
        NegotiationRules(game.stake, math.ceil(game.heads * 2**53), game.limit),
        new_matches(),
    )
    return lambda block: play(block, rules, matches)


@kernel
def play(block: Block, rules: NegotiationRules, matches: Array) -> None:
    match = matches[0]
    for batch in range(batches(block)):
        for lane in range(decks_to_settle(block, batch, block.size)):
            if is_unsettled(block, batch, lane) and not is_raised(block.stop):
                start(match, block, batch, lane)
                outcome = _play_out(match, rules, block.size)
                report(match, block, batch, lane, outcome, match.turns, match.count)


@inline
def _flips(key: Word, done: int, heads: int) -> Word:
    """The 64 flips after the first `done`, from bit 0 up. Tails is 1, the seller's index."""
    if heads == FAIR:
        return word_at(key, word(done // 64 + 1))
    flips = word(0)
    for place in range(64):
        tails = word_at(key, word(done + place + 1)) >> word(11) >= word(heads)
        flips |= word(tails) << word(place)
    return flips


@helper
def _play_out(match: Match, rules: NegotiationRules, n: int) -> int:
    hands = match.hands
    head = rounds = negotiations = 0
    buyers: int = match.tail[0]
    flips = word(0)
    while 0 < buyers < n and rounds < rules.limit:
        if head > LAST_HEAD:
            for place in range(n):
                hands[0, place], hands[1, place] = hands[0, head + place], hands[1, head + place]
            head = 0
        if rounds % 64 == 0:
            flips = _flips(match.key, rounds, rules.heads)
        most = lesser(64 - rounds % 64, rules.limit - rounds)
        played, buyers = _plain_rounds(match, head, buyers, n, flips >> word(rounds % 64), most)
        head, rounds = head + played, rounds + played
        if played == most or buyers == 0 or buyers == n:
            continue

        laid, tied, fewest = 1, True, lesser(buyers, n - buyers)
        while tied and laid < fewest:
            laid = lesser(laid + rules.stake, fewest)
            top = word(head + laid - 1)
            tied = (hands[0, top] ^ hands[1, top]) & RANK == 0
        taker = signed(flips >> word(rounds % 64)) & 1
        if tied and 2 * buyers < n:  # Tails saves the buyer's last card.
            taker = 1 - taker
        tail = head + buyers + (n - 2 * buyers) * taker
        for depth in range(laid):
            top = word(head + laid - 1 - depth)
            hands[taker, word(tail + 2 * depth)] = hands[1, top]
            hands[taker, word(tail + 2 * depth + 1)] = hands[0, top]
        head, buyers = head + laid, buyers + laid - 2 * laid * taker
        rounds, negotiations = rounds + 1, negotiations + 1

    match.head[0] = match.head[1] = head
    match.tail[0], match.tail[1] = head + buyers, head + n - buyers
    match.turns, match.count = rounds, negotiations
    return BUYER if buyers == n else SELLER if buyers == 0 else UNFINISHED


@inline
def _plain_rounds(
    match: Match, start: int, buyers: int, n: int, flips: Word, most: int
) -> tuple[int, int]:
    """Play up to a match of ranks or an empty hand. Gives the rounds, and the buyer's cards."""
    hands = match.hands
    head, buyers_tail, sellers_tail = start, start + buyers, start + n - buyers
    while True:
        bid, ask = hands[0, word(head)], hands[1, word(head)]
        if (bid ^ ask) & RANK == 0:
            break
        # The cards go under both hands, but only the taker's grows over them.
        hands[0, word(buyers_tail)], hands[0, word(buyers_tail + 1)] = ask, bid
        hands[1, word(sellers_tail)], hands[1, word(sellers_tail + 1)] = ask, bid
        tails = signed(flips) & 1
        flips >>= word(1)
        head += 1
        buyers_tail += 2 - 2 * tails
        sellers_tail += 2 * tails
        if head in (buyers_tail, sellers_tail) or head == start + most:
            break
    return head - start, buyers_tail - head
