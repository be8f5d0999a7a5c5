"""cardlab.play and cardlab.parse_cards"""

from collections.abc import Mapping

from cardlab.api.delivering import deliver
from cardlab.api.results import Face
from cardlab.basics import limits
from cardlab.basics.amounts import Amount
from cardlab.basics.errors import InputError
from cardlab.basics.files import PathLike
from cardlab.basics.inputs import remembering_inputs
from cardlab.basics.numbers import Count, read_count
from cardlab.cards.card import Card
from cardlab.loading.finding import GameLike, file_of, load
from cardlab.loading.given import MethodLike, TypedHands, read_dealing, read_given
from cardlab.notation.deal import Cards, Hands
from cardlab.questions.play import replay
from cardlab.rules.coins import read_script
from cardlab.rules.game import Game
from cardlab.rules.moves import Loop
from cardlab.rules.ruleset import Ruleset
from cardlab.rules.steps import Step
from cardlab.runs.plan import Plan, read_seed
from cardlab.views.account import account
from cardlab.views.outputs import Outputs
from cardlab.views.terminal import Terminal


class PlayedGame(Face):
    """One game's `outcome`, `measures`, `deck` and `steps`."""

    outcome: str
    measures: Mapping[str, Amount]
    deck: tuple[Card, ...]
    hands: Hands | None
    steps: tuple[Step, ...]
    loop: Loop | None

    def __str__(self) -> str:
        return "\n".join(account(self._data, Terminal()))

    def _repr_html_(self) -> str:
        from cardlab.views.page import in_a_frame

        return in_a_frame(self._data)


def parse_cards(text: str, game: GameLike | None = None) -> list[Card]:
    """Cards as people type them, out of one 52-card deck or the deck of `game`.

    Every card must be named: ?, ... and braces are refused.
    """
    rules = Ruleset(Game()) if game is None else load(game)
    return list(filter(None, rules.notation.read_deal(text, known=True).places))


@remembering_inputs()
def play(
    game: GameLike,
    *,
    seed: Count | None = None,
    number: Count | None = None,
    shuffles: Count | None = None,
    method: MethodLike | None = None,
    new_deck: bool = False,
    deck: Cards | None = None,
    deck_file: PathLike | None = None,
    hands: TypedHands | None = None,
    coin: str | None = None,
    html: PathLike | None = None,
) -> PlayedGame:
    """Play game `number` of the run with this seed and shuffle, or a game from given cards."""
    rules = load(game)
    if number is not None and seed is None:
        raise InputError("--number picks a game of a run, so it needs that run's --seed.")
    dealing = read_dealing(
        shuffles, method, new_deck, read_given(rules, deck, deck_file, hands), rules=rules
    )
    plan = Plan(rules, dealing, read_seed(seed))
    which = read_count(1 if number is None else number, "number", 1, limits.GAMES)
    script = None if coin is None else read_script(coin)
    outputs = Outputs([rules.game.measures], html=html, keep=[deck_file, file_of(rules)])
    return deliver(lambda: replay(plan, which, script), outputs, PlayedGame)
