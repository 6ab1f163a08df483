"""The names that this server answers to, and the address that it hands out."""

from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

from flask import current_app

from algorithms.errors import InputError
from webapp.access import network
from webapp.config import Settings

DEFAULT_PORTS = {"http": 80, "https": 443}


class ServerAddresses:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.public_origin = _checked_origin(settings.public_url) if settings.public_url else None
        self.certified: Sequence[str] = ()  # The names in a certificate of the user's own.
        self._proxies = [_checked_network(proxy) for proxy in settings.proxies]
        self.refresh()

    def refresh(self) -> None:
        """A laptop changes network while it serves, so this is called every few seconds."""
        host = self.settings.host.lower()
        if network.is_everywhere(host):
            self.hosts = network.local_addresses(with_ipv6=host == "::")
        else:
            self.hosts = [] if network.is_loopback(host) else [host]
        self.names = [*self.hosts, *(network.machine_names() if self.hosts else [])]
        if self.public_origin:
            self.names.append(host_name(self.public_origin))

    def answers_to(self, name: str) -> bool:
        if network.is_loopback(name) or name in self.names:
            return True
        return name in self.certified or f"*.{name.partition('.')[2]}" in self.certified

    def is_proxy(self, peer: str) -> bool:
        if (address := network.address_of(peer)) is None:
            return False
        return address.is_loopback or any(address in proxies for proxies in self._proxies)

    def shared_origin(self) -> str | None:
        """Where other devices find this server, if they can."""
        if self.public_origin or not self.hosts:
            return self.public_origin
        named = [name for name in self.certified if "*" not in name]
        return self.origin_at(next((n for n in named if not network.is_loopback(n)), self.names[0]))

    def shared_address(self) -> str | None:
        """The host of that origin, if it is an address of this computer."""
        name = host_name(self.shared_origin() or "")
        return name if name in self.hosts and network.address_of(name) else None

    def own_origin(self) -> str:
        """Browsers count plain HTTP on loopback as secure, so the owner meets no warning."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.settings.host, self.settings.host)
        return self.origin_at(host, plain=network.is_loopback(host))

    def origin_at(self, name: str, *, plain: bool = False) -> str:
        scheme = "https" if self.settings.serves_https and not plain else "http"
        return _origin(scheme, name, self.settings.port)


def current_addresses() -> ServerAddresses:
    addresses: ServerAddresses = current_app.extensions["addresses"]
    return addresses


def host_name(url: str) -> str:
    return urlsplit(url).hostname or ""


def _origin(scheme: str, name: str, port: int | None) -> str:
    """As a browser writes it."""
    host = f"[{name}]" if ":" in name else name
    return f"{scheme}://{host}" + ("" if port in (None, DEFAULT_PORTS[scheme]) else f":{port}")


def _checked_origin(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
        if parts.scheme in DEFAULT_PORTS and parts.hostname and not extras:
            return _origin(parts.scheme, parts.hostname.encode("idna").decode(), parts.port)
    except ValueError:
        pass
    message = "--public-url must be like https://draw.example.org, with a scheme and no path"
    raise InputError("invalid_setting", message)


def _checked_network(proxy: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(proxy, strict=False)
    except ValueError:
        message = f"--proxy must be an address, or a network like 10.0.0.0/24, not {proxy!r}"
        raise InputError("invalid_setting", message) from None
