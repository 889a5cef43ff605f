"""Stdio on one side, a team's HTTP server on the other, for clients that can only start a command."""

import logging
import re
import ssl
from collections.abc import AsyncIterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import anyio
import httpx
import httpx2
from mcp import types
from mcp.client.streamable_http import streamable_http_client
from mcp.shared import inbound
from mcp.shared.jsonrpc_dispatcher import cancelled_request_id_from_params
from mcp.shared.message import ClientMessageMetadata, SessionMessage

from ..config.plain_http import refuse_plain_http
from ..errors import ConfigError
from ..upstream.network import proxy_for, ssl_context
from .pipes import Pipes

if TYPE_CHECKING:
    from .bridge_sign_in import BrowserSignIn

logger = logging.getLogger(__name__)

# The server bounds each call; a second limit here could only cut one short.
_TIMEOUT = httpx2.Timeout(30, read=None, pool=None)
_IN_DOUBT = ". The reply was lost, so a write may have happened."

Source = AsyncIterable[SessionMessage | Exception]


class Sink(Protocol):
    async def send(self, item: SessionMessage, /) -> None: ...


async def run_bridge(url: str, env: Mapping[str, str], ca_file: Path | None) -> None:
    """Relays messages until stdin ends and every request has its answer."""
    endpoint, tls = _checked_url(url.strip(), env), _tls_context(ca_file)
    sign_in = None
    if not env.get("MCP_BEARER", "").strip():
        from .bridge_sign_in import BrowserSignIn

        sign_in = BrowserSignIn(endpoint, env, tls)
    client = httpx2.AsyncClient(
        headers=_authorization(env.get("MCP_BEARER", "")),
        auth=sign_in,
        verify=tls,
        timeout=_TIMEOUT,
        proxy=proxy_for(httpx.URL(str(endpoint))),
        trust_env=False,
        event_hooks={"response": [_refuse_other_replies]},
    )
    remote = streamable_http_client(
        str(endpoint), http_client=client, max_sse_event_size=None, keep_open_on_network_error=True
    )
    async with (
        client,
        remote as (from_server, to_server),
        Pipes().streams() as (from_client, to_client),
        to_client,
    ):
        relay = _Relay(to_client, to_server, sign_in)
        async with anyio.create_task_group() as group:
            group.start_soon(relay.forward_replies, from_server)
            await relay.forward_requests(from_client)
            await relay.all_answered()
            group.cancel_scope.cancel()


class _Relay:
    def __init__(self, to_client: Sink, to_server: Sink, sign_in: "BrowserSignIn | None") -> None:
        self._to_client, self._to_server, self._sign_in = to_client, to_server, sign_in
        self._waiting: dict[types.RequestId | None, str] = {}
        self._answered = anyio.Event()
        self._version: str | None = None

    async def forward_requests(self, from_client: Source) -> None:
        async for item in from_client:
            if isinstance(item, Exception):  # a malformed line, which the SDK has answered
                continue
            message, headers = item.message, None
            if isinstance(message, types.JSONRPCRequest):
                self._waiting[message.id] = message.method
                headers = self._routing_headers(message.method, message.params or {})
            elif (
                isinstance(message, types.JSONRPCNotification) and message.method == "notifications/cancelled"
            ):
                self._waiting.pop(cancelled_request_id_from_params(message.params), None)
            await self._to_server.send(SessionMessage(message, ClientMessageMetadata(headers=headers)))

    async def forward_replies(self, from_server: Source) -> None:
        async for item in from_server:
            if isinstance(item, Exception):
                logger.warning("The server sent something that is not JSON-RPC: %s", type(item).__name__)
            elif not isinstance(item.message, types.JSONRPCResponse | types.JSONRPCError):
                await self._to_client.send(SessionMessage(item.message))
            elif method := self._waiting.get(item.message.id):
                if isinstance(item.message, types.JSONRPCError):
                    _explain(item.message.error, item.metadata, self._sign_in)
                elif method == "initialize":
                    self._version = item.message.result.get("protocolVersion")
                await self._to_client.send(SessionMessage(item.message))
                self._waiting.pop(item.message.id, None)
                self._answered.set()

    async def all_answered(self) -> None:
        while self._waiting:
            self._answered = anyio.Event()
            await self._answered.wait()

    def _routing_headers(self, method: str, params: dict[str, Any]) -> dict[str, str]:
        """The protocol version, method and name, which HTTP requires as headers and stdio does not."""
        meta = params.get("_meta")
        version = meta.get(types.PROTOCOL_VERSION_META_KEY) if isinstance(meta, dict) else None
        if version is None:
            known = self._version if method != "initialize" else None
            return {inbound.MCP_PROTOCOL_VERSION_HEADER: known} if known else {}
        values = {
            inbound.MCP_PROTOCOL_VERSION_HEADER: version,
            inbound.MCP_METHOD_HEADER: method,
            inbound.MCP_NAME_HEADER: params.get(inbound.NAME_BEARING_METHODS.get(method, "")),
        }
        return {
            name: inbound.encode_header_value(text) for name, text in values.items() if isinstance(text, str)
        }


def _explain(error: types.ErrorData, metadata: object, sign_in: "BrowserSignIn | None") -> None:
    """Adds to an error that the SDK made up because no reply came. The server's own have no cause."""
    if not hasattr(metadata, "cause"):
        return
    cause = metadata.cause
    if sign_in and (failure := sign_in.explain(cause)):
        error.message = failure
    elif isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
        advice = "Name its CA in MCP_CA_FILE." if _is_certificate_error(cause) else "Check MCP_URL."
        error.message = f"Cannot reach the server: {str(cause) or 'timed out'}. {advice}"
    elif isinstance(cause, _NotMcpError):
        error.message = str(cause)
    else:
        error.message += _IN_DOUBT


def _is_certificate_error(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


class _NotMcpError(httpx2.RequestError):
    """A reply from something in front of the server, or from another server."""


async def _refuse_other_replies(response: httpx2.Response) -> None:
    """The SDK would drop the status of a proxy's reply, and not say that the call may have run."""
    kind = response.headers.get("content-type", "").lower()
    if response.status_code == 202 or response.is_redirect or kind.startswith("text/event-stream"):
        return
    if not (kind.startswith("application/json") and b'"jsonrpc"' in await response.aread()):
        status = f"{response.status_code} {response.reason_phrase}"
        what = status if response.is_error else f"{status}, but not in MCP"
        raise _NotMcpError(f"MCP_URL answered {what}{'' if response.is_client_error else _IN_DOUBT}")


def _checked_url(text: str, env: Mapping[str, str]) -> httpx2.URL:
    try:
        url = httpx2.URL(text)
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise ConfigError(
            "MCP_URL must be the team server's address, such as https://watchword.example.com/mcp"
        )
    refuse_plain_http(str(url), "--url or MCP_URL", env)
    return url


def _authorization(bearer: str) -> dict[str, str]:
    token = re.sub(r"(?i)^bearer\s+", "", bearer.strip())
    if not (token.isascii() and token.isprintable()):
        raise ConfigError("MCP_BEARER holds a character that no token has; copy it again")
    return {"Authorization": f"Bearer {token}"} if token else {}


def _tls_context(ca_file: Path | None) -> ssl.SSLContext:
    setting = "SSL_CERT_FILE"
    try:
        context = ssl_context()
        if ca_file:
            setting = f"MCP_CA_FILE ({ca_file})"
            context.load_verify_locations(ca_file.expanduser())
    except OSError as error:
        raise ConfigError(f"{setting} is not a readable PEM certificate: {error.strerror}") from error
    return context
