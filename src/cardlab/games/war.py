"""War: the highest card takes the pile."""

from collections.abc import Iterable
from dataclasses import dataclass

from cardlab.basics import limits
from cardlab.basics.numbers import counted
from cardlab.cards.card import ACE, JOKER, Card
from cardlab.chance.stream import Chance
from cardlab.rules.keys import key, limit_on, one_of, whole
from cardlab.rules.moves import Ending, Move, Moves, Playing
from cardlab.rules.seats import Seat, SeatedGame, dealing_rule, last_words
from cardlab.rules.table import Table

PICKUPS = {
    "side-pile": "Winnings are set aside, count as held, and are shuffled into a new hand when a "
    "card is needed and the hand has run out.",
    "shuffled": "The pile is shuffled and goes under the winner's hand.",
    "as-laid": "The pile goes under the winner's hand in the order laid.",
    "winner-first": "The pile goes under the hand as if the winner had laid first each time.",
    "seat-blocks": "The pile goes under the hand with each player's cards together, seat by seat.",
    "winner-block": "The pile goes under the hand with each player's cards together, from the "
    "winner round the table.",
}
SHORTS = {
    "lose": "A player who cannot lay them all is out. If none at war can, one who has more cards "
    "than every other is spared.",
    "last-card": "A short player lays what is left, and the last of it is compared. A player with "
    "none to lay is out.",
    "draw": "If a player cannot lay them all, the game is a draw.",
}
_NOBODYS = "out of the game"  # The pile for a war that nobody is left to win.


class Fighter(Seat):
    def __init__(self, number: int, hand: Iterable[Card]) -> None:
        super().__init__(number, hand)
        self.side: list[Card] = []  # Winnings that are set aside.
        self.laid: list[Card] = []  # In this round.
        self.strength = 0  # Of the last card laid.

    def held(self) -> int:
        return len(self.hand) + len(self.side)


@dataclass(frozen=True, kw_only=True)
class War(SeatedGame):
    name = "war"
    outcomes = ("first", "second", "draw", "loop", "unfinished")
    measures = ("rounds", "wars")

    limit: int = limit_on("rounds")
    ace: str = key("high", 'Whether the ace is "high" or "low".', one_of("high", "low"))
    down: int = key(3, "The cards laid in a war before the one compared.", whole(0, limits.CARDS))
    pickup: str = key("side-pile", f"Where winnings go: {', '.join(PICKUPS)}.", one_of(*PICKUPS))
    short: str = key("lose", f"With too few cards for a war: {', '.join(SHORTS)}.", one_of(*SHORTS))

    def play(self, table: Table) -> Playing:
        seats = [Fighter(number, hand) for number, hand in enumerate(table.hands())]
        pile: list[Card] = []
        lost_cards: list[Card] = []  # The piles of wars that nobody won.
        self._set_out(table, seats, pile, lost_cards)
        yield Move(f"The cards are dealt: {', '.join(f'{s} has {s.held()}' for s in seats)}.")

        playing, rounds, wars = list(seats), 0, 0
        while not (outcome := self._outcome(table, playing, rounds)):
            rounds += 1
            yield from self.lay(playing, 1, pile, table.chance)
            leaders = self.highest(playing)
            yield self._showing(f"Round {rounds:,}.", playing, leaders)
            while len(leaders) > 1:
                wars += 1
                yield from self._drop_out(leaders, playing)
                if len(leaders) > 1:
                    yield from self.lay(leaders, self.down + 1, pile, table.chance)
                    at_war, leaders = leaders, self.highest(leaders)
                    yield self._showing(self._war_cry(at_war), at_war, leaders)

            if len(playing) > 1:  # Otherwise the game is over, and the pile stays on the table.
                yield from self._clear_up(leaders, seats, pile, lost_cards, table.chance)
            if not all(seat.held() for seat in playing):
                for seat in [seat for seat in playing if not seat.held()]:
                    playing.remove(seat)
                    yield Move(f"{seat} has no cards left, and is out.", out=seat.name)

        held = (card for seat in seats for card in (*seat.hand, *seat.side))
        measures = {"rounds": rounds, "wars": wars}
        return Ending(outcome, measures, last_words(outcome, "rounds"), [*held, *lost_cards, *pile])

    def lay(self, seats: list[Fighter], count: int, pile: list[Card], chance: Chance) -> Moves:
        """Each lays so many cards in turn, or as many as are left."""
        for _ in range(count):
            for seat in seats:
                if self.pickup == "side-pile" and not seat.hand and seat.side:
                    seat.hand.extend(chance.shuffled(seat.side))
                    seat.side.clear()
                    yield Move(
                        f"{seat} shuffles the side pile into a new hand.",
                        face_down=self._laid_down(seats),
                        pile=seat.name,
                    )
                if seat.hand:
                    card = seat.hand.popleft()
                    seat.laid.append(card)
                    seat.strength = self.strength(card)
                    pile.append(card)

    def strength(self, card: Card) -> int:
        """A joker beats everything, and a high ace beats every other rank."""
        rank = card.get_rank()
        if rank == JOKER:
            return limits.RANKS + 2
        return limits.RANKS + 1 if rank == ACE and self.ace == "high" else rank

    def highest(self, seats: list[Fighter]) -> list[Fighter]:
        """Those whose last card is the strongest. More than one means war."""
        best = max(seat.strength for seat in seats)
        return [seat for seat in seats if seat.strength == best]

    def too_short(self, at_war: list[Fighter]) -> list[Fighter]:
        """Those who have too few cards to fight."""
        needed = 1 if self.short == "last-card" else self.down + 1
        short = [seat for seat in at_war if seat.held() < needed]
        if self.short == "lose" and len(short) == len(at_war):
            most = max(seat.held() for seat in short)
            if sum(seat.held() == most for seat in short) == 1:
                return [seat for seat in short if seat.held() < most]
        return short

    def pick_up(
        self, winner: Fighter, seats: list[Fighter], pile: list[Card], chance: Chance
    ) -> None:
        """The winner takes the pile, which is given in the order laid."""
        if self.pickup == "side-pile":
            winner.side += pile
        elif self.pickup == "shuffled":
            winner.hand += chance.shuffled(pile)
        elif self.pickup == "as-laid":
            winner.hand += pile
        else:
            first = 0 if self.pickup == "seat-blocks" else winner.number
            blocks = [seat.laid for seat in seats[first:] + seats[:first]]
            if self.pickup == "winner-first":
                depths = range(max(map(len, blocks)))
                winner.hand += (laid[i] for i in depths for laid in blocks if i < len(laid))
            else:
                winner.hand += (card for laid in blocks for card in laid)

    def _drop_out(self, at_war: list[Fighter], playing: list[Fighter]) -> Moves:
        short = self.too_short(at_war)
        for seat in short:
            at_war.remove(seat)
            playing.remove(seat)
            yield Move(
                f"{seat} holds {counted(seat.held(), 'card')}, which is too few for a war."
                + f" {seat} is out." * (self.short != "draw"),
                pile=seat.name,
                out=None if self.short == "draw" else seat.name,
            )
        if short and self.short == "draw":
            at_war.clear()
            playing.clear()

    def _clear_up(
        self,
        leaders: list[Fighter],
        seats: list[Fighter],
        pile: list[Card],
        lost_cards: list[Card],
        chance: Chance,
    ) -> Moves:
        size = len(pile)
        if leaders:
            self.pick_up(leaders[0], seats, pile, chance)
        else:
            lost_cards += pile
        pile.clear()
        for seat in seats:
            seat.laid.clear()
        yield Move(
            f"{leaders[0] if leaders else 'Nobody'} takes the {size} cards.",
            pile=self._winnings(leaders[0]) if leaders else _NOBODYS,
        )

    def _outcome(self, table: Table, playing: list[Fighter], rounds: int) -> str | None:
        """Between rounds: how has the game ended, if it has?"""
        if len(playing) < 2:
            return playing[0].name if playing else "draw"
        if not shuffles_winnings(self) and table.repeats([seat.hand for seat in playing]):
            return "loop"
        return "unfinished" if rounds == self.limit else None

    # That is the whole game. The rest shows it, and puts it into words.

    def _set_out(
        self, table: Table, seats: list[Fighter], pile: list[Card], lost_cards: list[Card]
    ) -> None:
        table.show(seats[0].name, seats[0].hand, "hand")
        table.show("pile", pile, "row")
        for seat in seats[1:]:
            table.show(seat.name, seat.hand, "hand")
        if self.pickup == "side-pile":
            for seat in seats:
                table.show(
                    self._winnings(seat), seat.side, "stack", owner=seat.name, label="side pile"
                )
        if self.players > 3:
            table.show(_NOBODYS, lost_cards, "stack", label="unwon cards")

    def _winnings(self, seat: Fighter) -> str:
        """The name of the pile that they go to."""
        return f"{seat.name}'s side pile" if self.pickup == "side-pile" else seat.name

    def _showing(self, opening: str, seats: list[Fighter], leaders: list[Fighter]) -> Move:
        shown: list[Card] = []
        shows, spent = opening, ""
        for seat in seats:
            shows += f", {seat} {seat.laid[-1]}" if shown else f" {seat} shows {seat.laid[-1]}"
            shown.append(seat.laid[-1])
            if not seat.held():
                spent += f" That was {seat}'s last card."
        face_down = self._laid_down(seats) if len(seats[0].laid) > 1 else ()
        if len(leaders) == 1:
            return Move(f"{shows}.{spent}", shown, face_down=face_down)
        tied = [seat.laid[-1] for seat in leaders]
        return Move(
            f"{shows}: {', '.join(map(str, leaders[:-1]))} and {leaders[-1]} tie.{spent}",
            shown,
            matching=tied,
            face_down=face_down,
            event="tie",
        )

    def _war_cry(self, at_war: list[Fighter]) -> str:
        if any((len(seat.laid) - 1) % (self.down + 1) for seat in at_war):
            return "War! Each lays as many cards as possible."
        return f"War! Each lays {f'{self.down} face down and ' if self.down else ''}1 face up."

    def _laid_down(self, seats: list[Fighter]) -> list[Card]:
        """The cards that are not compared. A player's very last card always is."""
        return [
            card
            for seat in seats
            for place, card in enumerate(seat.laid if seat.held() else seat.laid[:-1])
            if place % (self.down + 1)
        ]

    def describe(self) -> list[str]:
        jokers = " A joker beats every other card." if self.jokers else ""
        loop = "" if shuffles_winnings(self) else "A position that comes round again is a loop. "
        return [
            f"{self.players} play. {dealing_rule('First')}",
            f"In a round each lays the top card, and the highest rank takes the pile. The ace is "
            f"{self.ace}.{jokers} Those who tie for highest go to war: each lays "
            f"{counted(self.down, 'card')} and one more to compare, one at a time in turn, all in "
            "the same round.",
            SHORTS[self.short],
            f"{PICKUPS[self.pickup]} A player with no cards is out. The last player in wins, and "
            "if there is none it is a draw.",
            f"{loop}A game that needs more than {counted(self.limit, 'round')} is unfinished.",
        ]


def shuffles_winnings(game: War) -> bool:
    return game.pickup in ("side-pile", "shuffled")
