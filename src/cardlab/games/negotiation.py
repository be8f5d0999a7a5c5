"""Negotiation.

A buyer and a seller split the deck. In each round both lay a card on the pile. While the last two
have the same rank, they negotiate: each lays four more. Then a coin gives the pile to one of them.
A player who has no cards left has lost.
"""

from dataclasses import dataclass

from cardlab.basics import limits
from cardlab.basics.numbers import counted
from cardlab.cards.coin import Coin
from cardlab.cards.piles import Pile, as_laid
from cardlab.cards.player import Player
from cardlab.rules.game import Game
from cardlab.rules.keys import key, limit_on, number, whole
from cardlab.rules.moves import Ending, Move, Moves, Playing
from cardlab.rules.seats import dealing_rule, gone_on_too_long, holding
from cardlab.rules.table import Table


@dataclass(frozen=True, kw_only=True)
class Negotiation(Game):
    name = "negotiation"
    players = 2
    outcomes = ("buyer", "seller", "unfinished")
    measures = ("rounds", "negotiations")

    # The keys, which house rules may change.
    limit: int = limit_on("rounds")
    stake: int = key(4, "The cards that each lays in a negotiation.", whole(1, limits.CARDS))
    heads: float = key(0.5, "The coin's chance of heads: 0 to 1.", number(0, 1))

    def play(self, table: Table) -> Playing:
        """A plain `yield` only tells the replay what has happened. `yield from` plays a part."""
        buyer, seller = map(holding, table.hands())  # Two Players, who hold the hands as dealt.
        pile, coin = Pile(), table.coin(self.heads)
        yield from self._show_table(table, buyer, seller, pile)

        rounds = negotiations = 0
        while buyer.get_num_cards() > 0 and seller.get_num_cards() > 0:
            if endless := gone_on_too_long(self, table, rounds, buyer, seller):
                return self._ending(endless, buyer, seller, rounds, negotiations)
            rounds += 1
            tied = self.lay(buyer, seller, pile, 1)
            yield _tell_cards(f"Round {rounds:,}.", pile, tied)
            if tied:
                negotiations += 1
                yield from self.negotiate(buyer, seller, pile)

            taker, size = self.taker(buyer, seller, pile, coin), len(pile)
            self.pick_up(taker, pile)
            yield _tell_taking("Buyer" if taker is buyer else "Seller", size, coin.news())

        winner = "seller" if seller.get_num_cards() else "buyer"
        return self._ending(winner, buyer, seller, rounds, negotiations)

    def lay(self, buyer: Player, seller: Player, pile: Pile, count: int) -> bool:
        """Each lays `count` cards, one at a time in turn. Do the last two tie?"""
        for _ in range(count):
            buyer.play_card(pile)
            seller.play_card(pile)
        return self.is_tie(pile)

    def is_tie(self, pile: Pile) -> bool:
        """Do the last two cards laid have the same rank?"""
        buyers_card, sellers_card = pile.top_two_cards()
        return buyers_card.compare(sellers_card) == 0  # Cards compare by rank alone.

    def negotiate(self, buyer: Player, seller: Player, pile: Pile) -> Moves:
        """After a tie they lay more, until the tie is broken or a hand runs out."""
        tied = True
        while tied and buyer.get_num_cards() and seller.get_num_cards():
            count = self.cards_to_stake(buyer, seller)
            tied = self.lay(buyer, seller, pile, count)
            yield _tell_cards(f"They negotiate, laying {count} more each.", pile, tied, count)
        if tied and (buyer.get_num_cards() or seller.get_num_cards()):
            yield _tell_last_card("Seller" if buyer.get_num_cards() else "Buyer", pile)

    def cards_to_stake(self, buyer: Player, seller: Player) -> int:
        return min(self.stake, buyer.get_num_cards(), seller.get_num_cards())

    def taker(self, buyer: Player, seller: Player, pile: Pile, coin: Coin) -> Player:
        """Heads gives the pile to the buyer, and tails to the seller, whichever card is higher."""
        on_heads, on_tails = buyer, seller
        # If one player's last card has matched, tails saves that player. So for the buyer, swap.
        # With a fair coin this changes no odds.
        if not buyer.get_num_cards() and seller.get_num_cards() and self.is_tie(pile):
            on_heads, on_tails = seller, buyer
        return on_heads if coin.flip() == "Heads" else on_tails

    def pick_up(self, taker: Player, pile: Pile) -> None:
        """The pile goes under the hand, top card first."""
        taker.add_pile(pile)

    # That is the whole game. The rest shows it, and puts it into words.

    ignores = "suits"
    max_moves = None

    def _show_table(self, table: Table, buyer: Player, seller: Player, pile: Pile) -> Moves:
        table.show("buyer", buyer.cards, "hand")
        table.show("pile", lambda: as_laid(pile), "row")
        table.show("seller", seller.cards, "hand")
        yield Move(
            f"The cards are dealt: Buyer has {buyer.get_num_cards()}, "
            f"and Seller has {seller.get_num_cards()}."
        )

    def _ending(
        self, outcome: str, buyer: Player, seller: Player, rounds: int, negotiations: int
    ) -> Ending:
        measures = {"rounds": rounds, "negotiations": negotiations}
        return Ending(outcome, measures, _REASONS[outcome], buyer.cards() + seller.cards())

    def describe(self) -> list[str]:
        coin = "a fair coin" if self.heads == 0.5 else f"a coin with a {self.heads} chance of heads"
        return [
            dealing_rule("Buyer"),
            "In a round each lays the top card, Buyer first. While the last two match in rank and "
            f"both hold cards, each lays {self.stake} more in turn, or as many as the smaller "
            "hand has.",
            f"Then flip {coin}: heads, Buyer takes the pile; tails, Seller. But if the last two "
            "match and just one player is out of cards, tails gives the pile to that player, and "
            "heads to the other.",
            "The pile goes under the hand, top card first. A player with no cards then has lost.",
            f"A game that needs more than {counted(self.limit, 'round')} is unfinished.",
        ]


_REASONS = {
    "buyer": "Seller has no cards left: Buyer wins.",
    "seller": "Buyer has no cards left: Seller wins.",
    "loop": "This position has come round again.",
    "unfinished": "The limit on rounds is reached: unfinished.",
}


def _tell_cards(opening: str, pile: Pile, tied: bool, count: int = 1) -> Move:
    shown = pile.top_two_cards()
    verdict = "a tie" if tied else "no tie"
    return Move(
        f"{opening} Buyer shows {shown[0]} and Seller {shown[1]}: {verdict}.",
        highlight=shown,
        matching=shown if tied else (),
        face_down=list(pile)[2 : 2 * count],
        event="tie" if tied else None,
    )


def _tell_last_card(player: str, pile: Pile) -> Move:
    text = f"That was {player}'s last card, so {player} needs tails to stay in."
    return Move(text, matching=pile.top_two_cards())


def _tell_taking(taker: str, size: int, side: str | None) -> Move:
    takes = f"{taker} takes the {size} cards."
    return Move(f"{side}: {takes}" if side else takes, coin=side, pile=taker.lower())
