"""More games of one's own, in yet other styles."""

import enum
import functools
import itertools
import math
import operator
from collections import Counter, deque, namedtuple
from dataclasses import dataclass, field, replace

import cardlab
from cardlab import Card, Deck, Ending, Move


class Colour(enum.Enum):
    RED = enum.auto()
    BLACK = enum.auto()

    @classmethod
    def of(cls, card):
        return cls.RED if card.is_red() else cls.BLACK


class ColourRuns(cardlab.Game):
    """Six cards of one colour in a row win."""

    measures = ("longest", "runs")

    def play(self, table):
        table.show("deck", table.cards)
        lengths = []
        for colour, run in itertools.groupby(table.cards, Colour.of):
            lengths.append(sum(1 for _ in run))
            yield Move(f"{lengths[-1]} {colour.name.lower()}.")
        outcome = "won" if max(lengths) >= 6 else "lost"
        return Ending(outcome, dict(longest=max(lengths), runs=len(lengths)))  # noqa: C408


class Sandwiches(cardlab.Game):
    """Watch the last three cards for a rank with one card between."""

    measures = ("sandwiches",)

    def setup(self, table):
        self.deck = Deck(table.cards)
        self.seen = []
        self.found = 0

    def play(self, table):
        self.setup(table)
        window = deque(maxlen=3)
        while self.deck:
            self.seen.append(self.deck.deal())
            window.append(self.seen[-1].get_rank())
            if len(window) == window.maxlen and window[0] == window[-1]:
                self.found += 1
                yield Move("Sandwich number %d!" % self.found)  # noqa: UP031
        return Ending("won" if self.found else "lost", {"sandwiches": self.found}, "", self.seen)


Tally = namedtuple("Tally", "fifteens pairs")


class CribHand(cardlab.Game):
    """Score the fifteens and pairs of five cards."""

    measures = ("points",)

    def play(self, table):
        hand, tally = table.cards[:5], Tally(0, 0)
        for size in range(2, 6):
            for some in itertools.combinations([min(c.get_rank(), 10) for c in hand], size):
                if sum(some) == 15:
                    tally = tally._replace(fifteens=tally.fifteens + 1)
        counts = Counter(map(Card.get_rank, hand))
        tally = tally._replace(pairs=sum(math.comb(n, 2) for n in counts.values()))
        yield Move(f"{tally}.")
        points = 2 * sum(tally)
        return Ending("won" if points >= 8 else "lost", {"points": points}, gathered=table.cards)


def beats(mine, theirs, trumps):
    if mine.get_suit() == theirs.get_suit():
        return mine > theirs
    return mine.get_suit() == trumps


class Trumps(cardlab.Game):
    """Two uneven packets are turned together. A card that meets none wins."""

    measures = ("tricks",)

    def play(self, table):
        *cards, turned = table.cards
        wins = functools.partial(beats, trumps=turned.get_suit())
        tricks = 0
        for mine, theirs in itertools.zip_longest(cards[:27], cards[27:]):
            tricks += theirs is None or wins(mine, theirs)
            yield Move("{} meets {}.".format(mine, theirs))  # noqa: UP032
        return Ending(["lost", "won"][tricks > 13], {"tricks": tricks}, gathered=[turned, *cards])


NAMES = "A23456789TJQK"


class Pontoon(cardlab.Game):
    """Twist until seventeen, by the cards' names."""

    measures = ("total",)

    def play(self, table):
        table.show("deck", table.cards)
        total = 0
        for card in table.cards:
            name = NAMES[card.get_rank() - 1]
            total += 10 if name in "TJQK" else int(name) if name.isdigit() else 11
            yield Move(f"{name} makes {total}; it is number {NAMES.index(name)}.")
            if total >= 17:
                break
        return Ending("won" if total <= 21 else "lost", {"total": total})


class BestOfTwo(cardlab.Clock):
    """Clock, in which a coin may forgive a loss."""

    def play(self, table):
        ending = yield from super().play(table)
        if ending.outcome == "lost" and table.coin().flip() == "Heads":
            return replace(ending, outcome="won", reason="Forgiven.")
        return ending


@dataclass
class Gambler:
    chips: int = 10
    history: list[int] = field(default_factory=list)

    def settle(self, amount):
        self.chips += amount
        self.history.append(self.chips)


class AceyDeucey(cardlab.Game):
    """Bet that the third card falls between two that are far apart."""

    measures = ("chips", "peak")

    def play(self, table):
        me, ranks = Gambler(), map(operator.methodcaller("get_rank"), table.cards)
        deck = iter(list(ranks))
        for one, other, third in zip(deck, deck, deck, strict=False):
            low, high = sorted((one, other))
            if high - low > 6:
                me.settle(2 if third in range(low + 1, high) else -2)
                yield Move(f"{me.chips} chips.")
        peak = functools.reduce(max, me.history, 10)
        outcome = "won" if me.chips > 10 else "lost"
        return Ending(outcome, {"chips": me.chips, "peak": peak}, gathered=table.cards)


class Bingo(cardlab.Game):
    """Call cards until a row or a column of a four by four grid has had its ranks called."""

    measures = ("calls",)

    def play(self, table):
        grid = [[card.get_rank() for card in table.cards[i : i + 4]] for i in range(0, 16, 4)]
        lines = grid + [[row[i] for row in grid] for i in range(4)]
        called = set()
        for calls, card in zip(itertools.count(1), (c for c in table.cards[16:])):
            called.add(card.get_rank())
            yield Move(f"{card}!")
            if any(set(line) <= called for line in lines):
                return Ending("won" if calls < 9 else "lost", {"calls": calls}, "", table.cards)
        return Ending("lost", {"calls": 0}, "", table.cards)


class HorseRace(cardlab.Game):
    """Each card moves its suit on. The first to eight wins."""

    outcomes = ("clubs", "diamonds", "hearts", "spades")
    measures = ("lead",)

    def play(self, table):
        table.show("deck", table.cards)
        places = dict.fromkeys(self.outcomes, 0)
        cards = iter(table.cards)
        while max(places.values()) < 8:
            horse = self.outcomes[next(cards).get_suit()]
            places[horse] += 1
            yield Move(horse.capitalize() + " moves.")
        first, second, *_ = sorted(places.items(), key=operator.itemgetter(1), reverse=True)
        return Ending(max(places, key=places.get), {"lead": first[1] - second[1]})


class Memory(cardlab.Game):
    """Turn cards with a perfect memory, and count the turns."""

    measures = ("turns",)

    def play(self, table):
        unseen, known, pairs, turns = list(table.cards), {}, [], 0
        while unseen:
            turns += 1
            card = unseen.pop()
            key = (card.get_rank(), card.is_red())
            try:
                pairs += [card, known.pop(key)]
            except KeyError:
                known[key] = card
            else:
                yield Move("A pair.", highlight=pairs[-2:])
        assert not known, "every card has a twin"
        return Ending("won", {"turns": turns}, gathered=pairs)


class Sevens(cardlab.Game):
    """Four players build out from the sevens."""

    players = 4
    outcomes = ("first", "other")
    measures = ("passes",)

    def play(self, table):
        hands = [list(hand) for hand in table.hands()]
        laid, passes = set(), 0

        def playable(card):
            suit, rank = card.get_suit(), card.get_rank()
            return rank == 7 or any(
                Card(suit, r) in laid for r in {rank - 1, rank + 1} if 0 < r < 14
            )

        for seat, hand in itertools.cycle(enumerate(hands)):
            card = next(filter(playable, hand), None)
            if not card:
                passes += 1
                continue
            hand.remove(card)
            laid.add(card)
            yield Move(f"{seat} plays {card!s}.")
            if hand == []:
                break
        return Ending(self.outcomes[seat > 0], {"passes": passes}, gathered=table.cards)


class Averages(cardlab.Game):
    """Win if the first half's mean rank is above the second's."""

    measures = ("gap",)

    def play(self, table):
        table.show("deck", table.cards)
        halves = table.cards[:26], table.cards[26:]
        one, other = [sum(c.get_rank() for c in half) / len(half) for half in halves]
        yield Move(f"{one:.1f} against {other:.1f}.")
        return Ending("won" if one > other else "lost", {"gap": math.floor(abs(one - other) * 10)})


GAMES = [
    ColourRuns,
    Sandwiches,
    CribHand,
    Trumps,
    Pontoon,
    BestOfTwo,
    AceyDeucey,
    Bingo,
    HorseRace,
    Memory,
    Sevens,
    Averages,
]
