"""The lab in Chromium: its speed, its start and its memory. Run `npm ci` first."""

import functools
import http.server
import os
import shutil
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from measuring import in_turn, ratio, row, table
from playwright.sync_api import Page, sync_playwright

import cardlab

ROOT = Path(__file__).parents[1]
ELEVENS = f"{ROOT / 'examples' / 'elevens.py'}:Elevens"
PYODIDE = ROOT / "node_modules" / "pyodide"

# The page's own clock, from the start of its loading until its first sign of Python.
READY = """() => new Promise((resolve) => {
  const look = () => document.querySelector("#python.ready") && resolve(performance.now() / 1000);
  new MutationObserver(look).observe(document, { attributes: true, subtree: true });
  look();
})"""
BARE = {
    "index.html": """<p id="python"></p><script>new Worker("worker.mjs", { type: "module" })
        .onmessage = () => python.className = "ready"</script>""",
    "worker.mjs": 'await (await import("./pyodide.mjs")).loadPyodide(); postMessage(1);',
}
# The form has no field for the engine, so this asks the worker as the page does.
IN_PYTHON = """async () => {
  const [{ ask }, { readForm }] = [await import("lab/python.js"), await import("lab/form.js")];
  const started = performance.now();
  await ask("run", { ...readForm(), games: "1000", engine: "readable" }, () => {}).done;
  return 1e6 / (performance.now() - started);
}"""
# From the click to the last figures.
PLAY = """() => new Promise((resolve) => {
  const [started, run] = [performance.now(), document.querySelector("#run")];
  const look = () => run.hidden || resolve((performance.now() - started) / 1000);
  new MutationObserver(look).observe(run, { attributes: true });
  run.click();
})"""


@contextmanager
def opened(address: str) -> Iterator[Page]:
    """In a browser of its own, which has nothing compiled."""
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CARDLAB_BROWSER", "chromium"))
        page = playwright.chromium.launch(executable_path=path).new_page()
        page.goto(address, wait_until="commit")
        yield page


@functools.cache
def lab_address() -> str:
    cardlab.lab(ELEVENS, html="lab.html", assets=ROOT / "node_modules")
    return Path("lab.html").resolve().as_uri()


def seconds_to_play(page: Page, games: int) -> float:
    page.fill("#games", str(games))
    seconds = page.evaluate(PLAY)
    assert f"--games {games}" in page.inner_text("#command")
    return float(seconds)


def lab_speed() -> None:
    table("Work", "In the lab, games a second", "Native compiled rules", "Ratio")
    work: list[tuple[str, int, dict[str, Any]]] = [
        ("solitaire", 2_000_000, {}),
        ("negotiation", 500_000, {}),
        (ELEVENS, 1_500_000, {}),
        ("war", 250_000, {}),
        ("solitaire", 600_000, {"shuffles": 7}),
    ]
    with opened(lab_address()) as page:
        page.evaluate(READY)
        for game, games, options in work:
            name = game.rpartition(":")[2]
            page.select_option("#game", label=name)
            page.select_option("#method", "riffle" if options else "")

            def in_the_lab(games: int = games) -> float:
                return games / seconds_to_play(page, games)

            def native(game: str = game, games: int = games, options: Any = options) -> float:
                started = time.perf_counter()
                cardlab.simulate(game, games, engine="compiled", workers=1, **options)
                return games / (time.perf_counter() - started)

            in_turn(1, in_the_lab, native)
            ours, theirs = in_turn(5, in_the_lab, native)
            speeds = (f"{statistics.median(each):,.0f}" for each in (ours, theirs))
            row(name + ", 7 riffles" * bool(options), *speeds, f"{ratio(ours, theirs):.2f}")

        page.select_option("#method", "")
        ours, pythons = in_turn(
            5, lambda: 2e6 / seconds_to_play(page, 2_000_000), lambda: page.evaluate(IN_PYTHON)
        )
    print(f"\nPython in the page plays {statistics.median(pythons):,.0f} solitaires a second.")
    print(f"The lab is {ratio(ours, pythons):,.0f} times as fast.")


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *said: object) -> None:
        pass


def lab_start() -> None:
    """Bare Pyodide is served from this machine, as its own files, with nothing to unpack."""
    shutil.copytree(PYODIDE, "bare")
    for name, text in BARE.items():
        Path("bare", name).write_text(text)
    shown, first_runs = [], []

    def bare() -> float:
        with opened(f"http://127.0.0.1:{server.server_port}/bare/") as page:
            return float(page.evaluate(READY))

    def lab() -> float:
        with opened(lab_address()) as page:
            ready = page.evaluate(READY)
            first_runs.append(seconds_to_play(page, 10**6))
            shown.append(
                page.evaluate('performance.getEntriesByName("controls")[0].startTime') / 1000
            )
            return float(ready)

    lab_address()
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), _Quiet) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        ours, bares = in_turn(7, lab, bare)
        server.shutdown()
    table("Seconds until", "Median")
    for what, times in {
        "the rules and controls show": shown,
        "bare Pyodide is ready": bares,
        "the lab is ready": ours,
        "a first million solitaires are played, from then": first_runs,
    }.items():
        row(what, f"{statistics.median(times):.2f}")
    print(f"\nThe lab takes {ratio(ours, bares):.2f} times as long as bare Pyodide.")


def lab_memory() -> None:
    """Of the process that has the page and its worker. Shared libraries are counted in full."""

    def megabytes() -> str:
        browser = psutil.Process().children(recursive=True)
        pages = (each for each in browser if "--type=renderer" in " ".join(each.cmdline()))
        return f"{max(each.memory_info().rss for each in pages) / 1e6:.0f}"

    table("After", "Resident MB")
    with opened(lab_address()) as page:
        page.evaluate(READY)
        row("starting", megabytes())
        for games in (10**6, 10**7, 5 * 10**7):
            seconds_to_play(page, games)
            row(f"{games:,} solitaires", megabytes())
        for label in page.locator("#game option").all_text_contents():
            page.select_option("#game", label=label)
            seconds_to_play(page, 50_000)
        row("every game in the page", megabytes())
