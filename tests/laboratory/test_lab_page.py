"""The lab in a real browser, from a file, with the network off. Python takes seconds to start."""

import csv
import http.server
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import ROOT
from playwright.sync_api import expect

import cardlab

pytestmark = pytest.mark.slow

AWKWARD = "</script><img src=x onerror=console.log(1)> $x ${y}"
GAME = f"""import cardlab

class Awkward(cardlab.Game):
    name = __doc__ = "={AWKWARD}"
    outcomes = (name, "lost")

    def play(self, table):
        yield cardlab.Move(self.name)
        return cardlab.Ending(self.outcomes[table.cards[0].is_red()], {{}})
"""


@pytest.fixture(scope="module")
def lab_file(tmp_path_factory, node_modules):
    folder = tmp_path_factory.mktemp("lab")
    (folder / "awkward.py").write_text(GAME)
    game = f"{folder / 'awkward.py'}:Awkward"
    cardlab.lab(game, html=folder / "lab.html", assets=node_modules)
    return folder / "lab.html"


@pytest.fixture
def page(browser, lab_file):
    """Any error or request fails the test."""
    troubles = []
    expect.set_options(timeout=120_000)
    with browser.new_context(offline=True) as context:
        context.set_default_timeout(120_000)
        context.on("request", lambda each: each.url.startswith("http") and troubles.append(each))
        page = context.new_page()
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(str(error)))
        page.goto(lab_file.as_uri())
        yield page
    assert troubles == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def play(page, games):
    kept = page.locator("#runs tr").count()
    page.get_by_label("Games", exact=True).fill(games)
    press(page, "Play")
    expect(page.locator("#runs tr")).to_have_count(kept + 1)


def write(page, code):
    page.locator("#code .ace_content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    return Path(download.value.path()).read_text(encoding="utf-8-sig")


def test_a_first_visit(page, lab_file):
    assert lab_file.stat().st_size < 15 * 10**6 and str(ROOT) not in lab_file.read_text("utf-8")
    for licence in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Ajax.org"):
        expect(page.locator("footer")).to_contain_text(licence)
    expect(page.locator("#rules")).to_contain_text("If all four share a suit")

    page.locator("#seed").fill("1")
    play(page, "200k")
    run = cardlab.simulate("solitaire", 200_000, seed=1)
    expect(page.locator("#facts")).to_contain_text(f"Games won{run.wins:,}")
    expect(page.locator("#exact")).to_contain_text("0.319050%")
    assert ElementTree.fromstring(saved(page, "Save this chart")).tag.endswith("svg")

    press(page, "The first win")
    replay = page.frame_locator("#replay")
    replay.get_by_role("button", name="Last step").click()
    expect(replay.locator("#outcome")).to_contain_text("won")
    page.keyboard.press("Escape")
    expect(page.locator("#viewer")).to_be_hidden()

    page.get_by_text("Change the rules").click()
    page.get_by_label("window").fill("1")
    expect(page.locator("#key-window-mistake")).to_contain_text("from 2 to 8")
    expect(page.locator("#earlier")).to_be_visible()

    page.get_by_label("Game", exact=True).select_option(label=f"={AWKWARD}")
    play(page, "1000")
    for part in ("#question", "#rules", "#about", "#runs", "#lead-name"):
        expect(page.locator(part)).to_contain_text(AWKWARD)
    awkward, solitaire = csv.DictReader(saved(page, "Save this table").splitlines())
    assert (awkward["game"], solitaire["wins"]) == (f"'={AWKWARD}", str(run.wins))
    for width in (360, 1920):
        page.set_viewport_size({"width": width, "height": 640})
        expect(page.locator("html")).to_have_js_property("scrollWidth", width)


def test_code_is_edited_stopped_and_kept(page):
    press(page, "Change a rule in Python")
    write(page, "def mine(table):\n    return tabel.cards\n")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#code-mistake")).to_contain_text("line 2: NameError")
    expect(page.locator(".ace_gutter-cell.ace_error, .ace_icon.ace_error")).to_have_count(1)
    write(page, "def mine(table)\n")
    expect(page.locator("#code-mistake")).to_contain_text("SyntaxError")
    assert "importlib" not in page.inner_text("#code-mistake")

    code = "def mine(table):\n    while {card.rank for card in table.cards[:3]} == {1}:\n"
    code += "        pass\n    return True\n"
    write(page, code)
    page.locator("#seed").fill("7")  # Its first three aces come after 2,000 games.
    press(page, "Play")
    expect(page.locator("#facts")).to_contain_text("Games played2,")
    press(page, "Stop")
    expect(page.locator("#runs tr")).to_have_count(1)
    expect(page.locator("#notes")).to_contain_text("may never end")
    play(page, "100")  # A new worker has taken over.

    other = page.context.new_page()
    other.goto(page.url)
    write(page, code := code + "# This is newer than the other tab's.\n")
    other.locator("#games").fill("200")
    other.close()
    press(page, "Go back to the first code")  # Playwright answers no to the question.
    page.reload()
    expect(page.locator("#seed")).to_have_value("7")
    expect(page.locator("#runs tr")).to_have_count(2)
    assert saved(page, "Save the code") == code


def test_it_works_from_a_host_and_can_send_nothing(browser, lab_file):
    asked = []

    class Host(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()
            self.wfile.write(lab_file.read_bytes())

    with http.server.HTTPServer(("127.0.0.1", 0), Host) as host, browser.new_context() as context:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        address, page = f"http://127.0.0.1:{host.server_port}/", context.new_page()
        page.goto(address)
        press(page, "Change a rule in Python")
        write(
            page,
            "import js\nrequest = js.XMLHttpRequest.new()\n"
            f"request.open('GET', '{address}more', False)\nrequest.send()\n",
        )
        expect(page.locator("#code-mistake")).to_contain_text("line 4", timeout=120_000)
        host.shutdown()
    assert asked == ["/"]
