"""What an operator can set, and the limits that hold for everyone."""

from dataclasses import dataclass

# Room for a stroke of the most points, with every channel at full precision.
MAX_MESSAGE_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8765
