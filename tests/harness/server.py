"""A real `strokewise serve` process, for tests and benchmarks."""

import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import requests

STROKEWISE = [sys.executable, "-m", "webapp.cli"]


class Server:
    """Listens on a free loopback port, and on the same one after a restart.

    `link` signs the owner in, `url` does not, and `data` is a data folder of its own.
    """

    def __init__(self, *options: str, program: Sequence[str] = STROKEWISE) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self.data = Path(self._folder.name) / "data"
        self._command = [*program, "serve", "--no-browser", "--data", str(self.data), *options]
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.port = 0

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._log.close()
        self._folder.cleanup()

    def start(self) -> None:
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self._log, text=True
        )
        assert self.process.stdout
        with self.process.stdout as output:
            self.link = output.readline().strip()
        assert self.link, f"the server did not start:\n{self.log()}"
        address = urlsplit(self.link)
        self.url = f"{address.scheme}://{address.netloc}"
        self.port = address.port or 0

    def owner(self) -> requests.Session:
        """A signed-in HTTP client that sends the token against forgery."""
        session = requests.Session()
        token = re.search(r'name="csrf-token" content="(.+?)"', session.get(self.link).text)
        assert token
        session.headers["X-CSRFToken"] = token[1]
        return session

    def interrupt(self) -> int:
        """Press Ctrl-C, and return the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(timeout=10)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def log(self) -> str:
        self._log.seek(0)
        return self._log.read()
