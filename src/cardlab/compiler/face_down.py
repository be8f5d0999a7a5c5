"""Compiling for `solve`, which deals the cards face down and opens each when it is looked at.

A card is then a whole word, which library/layout.py describes. Each look has a guard before it: if
the card is face down, the code stops and asks for it. At the end, the guards go from looks that
only narrate, and the other looks show which cards the game can tell apart.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from functools import partial

from cardlab.cards.card import ACE, KING, RANK, RANK_BITS, card_of
from cardlab.compiler.context import Glance, Pass
from cardlab.compiler.influence import influential
from cardlab.compiler.instructions import Constant, Exit, Operand, Register
from cardlab.compiler.library.layout import FACE
from cardlab.compiler.program import Look, Sight, kinds_by
from cardlab.compiler.ranges import Values, reachable

Question = Callable[[int], object]  # Of a card's byte.

_COMPARISONS = {name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}


def look(p: Pass, kind: Look, operation: str, *cards: Operand, bits: int | None = None) -> Register:
    """Emit an operation that reads one card, with some `bits`, or else compares two."""
    dealt = [card for card in cards if not isinstance(card, Constant)]
    guards = [(card, _guard(p, card)) for card in dealt if p.setup.face_down]
    if bits is None:
        seen = p.emit(operation, *cards)
    else:  # If its guard goes, a card that is face down shows the face of a stand-in.
        seen = p.emit(operation, p.emit("and", cards[0], FACE) if guards else cards[0], bits)
    if dealt:
        p.looks[seen] = kind
    p.glances += [Glance(seen, card, guard) for card, guard in guards]
    return seen


def _guard(p: Pass, card: Operand) -> int:
    guard, asking, after = p.block, p.new_block(), p.new_block()
    guard.exit = Exit("guard", (asking.number, after.number), p.emit("unsigned_gt", card, FACE))
    asking.exit = Exit("return", operand=p.emit("sub", 0, card, block=asking))
    p.block = after
    return guard.number


def settle_looks(p: Pass) -> Sight:
    """A look counts if it can change the result, or bring on a mistake."""
    counting = influential(p.blocks, p.mistakes & reachable(p.blocks, _values_seen(p)))
    # Two dealt cards are then equal only if they are one card, which shows on their backs.
    by_backs = not (
        p.setup.has_twins or p.makes_cards or p.shown_to_by or (p.draws_cards and p.reads_deal)
    )
    asked, direct, by = _comparisons(p, counting), list[Question](), list[Question]()
    for seen, card, guard in p.glances:
        if seen in counting and not (by_backs and p.looks[seen] is Look.TWINS):
            questions = _questions(p.looks[seen], asked.get(seen))
            (by if card in p.shown_to_by else direct).extend(questions)
        else:
            p.blocks[guard].exit = Exit("jump", p.blocks[guard].exit.targets[1:])

    looks, kinds = {p.looks[seen] for seen in p.looks if seen in counting}, _kinds(direct)
    if Look.DRAW_ORDER in looks and any(kinds[code] != kinds[code & RANK] for code in range(256)):
        direct.append(_suit)  # Where a card lies among those of its rank tells of its suit.
    only_by = bool(p.shown_to_by) and not direct
    return Sight(_kinds(direct), _kinds(direct + by), Look.POSITION in looks, by_backs, only_by)


def _values_seen(p: Pass) -> dict[Operand, Values]:
    made = (suit << RANK_BITS | rank for suit in range(4) for rank in range(ACE, KING + 1))
    faces = {*p.setup.faces, *(made if p.makes_cards else ())}
    ranks, suits = frozenset(map(_rank, faces)), frozenset(map(_suit, faces))
    by_look = {Look.RANKS: ranks, Look.RANKS_BY_RULE: ranks, Look.SUITS: suits}
    return {seen: by_look.get(kind) for seen, kind in p.looks.items()}


def _comparisons(p: Pass, counting: Container[Hashable]) -> dict[Operand, list[Question]]:
    """For each look that is only ever compared with constants, those comparisons.

    `==` between a card and a constant one is both the look and the comparison.
    """
    asked, used = defaultdict[Operand, list[Question]](list), set[Operand]()
    with_a_card: dict[Operand, list[Question]] = {}
    for block in p.blocks:
        used.update(*(phi.sources.values() for phi in block.phis if phi.result in counting))
        if block.exit.kind == "switch" and block.exit in counting and block.exit.operand:
            asked[block.exit.operand] += [partial(operator.eq, case) for case in block.exit.cases]
        for operation, operands, result, tag in block.instructions:
            if not (result in counting if result else tag is None or ("memory", tag) in counting):
                continue
            if operation not in _COMPARISONS or Constant not in map(type, operands):
                used.update(operands)
            elif result and result in p.looks:
                with_a_card[result] = [partial(_compare, operation, operands)]
            else:
                for operand in operands:
                    asked[operand].append(partial(_compare, operation, operands))
    used.update(seen for seen, kind in p.looks.items() if kind is Look.TWINS)
    return {seen: asked[seen] for seen in asked.keys() - used} | with_a_card


def _compare(operation: str, operands: Iterable[Operand], value: int) -> object:
    sides = (each.bits if isinstance(each, Constant) else value for each in operands)
    return _COMPARISONS[operation](*sides)


def _questions(kind: Look, comparisons: list[Question] | None) -> Iterator[Question]:
    if kind is Look.COLOURS:
        yield lambda code: card_of(code).is_red()
    elif kind not in (Look.DRAW_ORDER, Look.POSITION):
        part = _suit if kind is Look.SUITS else int if kind is Look.TWINS else _rank
        yield lambda code: tuple(ask(part(code)) for ask in comparisons or [int])


def _suit(code: int) -> int:
    return code >> RANK_BITS


def _rank(code: int) -> int:
    return code & RANK


def _kinds(questions: list[Question]) -> bytes:
    """For each byte, the first that gives the same answers."""
    return kinds_by([tuple(ask(code) for ask in questions) for code in range(256)])
