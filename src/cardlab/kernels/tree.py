"""Playing every deal below a path, with compiled rules that ask for each card they look at.

exact/dealer.py says what bags and splits are. A split is made in steps, each of which takes some
cards of one kind. The game is played from its start after each split.

A chance is kept as the powers of the primes in it, 16 bits to each, so that it is exact however
small it gets, and multiplying is adding. Deals with the same chance and cells share an entry.
"""

from typing import NamedTuple

from cardlab.compiler.library.layout import DRAW_SIZE, DRAW_START, FACE, PLACE, SEEN_ALONE
from cardlab.kernels.compiled_rules import Workplace, run
from cardlab.kernels.jit import Array, helper, inline, kernel, signed, word
from cardlab.kernels.lanes import is_raised

DONE, PAUSED, FORKS, INEXACT = 0, -1, -2, -3  # Any other verdict is a fault's number.
STEPS, SPLITS, FORCED, ENTRIES, DEALS = range(5)
SOURCE, TARGET, CARDS, FIRST, LAST, MARK = range(6)  # Of a split. Its places are FIRST to LAST.
SPLIT, KIND, TAKEN, NEEDED, LATER = range(5)  # Of a step. LATER counts the cards of later kinds.
_KEEPS_FACES = -1  # In place of a MARK for the faces.
_MIX = 0x2545F4914F6CDD1D


class Tree(NamedTuple):
    counts: Array  # Of STEPS and so on.
    bags: Array  # [bag, kind], and last the number of cards. Split n makes bag `roots` + n.
    roots: int
    fills: Array  # [split]: the bag of some braces, and the cards that it takes from the pool.
    homes: Array  # [place]: its bag.
    backs: Array  # [place]: its word while it is face down.
    stock: Array  # [kind, n]: real cards, to be handed out in turn.
    used: Array  # [kind]
    splits: Array
    places: Array
    steps: Array
    forced: Array  # [step]: the KIND and TAKEN of the path's own steps.
    factorials: Array  # [n, word]: n! as a chance. The first word of a chance is a hash of it.
    chances: Array  # [splits + steps, word]
    slots: Array  # Each is 0, or the number of an entry from 1.
    entries: Array  # [entry]: a chance, the cells, and how many deals have had those.
    remarks: int  # A mask for those that make a deal inexact.


@kernel
def walk(tree: Tree, at: Workplace, stop: Array, deals: int, turning: bool) -> int:
    """Go on until there are so many deals. With 0, go only to the end of the path.

    With `turning`, the node at which the last call stopped is done with.
    """
    while not is_raised(stop) and (not turning or _turn(tree, at)):
        turning = True
        while True:
            if tree.counts[SPLITS] < len(tree.fills):
                _plan_fill(tree)
            else:
                answer = run(at, stop)
                if answer > 0:
                    return answer
                if answer == 0:
                    break
                _plan_split(tree, at, -answer)
            if not deals and tree.counts[STEPS] == tree.counts[FORCED]:
                return FORKS
            _split(tree, at)
        if at.result[len(at.result) - 1] & tree.remarks:
            return INEXACT
        if not deals or _count(tree, at) or tree.counts[DEALS] >= deals:
            return PAUSED
    return DONE


@inline
def _plan_fill(tree: Tree) -> None:
    split, fill = tree.splits[tree.counts[SPLITS]], tree.fills[tree.counts[SPLITS]]
    split[SOURCE], split[TARGET], split[CARDS] = 0, fill[0], fill[1]
    split[FIRST] = split[LAST] = 0


@inline
def _plan_split(tree: Tree, at: Workplace, card: int) -> None:
    """For the place that a card's word names, and any others of its draw and its bag."""
    number, place, drawn = tree.counts[SPLITS], (card >> PLACE & 0xFFFF) - 1, card >> DRAW_SIZE
    split, home = tree.splits[number], tree.homes[place]
    first = last = tree.splits[number - 1, LAST] if number else 0
    start = card >> DRAW_START & 0xFFFF if drawn else place
    for each in range(start, start + max(1, drawn)):
        if tree.homes[each] == home and (not drawn or at.gathered[each] > FACE):
            tree.places[last] = each
            last += 1
    split[SOURCE], split[TARGET], split[CARDS] = home, tree.roots + number, last - first
    split[FIRST], split[LAST] = first, last
    split[MARK] = 0 if drawn else SEEN_ALONE if at.gathered[place] > FACE else _KEEPS_FACES


@inline
def _split(tree: Tree, at: Workplace) -> None:
    number, size = tree.counts[SPLITS], tree.bags.shape[1] - 1
    split = tree.splits[number]
    held = tree.bags[split[SOURCE], size]
    _multiply(tree, held, split[CARDS], -1)
    tree.counts[SPLITS] += 1
    _move_places(tree, split, split[SOURCE], split[TARGET])
    _fill(tree, at, -1, split[CARDS], held)


@inline
def _move_places(tree: Tree, split: Array, source: int, target: int) -> None:
    size = tree.bags.shape[1] - 1
    tree.bags[source, size] -= split[CARDS]
    tree.bags[target, size] += split[CARDS]
    for each in range(split[FIRST], split[LAST]):
        tree.homes[tree.places[word(each)]] = target


@inline
def _fill(tree: Tree, at: Workplace, kind: int, needed: int, later: int) -> None:
    """Finish the last split with the first steps that will do, from beyond this kind."""
    while needed:
        depth = tree.counts[STEPS]
        step = tree.steps[word(depth)]
        step[SPLIT], step[KIND], step[TAKEN] = tree.counts[SPLITS] - 1, kind, 0
        step[NEEDED], step[LATER] = needed, later
        while _advance(tree, step) and depth < tree.counts[FORCED]:
            if step[KIND] == tree.forced[depth, 0] and step[TAKEN] == tree.forced[depth, 1]:
                break
        _take(tree, at, step)
        kind, needed, later = step[KIND], needed - step[TAKEN], step[LATER]


@inline
def _advance(tree: Tree, step: Array) -> bool:
    """To one more card of its kind, or else to the next kind, if enough cards are left."""
    bag = tree.bags[word(tree.splits[word(step[SPLIT]), SOURCE])]
    if step[TAKEN] and step[TAKEN] < min(step[NEEDED], bag[word(step[KIND])]):
        step[TAKEN] += 1
        return True
    if step[LATER] < step[NEEDED]:
        return False
    step[KIND] += 1
    while not bag[word(step[KIND])]:
        step[KIND] += 1
    step[LATER] -= bag[word(step[KIND])]
    step[TAKEN] = max(1, step[NEEDED] - step[LATER])
    return True


@inline
def _take(tree: Tree, at: Workplace, step: Array) -> None:
    split, kind, taken = tree.splits[word(step[SPLIT])], word(step[KIND]), step[TAKEN]
    _multiply(tree, signed(tree.bags[word(split[SOURCE]), kind]), taken, 1)
    _move_cards(tree, step, 1)
    start = split[LAST] - step[NEEDED]
    for each in range(taken if split[LAST] else 0):
        place = word(tree.places[word(start + each)])
        card = signed(tree.stock[kind, word(tree.used[kind] - taken + each)])
        if split[MARK] != _KEEPS_FACES:
            at.gathered[place] = card | split[MARK]
        if split[CARDS] == 1:
            at.deck[place] = card


@inline
def _move_cards(tree: Tree, step: Array, way: int) -> None:
    """Make a step's change to the counts, or with a `way` of -1 undo it."""
    split, kind, taken = tree.splits[word(step[SPLIT])], word(step[KIND]), way * step[TAKEN]
    tree.bags[word(split[SOURCE]), kind] -= taken
    tree.bags[word(split[TARGET]), kind] += taken
    tree.used[kind] += taken if split[LAST] else 0
    tree.counts[STEPS] += way


@inline
def _turn(tree: Tree, at: Workplace) -> bool:
    """Go back to the last step that has another way, and take that."""
    while tree.counts[STEPS]:
        step = tree.steps[word(tree.counts[STEPS] - 1)]
        _move_cards(tree, step, -1)
        if tree.counts[STEPS] >= tree.counts[FORCED] and _advance(tree, step):
            _take(tree, at, step)
            _fill(tree, at, step[KIND], step[NEEDED] - step[TAKEN], step[LATER])
            return True
        if step[NEEDED] == tree.splits[word(step[SPLIT]), CARDS]:
            _close(tree, at, tree.splits[word(step[SPLIT])])
    return False


@helper
def _close(tree: Tree, at: Workplace, split: Array) -> None:
    tree.counts[SPLITS] -= 1
    _move_places(tree, split, split[TARGET], split[SOURCE])
    for place in tree.places[split[FIRST] : split[LAST]]:
        at.deck[place] = tree.backs[place]
        if split[MARK] != _KEEPS_FACES:
            at.gathered[place] = tree.backs[place]


@inline
def _multiply(tree: Tree, cards: int, taken: int, power: int) -> None:
    """The next level's chance is this one's, times a power of the ways to choose some cards."""
    level, table = word(tree.counts[SPLITS] + tree.counts[STEPS]), tree.factorials
    top, one, other = table[word(cards)], table[word(taken)], table[word(cards - taken)]
    before, after = tree.chances[level], tree.chances[level + word(1)]
    for part in range(len(top)):
        ways = top[word(part)] - one[word(part)] - other[word(part)]
        after[word(part)] = before[word(part)] + power * ways


@inline
def _count(tree: Tree, at: Workplace) -> bool:
    """Count the deal that has just been played, and say whether the entries are now full."""
    chance, cells = tree.chances[word(tree.counts[SPLITS] + tree.counts[STEPS])], at.result
    words, columns, mixed = len(chance), len(cells) - 2, chance[0]
    for column in range(columns):
        mixed = (mixed ^ mixed >> 29 ^ cells[word(column)]) * _MIX
    tree.counts[DEALS] += 1
    slot = mixed >> 32 & len(tree.slots) - 1
    while tree.slots[word(slot)]:
        entry, differ = tree.entries[word(tree.slots[word(slot)] - 1)], signed(0)
        for part in range(words):
            differ |= entry[word(part)] ^ chance[word(part)]
        for column in range(columns):
            differ |= entry[word(words + column)] ^ cells[word(column)]
        if not differ:
            entry[word(words + columns)] += 1
            return False
        slot = slot + 1 & len(tree.slots) - 1

    new = tree.entries[tree.counts[ENTRIES]]
    for each in range(words + columns):
        new[each] = chance[each] if each < words else cells[each - words]
    new[words + columns] = 1
    tree.counts[ENTRIES] += 1
    tree.slots[slot] = tree.counts[ENTRIES]
    return bool(tree.counts[ENTRIES] == len(tree.entries))
