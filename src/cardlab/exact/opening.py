"""A row game's deal in two parts: an opening, and then cards that are in random order.

The opening is played out in every way. The series method takes over from where it ends.
"""

from collections import Counter, defaultdict
from math import comb, factorial, gcd, prod

from cardlab.exact import merging
from cardlab.exact.bags import bags_of, draws
from cardlab.exact.equations import KindCounts, Row, StartPositions
from cardlab.exact.odds import OutOfReach
from cardlab.exact.row_rules import RowRules
from cardlab.notation.deal import Deal

_MOST_POSITIONS = 50_000


class Opening:
    def __init__(self, rules: RowRules, deal: Deal) -> None:
        self._rules, self._deal = rules, deal
        # The last cards are in random order as far back as they are all in one bag.
        self._length = len(deal.places)
        last = next(bag for bag in bags_of(deal) if self._length - 1 in bag.places)
        while self._length - 1 in last.places:
            self._length -= 1
        self.cards_to_come = len(deal.places) - self._length

        pool = deal.pool if None in deal.places else ()
        # The bytes of the cards that the moves can tell apart. A kind is a place in this list.
        self.kinds = sorted(set(merging.as_seen(rules, deal.cards)))
        coming = Counter(merging.as_seen(rules, last.named + (pool if last.drawn else ())))
        self.most_of_a_kind = min(self.cards_to_come, max(coming.values()))

    def positions(self) -> StartPositions:
        """Where the opening can leave the game."""
        found = defaultdict[Row, Counter[KindCounts]](Counter)
        states = merging.states_after(self._rules, self._deal, self._length, merging.SOME_WORK)
        made = 0
        for (row, coming, pool), ways in states.items():
            sizes = [pool.count(kind) for kind in self.kinds]
            for draw in draws(sizes, coming.count(merging.DRAWN)):
                if (made := made + 1) > _MOST_POSITIONS:
                    raise OutOfReach("the opening can go too many ways")
                counts = [coming.count(kind) for kind in self.kinds]
                for kind, taken in draw:
                    counts[kind] += taken
                # Choose the real cards, and then put them into one order of the kinds.
                chosen = prod(comb(sizes[kind], taken) for kind, taken in draw)
                real = ways * chosen * prod(map(factorial, counts))
                found[tuple(map(self.kinds.index, row))][tuple(counts)] += real
        return _in_lowest_terms(found)


def in_every_naming(positions: StartPositions, namings: list[Row]) -> StartPositions:
    """The positions, with their kinds renamed in each of these ways."""
    found = defaultdict[Row, Counter[KindCounts]](Counter)
    for names in namings:
        old = sorted(range(len(names)), key=names.__getitem__)
        for row, to_come in positions.items():
            renamed = found[tuple(names[kind] for kind in row)]
            for counts, ways in to_come.items():
                renamed[tuple(map(counts.__getitem__, old))] += ways
    return _in_lowest_terms(found)


def _in_lowest_terms(positions: StartPositions) -> StartPositions:
    """Smaller counts need fewer primes."""
    common = gcd(*(ways for to_come in positions.values() for ways in to_come.values()))
    return {
        row: {counts: ways // common for counts, ways in to_come.items()}
        for row, to_come in positions.items()
    }
