"""What an operator can set, and the limits that hold for everyone."""

from dataclasses import dataclass, field
from pathlib import Path

# Room for a stroke of the most points, with every channel at full precision.
MAX_MESSAGE_BYTES = 16 * 2**20


def default_data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("strokewise", appauthor=False)


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8765
    data: Path = field(default_factory=default_data_folder)
    # An SQLAlchemy URL, which may hold a password. Without one, SQLite in the data folder.
    database_url: str | None = field(default=None, repr=False)
