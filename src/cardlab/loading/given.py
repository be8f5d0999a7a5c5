"""Where the decks come from, as a user gave it: shuffles, a deck or hands."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from cardlab.basics import limits
from cardlab.basics.errors import InputError, blaming, note, quote
from cardlab.basics.files import PathLike, as_path
from cardlab.basics.numbers import counted, plain, read_count
from cardlab.basics.reading import read_standard_input, read_text
from cardlab.notation.deal import Cards, Deal
from cardlab.rules.dealing import Dealing
from cardlab.rules.game import Game
from cardlab.rules.ruleset import Ruleset

MethodLike = str | Callable[..., Any]
TypedHands = str | Iterable[Cards]
Typed = TypeVar("Typed")


def or_standard_input(cards: Typed) -> Typed | str:
    return read_standard_input() if isinstance(cards, str) and cards == "-" else cards


def read_dealing(
    shuffles: object = None,
    method: object = None,
    new_deck: object = False,
    given: Deal | None = None,
    *,
    rules: Ruleset | None = None,
    run_code: bool = True,
) -> Dealing:
    """A shuffle of one's own is tried on the game's deck. Without `run_code` it is only named."""
    if not isinstance(new_deck := plain(new_deck), bool):
        raise InputError(f"new_deck must be True or False, not {quote(new_deck)}.")
    if shuffles is None:
        if method is not None or new_deck:
            option = "--new-deck" if method is None else "--method"
            raise InputError(f"{option} needs --shuffles. Add one, such as --shuffles 7.")
        return Dealing(given=given)
    if given and given.sizes:
        raise InputError("given hands are not shuffled. Leave out --hands or --shuffles.")
    if given and given.pattern:
        raise InputError(
            "only a deck that is wholly known can be shuffled. Leave out --shuffles, or name "
            "every card."
        )
    if given and new_deck:
        raise InputError("--deck and --new-deck both say where to start. Leave one out.")
    from cardlab.loading.own_shuffles import read_steps

    count = read_count(shuffles, "shuffles", 0, limits.SHUFFLES)
    cards = list(filter(None, given.places)) if given else (rules or Ruleset(Game())).new_deck
    steps = read_steps("riffle" if method is None else method, cards if run_code else None)
    return Dealing(count, steps, new_deck, given)


def read_given(
    rules: Ruleset,
    deck: Cards | None = None,
    deck_file: PathLike | None = None,
    hands: TypedHands | None = None,
) -> Deal | None:
    game = rules.game
    if sum(option is not None for option in (deck, deck_file, hands)) > 1:
        raise InputError("give only one of --deck, --deck-file and --hands.")
    if hands is not None:
        if game.players == 1:
            raise InputError(
                f"--hands is for two players or more, and {game.name} has one. Use --deck."
            )
        with blaming("hands"):
            deal = rules.notation.read_deal(or_standard_input(hands), game.players)
    else:
        source, text = "deck", or_standard_input("-" if deck_file == "-" else deck)
        if deck_file not in (None, "-"):
            source, text = str(deck_file), read_text(as_path(deck_file), pipes=True)
        if text is None:
            return None
        with blaming(source):
            deal = rules.notation.read_deal(text)
            rules.check_deck(deal.places)
    if (size := len(deal.places)) < len(rules.new_deck):
        note(f"Playing with a short deck: {counted(size, 'card')} of {len(rules.new_deck)}.")
    return deal
