"""A certificate authority of this data folder's own, and the certificates that it signs.

An iPad trusts only an authority, never a single certificate. This one can vouch for local names,
private addresses and the computer's own alone, so even its stolen key could not pose as a website.
"""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_network
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from algorithms.errors import InputError
from webapp.access.network import address_of
from webapp.storage.folder import kept_text, replace_text

AUTHORITY_FILE, SERVER_FILE = "authority.pem", "server.pem"
AUTHORITY_LIFE = timedelta(days=3650)
SERVER_LIFE = timedelta(days=365)  # Apple refuses more than 825 days.
RENEWAL = timedelta(days=30)  # before the end
CLOCK_ERROR = timedelta(days=1)
DOMAINS = ("local", "localhost")
PRIVATE = "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 169.254.0.0/16 fc00::/7"
NETWORKS = [ip_network(block) for block in (*PRIVATE.split(), "127.0.0.0/8", "::1/128")]

Key = ec.EllipticCurvePrivateKey
Extensions = list[tuple[x509.ExtensionType, bool]]  # each with whether it is critical


@dataclass(frozen=True)
class CertifiedKey:
    key: Key
    certificate: x509.Certificate

    def pem(self) -> str:
        pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
        key = self.key.private_bytes(pem, form, serialization.NoEncryption())
        return (key + self.certificate.public_bytes(pem)).decode()

    def der(self) -> bytes:
        """The certificate alone."""
        return self.certificate.public_bytes(serialization.Encoding.DER)

    def fingerprint(self) -> str:
        return self.certificate.fingerprint(hashes.SHA256()).hex(" ").upper()

    def name(self) -> str:
        return str(self.certificate.subject.get_attributes_for_oid(NameOID.COMMON_NAME)[0].value)


def authority(folder: Path) -> CertifiedKey:
    if found := _read(kept_text(folder, AUTHORITY_FILE, lambda: _new_authority().pem())):
        return found
    message = f"{folder / AUTHORITY_FILE} is damaged or expired; delete it to get a new one"
    raise InputError("invalid_certificate", message)


def server_certificate(folder: Path, names: Iterable[str], own: str | None = None) -> Path:
    """Kept while it serves, since a browser warns afresh about each new certificate.

    It has those of `names` that are local, and the address `own` even if that is a public one.
    """
    signer, wanted = authority(folder), {*filter(is_local, names), "localhost", "127.0.0.1"}
    if own:
        signer, wanted = _widened(folder, signer, own), wanted | {own}
    kept = _read(kept_text(folder, SERVER_FILE, lambda: _new_server(signer, wanted).pem()))
    if kept is None or not _serves(kept.certificate, signer, wanted):
        replace_text(folder, SERVER_FILE, _new_server(signer, wanted).pem())
    return folder / SERVER_FILE


def is_local(name: str) -> bool:
    """One name outside the authority's constraints would spoil a certificate for all of them."""
    if address := address_of(name):
        return any(address in block for block in NETWORKS)
    return name.rpartition(".")[2] in DOMAINS


def names_in(certificate: x509.Certificate) -> list[str]:
    return [
        str(name.value).lower()
        for extension in certificate.extensions
        if isinstance(extension.value, x509.SubjectAlternativeName)
        for name in extension.value
        if isinstance(name, x509.DNSName | x509.IPAddress)
    ]


def _read(pem: str) -> CertifiedKey | None:
    try:
        key = serialization.load_pem_private_key(pem.encode(), None)
        certificate = x509.load_pem_x509_certificate(pem.encode())
    except ValueError:
        return None
    if isinstance(key, Key) and _now() < certificate.not_valid_after_utc:
        return CertifiedKey(key, certificate)
    return None


def _serves(certificate: x509.Certificate, signer: CertifiedKey, names: set[str]) -> bool:
    held = set(names_in(certificate))
    return (
        certificate.issuer == signer.certificate.subject
        and certificate.not_valid_before_utc < _now() < certificate.not_valid_after_utc - RENEWAL
        and names <= held
        and all(map(is_local, held - names))
    )


def _widened(folder: Path, signer: CertifiedKey, address: str) -> CertifiedKey:
    """Campuses give laptops public addresses.

    The key and name stay, so a device that holds the narrower authority still trusts it elsewhere.
    """
    constraints = signer.certificate.extensions.get_extension_for_class(x509.NameConstraints)
    permitted, own = constraints.value.permitted_subtrees or [], x509.IPAddress(ip_network(address))
    if not is_local(address) and own not in permitted:
        signer = _authority_of(signer.name(), signer.key, [*permitted, own])
        replace_text(folder, AUTHORITY_FILE, signer.pem())
    return signer


def _new_authority() -> CertifiedKey:
    permitted = [*map(x509.DNSName, DOMAINS), *map(x509.IPAddress, NETWORKS)]
    return _authority_of(f"Strokewise {secrets.token_hex(3).upper()}", _new_key(), permitted)


def _authority_of(name: str, key: Key, permitted: list[x509.GeneralName]) -> CertifiedKey:
    extensions: Extensions = [
        (x509.BasicConstraints(ca=True, path_length=0), True),
        (x509.NameConstraints(permitted, None), True),
        (_key_usage(signs_certificates=True), True),
    ]
    return _issue(name, key, extensions, None)


def _new_server(signer: CertifiedKey, names: set[str]) -> CertifiedKey:
    alternatives = [
        x509.IPAddress(address) if (address := address_of(name)) else x509.DNSName(name)
        for name in sorted(names)
    ]
    extensions: Extensions = [
        (x509.BasicConstraints(ca=False, path_length=None), True),
        (x509.SubjectAlternativeName(alternatives), False),
        (_key_usage(signs_certificates=False), True),
        (x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.key.public_key()), False),
    ]
    return _issue("Strokewise server", _new_key(), extensions, signer)


def _issue(
    name: str, key: Key, extensions: Extensions, signer: CertifiedKey | None
) -> CertifiedKey:
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])
    builder = x509.CertificateBuilder(
        issuer_name=signer.certificate.subject if signer else subject,
        subject_name=subject,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=_now() - CLOCK_ERROR,
        not_valid_after=_now() + (SERVER_LIFE if signer else AUTHORITY_LIFE),
    )
    for extension, critical in [
        *extensions,
        (x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False),
        (x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False),
    ]:
        builder = builder.add_extension(extension, critical)
    return CertifiedKey(key, builder.sign(signer.key if signer else key, hashes.SHA256()))


def _key_usage(*, signs_certificates: bool) -> x509.KeyUsage:
    return x509.KeyUsage(
        digital_signature=True,
        key_cert_sign=signs_certificates,
        crl_sign=signs_certificates,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )


def _new_key() -> Key:
    return ec.generate_private_key(ec.SECP256R1())


def _now() -> datetime:
    return datetime.now(UTC)
