"""Finds an installed browser, and draws in it through Chromium's own input pipeline."""

import os
import shutil
import time

from playwright.sync_api import Browser, Error, Page, Playwright

from tests.harness.channel import Ink

NO_BROWSER = "no Chromium or Chrome was found; install one, or set STROKEWISE_BROWSER to its path"


def launch(playwright: Playwright) -> Browser:
    """Raises FileNotFoundError if there is no browser."""
    names = [os.environ.get("STROKEWISE_BROWSER"), "chromium", "chromium-browser", "google-chrome"]
    if path := next(filter(None, (shutil.which(name) for name in names if name)), None):
        return playwright.chromium.launch(executable_path=path)
    try:
        return playwright.chromium.launch(channel="chrome")  # Its home on macOS and Windows.
    except Error:
        raise FileNotFoundError(NO_BROWSER) from None


class Pointer:
    """A "pen", "touch" or "mouse", with each sample's own time, pressure and tilt."""

    def __init__(self, page: Page, kind: str = "pen") -> None:
        self._session = page.context.new_cdp_session(page)
        self._kind = kind

    def draw(self, ink: Ink) -> None:
        self.press(ink)
        self.move()
        self.lift()

    def press(self, ink: Ink) -> None:
        self._ink, self._index, self._started = ink, 0, time.time()
        self._send("mousePressed", "touchStart")

    def move(self, stop: int | None = None) -> None:
        """Go on through the samples before index `stop`."""
        for index in range(len(self._ink["x"]))[self._index + 1 : stop]:
            self._index = index
            self._send("mouseMoved", "touchMove")

    def lift(self) -> None:
        self._send("mouseReleased", "touchEnd")

    def cancel(self) -> None:
        """What the system does to a touch that it takes for a palm or a gesture."""
        self._session.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})

    def _send(self, mouse_event: str, touch_event: str) -> None:
        sample = {name: values[self._index] for name, values in self._ink.items()}
        elapsed = sample["t"] - self._ink["t"][0] if "t" in sample else 8 * self._index
        timing = {"timestamp": self._started + elapsed / 1000}
        point = {"x": sample["x"], "y": sample["y"], "force": sample.get("pressure", 0.5)}
        if self._kind == "touch":
            touch = {
                "type": touch_event,
                "touchPoints": [] if touch_event == "touchEnd" else [point],
            }
            self._session.send("Input.dispatchTouchEvent", touch | timing)
            return
        mouse = {
            "type": mouse_event,
            "pointerType": self._kind,
            "button": "left",
            "buttons": int(mouse_event != "mouseReleased"),
            "tiltX": sample.get("tilt_x", 0),
            "tiltY": sample.get("tilt_y", 0),
        }
        self._session.send("Input.dispatchMouseEvent", mouse | point | timing)
