"""What the identity provider publishes: its endpoints and its signing keys."""

import asyncio
import json
import logging
import math
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from ssl import SSLContext
from typing import Any

import httpx
import jwt

from ...upstream.network import proxy_for, ssl_context
from ...values import Json
from .errors import ProviderError
from .settings import DISCOVERY_PATH, ISSUER, is_secure

logger = logging.getLogger(__name__)

MIN_REFETCH_SECONDS = 10
MAX_KEY_AGE_SECONDS = 600
"""After this the keys are fetched again, so that one which the provider has withdrawn stops working."""
MAX_REPLY_BYTES = 1_000_000
TIMEOUT_SECONDS = 5


@dataclass(frozen=True)
class Key:
    id: object
    algorithm: object
    """None if the provider names none, as Entra ID does."""
    public: Any


class Provider:
    """While the provider is away, what was last fetched stays."""

    def __init__(self, issuer: str) -> None:
        self.issuer = issuer
        self.metadata: dict[str, Json] = {}
        self.keys: list[Key] = []
        self.problem: str | None = None
        """Why the last fetch failed."""
        self._fetched_at = self._tried_at = -math.inf
        self._fetching: asyncio.Task[None] | None = None

    async def ready(self) -> None:
        """Raises `ProviderError` if nothing could be fetched yet."""
        if not self.keys:
            await self.refetch()
        if not self.keys:
            raise ProviderError(self.problem)

    async def refetch(self) -> None:
        """Callers share one fetch. It does nothing if the last was a moment ago."""
        if fetching := self._start_fetch():
            await asyncio.shield(fetching)

    def keep_fresh(self) -> None:
        """Fetches old keys again, without waiting for it."""
        if time.monotonic() - self._fetched_at > MAX_KEY_AGE_SECONDS:
            self._start_fetch()

    def endpoint(self, name: str) -> str:
        return _endpoint(self.metadata, name)

    async def request(self, method: str, url: str, **options: Any) -> tuple[int, dict[str, Json]]:
        """The status, and the JSON object if the reply is one."""
        content = b""
        try:
            proxy = proxy_for(httpx.URL(url))
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                httpx.AsyncClient(verify=self._tls, proxy=proxy, trust_env=False) as client,
                client.stream(method, url, **options) as response,
            ):
                async for chunk in response.aiter_bytes():
                    if len(content := content + chunk) > MAX_REPLY_BYTES:
                        raise ProviderError(f"{url} sent more than {MAX_REPLY_BYTES:,} bytes")
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
            raise ProviderError(f"{url} cannot be reached: {str(error) or 'it timed out'}") from None
        with suppress(ValueError, RecursionError):
            if isinstance(body := json.loads(content), dict):
                return response.status_code, body
        return response.status_code, {}

    @cached_property
    def _tls(self) -> SSLContext:
        return ssl_context()

    def _start_fetch(self) -> "asyncio.Task[None] | None":
        if self._fetching is None and time.monotonic() - self._tried_at >= MIN_REFETCH_SECONDS:
            self._fetching = asyncio.create_task(self._fetch())
        return self._fetching

    async def _fetch(self) -> None:
        is_first = not self.keys
        try:
            metadata = await self._get(self.issuer.rstrip("/") + DISCOVERY_PATH)
            if (named := str(metadata.get("issuer"))).rstrip("/") != self.issuer.rstrip("/"):
                raise ProviderError(f"The provider calls itself {named[:300]!r}, which {ISSUER} must match")
            keys = _signing_keys(await self._get(_endpoint(metadata, "jwks_uri")))
        except ProviderError as error:
            if str(error) != self.problem:
                logger.error("The identity provider's keys were not fetched: %s", error)
            self.problem = str(error)
        else:
            self.issuer, self.metadata, self.keys, self.problem = named, metadata, keys, None
            self._fetched_at = time.monotonic()
        finally:
            self._fetching = None
            if self.problem or not is_first:
                self._tried_at = time.monotonic()

    async def _get(self, url: str) -> dict[str, Json]:
        status, body = await self.request("GET", url)
        if status != 200 or not body:
            raise ProviderError(f"{url} answered {status}{' with no JSON object' if status == 200 else ''}")
        return body


def _endpoint(metadata: dict[str, Json], name: str) -> str:
    if not is_secure(url := metadata.get(name)):
        raise ProviderError(f"The provider's discovery document has no {name} that starts with https://")
    return str(url)


def _signing_keys(document: dict[str, Json]) -> list[Key]:
    keys, listed = [], document.get("keys")
    for each in listed if isinstance(listed, list) else ():
        if isinstance(each, dict) and each.get("use", "sig") == "sig" and each.get("kty") != "oct":
            # One key of an unknown kind must not take the others with it.
            with suppress(jwt.PyJWTError, ValueError, TypeError, KeyError):
                keys.append(Key(each.get("kid"), each.get("alg"), jwt.PyJWK(each).key))
    if not keys:
        raise ProviderError("The provider publishes no public key for signatures")
    return keys
