"""The certificate and key of `play --tls`."""

import ssl
from pathlib import Path
from typing import NamedTuple

from driftline.core.errors import MalformedError

_CERTIFICATE, _KEY = b"BEGIN CERTIFICATE", b"PRIVATE KEY"


class Tls(NamedTuple):
    certificate: Path
    key: Path


def check_tls(certificate: Path, key: Path) -> Tls:
    """OpenSSL has one message for most slips, and would ask on the terminal for a password."""
    first, second = _read(certificate), _read(key)
    if _CERTIFICATE not in first and _CERTIFICATE in second and _KEY in first:
        raise MalformedError(f"the files are swapped. Give the certificate first: --tls {key} {certificate}")
    if _CERTIFICATE not in first:
        raise MalformedError(f"{certificate} holds no certificate in PEM form.")
    if _KEY not in second:
        raise MalformedError(f"{key} holds no private key in PEM form.")

    def password() -> str:
        raise MalformedError(f"{key} is encrypted. Make a plain copy: openssl pkey -in {key} -out plain-key.pem")

    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password)
    except ssl.SSLError as error:
        if error.reason in ("KEY_VALUES_MISMATCH", "KEY_TYPE_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            raise MalformedError(f"{key} is not the key of the certificate in {certificate}.") from None
        cause = (error.reason or "one of them is damaged").lower().replace("_", " ")
        raise MalformedError(f"{certificate} and {key} cannot be used: {cause}.") from None
    return Tls(certificate, key)


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(1024 * 1024)
    except OSError as error:
        raise MalformedError(f"{file} cannot be read: {error.strerror}.") from None
