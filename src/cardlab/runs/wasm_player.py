"""Playing a block of games in WebAssembly. Python plays any game that it gives up."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from cardlab.basics import webassembly
from cardlab.basics.threads import setting_up
from cardlab.cards.card import Card, card_of, code_of, codes_of
from cardlab.chance.stream import Purpose, draws_per_word, run_key
from cardlab.compiler.program import NotCompiled
from cardlab.compiler.settings import as_words
from cardlab.compiler.setup import Setup
from cardlab.compiler.study import Study, study
from cardlab.compiler.wasm import desk
from cardlab.compiler.wasm.linking import dealer_for, link
from cardlab.rules.dealing import SITTING, Dealing
from cardlab.rules.ruleset import Ruleset

# Plays a game readably from its number and its deck. Gives its row, and the gathered cards.
Settle = Callable[[int, list[Card]], tuple[Sequence[int], Sequence[Card]]]

_MOST_WORDS = 2**20  # Of the rows and the decks in a block.
_FEW_CARDS = 8


class Entry(NamedTuple):
    """The games of a block that had one outcome, and one cell for a measure."""

    measure: int
    outcome: int
    cell: int
    games: int
    first: int


class WasmPlayer:
    """Its rows, entries and decks are those of the last block. A carried block is one sitting."""

    def __init__(
        self, rules: Ruleset, dealing: Dealing, seed: int, settle: Settle, studied: Study | None
    ) -> None:
        self.left_to_python = Counter[str]()  # The last block's games, by the reason.
        self._dealing, self._seed, self._settle = dealing, seed, settle
        self._deal = dealing.first_deal(rules.new_deck)
        self._size, self._cells = len(self._deal.places), len(rules.game.measures) + 3
        self._deck_words, self._numbers = (self._size + 7) // 8, range(0)
        words = self._cells + self._deck_words
        self.capacity = SITTING if dealing.carried else max(1, _MOST_WORDS // words)
        self._load(Setup.of(rules, dealing), studied)

    def _load(self, setup: Setup, studied: Study | None) -> None:
        dealing, deal = self._dealing, self._deal
        program, refusal, _ = studied or study(setup)
        if not program:
            raise NotCompiled(refusal)
        entries, slots = self._room_to_count(self.capacity)
        sizes = self.capacity * self._cells, self.capacity * self._deck_words, slots
        settings = as_words(setup.game, program.settings)
        with setting_up():
            steps = tuple(step.apply for step in dealing.built_in_steps)
            dealer = dealer_for(steps, bool(deal.braces))
            module = link(setup, program, settings, dealer, 8 * (sum(sizes) + entries * desk.ENTRY))
            self._instance = webassembly.Instance(module.code)
        self._setup, self._faults = setup, program.faults
        self._areas = {name: start // 8 for name, start in module.areas.items()}
        self._rows, self._records, self._table, self._entries = accumulate(
            sizes, initial=module.spare // 8
        )
        self._write(self._areas["given"], setup.given(self._size, dealing.sizes))
        self._write(self._areas["settings"], settings)
        self._set_desk()

    def _room_to_count(self, games: int) -> tuple[int, int]:
        """The most entries that so many games can make, and enough slots for their hash table."""
        entries = games * max(1, self._cells - 3)
        return entries, 2 << entries.bit_length()

    def _set_desk(self) -> None:
        deal = self._deal
        self._write(desk.PLACES, (code_of(card) if card else desk.OPEN for card in deal.places))
        self._instance.write(8 * desk.POOL, desk.as_packets(codes_of(deal.pool)))
        self._write(desk.BRACES, chain(*deal.braces))
        self._set(
            {
                desk.SIZE: self._size,
                desk.SHUFFLES: self._dealing.shuffles or 0,
                desk.POOL_SIZE: len(deal.pool),
                desk.DRAWS_PER_WORD: draws_per_word(len(deal.pool)),
                desk.BRACE_PAIRS: len(deal.braces),
                desk.DEAL_KEY: run_key(self._seed, Purpose.DEAL),
                desk.BRACE_KEY: run_key(self._seed, Purpose.BRACES),
                desk.SHUFFLE_KEY: run_key(self._seed, Purpose.SHUFFLE),
                desk.PLAY_KEY: run_key(self._seed, Purpose.PLAY),
                desk.CELLS: self._cells,
                desk.ROWS: self._rows,
                desk.RECORDS: self._records,
                desk.SLOTS: self._table,
            }
        )

    def play(self, numbers: range, listed: Sequence[bytes] = (), *, record: bool = False) -> None:
        """`listed` decks take the dealing's place. With `record`, each is kept as it was dealt."""
        self._begin(numbers, listed, record)
        while fault := self._instance.call("play"):
            diagnostic = self._faults[fault - 1]
            if larger := self._setup.with_more_room([diagnostic.cause]):
                self._load(larger, None)
                self._begin(numbers, listed, record)
                continue
            deck = map(card_of, self._instance.read(8 * desk.DECK, self._size))
            cells, gathered = self._settle(numbers[self._read(desk.PLACE, 1)[0]], list(deck))
            self.left_to_python[str(diagnostic)] += 1
            self._write(self._areas["result"], cells)
            self._instance.write(8 * desk.GATHERED, codes_of(gathered))
            self._set({desk.FAULT: 0})

    def _begin(self, numbers: range, listed: Sequence[bytes], record: bool) -> None:
        dealing, self._numbers = self._dealing, numbers
        is_whole = dealing.shuffles is not None or self._deal.braces or listed or record
        fewest = self._size if is_whole else _FEW_CARDS
        source = desk.LISTED if listed else desk.CARRIED if dealing.carried else desk.DRAWN
        self.left_to_python.clear()
        padded = (deck.ljust(8 * self._deck_words) for deck in listed)
        self._instance.write(8 * self._records, b"".join(padded))
        _, slots = self._room_to_count(len(numbers))
        self._instance.write(8 * self._table, bytes(8 * slots))
        self._set(
            {
                desk.FIRST: numbers.start,
                desk.GAMES: len(numbers),
                desk.PLACE: 0,
                desk.FAULT: desk.UNPLAYED,
                desk.IS_RECORDING: record,
                desk.SOURCE: source,
                desk.DEALT: fewest,
                desk.FEWEST: fewest,
                desk.SLOT_MASK: slots - 1,
                desk.NEXT_ENTRY: self._entries,
            }
        )

    def rows(self, numbers: range) -> list[list[int]]:
        start = self._rows + self._numbers.index(numbers.start) * self._cells
        return _cut(self._read(start, len(numbers) * self._cells), self._cells)

    def deck(self, number: int) -> bytes:
        start = self._records + self._numbers.index(number) * self._deck_words
        return self._instance.read(8 * start, self._size)

    def entries(self) -> Iterator[Entry]:
        (end,) = self._read(desk.NEXT_ENTRY, 1)
        for kind, cell, games, place in _cut(
            self._read(self._entries, end - self._entries), desk.ENTRY
        ):
            yield Entry(*divmod(kind, 1 << desk.COLUMN_SHIFT), cell, games, self._numbers[place])

    def _read(self, start: int, words: int) -> list[int]:
        return array("q", self._instance.read(8 * start, 8 * words)).tolist()

    def _write(self, start: int, words: Iterable[int]) -> None:
        self._instance.write(8 * start, array("Q", [word % 2**64 for word in words]).tobytes())

    def _set(self, words: dict[int, int]) -> None:
        for place, word in words.items():
            self._write(place, [word])


def _cut(words: list[int], size: int) -> list[list[int]]:
    return [words[start : start + size] for start in range(0, len(words), size)]
