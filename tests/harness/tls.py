"""Reaching a server by a made-up name, always over loopback."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from requests.adapters import HTTPAdapter

from webapp.access.certificates import CertifiedKey


class _Loopback(HTTPAdapter):
    """Connects to 127.0.0.1, but asks for the URL's name, and checks the certificate for it."""

    def build_connection_pool_key_attributes(self, request: Any, *arguments: Any) -> Any:
        place, options = super().build_connection_pool_key_attributes(request, *arguments)
        if place["scheme"] == "https":
            options["server_hostname"] = place["host"]
        return place | {"host": "127.0.0.1"}, options

    def send(self, request: Any, *arguments: Any, **options: Any) -> requests.Response:
        named = request.copy()
        named.headers.setdefault("Host", urlsplit(request.url).netloc)
        return super().send(named, *arguments, **options)


def device(trusting: Path) -> requests.Session:
    session = requests.Session()
    session.trust_env, session.verify = False, str(trusting)
    session.mount("http://", _Loopback())
    session.mount("https://", _Loopback())
    return session


def write_certificate(path: Path, name: str) -> Path:
    """A self-signed certificate with its key, as a user might bring."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    day, serial = timedelta(days=1), x509.random_serial_number()
    builder = x509.CertificateBuilder(
        subject, subject, key.public_key(), serial, now - day, now + day
    )
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False)
    path.write_text(CertifiedKey(key, builder.sign(key, hashes.SHA256())).pem())
    return path
