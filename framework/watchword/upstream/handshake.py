"""Tokens that are fetched with a key, shared by every call, and renewed once when they lapse."""

import asyncio
import math
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from datetime import UTC, datetime

import httpx

from ..config.settings import Settings
from ..errors import ToolError
from ..scrubbing import Scrubber
from ..values import Json, dig
from .masking import Masks

RENEW_EARLY_SECONDS = 60

Post = Callable[[httpx.Request, httpx.Auth | None, Masks], Awaitable[Json]]


class Handshake:
    """One token request, as the manifest describes it."""

    def __init__(
        self, scheme: Json, settings: Settings, base_url: str, post: Post, scrubber: Scrubber
    ) -> None:
        self._post, self._scrubber = post, scrubber
        resolve = settings.resolve
        path = str(resolve(scheme["path"]))
        url = path if "://" in path else f"{base_url}/{path.lstrip('/')}"
        headers = {name: str(resolve(value)) for name, value in scheme.get("headers", {}).items()}
        body = {name: resolve(value) for name, value in scheme.get("body", {}).items()}
        self._auth: httpx.Auth | None = None
        if scheme["type"] == "token_exchange":
            self._scheme = scheme
            self._request = httpx.Request("POST", url, headers=headers, json=body)
            return
        self._scheme = {"token": "access_token", "expires_in": "expires_in"} | scheme
        client = {key: str(resolve(scheme[key])) for key in ("client_id", "client_secret")}
        if scheme.get("client_auth") == "body":
            body |= client
        else:
            self._auth = httpx.BasicAuth(*client.values())
        if scope := resolve(scheme.get("scope"), required=False):
            body["scope"] = scope
        form = {"grant_type": "client_credentials", **body}
        self._request = httpx.Request("POST", url, headers=headers, data=form)

    async def fetch(self) -> tuple[str, float]:
        """The token, and its life in seconds."""
        # A gateway's error can quote the vendor's reply, and with it a token that we never got to know.
        fields = [self._scheme["token"].rpartition(".")[2], "refresh_token", "id_token"]
        reply = await self._post(self._request, self._auth, Masks([{"fields": fields}]))
        token = dig(reply, self._scheme["token"])
        if not (isinstance(token, str) and token and token.isascii() and token.isprintable()):
            raise ToolError(f"Signing in failed: the reply has no {self._scheme['token']!r}.", "auth_error")
        self._scrubber.add_token(token)
        return token, self._life(reply)

    def _life(self, reply: Json) -> float:
        try:
            if "expires_at" not in self._scheme:
                return float(dig(reply, self._scheme["expires_in"]))
            expiry = datetime.fromisoformat(dig(reply, self._scheme["expires_at"]))
            life = expiry.replace(tzinfo=expiry.tzinfo or UTC).timestamp() - time.time()
        except (KeyError, TypeError, ValueError):
            life = 0
        # With no usable expiry, or clocks that disagree, the vendor's 401 says when to renew.
        return life if life > 0 else math.inf


class FetchedToken(httpx.Auth):
    def __init__(self, header: str, lead: str, handshake: Handshake) -> None:
        self._header, self._lead, self._handshake = header, lead, handshake
        self._lock = asyncio.Lock()
        self._token, self._renew_at, self._generation = "", -math.inf, 0

    async def async_auth_flow(self, request: httpx.Request) -> AsyncGenerator[httpx.Request, httpx.Response]:
        generation = await self._sign(request, refused=None)
        response = yield request
        # A 401 means that nothing was done, so even a write may go again.
        if response.status_code == 401:
            await self._sign(request, refused=generation)
            yield request

    async def _sign(self, request: httpx.Request, refused: int | None) -> int:
        async with self._lock:
            if refused == self._generation or time.monotonic() >= self._renew_at:
                self._token, life = await self._handshake.fetch()
                self._renew_at = time.monotonic() + life - min(RENEW_EARLY_SECONDS, life / 2)
                self._generation += 1
            request.headers[self._header] = self._lead + self._token
            return self._generation
