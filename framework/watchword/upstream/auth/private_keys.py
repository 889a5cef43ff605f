"""What is done with a private key: signing a JWT, and presenting a client certificate."""

import secrets
import ssl
import time
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...config.settings import Settings
from ...errors import ConfigError
from ...manifest.types import AuthSpec, Value
from ..pool import ClientCertificate
from ..replies.clock import server_time

_JWT_BEARER = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
_ALGORITHMS_BY_CURVE = {"secp256r1": "ES256", "secp384r1": "ES384", "secp521r1": "ES512"}
_LIFE_SECONDS = 240
_CLOCK_SKEW_SECONDS = 30


class AssertionSigner:
    """Proves who the client is with a short-lived JWT, as RFC 7523 describes."""

    def __init__(self, scheme: AuthSpec, settings: Settings) -> None:
        from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

        self._key = key = _private_key(scheme["private_key"], scheme, settings)
        if isinstance(key, rsa.RSAPrivateKey):
            self._algorithm: str = scheme.get("algorithm", "RS256")
        elif isinstance(key, ec.EllipticCurvePrivateKey) and key.curve.name in _ALGORITHMS_BY_CURVE:
            self._algorithm = _ALGORITHMS_BY_CURVE[key.curve.name]
        elif isinstance(key, ed25519.Ed25519PrivateKey):
            self._algorithm = "EdDSA"
        else:
            variable = _variable(scheme["private_key"], settings)
            raise ConfigError(f"{variable} must be an RSA, P-256, P-384, P-521 or Ed25519 key")
        key_id = settings.resolve(scheme.get("key_id"), required=False)
        self._headers = {"kid": str(key_id)} if key_id else {}
        self._audience = settings.resolve(scheme.get("assertion_audience"), required=False)
        self._offset = 0.0

    def adopt_clock(self, headers: Mapping[str, str]) -> bool:
        """Signs by the server's time from now on. True if it differs enough to explain a refusal."""
        before, self._offset = self._offset, server_time(headers) - time.time()
        return abs(self._offset - before) > _CLOCK_SKEW_SECONDS / 2

    def fields(self, client_id: str, token_url: str) -> dict[str, str]:
        import jwt

        # Servers refuse a JWT from the future, and their clock may be behind ours.
        issued = int(time.time() + self._offset) - _CLOCK_SKEW_SECONDS
        claims = {
            "iss": client_id,
            "sub": client_id,
            "aud": self._audience or token_url,
            "jti": secrets.token_urlsafe(),
            "iat": issued,
            "exp": issued + _LIFE_SECONDS,
        }
        assertion = jwt.encode(claims, self._key, self._algorithm, self._headers)
        return {"client_assertion_type": _JWT_BEARER, "client_assertion": assertion}


def client_certificate(scheme: AuthSpec, settings: Settings) -> ClientCertificate | None:
    required = not scheme.get("optional")
    if not (pem := settings.resolve(scheme.get("certificate"), required=required)):
        return None
    from cryptography import x509
    from cryptography.hazmat.primitives import serialization

    has_own_key = settings.resolve(scheme.get("certificate_key"), required=False)
    key_value = scheme["certificate_key"] if has_own_key else scheme["certificate"]
    variable, key_variable = _variable(scheme["certificate"], settings), _variable(key_value, settings)
    try:
        chain = x509.load_pem_x509_certificates(pem.encode())
    except ValueError:
        raise ConfigError(f"{variable} holds no certificate in PEM form") from None
    if not has_own_key and "PRIVATE KEY" not in pem and "certificate_key" in scheme:
        settings.resolve(scheme["certificate_key"])  # Raises, and names the setting that is missing.
    key = _private_key(key_value, scheme, settings)
    if key.public_key() != chain[0].public_key():
        raise ConfigError(f"the key in {key_variable} does not belong to the first certificate in {variable}")

    def load_into(context: ssl.SSLContext) -> None:
        # The ssl module reads keys only from files, so this one is encrypted with a password used once.
        password, as_pem = secrets.token_hex().encode(), serialization.Encoding.PEM
        encryption = serialization.BestAvailableEncryption(password)
        parts = [key.private_bytes(as_pem, serialization.PrivateFormat.PKCS8, encryption)]
        with TemporaryDirectory() as folder:
            file = Path(folder, "client.pem")
            file.write_bytes(b"".join(parts + [each.public_bytes(as_pem) for each in chain]))
            context.load_cert_chain(file, password=password)

    return ClientCertificate(load_into, " and ".join(dict.fromkeys([variable, key_variable])))


def _private_key(value: Value, scheme: AuthSpec, settings: Settings) -> Any:
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.serialization import load_pem_private_key

    pem, variable = settings.resolve(value), _variable(value, settings)
    is_encrypted = "ENCRYPTED" in pem
    if is_encrypted and "key_password" not in scheme:
        raise ConfigError(
            f"{variable} holds an encrypted key; decrypt it, or add `key_password` to the manifest"
        )
    password = str(settings.resolve(scheme["key_password"])).encode() if is_encrypted else None
    try:
        return load_pem_private_key(pem.encode(), password)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        if is_encrypted:
            message = f"{_variable(scheme['key_password'], settings)} does not open the key in {variable}"
            raise ConfigError(message) from None
        raise ConfigError(f"{variable} holds no private key in PEM form") from None


def _variable(value: Value, settings: Settings) -> str:
    return settings.variable(value["setting"]) if isinstance(value, dict) else "the manifest's `auth`"
