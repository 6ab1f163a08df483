"""Times the canvas in a headless browser: pen-up to the reading, and the pace of frames.

uv run python benchmarks/canvas.py strokes.jsonl.gz
"""

from pathlib import Path

import numpy as np
import typer
from playwright.sync_api import sync_playwright

from benchmarks.timing import print_times, spread_of_strokes
from tests.harness.browser import Pointer, launch
from tests.harness.canvas import Canvas
from tests.harness.channel import Ink
from tests.harness.ink import scribble
from tests.harness.server import Server

TIME_PEN_UPS = """(pad) => {
  window.penUps = [];
  let lifted;
  addEventListener("pointerup", () => { lifted = performance.now(); }, { capture: true });
  pad.drawing.changed.listen(({ kind, stroke }) => {
    if (kind === "update" && stroke.final) penUps.push(performance.now() - lifted);
  });
}"""
# Feeds the pen tool directly, since pointer events would take minutes to bring this many samples.
TIME_LAST_FRAMES = """async (pad, { x, y, t }) => {
  const samples = x.map((x, i) => ({ x, y: y[i], t: t[i], pressure: 0.5, tilt_x: 0, tilt_y: 0 }));
  const gesture = pad.pen.tool({ pointerType: "pen", buttons: 1, inkPoint: samples.shift() });
  const frames = [];
  while (samples.length > 0) {
    const start = performance.now();
    gesture.move(samples.splice(0, samples.length > 700 ? 250 : 4));
    await new Promise(requestAnimationFrame);
    frames.push(performance.now() - start);
  }
  gesture.cancel();
  return frames.slice(-100);
}"""


def main(file: Path, count: int = 40) -> None:
    """Draws COUNT strokes spread over FILE, then a short and a long scribble over them."""
    with Server() as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1280, "height": 800})
        canvas, pen = Canvas(page, server.url), Pointer(page)
        canvas.pad.evaluate(TIME_PEN_UPS)
        for earlier, ink in enumerate(spread_of_strokes(file, count)):
            pen.draw(on_screen(ink))
            # Not for the reading card, which ink as small as a letter does not get.
            page.wait_for_function("(earlier) => penUps.length > earlier", arg=earlier)
        rows = {"pen-up to reading": page.evaluate("penUps")}
        for points in (500, 20_000):
            frames = canvas.pad.evaluate(TIME_LAST_FRAMES, on_screen(scribble(points)))
            rows[f"frame to frame, {points:,} points"] = frames
    print_times(rows)


def on_screen(ink: Ink) -> Ink:
    x, y = np.array(ink["x"]), np.array(ink["y"])
    scale = 600 / max(600, np.ptp(x), np.ptp(y))
    return ink | {
        "x": (100 + scale * (x - x.min())).tolist(),
        "y": (80 + scale * (y - y.min())).tolist(),
    }


if __name__ == "__main__":
    typer.run(main)
