"""Lends each exchange an httpx client of its own.

httpx's own pool looks at every connection for every request. With 50 under way, a request then takes over
four times the CPU that it takes this way.
"""

import asyncio
import os
import ssl
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from http.cookiejar import CookieJar
from pathlib import Path

import httpx

from ..errors import ToolError
from .network import proxy_for, ssl_context

IDLE_SECONDS = 4


@dataclass(frozen=True)
class ClientCertificate:
    load_into: Callable[[ssl.SSLContext], None]
    variables: str
    """Where it is set, for messages."""


class _NoCookies(CookieJar):
    def extract_cookies(self, response: object, request: object) -> None:
        """Keeps none, and so need not parse the reply's headers again."""


class ClientPool:
    def __init__(self, certificate: ClientCertificate | None) -> None:
        self._certificate = certificate
        self._idle: dict[tuple[str, bytes], dict[httpx.AsyncClient, float]] = defaultdict(dict)
        """For each origin, its clients with the time since when they are idle, the latest last."""
        self._closing_idle: asyncio.Task[None] | None = None

    async def close(self) -> None:
        if self._closing_idle:
            self._closing_idle.cancel()
            await asyncio.wait([self._closing_idle])
        for clients in list(self._idle.values()):
            while clients:
                await clients.popitem()[0].aclose()

    @asynccontextmanager
    async def borrowed(self, url: httpx.URL) -> AsyncIterator[httpx.AsyncClient]:
        idle = self._idle[url.scheme, url.netloc]
        client = idle.popitem()[0] if idle else self._new_client(url)
        try:
            yield client
        finally:
            idle[client] = time.monotonic()
            if self._closing_idle is None or self._closing_idle.done():
                self._closing_idle = asyncio.create_task(self._close_idle())

    async def _close_idle(self) -> None:
        """Otherwise a caller who visits every tenant would leave thousands of sockets open."""
        while any(self._idle.values()):
            await asyncio.sleep(IDLE_SECONDS)
            for idle in list(self._idle.values()):
                while idle and idle[oldest := next(iter(idle))] < time.monotonic() - IDLE_SECONDS:
                    del idle[oldest]
                    await oldest.aclose()

    def _new_client(self, url: httpx.URL) -> httpx.AsyncClient:
        proxy = proxy_for(url)
        # Reading the authorities takes tens of milliseconds, and plain HTTP needs none.
        context = self._context if url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        try:
            return httpx.AsyncClient(
                verify=context,
                proxy=proxy
                and httpx.Proxy(
                    proxy, ssl_context=_trust(_shared_context) if proxy.startswith("https") else None
                ),
                trust_env=False,
                cookies=_NoCookies(),
                limits=httpx.Limits(keepalive_expiry=IDLE_SECONDS),
            )
        except (ValueError, httpx.InvalidURL):
            # The error would quote the URL, which can hold a password.
            message = (
                f"{url.scheme.upper()}_PROXY or ALL_PROXY must be an http://, https:// or socks5:// URL."
            )
            raise ToolError(message, "configuration_error") from None

    @cached_property
    def _context(self) -> ssl.SSLContext:
        if not self._certificate:
            return _trust(_shared_context)
        self._certificate.load_into(context := _trust(ssl_context))
        return context


def _shared_context() -> ssl.SSLContext:
    """Reading the authorities for each of a hundred tenants would take seconds, and a megabyte each."""
    places = [os.environ.get(name) for name in ("SSL_CERT_FILE", "SSL_CERT_DIR")]
    return _context_as_of(
        *((place, Path(place).exists() and Path(place).stat().st_mtime_ns) for place in places if place)
    )


@lru_cache(maxsize=1)
def _context_as_of(*_versions: object) -> ssl.SSLContext:
    return ssl_context()


def _trust(make: Callable[[], ssl.SSLContext]) -> ssl.SSLContext:
    try:
        return make()
    except OSError as error:
        message = f"Check SSL_CERT_FILE: it must be a file of certificates in PEM form ({error})."
        raise ToolError(message, "configuration_error") from None
