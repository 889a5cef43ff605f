"""A person's sign-in to the admin page: the authorization code flow, with PKCE, `state` and `nonce`."""

import base64
import hashlib
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import quote

import httpx

from ...gate.identity.principal import Principal
from .errors import InvalidToken, ProviderError
from .verifier import Verifier

CALLBACK_PATH = "/admin/callback"
MAX_AGE_SECONDS = 600
"""The provider asks for credentials again if it last did so longer ago. Approving takes a recent sign-in."""

_random = partial(secrets.token_urlsafe, 32)


@dataclass(frozen=True)
class Attempt:
    """What the browser keeps, in a cookie, while it is at the provider."""

    state: str = field(default_factory=_random)
    nonce: str = field(default_factory=_random)
    code_verifier: str = field(default_factory=_random)


async def authorization_url(verifier: Verifier, attempt: Attempt) -> str:
    settings, provider = verifier.settings, verifier.provider
    await provider.ready()
    digest = hashlib.sha256(attempt.code_verifier.encode()).digest()
    parameters = {
        "response_type": "code",
        "client_id": settings.client_id,
        "redirect_uri": settings.origin + CALLBACK_PATH,
        "scope": " ".join(settings.client_scopes),
        "state": attempt.state,
        "nonce": attempt.nonce,
        "code_challenge": base64.urlsafe_b64encode(digest).rstrip(b"=").decode(),
        "code_challenge_method": "S256",
        "max_age": str(MAX_AGE_SECONDS),
    }
    return str(httpx.URL(provider.endpoint("authorization_endpoint")).copy_merge_params(parameters))


async def finish(verifier: Verifier, attempt: Attempt, query: Mapping[str, str]) -> Principal:
    """Who signed in, from the query that the browser came back with. The access token is not kept."""
    settings, provider = verifier.settings, verifier.provider
    if not secrets.compare_digest(ascii(query.get("state")), ascii(attempt.state)):
        raise InvalidToken("it was not started in this browser (state)")
    await provider.ready()
    if query.get("iss", provider.issuer) != provider.issuer:
        raise InvalidToken(f"its issuer (iss) is not {provider.issuer}")
    if "code" not in query:
        raise InvalidToken(f"the provider answered {_error_code(query.get('error'))}")
    form = {
        "grant_type": "authorization_code",
        "code": query["code"],
        "redirect_uri": settings.origin + CALLBACK_PATH,
        "code_verifier": attempt.code_verifier,
    }
    client_id, secret, auth = str(settings.client_id), settings.client_secret, None
    methods = provider.metadata.get("token_endpoint_auth_methods_supported") or ["client_secret_basic"]
    if secret and "client_secret_basic" in methods:
        auth = (quote(client_id, safe=""), quote(secret, safe=""))
    else:
        form |= {"client_id": client_id} | ({"client_secret": secret} if secret else {})
    status, reply = await provider.request("POST", provider.endpoint("token_endpoint"), data=form, auth=auth)
    if status >= 500:
        raise ProviderError(f"The provider's token endpoint answered {status}")
    if status != 200 or not isinstance(reply.get("id_token"), str):
        raise InvalidToken(f"the provider gave no ID token, and answered {_error_code(reply.get('error'))}")
    return await verifier.id_token(reply["id_token"], attempt.nonce)


def _error_code(value: object) -> str:
    """Anyone can put words into the callback's address, so only a plain code is shown."""
    return value if isinstance(value, str) and re.fullmatch(r"[a-z_]{1,40}", value) else "with no error code"
