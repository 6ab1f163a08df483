"""Where the server of a data folder last listened, for commands that print links to it."""

from contextlib import suppress
from pathlib import Path

from algorithms.errors import InputError
from webapp.config import Settings
from webapp.storage.folder import private_file

FILE_NAME = "address.txt"


def remember_address(folder: Path, url: str) -> None:
    with suppress(OSError, InputError):  # A read-only folder is no reason not to serve.
        private_file(folder, FILE_NAME).write_text(url, encoding="utf-8")


def last_address(folder: Path) -> str:
    try:
        return (folder / FILE_NAME).read_text(encoding="utf-8").strip()
    except OSError:
        return f"http://{Settings.host}:{Settings.port}/"
