"""Links to hand to other devices."""

from typing import NamedTuple

from flask import request

from webapp.access.addresses import current_addresses, host_name
from webapp.access.network import is_loopback


class PublicUrl(NamedTuple):
    url: str
    reachable: bool  # False if it works on this computer only.


def public_url(path: str) -> PublicUrl:
    """Where other devices find `path`, which is as `url_for` gives it. Call it in a request."""
    addresses, origin = current_addresses(), request.host_url.rstrip("/")
    # An address that has just worked for another device is better than a guess.
    if addresses.public_origin or is_loopback(host_name(origin)):
        origin = addresses.shared_origin() or origin
    return PublicUrl(origin + path, not is_loopback(host_name(origin)))
