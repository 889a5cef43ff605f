"""One exchange over HTTP, bounded in time and size. Redirects are never followed, cookies never kept."""

import asyncio
import os
import ssl
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass
from email.message import Message
from functools import cached_property, lru_cache
from http.cookiejar import CookieJar
from pathlib import Path
from typing import Any, Literal, TypeVar

import httpx
import socksio

from ..errors import ToolError
from ..fairness.shares import place_in, receiving
from .network import proxy_for, ssl_context

T = TypeVar("T")
Queue = Literal["read", "change", "sign-in"]
"""Each has connections of its own, so that slow reads hold up neither an isolation nor a sign-in."""

MAX_CONNECTIONS = 100
MAX_CONNECTIONS_PER_CALLER = 50
IDLE_SECONDS = 4
MAX_REPLY_BYTES = 100_000_000
_TIMEOUTS_FOR_A_SLOW_REPLY = 10
"""A reply that keeps trickling in gets this many timeouts in all."""


class NoAnswer(ToolError):
    """The timeout passed."""


@dataclass(frozen=True)
class Received:
    status_code: int
    headers: httpx.Headers
    content: bytes
    charset: str | None

    @cached_property
    def media_type(self) -> str:
        return str(self.headers.get("content-type", "")).partition(";")[0].strip().lower()


@dataclass(frozen=True)
class ClientCertificate:
    load_into: Callable[[ssl.SSLContext], None]
    variables: str
    """Where it is set, for messages."""


class _NoCookies(CookieJar):
    def extract_cookies(self, response: object, request: object) -> None:
        """Keeps none, and so need not parse the reply's headers again."""


class Transport:
    """Lends each exchange a client of its own.

    httpx's pool looks at every connection for every request: with 50 under way, a request takes 8 ms of CPU
    in one shared client and 0.9 ms like this.
    """

    def __init__(self, certificate: ClientCertificate | None = None) -> None:
        self._certificate = certificate
        self._idle: dict[tuple[str, bytes], dict[httpx.AsyncClient, float]] = defaultdict(dict)
        """For each origin, its clients with the time since when they are idle, the latest last."""
        self._closing_idle: asyncio.Task[None] | None = None
        self._room: dict[Queue, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(MAX_CONNECTIONS))
        self._tasks: set[asyncio.Task[Any]] = set()

    async def exchange(
        self, request: httpx.Request, auth: httpx.Auth | None, timeout: float, queue: Queue
    ) -> Received:
        request.extensions["timeout"] = httpx.Timeout(timeout).as_dict()
        host = request.url.netloc.decode()
        try:
            async with (
                place_in(self._room[queue], MAX_CONNECTIONS_PER_CALLER),
                self._room[queue],
                self._borrowed(request.url) as client,
                asyncio.timeout(timeout * _TIMEOUTS_FOR_A_SLOW_REPLY),
            ):
                response = await client.send(request, auth=auth, stream=True)
                try:
                    # A change's reply is never refused, or its outcome would be unknown.
                    with receiving(may_refuse=queue == "read") as count:
                        content = await _read(response, count)
                finally:
                    await response.aclose()
        except (httpx.ReadTimeout, httpx.WriteTimeout, TimeoutError):
            raise NoAnswer(
                f"{host} did not answer in {timeout:g} s.", "network_error", retryable=True
            ) from None
        except (httpx.RequestError, ssl.SSLError, socksio.ProtocolError) as error:
            raise self._network_error(host, error) from None
        charset = _charset(response.headers.get("content-type", ""))
        return Received(response.status_code, response.headers, content, charset)

    def detach(self, work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        """Runs an exchange that must go on if its call is cancelled, until the transport is closed."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        # Nobody may be left to read its error, which asyncio would then log.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return task

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for clients in list(self._idle.values()):
            while clients:
                await clients.popitem()[0].aclose()

    @asynccontextmanager
    async def _borrowed(self, url: httpx.URL) -> AsyncIterator[httpx.AsyncClient]:
        idle = self._idle[url.scheme, url.netloc]
        client = idle.popitem()[0] if idle else self._new_client(url)
        try:
            yield client
        finally:
            idle[client] = time.monotonic()
            if self._closing_idle is None or self._closing_idle.done():
                self._closing_idle = self.detach(self._close_idle())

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

    def _network_error(self, host: str, error: Exception) -> ToolError:
        cause: BaseException | None = error
        while cause and not isinstance(cause, ssl.SSLError):
            cause = cause.__cause__ or cause.__context__
        if isinstance(cause, ssl.SSLCertVerificationError):
            return ToolError(
                f"The TLS certificate of {host} is not trusted ({cause.verify_message}). If your company"
                " has its own certificate authority, add it to the system's trust, or set SSL_CERT_FILE to"
                " its bundle.",
                "network_error",
            )
        alert = getattr(cause, "reason", None) or ""
        if "ALERT" in alert and ("CERTIFICATE" in alert or "UNKNOWN_CA" in alert):
            advice = f"Check {self._certificate.variables}." if self._certificate else "None is configured."
            return ToolError(
                f"{host} wants a client certificate that it trusts ({alert}). {advice}", "auth_error"
            )
        if isinstance(
            error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError | socksio.ProtocolError
        ):
            message = (
                f"Cannot connect to {host} ({str(error) or type(error).__name__}). Check the URL, and"
                " HTTPS_PROXY and NO_PROXY if you are behind a proxy."
            )
        else:
            message = f"The reply from {host} was lost or cut short ({type(error).__name__})."
        # Many servers refuse a certificate by hanging up.
        advice = f" If this goes on, check {self._certificate.variables}." if self._certificate else ""
        return ToolError(message + advice, "network_error", retryable=True)


@lru_cache(maxsize=32)
def _charset(content_type: str) -> str | None:
    message = Message()
    message["content-type"] = content_type
    return message.get_content_charset()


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


async def _read(response: httpx.Response, count: Callable[[bytes], None]) -> bytes:
    encodings = response.headers.get("content-encoding", "").lower().replace(",", " ").split()
    compressions = [name for name in encodings if name in ("gzip", "deflate", "br", "zstd")]
    # Anything stronger than one gzip could expand far past the limit within one chunk.
    if compressions not in ([], ["gzip"], ["deflate"]):
        message = f"The reply is compressed as {', '.join(compressions[:5])}, though only gzip was asked for."
        raise ToolError(message, "api_error", status_code=response.status_code)
    chunks, size = [], 0
    async for chunk in response.aiter_bytes():
        size += len(chunk)
        if size > MAX_REPLY_BYTES:
            raise ToolError(
                f"The reply is over the limit of {MAX_REPLY_BYTES:,} bytes. Ask for fewer rows or a shorter"
                " period.",
                "response_too_large",
                status_code=response.status_code,
            )
        count(chunk)
        chunks.append(chunk)
    return b"".join(chunks)
