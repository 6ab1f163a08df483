"""What a release stored, and the ways to look at it from outside.

`freeze.py` looks with the release's own code, and the tests look again with today's.
"""

import json
import shutil
import subprocess
from base64 import b64decode
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from tests.harness.boards import joined, log_of
from tests.harness.canvas import Canvas
from tests.harness.server import STROKEWISE, Server

WINDOW = {"width": 1100, "height": 700}
# The ink alone, without the paper and the controls, whose looks are free to change.
PAINTED = """async () => {
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const layers = [...document.querySelectorAll(".workspace > .sketchpad canvas")];
  const picture = document.createElement("canvas");
  [picture.width, picture.height] = [layers[0].width, layers[0].height];
  for (const layer of layers) picture.getContext("2d").drawImage(layer, 0, 0);
  return picture.toDataURL().split(",")[1];
}"""
# Keys to press on the board "Plan", which bring out what its picture hides.
KEYS = {
    "opened": [],
    "redone": ["Control+Shift+z"],
    "undone": ["Control+z"] * 4,
    "untidied": ["Control+a", "i", "Escape"],
}


class Release:
    def __init__(self, folder):
        self.folder = folder

    def __str__(self):
        return self.folder.name

    @cached_property
    def facts(self):
        """Its boards' ids, its links, and the like."""
        return self.read("facts")

    @cached_property
    def default_answers(self):
        return self.answers()

    def read(self, name):
        return json.loads((self.folder / f"{name}.json").read_bytes())

    @contextmanager
    def served(self):
        """A server on a copy of the data folder."""
        server = Server()
        shutil.copytree(self.folder / "data", server.data)
        with server:
            yield server
            assert "Traceback" not in server.log()

    def browser_state(self, server):
        """Playwright's `storage_state`, moved to this server's port."""
        kept = self.read("browser")
        storage = [{"name": name, "value": value} for name, value in kept["storage"].items()]
        cookies = [cookie | {"domain": "127.0.0.1", "expires": -1} for cookie in kept["cookies"]]
        return {"cookies": cookies, "origins": [{"origin": server.url, "localStorage": storage}]}

    def kept_trials(self):
        """The participant's unsent trials, and then their drawing in progress."""
        storage = self.read("browser")["storage"]
        keys = sorted((key for key in storage if key.startswith("study:")), key=lambda key: key[-1])
        return [json.loads(storage[key]) for key in keys]

    def answers(self, *options):
        """What the command line makes of the questions, with these methods."""
        questions = self.folder / "questions.jsonl"
        lines = run("recognize", questions, "--format", "jsonl", *options).splitlines()
        return [json.loads(line) for line in lines]

    def model_options(self, kind):
        roles = {"learned": ["--corners", "--primitives"], "css": ["--corners"]}
        model = self.folder / "models" / f"{kind}.model"
        return [word for role in roles.get(kind, ["--primitives"]) for word in (role, model)]


RELEASES = [Release(data.parent) for data in sorted(Path(__file__).parent.glob("*/data"))]


def run(*arguments):
    command = [*STROKEWISE, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def open_board(page, server, board):
    page.context.request.get(server.link)
    return Canvas(page, f"{server.url}/boards/{board}")


def picture(canvas, keys=()):
    """The board as a PNG, once these keys have been pressed."""
    for key in keys:
        canvas.page.keyboard.press(key)
    canvas.wait_until_saved()
    return b64decode(canvas.page.evaluate(PAINTED))


def history(server, board):
    """Who changed the board and when, and the raw ink that they added."""
    with joined(server, server.owner(), board) as channel:
        return [
            {name: entry[name] for name in ("seq", "author", "at")}
            | {"ink": [item["ink"] for item in entry["change"].get("add", []) if "ink" in item]}
            for entry in log_of(channel)
        ]


def exported(server, study):
    lines = run("study", "export", study, "-", "--everything", "--data", server.data).splitlines()
    return [json.loads(line) for line in lines]
