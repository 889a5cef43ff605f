"""A tenant for `upstream/depot` that really checks each way to sign in, and keys and certificates for it."""

import asyncio
import base64
import hmac
import secrets
import ssl
import time
from contextlib import asynccontextmanager, suppress
from functools import cache
from urllib.parse import parse_qsl, unquote_plus

import jwt
import trustme
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, padding, rsa

from watchword.sandbox import Refusal, Response, SimulatedTenant, route

CLIENT, SECRET, AUDIENCE = "urn:PRIVATE:reader-1", "PRIVATE+up/value", "PRIVATE-api"


@cache
def private_key(kind):
    makers = {
        "rsa": lambda: rsa.generate_private_key(65537, 2048),
        "ec": lambda: ec.generate_private_key(ec.SECP256R1()),
        "ed25519": ed25519.Ed25519PrivateKey.generate,
    }
    return makers[kind]()


def pem(kind, password=None):
    lock = serialization.BestAvailableEncryption(password) if password else serialization.NoEncryption()
    key = private_key(kind)
    return key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, lock).decode()


class Checking(SimulatedTenant):
    """`unescapes` says whether it reads OAuth's Basic header as RFC 6749 does, or as it stands."""

    def __init__(self):
        super().__init__()
        self.mode, self.unescapes, self.tokens, self.refresh_token = "none", True, set(), "PRIVATE-refresh"

    def env(self):
        return {
            "DEPOT_URL": self.url,
            "DEPOT_MODE": self.mode,
            "DEPOT_CLIENT_ID": CLIENT,
            "DEPOT_SECRET": SECRET,
            "DEPOT_AUDIENCE": AUDIENCE,
            "DEPOT_REFRESH_TOKEN": "PRIVATE-refresh",
            "DEPOT_PRIVATE_KEY": pem("rsa"),
        }

    def error(self, status, message):
        return Response.json({"error": message}, status)

    @route("*", "/token")
    def token(self, request):
        self._check_sign_in(request, dict(parse_qsl(request.body.decode())))
        self.tokens.add(token := f"PRIVATE-{secrets.token_hex()}1")
        if self.mode == "bare_token":
            return Response.content(token, "text/plain")
        if self.mode == "header_token":
            return Response(204, headers={"X-Auth-Token": token})
        if self.mode == "signed_session":
            return {"ticket": token}
        self.refresh_token = f"PRIVATE-{secrets.token_hex()}"
        until = time.time() + 600
        return {
            "access_token": token,
            "refresh_token": self.refresh_token,
            "data": {"token": token, "until": until},
        }

    @route("POST", "/query")
    def query(self, request):
        if self.mode == "signed_header":
            _require(_is_signed(request))
        elif self.mode in ("signed_query", "signed_body"):
            _require(_has_mac(request.query if self.mode == "signed_query" else request.json, request.path))
        elif self.mode != "certificate":
            given = request.headers.get("X-Ticket") or request.headers.get("Authorization", "")
            _require(given.removeprefix("Bearer ") in self.tokens, "invalid_token")
        return {"data": [request.json["ask"]]}

    def _check_sign_in(self, request, form):
        basic = base64.b64decode(request.headers.get("Authorization", "").removeprefix("Basic ")).decode()
        if self.mode in ("oauth", "refresh") and self.unescapes:
            _require(list(map(unquote_plus, basic.split(":", 1))) == [CLIENT, SECRET])
        elif self.mode == "jwt":
            _require(self._is_asserted(form["client_assertion"]))
        elif self.mode == "form":
            _require(form == {"user": CLIENT, "pass": SECRET})
        elif self.mode == "signed_session":
            _require(_has_mac(form, request.path))
        elif self.mode == "oauth_certificate":
            _require(form["client_id"] == CLIENT)
        else:
            _require(basic == f"{CLIENT}:{SECRET}")
        _require(self.mode != "oauth" or form.get("audience") == AUDIENCE, "invalid_target", 400)
        _require(self.mode != "refresh" or form["refresh_token"] == self.refresh_token, "invalid_grant", 400)

    def _is_asserted(self, assertion):
        key = private_key("rsa").public_key()
        with suppress(jwt.InvalidTokenError):
            return jwt.decode(assertion, key, ["RS256"], audience=f"{self.url}/token", issuer=CLIENT)


def _require(condition, error="invalid_client", status=401):
    if not condition:
        raise Refusal(status, error)


def _has_mac(fields, path):
    signed = f"{fields.get('nonce')} {path}".encode()
    return fields.get("mac") == hmac.digest(base64.b64decode(SECRET), signed, "sha256").hex()


def _is_signed(request):
    signature, key = base64.b64decode(request.headers["X-Proof"]), private_key("rsa").public_key()
    with suppress(InvalidSignature):
        return key.verify(signature, request.target.encode(), padding.PKCS1v15(), hashes.SHA256()) is None


async def _copy(reader, writer):
    with suppress(OSError):
        while chunk := await reader.read(65536):
            writer.write(chunk)
            await writer.drain()
    writer.close()


async def join(reader, writer, port):
    far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))


@asynccontextmanager
async def behind_tls(tenant, authority: trustme.CA, *, wants_certificate=False):
    """The tenant's URL behind TLS. A client's certificate must come from the same authority."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    if wants_certificate:
        authority.configure_trust(context)
        context.verify_mode = ssl.CERT_REQUIRED
    port = int(tenant.url.rpartition(":")[2])
    server = await asyncio.start_server(lambda *pair: join(*pair, port), "127.0.0.1", 0, ssl=context)
    try:
        yield f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        server.close()
