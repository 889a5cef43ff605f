"""Keeps connections to vendors open, and sends each request on one that is idle.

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
from pathlib import Path
from typing import Any

import anyio
import httpx

from ..errors import ToolError
from .network import proxy_for, ssl_context

IDLE_SECONDS = 4


@dataclass(frozen=True)
class ClientCertificate:
    load_into: Callable[[ssl.SSLContext], None]
    variables: str
    """Where it is set, for messages."""


class Connection(httpx.AsyncHTTPTransport):
    """httpx's transport, over one connection in place of its pool."""

    _pool: Any

    def __init__(self, url: httpx.URL, context: ssl.SSLContext, proxy: httpx.Proxy | None) -> None:
        import httpcore  # As late as httpx does, to keep it out of the start.

        if url.scheme not in ("http", "https"):
            raise ToolError("A request's URL must start with https:// or http://.", "configuration_error")
        super().__init__(context, proxy=proxy, limits=httpx.Limits(keepalive_expiry=IDLE_SECONDS))
        address = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port)
        self._pool = self._pool.create_connection(address.origin)

    @property
    def is_reusable(self) -> bool:
        return self._pool.is_available() and not self._pool.has_expired() and not self._unread()

    def _unread(self) -> bytes:
        """What the server sent after its reply. httpcore would take it for the reply to the next request."""
        layer = self._pool
        while not hasattr(layer, "_h11_state"):
            layer = layer._connection
        return bytes(layer._h11_state.trailing_data[0])


class ConnectionPool:
    def __init__(self, certificate: ClientCertificate | None) -> None:
        self._certificate = certificate
        self._idle: dict[tuple[str, bytes], dict[Connection, float]] = defaultdict(dict)
        """For each origin, its connections with the time since when they are idle, the latest last."""
        self._closing_idle: asyncio.Task[None] | None = None

    async def close(self) -> None:
        if self._closing_idle:
            self._closing_idle.cancel()
            await asyncio.wait([self._closing_idle])
        for idle in list(self._idle.values()):
            while idle:
                await idle.popitem()[0].aclose()

    @asynccontextmanager
    async def send(self, request: httpx.Request) -> AsyncIterator[httpx.Response]:
        """The response, whose body can be read within the block."""
        idle = self._idle[request.url.scheme, request.url.netloc]
        while idle and not next(reversed(idle)).is_reusable:
            await idle.popitem()[0].aclose()
        connection = idle.popitem()[0] if idle else self._new_connection(request.url)
        try:
            response = await connection.handle_async_request(request)
            response.request = request
            yield response
            await response.aclose()
        except BaseException:
            with anyio.CancelScope(shield=True):
                await connection.aclose()
            raise
        idle[connection] = time.monotonic()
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

    def _new_connection(self, url: httpx.URL) -> Connection:
        proxy = proxy_for(url)
        # Reading the authorities takes tens of milliseconds, and plain HTTP needs none.
        context = self._context if url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        proxy_context = _trust(_shared_context) if proxy and proxy.startswith("https") else None
        try:
            return Connection(url, context, httpx.Proxy(proxy, ssl_context=proxy_context) if proxy else None)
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
