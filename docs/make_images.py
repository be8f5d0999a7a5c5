"""Make the README's pictures: python docs/make_images.py. It needs Chromium, and npm ci."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import cardlab

IMAGES = Path(__file__).parent / "images"


def chart() -> None:
    plot = IMAGES / "shuffles.png"
    cardlab.compare("solitaire", vary="shuffles=1..10", games="10M", seed=1, plot=plot)


def replay() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        file = Path(scratch) / "replay.html"
        played = cardlab.play("negotiation", seed=2, html=file)
        step = next(step for step in played.steps[40:] if step.face_down)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 720}, reduced_motion="reduce")
        page.goto(file.as_uri())
        page.get_by_role("slider").fill(str(step.number))
        page.get_by_role("slider").blur()
        page.screenshot(path=IMAGES / "replay.png")


def lab() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        file = Path(scratch) / "lab.html"
        cardlab.lab(html=file, assets=IMAGES.parents[1] / "node_modules")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(file.as_uri())
        page.fill("#seed", "1")
        page.keyboard.press("Enter")
        page.wait_for_selector("#runs tr")
        page.locator("#seed").blur()
        page.screenshot(path=IMAGES / "lab.png")


if __name__ == "__main__":
    chart()
    replay()
    lab()
