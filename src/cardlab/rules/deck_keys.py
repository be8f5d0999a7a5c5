"""The deck that a game's keys ask for: `suits`, `ranks`, `copies` and `jokers`."""

from numbers import Real
from typing import Any

from cardlab.basics import limits
from cardlab.basics.errors import InputError
from cardlab.basics.numbers import counted, plain
from cardlab.cards.card import JOKER, Card, any_card
from cardlab.rules.keys import read_rank, whole


def ranks_of(game: Any) -> list[int]:
    """Lowest first."""
    if isinstance(game.ranks, int):
        return list(range(1, game.ranks + 1))
    return [read_rank(rank) for rank in game.ranks]


def jokers_of(game: Any) -> int:
    """A game may have that name for something of its own, such as a list."""
    count = plain(game.jokers)
    is_count = count and isinstance(count, Real)
    return int(whole(0, limits.JOKERS)(count, "jokers")) if is_count else 0


def new_deck(game: Any) -> tuple[Card, ...]:
    one = [(suit, rank) for suit in range(game.suits) for rank in ranks_of(game)]
    return tuple(any_card(*card) for card in one * game.copies + [(0, JOKER)] * jokers_of(game))


def check_deck_keys(game: Any) -> None:
    size = game.suits * len(ranks_of(game)) * game.copies + jokers_of(game)
    if size > limits.CARDS:
        raise InputError(
            f"that makes {size:,} cards, and the limit is {limits.CARDS}. Lower copies or ranks."
        )
    if game.players not in range(1, limits.PLAYERS + 1):
        raise InputError(f"{game.name}: players must be from 1 to {limits.PLAYERS}.")
    check_card_each(game.players, size, "Raise suits, ranks or copies.")


def check_card_each(players: int, cards: int, cure: str) -> None:
    if cards < players:
        raise InputError(
            f"{players} players need a card each, and the deck has {counted(cards, 'card')}. {cure}"
        )
