"""The lab in a headless browser, from a change until the page is laid out again."""

from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import SCALES, print_medians
from benchmarks.workload import Workload
from tests.harness.browser import launch
from tests.harness.channel import Ink
from tests.harness.server import Server

STROKES = 20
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


def run(workload: Workload) -> None:
    with Server() as server, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.goto(f"{server.url}/lab")
        times = [_times(page, workload.inks(STROKES, density)) for density in SCALES]
    print_medians("Browser", "A stroke's points", times)


def _times(page: Page, inks: list[Ink]) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {}
    for ink in inks:
        stroke = {name: ink[name] for name in "xyt" if name in ink}
        changes = {
            "A new stroke": {"stroke": stroke, "settings": {}},
            "A slider": {"settings": {"mergecf": {"window": 3}}},
            "A step": {"step": 0},
            "Pointing": {"mark": 20},
        }
        for name, change in changes.items():
            times.setdefault(name, []).append(page.evaluate(TIME_CHANGE, change))
    return times
