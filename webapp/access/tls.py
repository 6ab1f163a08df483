"""The certificate in use: the user's own or ours, loaded again whenever it changes."""

from pathlib import Path
from ssl import PROTOCOL_TLS_SERVER, SSLError

from cryptography import x509
from gevent.ssl import SSLContext

from algorithms.errors import InputError
from webapp.access.addresses import ServerAddresses
from webapp.access.certificates import names_in, server_certificate


class Tls:
    def __init__(self, addresses: ServerAddresses) -> None:
        self._addresses = addresses
        self._loaded: list[bytes] = []
        self.renew()

    def renew(self) -> None:
        """If this raises, the certificate that was in use stays."""
        addresses, settings = self._addresses, self._addresses.settings
        certificate = settings.certificate or server_certificate(
            settings.data, addresses.names, addresses.shared_address()
        )
        key = settings.private_key or certificate
        contents = [_read(certificate), _read(key)]
        if contents != self._loaded:
            self.context, self._loaded = _context(certificate, key), contents
            if settings.certificate:
                addresses.certified = names_in(x509.load_pem_x509_certificate(contents[0]))


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError("unreadable_file", f"{path}: {error.strerror}") from None


def _context(certificate: Path, key: Path) -> SSLContext:
    def refuse_passphrase() -> str:
        raise InputError("invalid_certificate", f"{key} has a passphrase; give a key without one")

    context = SSLContext(PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, refuse_passphrase)
    except SSLError as error:
        if "MISMATCH" in str(error) or "NO_CERTIFICATE_ASSIGNED" in str(error):
            message = f"{key} is not the key of {certificate}"
        else:
            message = f"{certificate} must be a PEM certificate, with its key in it or in --key"
        raise InputError("invalid_certificate", message) from None
    return context
