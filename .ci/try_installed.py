"""Uses an installed `strokewise`, given by its path, from outside the checkout."""

import json
import os
import subprocess
import sys
import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.harness.browser import Pointer, launch
from tests.harness.canvas import Canvas
from tests.harness.ink import triangle
from tests.harness.server import Server

strokewise = sys.argv[1]
with tempfile.TemporaryDirectory() as elsewhere:
    os.chdir(elsewhere)
    sample = json.dumps({"strokes": [triangle()]})
    table = subprocess.check_output([strokewise, "recognize", "-"], input=sample, text=True)
    assert "triangle" in table, table

    with Server(program=[strokewise]) as server, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        canvas = Canvas(page, server.link)
        Pointer(page).draw(triangle())
        canvas.wait_for_reading()
        expect(page.locator(".reading-name")).to_have_text("Triangle")
print("It recognises a triangle on the command line and on the canvas.")
