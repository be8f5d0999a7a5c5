"""Weighing the deals that a game tells apart, with each card opened only when it is looked at."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from cardlab.basics.threads import interruptibly
from cardlab.compiler.library.draws import HAS_EFFECTS
from cardlab.compiler.program import kinds_by
from cardlab.exact.dealer import Detail, Pack, TooCoarse
from cardlab.exact.tree import Branches, Path, TooMany, branches, rough_size_of, size_of
from cardlab.notation.deal import Deal
from cardlab.runs.choosing import choose_engine, has_a_choice, with_kept_code, without_waiting
from cardlab.runs.code import reach_of
from cardlab.runs.engine import Logbook
from cardlab.runs.explorer import Unsettled
from cardlab.runs.plan import Plan
from cardlab.runs.pools import Pool
from cardlab.runs.weighing import Weighed, add_up, begin_weighing, new_explorer, pool_for

_A_BRANCH, _A_READABLE_BRANCH = 200_000, 500  # Deals.
_FEW_DEALS = 5_000
_MOST_BRANCHES = 2_000


def dealt_face_down(plan: Plan, deal: Deal, max_deals: int) -> Plan:
    """The compiler says how much of a card a game sees. Otherwise that is learned as it plays."""
    claimed = plan.rules.kinds
    first = Detail(claimed if plan.built_in else bytes(256), claimed, is_proved=plan.built_in)
    plan = replace(plan, deals=Branches(Pack(deal, first), max_deals))
    if plan.built_in or not (sight := plan.sight):
        return plan
    # `table.repeats` goes by the claim. With none, it only asks which card is which.
    is_finer = sight.has_positions and (plan.rules.ignored or not sight.by_backs)
    kinds, finest = (
        kinds_by([*zip(table, claimed, strict=True)]) if is_finer else table
        for table in (sight.direct, sight.at_most)
    )
    detail = Detail(kinds, finest, is_proved=True, by_backs=sight.by_backs)
    return plan.with_branches(pack=Pack(deal, detail))


def obstacle_to(plan: Plan) -> str | None:
    """Why the game might play otherwise with its cards face down."""
    if plan.built_in:
        return None
    if HAS_EFFECTS in plan.study.refusal:
        return plan.study.refusal
    if reach_of(plan).uses_global("type"):  # In Python, such a card is of a subclass.
        return "a game that calls type() cannot have its cards opened one by one. Use isinstance"
    return None


def weigh_face_down(plan: Plan, pool: Pool, by: str | None, worth: float | None) -> Weighed:
    """With `worth`, Python makes a rough estimate first, and more deals than that are TooMany."""
    # Python's estimate needs no compile, but it takes some narration for a look.
    engine = (
        None
        if worth or plan.built_in
        else choose_engine(plan, _for_a_first_look(pool, plan).engine)
    )
    while True:
        tree = plan.branches
        try:
            size = interruptibly(partial(_estimate, plan, engine or "readable", worth))
            engine = engine or choose_engine(plan, pool_for(pool, plan, size).engine)
            paths = interruptibly(partial(_cut_up, plan, engine, size))
            cut = plan.with_branches(paths=paths, expected=size)
            pool = replace(pool, engine=engine)
            weighed = add_up(cut, pool, by, [(None, len(paths))], len(paths), tree.most)
        except TooCoarse as coarse:
            plan = plan.with_branches(pack=Pack(tree.pack.deal, coarse.finer))
            continue
        if weighed.tally.games != tree.pack.orders:
            raise Unsettled
        return weighed


def _for_a_first_look(pool: Pool, plan: Plan) -> Pool:
    """With no code in the cache, Python sees if the deals are too few to be worth a compile."""
    if not has_a_choice(pool, plan):
        return pool
    if kept := with_kept_code(pool, plan, begin_weighing):
        return kept
    with suppress(TooMany, TooCoarse):
        size = interruptibly(partial(_estimate, plan, "readable", _FEW_DEALS))
        return without_waiting(pool, plan, size)
    return pool


def _estimate(plan: Plan, engine: str, worth: float | None, stop: bytearray) -> float:
    fork_at, most = new_explorer(plan, engine, stop, Logbook()).fork_at, plan.branches.most
    size = rough_size_of(fork_at, worth) if worth else size_of(fork_at, most)
    if size.least > (worth or most):
        raise TooMany(size.likely)
    return size.likely


def _cut_up(plan: Plan, engine: str, size: float, stop: bytearray) -> list[Path]:
    wanted = min(_MOST_BRANCHES, size / (_A_READABLE_BRANCH if engine == "readable" else _A_BRANCH))
    if wanted <= 1:
        return [()]
    return list(branches(new_explorer(plan, engine, stop, Logbook()).fork_at, wanted))
