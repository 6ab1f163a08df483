"""Links to hand to other devices."""

from typing import NamedTuple
from urllib.parse import urlsplit

from flask import request

from webapp.security import is_loopback


class PublicUrl(NamedTuple):
    url: str
    reachable: bool  # False if it works on this computer only.


def public_url(path: str) -> PublicUrl:
    """Where other devices find `path`, which is as `url_for` gives it. Call it in a request."""
    origin = request.host_url.rstrip("/")
    return PublicUrl(origin + path, not is_loopback(urlsplit(origin).hostname or ""))
