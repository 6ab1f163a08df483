"""Runs the examples in the README and in docs/interfaces.md, as they are written."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.harness.ink import circle
from tests.harness.server import STROKEWISE, Server
from webapp.cli import app

ROOT = Path(__file__).parents[1]
PAGES = {name: (ROOT / name).read_text("utf-8") for name in ("README.md", "docs/interfaces.md")}
USUAL_ADDRESS = "http://127.0.0.1:8765"
# Installing and testing are .ci/run's own steps, and serving has its own test below.
SETUP = re.compile(r"\b(pip install|venv|pytest|strokewise serve)\b")
# What each example must print, by words that only it has. A new example needs an entry.
PRINTS = {
    "recognize -": r"#1 +0 +polyline +triangle .* 1 2\n",
    "result.shape,": r"^triangle \[1, 2\]\n$",
    "read_samples(": r"^polyline \(Corner\(index=1, .*\n\(PageShape\(shape='circle'",
    "/api/recognize?": r'"corners":\[\{"index":1,.*"primitive":"polyline"',
    "SimpleClient": r"(?s)'stroke:preview'.*'primitive': 'line'.*\n.*'primitive': 'polyline'",
}


def blocks(language):
    pattern = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
    found = (block for text in PAGES.values() for block in pattern.findall(text))
    return [code for kind, code in found if kind == language]


EXAMPLES = [("python", code) for code in blocks("python")]
EXAMPLES += [("sh", code) for code in blocks("sh") if not SETUP.search(code)]


def test_every_example_has_an_expected_output():
    keys = [[key for key in PRINTS if key in code] for _, code in EXAMPLES]
    assert sorted(keys) == [[key] for key in sorted(PRINTS)]


@pytest.mark.parametrize("key", PRINTS)
def test_an_example_prints_what_it_should(key, server, tmp_path):
    ((language, code),) = (example for example in EXAMPLES if key in example[1])
    if language == "sh" and not (
        shutil.which("sh") and ("curl" not in code or shutil.which("curl"))
    ):
        (pytest.fail if "CI" in os.environ else pytest.skip)("this example needs sh and curl")
    (tmp_path / "ink.jsonl").write_text(json.dumps({"strokes": [circle()]}))
    code = code.replace(USUAL_ADDRESS, server.url)
    code = code.replace("uv run strokewise", shlex.join(STROKEWISE))
    command = [sys.executable if language == "python" else "sh", "-c", code]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    assert re.search(PRINTS[key], done.stdout), done.stdout


def test_the_link_that_serve_prints_opens_a_board():
    with Server() as server:
        assert "/boards/" in server.owner().get(server.link).url


@pytest.mark.parametrize("usage", [line for code in blocks("") for line in code.splitlines()])
def test_the_synopsis_names_real_commands_and_options(usage):
    words = re.match(r"strokewise((?: [a-z]+)+)", usage.replace("KIND", "rubine"))[1].split()
    done = CliRunner().invoke(app, [*words, "--help"])
    assert done.exit_code == 0
    assert set(re.findall(r"--[\w-]+", usage)) <= set(re.findall(r"--[\w-]+", done.stdout))


def test_the_error_shown_is_the_error_given(server):
    body = {"strokes": [{"x": [0, 1], "y": [0]}]}
    answer = server.owner().post(f"{server.url}/api/recognize", json=body).json()
    assert answer in map(json.loads, blocks("json"))
