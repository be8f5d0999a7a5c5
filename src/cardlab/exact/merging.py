"""Counting a row game's deals card by card, with equal states counted together."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from cardlab.basics.progress import progress
from cardlab.cards.card import RANK, RANK_BITS, Card
from cardlab.exact.bags import is_fresh
from cardlab.exact.odds import OutOfReach
from cardlab.exact.row_rules import RowRules
from cardlab.notation.deal import Deal

# Work is counted in cards dealt to states. The most takes a few seconds, and under 300 MB.
LITTLE_WORK, SOME_WORK, MOST_WORK = 10_000, 100_000, 900_000
DRAWN = 0  # The byte of a place whose card comes from the pool.

# The row, the places still to deal, and the sorted pool, with a byte for each card.
State = tuple[bytes, bytes, bytes]


def count(rules: RowRules, deal: Deal, most_work: int = MOST_WORK) -> Counter[int]:
    """For each number of cards left, a whole number in proportion to its chance."""
    left = Counter[int]()
    states = states_after(rules, deal, len(deal.places), most_work, rename=not rules.has_own_moves)
    for (row, _, _), ways in states.items():
        left[len(row)] += ways
    return left


def states_after(
    rules: RowRules, deal: Deal, cards: int, most_work: int, rename: bool = False
) -> Counter[State]:
    """The ways to be in each state, once so many cards are dealt."""
    settle, keep_suits = _settler(rules), "colour" in rules.features
    # The next card comes from this many places: one, or what is left of a pair of braces.
    reach = {place: end - place for start, end in deal.braces for place in range(start, end)}
    # As a rule, states do not grow fewer before half the cards are dealt.
    growing = min(cards, (len(deal.places) + len(deal.pool) - deal.places.count(None)) // 2)
    start = b"", as_seen(rules, deal.places), bytes(sorted(as_seen(rules, deal.pool)))
    states, work = Counter({start: 1}), _branches(start, reach.get(0, 1))
    too_many = OutOfReach(f"these rules have too many states on a deck of {len(deal.places)} cards")
    cost, foreseeable = work, is_fresh(deal) and cards == len(deal.places)
    for dealt in range(cards):
        among, next_among = reach.get(dealt, 1), reach.get(dealt + 1, 1)
        following, before, cost = Counter[State](), cost, 0
        for state, ways in states.items():
            for (row, coming, pool), times in _dealt_to(state, among):
                after = settle(row), coming, pool
                if rename:
                    after = _renamed(after, among - 1, keep_suits)
                if after not in following and dealt + 1 < cards:
                    cost += _branches(after, next_among)
                following[after] += ways * times
            if work + cost * max(1, growing - dealt - 1) > most_work:
                raise too_many
        if foreseeable and _foreseen(before, cost, 3 * cards // 4 - dealt - 1) > most_work:
            raise too_many
        states, work = following, work + cost
        if work > SOME_WORK:
            progress.get()(dealt + 1, cards, "cards")
    return states


def _foreseen(before: int, cost: int, cards: int) -> float:
    """If states multiply fast, a low guess at the work to come, which peaks in so many cards.

    It lets a hopeless count be refused at once. The growth is taken to die away evenly,
    and the peak to last for three cards.
    """
    fast = cost > 3000 and cost > 2.5 * before and cards > 0
    return 3 * cost * (cost / before) ** (min(cards - 1, 40) / 2) if fast else 0


def as_seen(rules: RowRules, cards: Iterable[Card | None]) -> bytes:
    """The cards, less whatever no move looks at."""
    features = rules.features

    def seen(card: Card) -> int:
        by_colour = int(card.is_red()) if "colour" in features else 0
        suit = card.get_suit() if "suit" in features else by_colour
        rank = card.get_rank() or RANK  # A joker's own would make it look DRAWN.
        return suit << RANK_BITS | (rank if "rank" in features else 1)

    return bytes(seen(card) if card else DRAWN for card in cards)


def _settler(rules: RowRules) -> Callable[[bytes], bytes]:
    """A function that makes the moves which follow a dealt card."""
    size = rules.game.window

    @cache
    def kept(window: bytes) -> bytes | None:
        indices = rules.kept(window)
        return None if indices is None else bytes(window[index] for index in indices)

    def settle(row: bytes) -> bytes:
        while len(row) >= size and (rest := kept(row[-size:])) is not None:
            row = row[:-size] + rest
            if not rules.game.repeat:
                break
        return row

    return settle


def _branches(state: State, among: int) -> int:
    _, coming, pool = state
    return sum(len(set(pool)) if card == DRAWN else 1 for card in set(coming[:among]))


def _dealt_to(state: State, among: int) -> Iterator[tuple[State, int]]:
    """Each state that one more card can give, before any move, and the ways that it can."""
    row, coming, pool = state
    for place in set(coming[:among]):
        rest, times = coming.replace(bytes([place]), b"", 1), coming.count(place, 0, among)
        if place != DRAWN:
            yield (row + bytes([place]), rest, pool), times
            continue
        for code in set(pool):
            card = bytes([code])
            yield (row + card, rest, pool.replace(card, b"", 1)), times * pool.count(card)


def _renamed(state: State, braced: int, keep_suits: bool) -> State:
    """Moves ask only whether cards are alike, so name ranks and suits in order of appearance."""
    row, coming, pool = state
    ranks: dict[int, int] = {}
    suits = {suit: suit for suit in range(4)} if keep_suits else {}
    names = bytearray(256)
    for card in dict.fromkeys(row + coming + pool):
        if card != DRAWN:
            suit = suits.setdefault(card >> RANK_BITS, len(suits))
            names[card] = suit << RANK_BITS | ranks.setdefault(card & RANK, len(ranks) + 1)
    coming = coming.translate(names)
    if braced:
        coming = bytes(sorted(coming[:braced])) + coming[braced:]
    return row.translate(names), coming, bytes(sorted(pool.translate(names)))
