"""Times the canvas in a headless browser: pen-up to the reading, and the script's work a frame.

uv run python benchmarks/canvas.py strokes.jsonl.gz
"""

from pathlib import Path

import typer
from playwright.sync_api import sync_playwright

from benchmarks.timing import print_times, spread_of_strokes
from tests.harness.browser import Pointer, launch
from tests.harness.canvas import Canvas
from tests.harness.channel import Ink
from tests.harness.ink import circle, scribble
from tests.harness.server import Server

PROBES = """(pad) => {
  window.times = { penUp: [], frames: new Map() };
  let lifted;
  addEventListener("pointerup", () => { lifted = performance.now(); }, { capture: true });
  pad.drawing.changed.listen(({ kind, stroke }) => {
    if (kind === "update" && stroke.final) times.penUp.push(performance.now() - lifted);
  });
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request((frame) => {
    const start = performance.now();
    callback(frame);
    times.frames.set(frame, (times.frames.get(frame) ?? 0) + performance.now() - start);
  });
}"""
# Pointer events would take minutes to deliver this many samples.
BEGIN_LONG_STROKE = """(pad, { x, y, t }) => {
  const samples = x.map((x, i) => ({ x, y: y[i], t: t[i], pressure: 0.5, tilt_x: 0, tilt_y: 0 }));
  const gesture = pad.pen({ pointerType: "pen", buttons: 1, sample: samples[0] });
  gesture.move(samples.slice(1));
  pad.tool = () => gesture;
}"""
TAKE_FRAMES = "() => { const all = [...times.frames.values()]; times.frames.clear(); return all; }"


def main(file: Path, count: int = 40) -> None:
    """Draws COUNT strokes spread over FILE, then goes on with a stroke of 20,000 points."""
    with Server() as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1600, "height": 1000})
        canvas, pen = Canvas(page, server.link), Pointer(page)
        canvas.pad.evaluate(PROBES)
        for ink in spread_of_strokes(file, count):
            draw(pen, on_screen(ink))
            canvas.wait_for_reading()
        rows = {"pen-up to reading": page.evaluate("times.penUp")}
        rows["script in a frame"] = page.evaluate(TAKE_FRAMES)

        canvas.pad.evaluate(BEGIN_LONG_STROKE, scribble(20_000))
        canvas.wait_for_reading("preview")
        page.evaluate(TAKE_FRAMES)
        draw(pen, circle(200))
        rows["script in a frame, after 20,000 points"] = page.evaluate(TAKE_FRAMES)
    print_times(rows)


def draw(pen: Pointer, ink: Ink) -> None:
    pen.press(ink)
    for stop in range(4, len(ink["x"]) + 4, 4):  # A 240 Hz pen on a 60 Hz screen.
        pen.rush(stop)
    pen.lift()


def on_screen(ink: Ink) -> Ink:
    left, top = min(ink["x"]), min(ink["y"])
    return ink | {"x": [x - left + 100 for x in ink["x"]], "y": [y - top + 100 for y in ink["y"]]}


if __name__ == "__main__":
    typer.run(main)
