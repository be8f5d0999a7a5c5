"""What is said about how well a shuffle mixes."""

from collections.abc import Iterator
from fractions import Fraction

from cardlab.exact.riffles import MOST_RIFFLES
from cardlab.results.intervals import Estimate
from cardlab.results.mixing import MEASURES, MixingData
from cardlab.views.blocks import Block, Grid, Heading, Labelled, Text
from cardlab.views.wording import estimated, figure, heading

_DISTANCE = (
    "The most that the chance of any event can differ between this deck and a uniform one, in "
    "which every order is equally likely. It runs from 1 down to 0, and is exact (Bayer and "
    "Diaconis's formula for the total variation distance)."
)
_MEANINGS = (
    "Pick out the cards in their first order, going down the deck, and count the passes that it "
    "takes. An ordered deck has 1, and a riffle at most doubles that.",
    "The cards that are still directly above the next card of the first order.",
)
_CAUTION = (
    "A mean that is far from the uniform deck's shows that the deck is not mixed. One that is "
    "close does not show that it is, since each measure sees only one kind of order. Nor does a "
    "flaw have to matter in a game: to see that, try cardlab compare GAME --vary shuffles=1..10."
)


def mixing_report(mixing: MixingData) -> Iterator[Block]:
    table = [["Shuffles", "Distance"]]
    table += [[f"{row.shuffles:,}", _distance(row.distance)] for row in mixing.rows]
    table.append(["uniform", "0"])
    known = [row.distance is not None for row in mixing.rows]
    if not any(known):
        table = [line[:1] for line in table]
    for name in MEASURES:
        cells = [(heading(name), "95% interval")]
        cells += [estimated(Estimate(*getattr(row, name))) for row in mixing.rows]
        cells.append((figure(float(mixing.uniform[name])), "exact"))
        shown = 2 if mixing.period is None else 1  # With no chance there is no interval.
        table = [[*line, *more[:shown]] for line, more in zip(table, cells, strict=True)]
    yield Grid(table)
    yield from (Text(note, warning=True) for note in mixing.notes)

    yield Heading("What this shows")
    distance = [_DISTANCE] if any(known) else []
    if not all(known):
        distance.append(f"It is worked out only for riffles alone, and up to {MOST_RIFFLES}.")
    meanings = zip(map(heading, MEASURES), _MEANINGS, strict=True)
    yield Labelled([*meanings, ("Distance", " ".join(distance))])
    yield Text(_CAUTION)

    yield Heading("These runs")
    yield Labelled(
        [
            ("Decks", f"{mixing.games:,} for each row, of {mixing.cards} cards in order"),
            ("Method", mixing.method),
            ("Seed", str(mixing.seed)),
            ("Time", f"{mixing.seconds:,.2f} s"),
        ]
    )


def _distance(distance: Fraction | None) -> str:
    if distance is None:
        return "none"
    return f"{float(distance):.3f}" if distance > 0.1 else figure(float(distance), 3)
