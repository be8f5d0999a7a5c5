"""The built-in games. A new one needs a file in games/ and a line here."""

from cardlab.games.accordion import Accordion
from cardlab.games.beggar_my_neighbour import BeggarMyNeighbour
from cardlab.games.clock import Clock
from cardlab.games.frustration import Frustration
from cardlab.games.mousetrap import Mousetrap
from cardlab.games.negotiation import Negotiation
from cardlab.games.one_handed import OneHanded
from cardlab.games.solitaire import Solitaire
from cardlab.games.ten_twenty_thirty import TenTwentyThirty
from cardlab.games.war import War
from cardlab.rules.game import BUILT_IN, Game
from cardlab.rules.patches import remember_originals

_GAMES: tuple[type[Game], ...] = (
    Solitaire,
    Negotiation,
    OneHanded,
    War,
    BeggarMyNeighbour,
    Clock,
    Frustration,
    Accordion,
    Mousetrap,
    TenTwentyThirty,
)
BUILT_IN.update(_GAMES)
remember_originals()
CATALOGUE = {game.name: game for game in _GAMES}
