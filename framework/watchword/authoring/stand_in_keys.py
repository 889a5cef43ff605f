"""Stand-ins for secrets and keys, in a form that their settings and auth classes accept."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from ..manifest.types import SettingSpec
from .stand_in_patterns import SCRUBBED

_PEM = f"{SCRUBBED}-pem"
_KEY_KINDS = ("rsa", "ed25519")
_PEM_STAND_IN = re.compile(f"{_PEM}(-{'|-'.join(_KEY_KINDS)})?")
_HEX_OR_BASE64 = re.compile(r"[\w+/-]{16,}={0,6}")
_LONGEST_PREFIX = 12


def secret_stand_in(name: str, secret: str, declared: SettingSpec, is_decoded: bool) -> str:
    """`is_decoded` says that the vendor has an auth class, which may read the secret as hex or base64."""
    named, pattern = f"{SCRUBBED}-{name.replace('_', '-')}", declared.get("pattern", ".*")
    # These digits are valid in hex, base32 and base64.
    digits = (str(2 + byte % 6) for byte in hashlib.shake_128(name.encode()).digest(len(secret)))
    shaped = "".join(old if old in "=-.:" else new for old, new in zip(secret, digits, strict=True))
    # A pattern may want the key's prefix, such as `sk_live_`.
    fitting = [secret[:kept] + shaped[kept:] for kept in range(min(_LONGEST_PREFIX, len(secret) // 3) + 1)]
    candidates = fitting if is_decoded and _HEX_OR_BASE64.fullmatch(secret) else [named, *fitting]
    return next((each for each in candidates if re.fullmatch(pattern, each)), named)


def pem_stand_in(pem: str) -> str:
    """Names the kind of key, since an auth class may sign with only one."""
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.serialization import load_pem_private_key

    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        kind = type(load_pem_private_key(pem.encode(), None)).__name__.lower().removesuffix("privatekey")
        return f"{_PEM}-{kind}" if kind in _KEY_KINDS else _PEM
    return _PEM


def with_new_keys(variables: Mapping[str, str]) -> dict[str, str]:
    """A cassette holds no key or certificate, so each replay gets its own for the `pem` settings."""
    wanted = sorted(value for value in variables.values() if _PEM_STAND_IN.fullmatch(value))
    # One key for all, so that a certificate and its key still belong together.
    pem = _new_key_and_certificate(wanted[-1].rpartition("-")[2]) if wanted else ""
    return {name: pem if value in wanted else value for name, value in variables.items()}


def _new_key_and_certificate(kind: str) -> str:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key: rsa.RSAPrivateKey | ed25519.Ed25519PrivateKey | ec.EllipticCurvePrivateKey
    if kind == "rsa":
        key = rsa.generate_private_key(65537, 2048)
    elif kind == "ed25519":
        key = ed25519.Ed25519PrivateKey.generate()
    else:
        key = ec.generate_private_key(ec.SECP256R1())
    name, now = x509.Name.from_rfc4514_string("CN=replay"), datetime.now(UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    certificate = builder.sign(key, None if kind == "ed25519" else hashes.SHA256()).public_bytes(Encoding.PEM)
    return (key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()) + certificate).decode()
