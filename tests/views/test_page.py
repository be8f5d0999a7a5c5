"""The replay page, in a real browser."""

import math
import re
from pathlib import Path

import pytest
from helpers import ELEVENS, GAMES, ROOT
from playwright.sync_api import expect

import cardlab
from cardlab.api.results import data_behind

pytestmark = pytest.mark.slow

PROJECTOR, UPRIGHT, SIDEWAYS = (1920, 1080), (360, 640), (844, 340)

# What the browser has drawn: each pile's cards are those whose middles lie in its slot.
DRAWN = """() => {
  const cards = [...document.querySelectorAll(".card:not([hidden])")];
  const named = (kind) => cards.filter((c) => c.matches(kind)).map((c) => c.dataset.card).sort();
  const inside = (slot) => cards.filter((card) => {
    const [a, b] = [card, slot].map((each) => each.getBoundingClientRect());
    const [x, y] = [a.left + a.width / 2, a.top + a.height / 2];
    return b.left < x && x < b.right && b.top < y && y < b.bottom;
  });
  return {
    piles: [...document.querySelectorAll(".slot")].map(
      (slot) => inside(slot).map((card) => card.dataset.card).sort()),
    highlight: named(".marked"), matching: named(".matching"), leaving: named(".leaving"),
    label: document.querySelector("#sign")?.textContent || null,
  };
}"""
# The faults of a layout: whatever is off the screen, under another part, or in tiny type.
FAULTS = """() => {
  const seen = (parts) => [...document.querySelectorAll(parts)].filter((e) => e.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const within = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
    && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
    && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const parts = seen("#story, #controls, .slot, #coin, #sign");
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  return [
    ...parts.filter((a) => !within(box(a), screen)),
    ...parts.filter((a) => parts.some((b) => a !== b && meet(box(a), box(b)))),
    ...seen(".card").filter((card) => !within(box(card), box(document.querySelector("#table")))),
    ...seen("main *").filter((e) => e.textContent && parseFloat(getComputedStyle(e).fontSize) < 12),
  ].map((element) => element.id || element.className);
}"""


def sized(size):
    return {"width": size[0], "height": size[1]}


def go_to(page, step):
    page.get_by_role("slider").fill(str(step.number))


def at_step(page):
    return int(page.locator("#place").text_content().split()[1].replace(",", ""))


def style(locator, *names):
    return locator.evaluate("(e, names) => names.map((n) => getComputedStyle(e)[n])", names)


@pytest.fixture
def opened(browser):
    """Play a game and open its page. Any error or request fails the test."""
    troubles, pages = [], []

    def open_page(game, browsing=None, **options):
        played = cardlab.play(game, html="game.html", **options)
        page = browser.new_page(reduced_motion="reduce", **browsing or {})
        address = Path("game.html").resolve().as_uri()
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(str(error)))
        page.on("request", lambda request: request.url == address or troubles.append(request.url))
        page.goto(address)
        pages.append(page)
        return page, played

    yield open_page
    for page in pages:
        page.close()
    assert troubles == []


@pytest.mark.parametrize("game", [*GAMES, ELEVENS], ids=[*GAMES, "own"])
def test_every_game_is_drawn_as_played_and_fits_every_screen(opened, game):
    page, played = opened(game, seed=1)
    steps = played.to_dict()["steps"]
    busiest = max(steps, key=lambda step: len(step["face_down"] + step["leaving"]))
    for step in [*steps[:8], busiest, steps[-1]]:
        go_to(page, played.steps[step["number"] - 1])
        assert page.evaluate(DRAWN) == {
            "piles": list(map(sorted, step["piles"].values())),
            "label": step["label"],
            **{mark: sorted(step[mark]) for mark in ("highlight", "matching", "leaving")},
        }
    expect(page.locator("#outcome")).to_contain_text(f"Outcome: {played.outcome}")
    assert page.locator("#graph polyline").count() == (2 if played.hands else 0)
    go_to(page, played.steps[busiest["number"] - 1])
    for size in (PROJECTOR, UPRIGHT, SIDEWAYS):
        page.set_viewport_size(sized(size))
        page.evaluate("redraw()")
        assert page.evaluate(FAULTS) == [], size


def test_controls(opened):
    page, played = opened("negotiation", hands="3C / 2D 4H", coin="HH")
    place = page.locator("#place")
    page.get_by_role("button", name="Forward").click()
    page.get_by_role("button", name="Forward").click()
    expect(page.locator("#coin")).to_have_text("Heads")
    expect(page.locator("#sentence")).to_have_text(played.steps[2].text)
    page.get_by_role("button", name="Back").click()
    expect(place).to_have_text("Step 2 of 6")
    page.get_by_role("slider").fill("5")
    expect(place).to_have_text("Step 5 of 6")
    page.keyboard.press("Home")
    page.keyboard.press(" ")
    page.get_by_role("button", name="Pause").click()
    page.get_by_label("Speed").select_option("Fastest")
    page.get_by_role("button", name="Play").click()
    expect(place).to_have_text("Step 6 of 6")
    expect(page.locator("#play")).to_have_text("Play")


def test_keys_do_the_same_whatever_was_clicked(opened):
    page, played = opened("negotiation", seed=2)
    play, speed, press = page.locator("#play"), page.get_by_label("Speed"), page.keyboard.press
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    press("End")
    page.get_by_role("button", name="First step").click()
    for _ in range(20):
        press("ArrowRight")
    press(" ")
    assert (at_step(page), play.text_content()) == (22, "Pause")

    speed.focus()
    speed.select_option("Slow")
    press(" ")
    assert (at_step(page), play.text_content()) == (22, "Play")
    keys = {"ArrowRight": 23, "PageDown": 24, "PageUp": 23, "End": len(played.steps), "Home": 1}
    for key, number in keys.items():
        press(key)
        assert (at_step(page), speed.input_value()) == (number, "2400")

    for _ in range(4):  # The key is held, and repeats.
        page.keyboard.down(" ")
    page.keyboard.up(" ")
    assert (at_step(page), play.text_content()) == (2, "Pause")

    page.get_by_role("button", name="Back").click()
    press("Tab")
    assert style(play, "outlineStyle") == ["solid"]
    assert style(play, "outlineColor") != style(play, "backgroundColor")
    press("Tab")
    press(" ")  # It presses Forward, which Tab has just reached.
    assert (at_step(page), play.text_content()) == (2, "Play")
    page.reload()
    assert at_step(page) == 2


def test_six_players_their_cards_and_their_ties(opened):
    game = cardlab.load_game("war", players=6, jokers=4, ranks=["A", "14", "15", "60"], copies=3)
    page, played = opened(game, {"viewport": sized(SIDEWAYS)}, seed=1)
    ties = [step.number for step in played.steps if step.event]
    page.get_by_role("button", name="Next tie").click()
    assert at_step(page) == ties[0]
    page.keyboard.press("n")
    assert at_step(page) == ties[1]
    page.keyboard.press("p")
    assert at_step(page) == ties[0]

    war = next(step for step in played.steps if step.face_down and step.highlight)
    go_to(page, war)
    laid = page.locator(".card:has(.whose:visible)").evaluate_all(
        """(cards) => cards.map((card) => [card.getBoundingClientRect(), card])
        .sort(([a], [b]) => a.y - b.y || a.x - b.x)
        .map(([, c]) => [c.dataset.card, c.lastChild.textContent.slice(2), c.matches(".down")])"""
    )
    assert laid == [
        [str(card), owner, any(card is each for each in war.face_down)]
        for card, owner in zip(war.piles["pile"], war.laid_by["pile"], strict=True)
    ]
    assert page.evaluate(FAULTS) == [] and page.locator("#graph polyline").count() == 6


def test_a_player_who_is_out_is_marked_and_has_no_live_cards(opened):
    page, played = opened(cardlab.load_game("war", players=5, jokers=2), seed=4)
    for step in (played.steps[0], next(each for each in played.steps if len(each.out) == 3)):
        go_to(page, step)
        kept = [
            card for name in step.piles if name.startswith(step.out) for card in step.piles[name]
        ]
        assert page.locator(".stamp:visible").count() == len(step.out)
        assert page.locator(".card.out").count() == len(kept)
    assert kept


def test_a_row_of_piles_shows_their_depths(opened):
    page, played = opened("accordion", seed=1)
    uncovered = page.locator('[data-card="9-D"]')
    go_to(page, played.steps[11])
    before = uncovered.bounding_box()
    assert page.locator(".card.leaving").get_attribute("data-card") == "A-C"
    go_to(page, played.steps[12])
    assert played.steps[12].text == "9-C covers A-C, and uncovers 9-D."
    assert sorted(page.locator(".depth:visible").all_text_contents()) == ["3", "4"]
    assert (
        math.dist(*([box["x"], box["y"]] for box in (before, uncovered.bounding_box())))
        < before["width"]
    )
    expect(page.locator(".label")).to_have_text("top cards · 47 piles")


@pytest.mark.parametrize("size", [(360, 560), (750, 340)])
def test_a_crowded_table_hides_nothing_that_matters(opened, size):
    game = cardlab.load_game("war", players=5, jokers=2)
    page, played = opened(game, {"viewport": sized(size)}, seed=3)
    page.add_style_tag(content=':root { font-family: "DejaVu Sans", Verdana }')
    page.evaluate("redraw()")
    for step in played.steps[1], next(s for s in played.steps if s.face_down and s.highlight):
        go_to(page, step)
        for part in page.locator(".card.marked, #plot .along").all():
            box = part.bounding_box()
            middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.8]
            on_top = (
                "(e, at) => at[1] > innerHeight || e.contains(document.elementFromPoint(...at))"
            )
            assert part.evaluate(on_top, middle)
        assert page.locator(".card.marked").last.bounding_box()["y"] < size[1]
    page.keyboard.press(" ")
    assert page.locator("#play").evaluate("(e) => e.scrollWidth <= e.clientWidth")


def test_keys_scroll_the_open_rules_and_leave_the_game(opened):
    page, _ = opened("war", {"viewport": sized(SIDEWAYS)}, seed=1)
    page.get_by_text("Rules", exact=True).click()
    expect(page.locator("#help > div")).to_be_focused()
    page.keyboard.press("PageDown")
    expect(page.locator("#help > div")).not_to_have_js_property("scrollTop", 0)
    assert at_step(page) == 1
    page.keyboard.press("Escape")
    page.keyboard.press("PageDown")
    assert at_step(page) == 2


def test_placed_piles_make_a_clock_face(opened):
    page, played = opened("clock", {"viewport": sized(PROJECTOR)}, seed=1)
    go_to(page, played.steps[5])
    *hours, middle, _ = (slot.bounding_box() for slot in page.locator(".slot").all())
    for hour, box in enumerate(hours, start=1):
        angle = math.atan2(box["x"] - middle["x"], middle["y"] - box["y"])
        assert round(angle / math.tau * 12) % 12 == hour % 12
    expect(page.locator(".pointed .label")).to_have_text(played.steps[5].pile.split()[1])


@pytest.mark.parametrize(("deck", "won"), [("AS 2H 3D 4S 5S 6S", True), ("AS 2H 3D 4S", False)])
def test_a_win_looks_like_one(opened, deck, won):
    page, _ = opened("solitaire", {"viewport": sized(PROJECTOR)}, deck=deck)
    table = page.locator("#table").bounding_box()
    assert table["width"] * table["height"] > 0.6 * math.prod(PROJECTOR)
    assert page.locator("#ribbon").is_hidden() and page.locator("#outcome").is_hidden()
    page.keyboard.press("End")
    assert page.locator("#ribbon").is_visible() == won
    expect(page.locator("#outcome")).to_have_class("win" if won else "loss")


def test_marks_and_backs_in_dark_and_forced_colours(opened):
    page, played = opened("solitaire", {"color_scheme": "dark"}, seed=1)
    assert style(page.locator("body"), "backgroundColor") == ["rgb(21, 23, 26)"]
    page.emulate_media(forced_colors="active")
    go_to(page, next(step for step in played.steps if step.leaving))
    for part in (".card", "#legend i"):
        marks = (page.locator(f"{part}.{mark}").first for mark in ("matching", "leaving"))
        assert [style(mark, "outlineStyle") for mark in marks] == [["double"], ["dashed"]]
    assert "gradient" in style(page.locator(".card.down").first, "backgroundImage")[0]


def test_an_abridged_game_says_so_and_its_slider_follows_its_graph(opened):
    page, played = opened(cardlab.load_game("war", copies=8, limit=3000), seed=1)
    before, step = played.steps[149:151]
    go_to(page, step)
    expect(page.locator("#skipped")).to_have_text(
        f"{step.number - before.number - 1} steps left out"
    )
    slider, cursor = page.get_by_role("slider"), page.locator("#cursor").bounding_box()
    page.keyboard.press("Home")
    page.mouse.click(cursor["x"] + 1, slider.bounding_box()["y"] + 10)
    assert abs(at_step(page) - step.number) <= step.number - before.number
    page.keyboard.press("End")
    assert page.locator("#skipped").is_hidden()


def test_a_loop_is_marked_on_the_graph(opened):
    page, played = opened(cardlab.load_game("war", pickup="as-laid", ranks=10, suits=1), seed=1)
    start, total = played.steps[-1].loop_start, len(played.steps)
    plot, loop = (page.locator(part).bounding_box() for part in ("#plot", "#loop"))
    assert loop["x"] - plot["x"] == pytest.approx(plot["width"] * (start - 1) / (total - 1), abs=1)
    assert page.locator("#plot .up").all_text_contents() == ["0", "10"]
    page.get_by_role("button", name="Loop start").click()
    assert at_step(page) == start


def test_two_thousand_rounds_make_a_small_file():
    played = cardlab.play(cardlab.load_game("war", copies=8, limit=2000), seed=1, html="game.html")
    assert played.measures["rounds"] == 2000 and not data_behind(played).abridged
    assert Path("game.html").stat().st_size < 2 * 10**6


def test_a_game_that_makes_its_own_cards_or_shows_one_twice(opened):
    class Copier(cardlab.Game):
        def play(self, table):
            table.show("made", lambda: [cardlab.Card(0, 1), None, cardlab.Card(2, 5)], "row")
            table.show(7, table.cards[:1] * 2, "row", at=(1, 0))
            for _ in range(3):
                yield cardlab.Move("Look.", [cardlab.Card(2, 5)], pile=7)
            return cardlab.Ending("won", {})

    page, _ = opened(Copier, deck="KS")
    drawn = page.evaluate(DRAWN)
    assert (drawn["piles"], drawn["highlight"]) == ([["5-H", "A-C"], ["K-S", "K-S"]], ["5-H"])
    assert (page.locator(".card").count(), page.locator(".gap").count()) == (4, 1)


def test_the_page_works_in_a_notebooks_frame(browser):
    page = browser.new_page()
    page.set_content(cardlab.play("clock", seed=1)._repr_html_())
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Forward").click()
    expect(frame.locator("#place")).to_contain_text("Step 2 of")
    page.close()


def test_the_page_names_no_game():
    for file in (ROOT / "src" / "cardlab" / "views" / "replay_page").iterdir():
        assert not re.findall(rf"(?i)\b({'|'.join(GAMES)})\b", file.read_text(encoding="utf-8"))


def test_users_text_stays_text(opened):
    text = "</script><script>console.log(1)</script><!-- $x$ ${title}"

    class Awkward(cardlab.Game):
        name = __doc__ = text
        outcomes = (text,)

        def play(self, table):
            table.show(text, table.cards, "hand", label=text)
            yield cardlab.Move(text, coin=text, label=text, event=text)
            return cardlab.Ending(text, {})

    page, _ = opened(Awkward, seed=1)
    parts = ("h1", "#sentence", ".label", "#coin", "#sign", "#extras", "figcaption", "details")
    for part in (*parts, "#outcome", "#ribbon"):
        expect(page.locator(part)).to_contain_text(text)
