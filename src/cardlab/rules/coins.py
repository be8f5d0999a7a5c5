"""The coins that a table hands out: they follow the seed, or else a script."""

from collections.abc import Sequence

from cardlab.basics.errors import InputError, quote
from cardlab.basics.numbers import counted
from cardlab.cards.coin import Coin, Side
from cardlab.chance.stream import Chance


class TableCoin(Coin):
    def __init__(self, heads: float, chance: Chance) -> None:
        super().__init__(heads)
        self._heads, self._chance = heads, chance
        self._bits = self._bits_left = 0
        self._landed: Side | None = None

    def flip(self) -> Side:
        self._chance.flips += 1
        self._landed = side = Side.HEADS if self._lands_heads() else Side.TAILS
        return side

    def news(self) -> Side | None:
        """How it has landed since this was last asked, if it has been flipped."""
        side, self._landed = self._landed, None
        return side

    def _lands_heads(self) -> bool:
        if self._heads != 0.5:
            return self._chance.random() < self._heads
        if not self._bits_left:  # A fair flip needs only one bit.
            self._bits, self._bits_left = self._chance.word(), 64
        bit = self._bits & 1
        self._bits, self._bits_left = self._bits >> 1, self._bits_left - 1
        return not bit


def fair_flips(chance: Chance, count: int) -> str:
    """As letters: the first flips of a fair TableCoin that has this chance to itself."""
    words = (f"{chance.word():064b}"[::-1] for _ in range(0, count, 64))
    return "".join(words)[:count].translate(str.maketrans("01", "HT"))


class RecordedCoin(TableCoin):
    def __init__(self, heads: float, chance: Chance, landed: list[Side]) -> None:
        super().__init__(heads, chance)
        self._record = landed

    def flip(self) -> Side:
        self._record.append(super().flip())
        return self._record[-1]


class OutOfFlips(InputError):
    """The coin script was too short."""


class ScriptedCoin(TableCoin):
    def __init__(self, script: Sequence[Side], chance: Chance) -> None:
        super().__init__(0.5, chance)
        self._script, self.unused = script, len(script)

    def _lands_heads(self) -> bool:
        if not self.unused:
            raise OutOfFlips(f"the coin script ran out after {counted(len(self._script), 'flip')}")
        self.unused -= 1
        return self._script[-1 - self.unused] == Side.HEADS


def read_script(text: object) -> list[Side]:
    """Coin flips, from letters such as HTTH."""
    letters = "".join(text.upper().replace(",", " ").split()) if isinstance(text, str) else ""
    if not letters or set(letters) - set("HT"):
        raise InputError(f"coin must be the letters H and T, such as HTTH, not {quote(text)}.")
    return [Side.HEADS if letter == "H" else Side.TAILS for letter in letters]
