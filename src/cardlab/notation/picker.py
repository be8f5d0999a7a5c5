"""Taking the cards that were typed out of a game's deck."""

from collections.abc import Collection, Sequence

from cardlab.basics.errors import InputError
from cardlab.basics.numbers import counted
from cardlab.cards.card import JOKER, Card
from cardlab.notation.spelling import A_JOKER, DASH, Spelled

_TEN = Spelled(None, 10)


class Picker:
    """Knows, for each way to spell a card, the places in the deck of the cards that fit it."""

    def __init__(
        self,
        deck: Sequence[Card],
        ignores: str | None,
        plain: Collection[int] | None,
        tens_alike: bool,
    ) -> None:
        self._ignores, self._plain = ignores, plain
        self.fits: dict[Spelled, list[int]] = {}
        for place, card in enumerate(deck):
            suit, rank = card.get_suit(), card.get_rank()
            spellings = [Spelled(suit, rank)] + [DASH] * (rank in (plain or ()))
            if rank != JOKER and ignores in ("suits", "ranks"):
                spellings.append(Spelled(None, rank) if ignores == "suits" else Spelled(suit, None))
            for spelled in spellings:
                self.fits.setdefault(spelled, []).append(place)
        # Those spelled most fully choose first.
        self._turns = {spelled: spelled.count(None) for spelled in self.fits}
        if tens_alike and ignores == "suits":
            higher = [place for place, card in enumerate(deck) if card.get_rank() > 10]
            self.fits[_TEN], self._turns[_TEN] = self.fits.get(_TEN, []) + higher, 2

    def pick(self, typed: Sequence[Spelled]) -> list[int]:
        """Each card's place in the deck: the first unused one that fits, or -1 if none is left."""
        if len(set(typed)) == len(typed) and not any(self._turns.get(card, 1) for card in typed):
            return [self.fits[card][0] for card in typed]  # As for most decks, and far quicker.
        turns = [self._turns.get(card, 0) for card in typed]
        left = {card: iter(self.fits.get(card, ())) for card in set(typed)}
        picked, used = [-1] * len(typed), set()
        for index in sorted(range(len(typed)), key=turns.__getitem__):
            for place in left[typed[index]]:
                if place not in used:
                    used.add(place)
                    picked[index] = place
                    break
        return picked

    def refusal(self, card: Spelled, where: object) -> InputError:
        """Why no card was found for this one."""
        if card == DASH and self._plain is None:
            return InputError(f"{where} has a stray dash. Write cards like A-H or 10c.")
        if card != DASH and card.suit is None and self._ignores != "suits":
            return InputError(f"{where} has no suit, and suits count here. Write it like A-H.")
        if card != DASH and card.rank is None and self._ignores != "ranks":
            return InputError(f"{where} has no rank, and ranks count here. Write it like A-H.")
        if card == A_JOKER and card not in self.fits:
            return InputError(
                f"{where} is a joker, and the deck has none. Take it out, or set jokers in a game "
                "that has that key."
            )
        if card == DASH:
            name = "a plain card"
        elif card.rank is None or card.suit is None:
            name = f"the {'suit' if card.rank is None else 'rank'} {card}"
        else:
            name = str(card)
        if not self.fits.get(card):
            return InputError(
                f"{name}, at {where}, is not in the deck. Take it out, or change suits or ranks."
            )
        return InputError(
            f"{name} appears too often, at {where}: the deck has only "
            f"{counted(len(self.fits[card]), 'such card')}. Correct it, or raise "
            f"{'jokers' if card == A_JOKER else 'copies'}."
        )
