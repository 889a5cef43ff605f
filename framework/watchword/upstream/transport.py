"""One exchange over HTTP, bounded in time and size. Redirects are never followed, cookies never kept."""

import asyncio
import ssl
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Coroutine
from contextlib import aclosing, suppress
from email.message import Message
from functools import lru_cache, partial
from typing import Any, Literal, TypeVar

import httpx
import socksio

from ..errors import ToolError
from ..fairness.shares import place_in, receiving
from ..fairness.turns import let_others_in
from ..fairness.workers import run_work
from .pool import ClientCertificate, ConnectionPool

T = TypeVar("T")
Queue = Literal["read", "change", "sign-in"]
"""Each has connections of its own, so that slow reads hold up neither an isolation nor a sign-in."""

MAX_CONNECTIONS = 100
MAX_CONNECTIONS_PER_CALLER = 50
MAX_REPLY_BYTES = 100_000_000
_MAX_AUTH_REQUESTS = 20
_SLICE_BYTES, _LARGE_CHUNK_BYTES = 4096, 500_000
_TIMEOUTS_FOR_A_SLOW_REPLY = 10
"""A reply that keeps trickling in gets this many timeouts in all."""


class NoAnswer(ToolError):
    """The timeout passed."""


class Received:
    def __init__(self, status_code: int, headers: httpx.Headers, content: bytes) -> None:
        self.status_code, self.headers, self.content = status_code, headers, content
        label: str = headers.get("content-type", "")
        self.media_type, self.charset = label.partition(";")[0].strip().lower(), charset_of(label)


class Transport:
    def __init__(self, certificate: ClientCertificate | None = None) -> None:
        self._certificate, self._pool = certificate, ConnectionPool(certificate)
        self._room: dict[Queue, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(MAX_CONNECTIONS))
        self._tasks: set[asyncio.Task[Any]] = set()

    async def exchange(
        self, request: httpx.Request, auth: httpx.Auth | None, timeout: float, queue: Queue
    ) -> Received:
        request.extensions["timeout"] = httpx.Timeout(timeout).as_dict()
        try:
            async with (
                place_in(self._room[queue], MAX_CONNECTIONS_PER_CALLER),
                self._room[queue],
                asyncio.timeout(timeout * _TIMEOUTS_FOR_A_SLOW_REPLY),
            ):
                # A change's reply is never refused, or its outcome would be unknown.
                return await self._send_signed(request, auth or httpx.Auth(), may_refuse=queue == "read")
        except (httpx.ReadTimeout, httpx.WriteTimeout, TimeoutError):
            message = f"{request.url.netloc.decode()} did not answer in {timeout:g} s."
            raise NoAnswer(message, "network_error", retryable=True) from None
        except (httpx.RequestError, ssl.SSLError, socksio.ProtocolError) as error:
            raise self._network_error(request.url.netloc.decode(), error) from None

    async def _send_signed(self, request: httpx.Request, auth: httpx.Auth, *, may_refuse: bool) -> Received:
        """Sends each request that `auth` asks for, and gives the reply to the last."""
        async with aclosing(auth.async_auth_flow(request)) as flow:
            signed = await anext(flow)
            for _ in range(_MAX_AUTH_REQUESTS):
                async with self._pool.send(signed) as response:
                    following = await next_request(flow, response)
                    with receiving(may_refuse=may_refuse) as count:
                        if following is None:
                            return Received(
                                response.status_code, response.headers, await _read(response, count)
                            )
                        # This reply is read only so that its connection can be used again.
                        with suppress(ToolError):
                            await _read(response, count)
                signed = following
        raise ToolError(f"Signing in took more than {_MAX_AUTH_REQUESTS} requests.", "auth_error")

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
        await self._pool.close()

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
def charset_of(content_type: str) -> str | None:
    message = Message()
    message["content-type"] = content_type
    return message.get_content_charset()


async def next_request(
    flow: AsyncGenerator[httpx.Request, httpx.Response], response: httpx.Response
) -> httpx.Request | None:
    """What an auth flow sends after this response, or None if it is done."""
    try:
        return await flow.asend(response)
    except StopAsyncIteration:
        return None


async def _read(response: httpx.Response, count: Callable[[bytes], None]) -> bytes:
    encodings = response.headers.get("content-encoding", "").lower().replace(",", " ").split()
    compressions = [name for name in encodings if name in ("gzip", "deflate", "br", "zstd")]
    # Anything stronger than one gzip could expand far past the limit within one chunk.
    if compressions not in ([], ["gzip"], ["deflate"]):
        message = f"The reply is compressed as {', '.join(compressions[:5])}, though only gzip was asked for."
        raise ToolError(message, "api_error", status_code=response.status_code)
    if compressions:
        response.stream = _InSlices(response.stream)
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
        if len(chunk) > _LARGE_CHUNK_BYTES:
            await let_others_in()
    # A thread can join large chunks without holding up the loop.
    return await run_work(partial(b"".join, chunks), size // 100)


class _InSlices(httpx.AsyncByteStream):
    """httpx unpacks each chunk whole, and one of 64 KB can hold 64 MB."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            for start in range(0, len(chunk), _SLICE_BYTES):
                yield chunk[start : start + _SLICE_BYTES]

    async def aclose(self) -> None:
        await self._stream.aclose()
