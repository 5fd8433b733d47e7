"""The certificate for HTTPS: the room's, or one that the table makes and keeps."""

import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from tableside.common.errors import InputError
from tableside.common.saving import save

_LIFE = timedelta(days=820)  # Apple's devices refuse one that lasts over 825 days
_RENEWED_BEFORE = timedelta(days=30)


def _load(path: Path) -> x509.Certificate:
    try:
        return x509.load_pem_x509_certificate(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be opened ({error.strerror}). Check the path.") from error
    except ValueError as error:
        raise InputError(f"{path} holds no certificate. Name a file in PEM format.") from error


def fingerprint(path: Path) -> str:
    """The SHA-256 fingerprint, as browsers show it."""
    return _load(path).fingerprint(hashes.SHA256()).hex(" ").upper()


def names_in(path: Path) -> list[str]:
    """The host names that a certificate is for, without its wildcards."""
    with suppress(x509.ExtensionNotFound):
        names = _load(path).extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        return [name.lower() for name in names.get_values_for_type(x509.DNSName) if "*" not in name]
    return []


def self_signed(addresses: list[str], now: datetime) -> bytes:
    """A new certificate and its private key, as one PEM file."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Tableside")])
    names: list[x509.GeneralName] = [x509.DNSName("localhost")]
    for address in addresses:
        with suppress(ValueError):  # --host may give a name
            names.append(x509.IPAddress(ip_address(address)))
    if (host := socket.gethostname()).isascii():
        names.append(x509.DNSName(host))
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))  # a phone's clock may be behind
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    unencrypted = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return certificate.public_bytes(pem) + key.private_bytes(pem, *unencrypted)


def own_certificate(folder: Path, addresses: list[str]) -> Path:
    """The table's certificate. It is kept while it is good, as each new one makes browsers warn."""
    path, now = folder / "certificate.pem", datetime.now(UTC)
    with suppress(InputError, OSError, ValueError):  # a missing or damaged one is made again
        serialization.load_pem_private_key(path.read_bytes(), None)
        if now + _RENEWED_BEFORE < _load(path).not_valid_after_utc:
            return path
    try:
        save(path, self_signed(addresses, now), private=True)
    except OSError as error:
        raise InputError(f"{path} cannot be saved ({error.strerror}). Allow writing.") from error
    return path
