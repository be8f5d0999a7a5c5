"""Making the Block for a game and its dealing."""

from collections.abc import Iterable

import numpy as np

from cardlab.cards.card import Card, card_of, code_of
from cardlab.chance.stream import Chance, Purpose, run_key
from cardlab.kernels import decks, shuffles
from cardlab.kernels.block import Block, Dealers, DeckSource, aligned
from cardlab.kernels.jit import Array, entry_of, word
from cardlab.notation.deal import Deal
from cardlab.rules.dealing import LANES, SITTING, Dealing
from cardlab.rules.ruleset import Ruleset


def new_block(rules: Ruleset, dealing: Dealing, seed: int, stop: bytearray) -> Block:
    """A block without games or dealers yet."""
    deal = dealing.first_deal(rules.new_deck)
    size = len(deal.places)
    return Block(
        first=1,
        games=0,
        size=size,
        first_hand=dealing.sizes[0] if dealing.sizes else 0,
        carried=dealing.carried,
        dealers=Dealers(),
        deal_key=word(run_key(seed, Purpose.DEAL)),
        brace_key=word(run_key(seed, Purpose.BRACES)),
        shuffle_key=word(run_key(seed, Purpose.SHUFFLE)),
        play_key=word(run_key(seed, Purpose.PLAY)),
        stop=np.frombuffer(stop, np.uint8),
        offsets=np.arange(LANES, dtype=np.int64) * (SITTING if dealing.carried else 1),
        decks=aligned((2 * size + 8, LANES), np.uint8),
        results=aligned((SITTING, len(rules.game.measures) + 3, LANES), np.int64),
        record=np.empty((0, size, LANES), np.uint8),
        source=_source(deal, dealing),
    )


def _source(deal: Deal, dealing: Dealing) -> DeckSource:
    size, steps = len(deal.places), dealing.built_in_steps
    jumps = np.diff(encode(deal.pool).astype(np.int64), prepend=-1) - 1
    places = list(range(size))
    orders = [step.apply(places, Chance(0)) if step.deterministic else places for step in steps]
    return DeckSource(
        cards=np.array([code_of(card) if card else 0 for card in deal.places], np.uint8),
        drawn=np.array([place for place in places if not deal.places[place]], np.int64),
        pool=len(deal.pool),
        jumps=np.column_stack((np.flatnonzero(jumps), jumps[jumps != 0])).astype(np.int64),
        braces=np.array(deal.braces, np.int64).reshape(-1, 2),
        shuffles=(dealing.shuffles or 0) * bool(steps),
        orders=np.array(orders, np.int64).reshape(-1, size),
        listed=np.empty((0, size), np.uint8),
        spare=aligned((2 * size + 8, LANES), np.uint8),
        shorts=aligned((size + 32, LANES), np.uint16),
        words=aligned((1, LANES), np.uint64),
    )


def with_dealers(block: Block, dealing: Dealing) -> Block:
    """Each way of dealing is compiled once, apart from the kernels that call it."""
    deal = decks.deal_small if block.source.pool <= decks.SMALL else decks.deal_large
    later = deal if dealing.shuffles is None else shuffles.shuffle_batch
    if len(block.source.listed):
        later = decks.take_listed
    opening = deal if dealing.carried else later
    has_braces = opening is deal and len(block.source.braces)
    steps = [
        shuffles.BY_CHANCE.get(step.name, shuffles.in_fixed_order)
        for step in dealing.built_in_steps
    ]
    dealers = Dealers(
        entry_of(opening, block, 0, 0),
        entry_of(later, block, 0, 0),
        entry_of(decks.shuffle_braces, block, 0) if has_braces else 0,
        np.array([entry_of(step, block, 0, 0, 0) for step in steps], np.int64),
    )
    return block._replace(dealers=dealers)


def encode(cards: Iterable[Card]) -> Array:
    return np.array([code_of(card) for card in cards], np.uint8)


def decode(codes: Array) -> list[Card]:
    return [card_of(code) for code in codes.tolist()]
