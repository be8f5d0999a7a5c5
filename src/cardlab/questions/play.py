"""One game, move by move: any game of a run, or one from given cards."""

import time
from collections.abc import Sequence
from functools import partial
from itertools import islice

from cardlab.basics import webassembly
from cardlab.basics.amounts import kept
from cardlab.basics.errors import InputError, note
from cardlab.basics.numbers import counted
from cardlab.cards.card import Card, card_of
from cardlab.cards.coin import Side
from cardlab.loading.description import description_of
from cardlab.notation.deal import Hands
from cardlab.results.played import PlayedGameData
from cardlab.rules.recording import Foresight, record
from cardlab.rules.table import Table, Tabletop
from cardlab.runs.determinism import follows_its_seed, why_unrepeatable
from cardlab.runs.plan import Plan

_WORTH_A_KERNEL = 0.4  # Seconds. Loading one takes about half as long.


def replay(plan: Plan, number: int, script: Sequence[Side] | None) -> PlayedGameData:
    rules, game, dealing = plan.rules, plan.game, plan.dealing
    known = dealing.given is not None and dealing.given.known and dealing.shuffles is None
    table = plan.table(number, _deck_of(plan, number), script)
    steps, ending = record(rules, table, partial(_foresight, plan, number, table))
    if table.script:
        if not table.coins:
            raise InputError(f"{game.name} has no coin. Leave out --coin.")
        if unused := table.script.unused:
            note(f"The game ended with {counted(unused, 'flip')} of the coin script unused.")
    if not follows_its_seed(plan, dealing.sitting_start(number)):
        note(f"No seed can repeat this game: {why_unrepeatable(plan)}")
    hands = Table(table).hands() if game.players > 1 else None
    return PlayedGameData(
        outcome=ending.outcome,
        measures={name: kept(ending.measures[name]) for name in game.measures if ending.measures},
        deck=_dealt_from(hands) if hands and dealing.sizes else table.cards,
        steps=steps,
        hands=hands,
        ending=ending,
        about=description_of(rules),
        dealing=None if known else dealing,
        seed=plan.seed if table.chance.used or not known else None,
        number=number,
        dashes=rules.notation.dashes(hands) if hands and rules.traits.has_dashes else None,
        views=table.views,
        drawn=table.cards[: table.drawn],
    )


def _dealt_from(hands: Hands) -> tuple[Card, ...]:
    """The deck that deals these hands, if one does. Otherwise the hands end to end."""
    cards, seats = tuple(card for hand in hands for card in hand), len(hands)
    if any(len(hand) != len(cards[seat::seats]) for seat, hand in enumerate(hands)):
        return cards
    return tuple(hands[place % seats][-1 - place // seats] for place in range(len(cards)))


def _deck_of(plan: Plan, number: int) -> list[Card]:
    """With a carried deck, the games before it in its sitting have to be played."""
    opening = plan.dealing.sitting_start(number)
    earlier, started = number - opening, time.perf_counter()
    gathered: Sequence[Card] = ()
    for done, played in enumerate(islice(plan.games_from(opening), earlier), start=1):
        gathered, spent = played.gathered, time.perf_counter() - started
        slow = spent > 0.05 and spent * (earlier - done) / done > _WORTH_A_KERNEL
        if slow and (_has_kernels(plan) or (plan.built_in and webassembly.IS_OFFERED)):
            from cardlab.basics.threads import interruptibly

            return interruptibly(partial(_compiled_deck, plan, number))
    return plan.deck(number, gathered)


def _has_kernels(plan: Plan) -> bool:
    from cardlab.kernels.available import lacking

    return plan.built_in and not lacking()


def _compiled_deck(plan: Plan, number: int, stop: bytearray) -> list[Card]:
    from cardlab.runs.job import new_engine

    (row,) = new_engine(plan, "auto", stop).rows(range(number, number + 1), decks=True)
    return list(map(card_of, row.deck))


def _foresight(plan: Plan, number: int, table: Tabletop) -> Foresight | None:
    if table.script or not _has_kernels(plan):
        return None
    from cardlab.runs.foresight import foresee

    return foresee(plan, number, table.cards)
