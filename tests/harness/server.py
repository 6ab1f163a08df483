"""A real `strokewise serve` process, for tests and benchmarks."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Self
from urllib.parse import urlsplit

import requests

STROKEWISE = [sys.executable, "-m", "webapp.cli"]


def eventually(holds: Callable[[], object], patience: float = 20) -> None:
    deadline = time.monotonic() + patience
    while not holds():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)


def strokewise_with(**constants: object) -> list[str]:
    """The program with some constants changed, as in `serving__connection__PATIENCE=1`."""
    lines = ["import os", "os.environ['OPENBLAS_NUM_THREADS'] = '1'", "import webapp.cli"]
    for name, value in constants.items():
        module, _, constant = f"webapp.{name.replace('__', '.')}".rpartition(".")
        lines += [f"import {module}", f"{module}.{constant} = {value!r}"]
    return [sys.executable, "-c", "; ".join([*lines, "webapp.cli.app()"])]


class Server:
    """Listens on a free loopback port, and on the same one after a restart.

    `link` signs the owner in, `url` does not, and `data` is a data folder of its own.
    """

    new_database: ClassVar[Callable[[], str] | None] = None  # `pytest --postgresql` sets this.

    def __init__(
        self,
        *options: object,
        program: Sequence[str] = STROKEWISE,
        port: int = 0,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self.data = Path(self._folder.name) / "data"
        self._command = [*program, "serve", "--no-browser", "--data", str(self.data)]
        self._command += map(str, options)
        # A developer's own settings could point a test at their real database.
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("STROKEWISE_")}
        if Server.new_database:
            self.environment["STROKEWISE_DATABASE"] = Server.new_database()
        self.environment |= environment or {}
        self._log = tempfile.TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115
        self.port = port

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
            command, stdout=subprocess.PIPE, stderr=self._log, text=True, env=self.environment
        )
        assert self.process.stdout
        with self.process.stdout as output:
            self.link = output.readline().strip()
        assert self.link, f"the server did not start:\n{self.log()}"
        address = urlsplit(self.link)
        self.url = f"{address.scheme}://{address.netloc}"
        self.port = self.port or address.port or 0

    def owner(self, session: requests.Session | None = None) -> requests.Session:
        """A signed-in HTTP client that sends the token against forgery."""
        session = session or requests.Session()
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
