"""Games of one's own, in as many styles as a class of students would hand in."""

import itertools
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from typing import Literal

import cardlab
from cardlab import CardDeck, CardPile, Ending, Move, Pile, Player

JACK, QUEEN, KING = 11, 12, 13


def ace_high(card):
    return 14 if card.get_rank() == 1 else card.get_rank()


class AcesUp(cardlab.Game):
    """Deal four at a time. Discard any top card under a higher one of its suit."""

    measures = ("discarded",)

    def play(self, table):
        stock = list(table.cards)
        columns = [[] for _ in range(4)]
        discards = []
        table.show("stock", stock, "stack")
        table.show("discards", discards)
        for i, column in enumerate(columns):
            table.show(f"column {i + 1}", column, "row")
        while stock:
            for column in columns:
                if stock:
                    column.append(stock.pop(0))
            yield Move("Deal a row.")
            changed = True
            while changed:
                changed = False
                for a, b in itertools.permutations(columns, 2):
                    if not a or not b or a[-1].get_suit() != b[-1].get_suit():
                        continue
                    if ace_high(a[-1]) < ace_high(b[-1]):
                        discards.append(a.pop())
                        changed = True
                        yield Move(f"{discards[-1]} goes under {b[-1]}.")
                empty = [c for c in columns if not c]
                deep = [c for c in columns if len(c) > 1]
                if empty and deep:
                    empty[0].append(max(deep, key=lambda c: ace_high(c[-1])).pop())
                    changed = True
                    yield Move("Fill a gap.")
        won = sum(map(len, columns)) <= self.suits
        return Ending("won" if won else "lost", {"discarded": len(discards)})


@dataclass(frozen=True)
class Golf(cardlab.Game):
    """Play the first top card that is one above or below the waste. Otherwise turn the stock."""

    columns: int = 7
    depth: int = 5
    wrap: bool = False
    measures = ("left",)
    ignores = "suits"

    def fits(self, a, b):
        gap = abs(a.get_rank() - b.get_rank())
        return gap == 1 or (self.wrap and gap == 12)

    def play(self, table):
        cards = list(table.cards)
        tableau = [cards[i * self.depth : (i + 1) * self.depth] for i in range(self.columns)]
        stock = deque(cards[self.columns * self.depth :])
        waste = []
        while any(tableau):
            column = next((c for c in tableau if c and waste and self.fits(c[-1], waste[-1])), None)
            if column is not None:
                waste.append(column.pop())
                yield Move(f"Play {waste[-1]}.", highlight=waste[-1:])
            elif stock:
                waste.append(stock.popleft())
                yield Move(f"Turn {waste[-1]}.")
            else:
                break
        left = [card for column in tableau for card in column]
        gathered = waste + left + list(stock)
        return Ending("lost" if left else "won", {"left": len(left)}, gathered=gathered)


class Pyramid(cardlab.Game):
    """Take away uncovered kings, and uncovered pairs that make thirteen."""

    measures = ("cleared",)

    def play(self, table):
        deck = iter(table.cards)
        places = [(row, col) for row in range(7) for col in range(row + 1)]
        pyramid = dict(zip(places, deck, strict=False))
        size = len(pyramid)
        stock, waste, gone = list(deck), [], []
        table.show("pyramid", lambda: pyramid.values(), "row")
        table.show("stock", stock, "stack")
        table.show("waste", lambda: reversed(waste))
        table.show("gone", gone)

        def free(place):
            row, col = place
            return (row + 1, col) not in pyramid and (row + 1, col + 1) not in pyramid

        while pyramid:
            open_ = {place: card.get_rank() for place, card in pyramid.items() if free(place)}
            if waste:
                open_["waste"] = waste[-1].get_rank()
            groups = itertools.chain(
                itertools.combinations(open_, 1), itertools.combinations(open_, 2)
            )
            for group in groups:
                if sum(open_[place] for place in group) == 13:
                    for place in group:
                        gone.append(waste.pop() if place == "waste" else pyramid.pop(place))
                    yield Move("Thirteen: " + ", ".join(str(c) for c in gone[-len(group) :]))
                    break
            else:
                if not stock:
                    return Ending("lost", {"cleared": size - len(pyramid)})
                waste.append(stock.pop(0))
                yield Move("Turn a card.")
        return Ending("won", {"cleared": size})


class Tens(cardlab.Game):
    """Thirteen cards lie face up. Take pairs that make ten, and fours of tens or pictures."""

    measures = ("removed", "turns")

    def find(self, layout):
        for i in range(len(layout)):
            for j in range(i + 1, len(layout)):
                if layout[i].get_rank() + layout[j].get_rank() == 10:
                    return [layout[i], layout[j]]
        counts = Counter(card.get_rank() for card in layout)
        for rank in (10, JACK, QUEEN, KING):
            if counts[rank] >= 4:
                return [card for card in layout if card.get_rank() == rank][:4]
        return None

    def play(self, table):
        deck = cardlab.Deck(table.cards)
        layout, removed = [], []
        table.show("deck", deck, "stack")
        table.show("layout", layout, "row")
        table.show("removed", removed)
        turns = 0
        while True:
            while len(layout) < 13 and len(deck) > 0:
                layout.append(deck.deal())
            found = self.find(layout)
            if found is None:
                break
            turns += 1
            yield Move("Take " + " ".join(map(str, found)), highlight=found)
            for card in found:
                layout.remove(card)
            removed += found
        result = "won" if len(layout) == 0 else "lost"
        return Ending(result, {"removed": len(removed), "turns": turns})


class MonteCarlo(cardlab.Game):
    """Take touching pairs from a grid of five by five, then close up and fill."""

    WIDTH = 5
    measures = ("pairs",)
    ignores = "suits"

    def neighbours(self, index):
        row, col = divmod(index, self.WIDTH)
        for down, across in ((0, 1), (1, -1), (1, 0), (1, 1)):
            if 0 <= col + across < self.WIDTH:
                yield (row + down) * self.WIDTH + col + across

    def play(self, table):
        grid, stock, out = [], list(table.cards), []
        table.show("grid", lambda: grid, "row")
        table.show("stock", lambda: stock, "stack")
        table.show("out", out)
        while True:
            grid = [card for card in grid if card is not None]
            need = self.WIDTH**2 - len(grid)
            grid, stock = grid + stock[:need], stock[need:]
            yield Move(f"Close up. {len(stock)} to come.")
            before = len(out)
            for i in range(len(grid)):
                for j in self.neighbours(i):
                    if j < len(grid) and grid[i] and grid[j] and grid[i].compare(grid[j]) == 0:
                        out.extend((grid[i], grid[j]))
                        grid[i] = grid[j] = None
                        yield Move("A pair.", out[-2:])
            if len(out) == before:
                return Ending("lost" if grid else "won", {"pairs": len(out) // 2})


@dataclass(frozen=True)
class Snap(cardlab.Game):
    """Two of a rank in a row go to the quicker player, as a coin decides."""

    quickness: float = 0.5
    players = 2
    outcomes = ("first", "second")
    measures = ("cards_played", "snaps")

    def play(self, table):
        one, two, pile = Player(), Player(), Pile()
        for player, hand in zip((one, two), table.hands(), strict=True):
            for card in reversed(hand):
                player.add_card(card)
        table.show("one", one.cards, "hand")
        table.show("two", two.cards, "hand")
        table.show("pile", pile)
        coin = table.coin(self.quickness)
        current, other = one, two
        played = snaps = 0
        while current.get_num_cards() > 0:
            current.play_card(pile)
            played += 1
            yield Move("A card is played.")
            if len(pile) >= 2:
                under, top = pile.top_two_cards()
                if under.get_rank() == top.get_rank():
                    side = coin.flip()
                    (one if side == "Heads" else two).add_pile(pile)
                    snaps += 1
                    yield Move(f"Snap! {side}.", coin=side)
            current, other = other, current
        winner = "first" if other is one else "second"
        return Ending(winner, {"cards_played": played, "snaps": snaps})


class Slapjack(cardlab.Game):
    """Three players. A jack gives the pile to one of them at random."""

    players = 3
    outcomes = ("first", "second", "third", "unfinished")
    measures = ("slaps",)
    max_moves = 600

    def play(self, table):
        hands = [deque(hand) for hand in table.hands()]
        middle = []
        for n, hand in enumerate(hands, start=1):
            table.show("player " + str(n), hand, "hand")
        table.show("middle", middle)
        slaps = 0
        for seat in itertools.cycle(range(3)):
            alive = [n for n in range(3) if hands[n]]
            if len(alive) == 1:
                break
            if not hands[seat]:
                continue
            middle.append(hands[seat].popleft())
            yield Move(f"Player {seat + 1} lays {middle[-1]}.")
            if middle[-1].get_rank() == JACK:
                quickest = alive[table.chance.below(len(alive))]
                hands[quickest].extend(table.chance.shuffled(middle))
                middle.clear()
                slaps += 1
        return Ending(self.outcomes[alive[0]], {"slaps": slaps})


class OldMaid(cardlab.Game):
    """One queen is taken out. Draw from your neighbour and throw out pairs."""

    players = 4
    outcomes = ("escaped", "old maid")
    measures = ("draws",)

    @staticmethod
    def throw_pairs(hand, thrown):
        seen = {}
        for card in hand[:]:
            twin = seen.pop(card.get_rank(), None)
            if twin is None:
                seen[card.get_rank()] = card
            else:
                hand.remove(card)
                hand.remove(twin)
                thrown.extend([card, twin])

    def play(self, table):
        hands, thrown = list(map(list, table.hands())), []
        for hand in hands:
            queens = [c for c in hand if c.get_rank() == QUEEN]
            if queens and not thrown:
                thrown.append(hand.pop(hand.index(queens[0])))
        for name, hand in zip("NESW", hands, strict=True):
            table.show(name, hand, "hand")
            self.throw_pairs(hand, thrown)
        table.show("thrown", thrown)
        turn, draws = 0, 0
        while sum(1 for hand in hands if hand) > 1 and draws < 1000:
            if hands[turn]:
                giver = (turn + 1) % 4
                while not hands[giver]:
                    giver = (giver + 1) % 4
                card = hands[giver].pop(int(table.chance.random() * len(hands[giver])))
                hands[turn].append(card)
                self.throw_pairs(hands[turn], thrown)
                draws += 1
                yield Move(f"{'NESW'[turn]} draws {card}.")
            turn = (turn + 1) % 4
        return Ending("old maid" if hands[0] else "escaped", {"draws": draws})


class PersianWar(cardlab.Game):
    """Lay in turn. Matching the suit of the card before takes the pile."""

    players = 2
    outcomes = ("first", "second", "loop", "unfinished")
    measures = ("captures",)
    ignores = "ranks"
    max_moves = 1500

    def play(self, table):
        a, b = (deque(hand) for hand in table.hands())
        pile = []
        turn = captures = 0
        while a and b:
            if not pile and table.repeats(a, b, turn):
                return Ending("loop", {"captures": captures}, gathered=[*a, *b])
            hand = b if turn else a
            card = hand.popleft()
            pile.append(card)
            if len(pile) > 1 and pile[-2].get_suit() == card.get_suit():
                hand.extend(pile)
                pile = []
                captures += 1
                yield Move(f"{card} captures.")
            turn = 1 - turn
        return Ending("first" if a else "second", {"captures": captures}, "", [*a, *b, *pile])


class Contestant:
    def __init__(self, name, cards):
        self.name = name
        self.cards = deque(cards)
        self.piles_won = 0

    def take(self, pile):
        while pile:
            self.cards.append(pile.pop(0))
        self.piles_won += 1

    @property
    def out(self):
        return not self.cards


class EgyptianRatscrew(cardlab.Game):
    """Pay for pictures, and slap doubles and sandwiches."""

    players = 2
    outcomes = ("north", "south", "unfinished")
    measures = ("piles", "biggest")
    max_moves = 2000

    def play(self, table):
        fines = {JACK: 1, QUEEN: 2, KING: 3, 1: 4}
        first, second = table.hands()
        me, you = Contestant("north", first), Contestant("south", second)
        pile, owed, biggest = [], 0, 0
        for who in (me, you):
            table.show(who.name, who.cards, "hand")
        table.show("pile", pile)
        while not me.out:
            pile.append(me.cards.popleft())
            biggest = max(biggest, len(pile))
            rank = pile[-1].get_rank()
            yield Move(f"{me.name.title()} lays {pile[-1]}.")
            if rank in [card.get_rank() for card in pile[-3:-1]]:
                if table.chance.random() < 0.5:
                    me, you = you, me
                me.take(pile)
                owed = 0
            elif rank in fines:
                owed = fines[rank]
                me, you = you, me
            elif owed > 1:
                owed -= 1
            else:
                if owed:
                    you.take(pile)
                owed = 0
                me, you = you, me
        return Ending(you.name, {"piles": me.piles_won + you.piles_won, "biggest": biggest})


class HitOrMiss(cardlab.Game):
    """Count from ace to king as you deal, and take out each hit. Two blank passes lose."""

    measures = ("hits", "passes")

    def play(self, table):
        deck, hits = deque(table.cards), []
        table.show("deck", deck, "stack")
        table.show("hits", hits)
        call, blank, passes = 1, 0, 0
        while deck and blank < 2:
            passes += 1
            blank += 1
            for _ in range(len(deck)):
                if deck[0].get_rank() == call:
                    hits.insert(0, deck.popleft())
                    blank = 0
                    yield Move(f"Hit on {call}!", highlight=[hits[0]])
                else:
                    deck.rotate(-1)
                call = call % 13 + 1
        return Ending("lost" if deck else "won", {"hits": len(hits), "passes": passes})


class RollCall(cardlab.Game):
    """Call the ranks as you deal. A card that answers leaves. Go on until nothing can change."""

    measures = ("answered",)

    def play(self, table):
        deck = CardDeck(table.cards)
        answered = CardPile()
        table.show("deck", deck, "stack")
        table.show("answered", answered, "pile")
        count = 0
        quiet = 0
        while not deck.is_empty() and quiet < 3 * len(deck):
            card = deck.deal()
            count = count + 1
            if count > 13:
                count = 1
            if card.get_rank() == count:
                answered.add_card(card)
                quiet = 0
                yield Move(str(card) + " answers.")
            else:
                deck.add_last(card)
                quiet = quiet + 1
        if deck.is_empty():
            return Ending("won", {"answered": len(answered)}, "All present.")
        return Ending("lost", {"answered": len(answered)}, f"{len(deck)} are missing.")


class Travellers(cardlab.Game):
    """Each card goes under the pile of its rank, whose top card travels next."""

    measures = ("journeys",)

    def play(self, table):
        piles = defaultdict(list)
        for place, card in enumerate(table.cards):
            piles[place // 4 % 13 + 1].append(card)
        home = []
        at = KING
        try:
            while True:
                card = piles[at].pop()
                home.append(card)
                at = card.get_rank()
                yield Move(f"{card} travels to pile {at}.")
        except IndexError:
            rest = list(itertools.chain.from_iterable(piles[rank] for rank in sorted(piles)))
        return Ending("lost" if rest else "won", {"journeys": len(home)}, gathered=home + rest)


@dataclass(frozen=True)
class HigherOrLower(cardlab.Game):
    """Guess higher below the pivot, and lower from it up."""

    pivot: int = 8
    needed: int = 5
    ties: Literal["win", "lose"] = "lose"
    measures = ("streak",)

    def play(self, table):
        table.show("cards", table.cards, "row")
        streak = 0
        for last, card in itertools.pairwise(table.cards):
            guess = "higher" if last.get_rank() < self.pivot else "lower"
            yield Move(f"On {last}, guess {guess}: {card}.", [last, card])
            if card.compare(last) == 0:
                right = self.ties == "win"
            else:
                right = (card > last) == (guess == "higher")
            if not right:
                break
            streak += 1
        return Ending("won" if streak >= self.needed else "lost", {"streak": streak})


def points(hand):
    return sum(min(card.get_rank(), 10) for card in hand) % 10


BANKER_DRAWS_ON = {3: set(range(10)) - {8}, 4: {2, 3, 4, 5, 6, 7}, 5: {4, 5, 6, 7}, 6: {6, 7}}


class Baccarat(cardlab.Game):
    """One coup of punto banco."""

    outcomes = ("banker", "player", "tie")
    measures = ("margin", "cards")

    def play(self, table):
        p1, b1, p2, b2, *shoe = table.cards
        player, banker = [p1, p2], [b1, b2]
        yield Move(f"Player {points(player)}, banker {points(banker)}.")
        if max(points(player), points(banker)) < 8:
            third = None
            if points(player) <= 5:
                player.append(shoe.pop(0))
                third = points(player[2:])
            total = points(banker)
            if (
                total <= 5
                if third is None
                else total < 3 or third in BANKER_DRAWS_ON.get(total, ())
            ):
                banker.append(shoe.pop(0))
            yield Move("Third cards.")
        margin = points(banker) - points(player)
        outcome = "tie" if margin == 0 else "banker" if margin > 0 else "player"
        measures = {"margin": margin, "cards": len(player + banker)}
        return Ending(outcome, measures, gathered=shoe + player + banker)


@dataclass(frozen=True, kw_only=True)
class Blackjack(cardlab.Game):
    """Play through the shoe, standing on a fixed total, for one chip a hand."""

    stand: int = 15
    outcomes = ("ahead", "level", "behind")
    measures = ("chips", "hands")

    def value(self, hand: list[cardlab.Card]) -> int:
        total = sum([min(10, c.get_rank()) for c in hand])
        if any(c.get_rank() == 1 for c in hand) and total + 10 <= 21:
            total += 10
        return total

    def draw_to(self, goal, shoe, who):
        hand = []
        while shoe and self.value(hand) < goal:
            hand.append(shoe.pop())
            yield Move(f"{who} has {self.value(hand):>2}.", hand)
        return self.value(hand)

    def play(self, table):
        shoe = list(table.cards)[::-1]
        score = {"chips": 0, "hands": 0}
        while len(shoe) >= 15:
            score["hands"] += 1
            mine = yield from self.draw_to(self.stand, shoe, "The player")
            if mine > 21:
                score["chips"] -= 1
                continue
            theirs = yield from self.draw_to(17, shoe, "The dealer")
            score["chips"] += 1 if theirs > 21 else (mine > theirs) - (mine < theirs)
        match score["chips"]:
            case 0:
                outcome = "level"
            case chips if chips > 0:
                outcome = "ahead"
            case _:
                outcome = "behind"
        return Ending(outcome, score, gathered=table.cards)


class GoFish(cardlab.Game):
    """Always ask for the rank of which you hold most. Four of a rank are a book."""

    players = 2
    outcomes = ("first", "second", "draw")
    measures = ("asks", "books")

    def play(self, table):
        hands = [list(table.cards[0:7]), list(table.cards[7:14])]
        pond = list(table.cards[14:])
        books = [[], []]
        asks, me = 0, 0
        while pond and all(hands):
            [(wanted, _)] = Counter(c.get_rank() for c in hands[me]).most_common(1)
            asks += 1
            given = list(filter(lambda c, rank=wanted: c.get_rank() == rank, hands[1 - me]))
            hands[1 - me] = [c for c in hands[1 - me] if c not in given]
            hands[me] += given or [pond.pop(0)]
            yield Move(f"Any {wanted}s? {'Yes.' if given else 'Go fish.'}")
            hands[me].sort(key=cardlab.Card.get_rank)
            kept = []
            for _, group in itertools.groupby(hands[me], key=cardlab.Card.get_rank):
                same = list(group)
                (books[me] if len(same) == 4 else kept).extend(same)
            hands[me] = kept
            if not given:
                me ^= 1
        mine, yours = (len(book) // 4 for book in books)
        outcome = "draw" if mine == yours else ["second", "first"][mine > yours]
        cards = pond + hands[0] + hands[1] + books[0] + books[1]
        return Ending(outcome, {"asks": asks, "books": mine + yours}, gathered=cards)


@dataclass
class Column:
    down: list
    up: list

    def accepts(self, card):
        if not self.up:
            return card.get_rank() == KING
        top = self.up[-1]
        return top.is_red() != card.is_red() and top.get_rank() == card.get_rank() + 1

    def flip(self):
        if self.down and not self.up:
            self.up.append(self.down.pop())


class Klondike(cardlab.Game):
    """Build up if you can, else uncover a card, else play the waste, else turn one. One pass."""

    measures = ("built",)

    def play(self, table):
        stock, waste, built = list(table.cards), [], []
        columns = [Column([stock.pop() for _ in range(n + 1) if stock], []) for n in range(7)]
        heights = [0] * 4

        def build():
            for pile in [waste] + [column.up for column in columns]:
                if pile and pile[-1].get_rank() == heights[pile[-1].get_suit()] + 1:
                    heights[pile[-1].get_suit()] += 1
                    built.append(pile.pop())
                    return True
            return False

        def shift():
            for source, target in itertools.product(columns, repeat=2):
                if source is not target and source.down and target.accepts(source.up[0]):
                    target.up += source.up
                    del source.up[:]
                    return True
            for target in columns:
                if waste and target.accepts(waste[-1]):
                    target.up.append(waste.pop())
                    return True
            return False

        while True:
            for column in columns:
                column.flip()
            if build() or shift():
                yield Move(f"{len(built)} built.")
            elif stock:
                waste.append(stock.pop())
                yield Move("Turn.")
            else:
                break
        rest = [card for column in columns for card in column.down + column.up] + waste
        return Ending("lost" if rest else "won", {"built": sum(heights)}, gathered=built + rest)


@dataclass(frozen=True, kw_only=True)
class RedWar(cardlab.War):
    """War, in which a red card beats a black card of its rank."""

    limit: int = 300
    ignores = None

    def strength(self, card):
        return 2 * super().strength(card) + card.is_red()


class KindClock(cardlab.Clock):
    """Clock, won with up to four cards still down."""

    def is_won(self, cards_down):
        return cards_down <= 4


class PokerHand(cardlab.Game):
    """What the top five cards make."""

    outcomes = ("flush", "straight", "set", "pairs", "nothing")
    measures = ("different_ranks", "spread")

    def play(self, table):
        hand = sorted(table.cards[:5])
        table.show("hand", hand, "row")
        table.show("rest", table.cards[5:], "stack")
        yield Move(f"The hand is {', '.join(str(card) for card in hand)}.")
        ranks = [card.get_rank() for card in hand]
        most = max(ranks.count(rank) for rank in set(ranks))
        spread = ranks[-1] - ranks[0]
        if len({card.get_suit() for card in hand}) == 1:
            outcome = "flush"
        elif most == 1 and spread == 4:
            outcome = "straight"
        else:
            outcome = {1: "nothing", 2: "pairs"}.get(most, "set")
        return Ending(outcome, {"different_ranks": len(set(ranks)), "spread": spread})


class PatienceSort(cardlab.Game):
    """Put each card on the leftmost pile whose top is no lower. Nine piles or fewer win."""

    measures = ("piles", "tallest")

    def play(self, table):
        piles: list[list[cardlab.Card]] = []
        for card in table.cards:
            for pile in piles:
                if pile[-1] >= card:
                    pile.append(card)
                    break
            else:
                piles.append([card])
            yield Move(f"Place {card}.")
        return Ending(
            outcome="won" if len(piles) <= 9 else "lost",
            measures={"piles": len(piles), "tallest": len(max(piles, key=len))},
            gathered=[card for pile in piles for card in reversed(pile)],
        )


class RoteWhist(cardlab.Game):
    """Follow suit with your highest card, or else play your lowest. Spades are trumps."""

    players = 4
    outcomes = ("north-south", "east-west")
    measures = ("tricks", "ruffs")

    def play(self, table):
        hands = {seat: sorted(hand, key=ace_high) for seat, hand in enumerate(table.hands())}
        taken, tricks, leader, ruffs = [], Counter(), 0, 0
        while all(hands.values()):
            trick, led = [], None
            for seat in [(leader + k) % 4 for k in range(4)]:
                following = [c for c in hands[seat] if led in (None, c.get_suit())]
                card = following[-1] if following else hands[seat][0]
                hands[seat].remove(card)
                led = card.get_suit() if led is None else led
                trick.append(((card.get_suit() == 3, bool(following), ace_high(card)), seat, card))
            (trump, followed, _), leader, best = max(trick, key=lambda play: play[0])
            ruffs += trump and not followed
            tricks[leader % 2] += 1
            taken.extend(card for *_, card in trick)
            yield Move(f"Seat {leader} wins with {best}.")
        for hand in hands.values():
            taken.extend(hand)
        outcome = self.outcomes[0 if tricks[0] > tricks[1] else 1]
        return Ending(outcome, {"tricks": tricks[0], "ruffs": ruffs}, gathered=taken)


@dataclass(frozen=True)
class RedOrBlack(cardlab.Game):
    """Bet a share of your purse on the colour of which more is left. A coin breaks ties."""

    share: float = 0.25
    outcomes = ("richer", "poorer")
    measures = ("purse", "right")

    def play(self, table):
        table.show("deck", table.cards, "stack")
        coin = table.coin()
        reds = len([card for card in table.cards if card.is_red()])
        blacks = len(table.cards) - reds
        purse, right = 100.0, 0
        for card in table.cards:
            on_red = reds > blacks if reds != blacks else coin.flip() == "Heads"
            if card.is_red() == on_red:
                purse *= 1 + self.share
                right += 1
            else:
                purse -= purse * self.share
            reds, blacks = (reds - 1, blacks) if card.is_red() else (reds, blacks - 1)
            yield Move(f"{card}: the purse is {purse:.2f}.")
        return Ending(
            "richer" if purse > 100 else "poorer", {"purse": round(purse), "right": right}
        )


GAMES = [
    AcesUp,
    Golf,
    Pyramid,
    Tens,
    MonteCarlo,
    Snap,
    Slapjack,
    OldMaid,
    PersianWar,
    EgyptianRatscrew,
    HitOrMiss,
    RollCall,
    Travellers,
    HigherOrLower,
    Baccarat,
    Blackjack,
    GoFish,
    Klondike,
    RedWar,
    KindClock,
    PokerHand,
    PatienceSort,
    RoteWhist,
    RedOrBlack,
]
