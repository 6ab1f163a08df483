"""What the commands that train a network share."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


def require_torch() -> None:
    from algorithms.errors import InputError

    if find_spec("torch") is None:
        message = "training needs PyTorch: `uv sync --extra train`, or `pip install '.[train]'`"
        raise InputError("missing_extra", message)


def training_bars() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    return Progress(console=Console(stderr=True))
