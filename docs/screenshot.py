"""Takes the README's screenshot of the canvas's demonstration: uv run python docs/screenshot.py"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.harness.browser import launch
from tests.harness.canvas import Canvas
from tests.harness.server import Server

with Server() as server, sync_playwright() as playwright:
    page = launch(playwright).new_page(
        viewport={"width": 1180, "height": 640}, device_scale_factor=1.5
    )
    canvas = Canvas(page, server.link)
    page.get_by_text("Watch a demonstration").click()
    page.wait_for_function("(pad) => pad.drawing.strokes[5]?.final", arg=canvas.pad)
    canvas.wait_until_saved()
    page.wait_for_function("(pad) => pad.desk.suggestion !== undefined", arg=canvas.pad)
    page.screenshot(path=Path(__file__).with_suffix(".png"))
