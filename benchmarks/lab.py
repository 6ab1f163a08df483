"""Times the lab page in a headless browser, from a change of its state to the redrawn page.

uv run python benchmarks/lab.py strokes.jsonl.gz
"""

from pathlib import Path

import typer
from playwright.sync_api import sync_playwright

from benchmarks.timing import print_times, spread_of_strokes
from tests.harness.browser import launch
from tests.harness.server import Server

TIME_CHANGE = """async (changes) => {
  const { state } = await import("/static/js/pages/lab.js");
  const lab = document.querySelector(".lab");
  await new Promise(requestAnimationFrame);
  const started = performance.now();
  state.set(changes);
  while (lab.hasAttribute("data-busy")) {
    await new Promise((seen) => {
      const observer = new MutationObserver(() => seen(observer.disconnect()));
      observer.observe(lab, { attributes: true });
    });
  }
  lab.getBoundingClientRect();
  return performance.now() - started;
}"""


def main(file: Path, count: int = 100) -> None:
    times: dict[str, list[float]] = {}
    with Server() as server, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.goto(f"{server.url}/lab")
        for ink in spread_of_strokes(file, count):
            stroke = {name: ink[name] for name in "xyt" if name in ink}
            changes = {
                "A new stroke": {"stroke": stroke, "settings": {}},
                "A slider": {"settings": {"mergecf": {"window": 3}}},
                "A step": {"step": 0},
                "Pointing": {"mark": 20},
            }
            for name, change in changes.items():
                times.setdefault(name, []).append(page.evaluate(TIME_CHANGE, change))
    print_times(times)


if __name__ == "__main__":
    typer.run(main)
