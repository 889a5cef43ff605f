"""The MCP endpoint: our door and limits in front of the SDK's stateless Streamable HTTP transport."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import anyio
from mcp.server.lowlevel import Server
from mcp.server.streamable_http import REQUEST_CANCELLED
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.jsonrpc_dispatcher import progress_token_from_params
from mcp.types import INVALID_REQUEST
from starlette.requests import ClientDisconnect, Request
from starlette.types import Message, Receive, Scope, Send

from .authentication import Authenticator
from .body import read_body
from .cancelling import RunningRequests
from .exchange import SCOPE_KEY, Exchange, RefusalError, note_outcome
from .metrics import Metrics

CLIENT_CLOSED_REQUEST = 499

# The SDK insists on these; a script with curl need not.
_NEGOTIATION = {b"accept": b"application/json, text/event-stream", b"content-type": b"application/json"}


class McpEndpoint:
    def __init__(self, server: Server[Any], door: Authenticator, metrics: Metrics) -> None:
        server.middleware.append(note_outcome)
        self._door, self._metrics = door, metrics
        self._json = StreamableHTTPSessionManager(server, stateless=True, json_response=True)
        self._stream = StreamableHTTPSessionManager(server, stateless=True)
        self._requests = RunningRequests()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._json.run(), self._stream.run():
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = Exchange(send)
        try:
            with self._metrics.in_progress.track_inprogress():
                await self._serve(Request(scope, receive), exchange)
        except RefusalError as refusal:
            exchange.outcome = refusal.outcome
            await refusal.response(exchange.request_id)(scope, receive, exchange.send)
        except ClientDisconnect:
            exchange.status, exchange.outcome = CLIENT_CLOSED_REQUEST, "cancelled"
        finally:
            exchange.status = exchange.status or 500
            self._metrics.count_request(exchange)
            sys.stderr.write(exchange.audit_line())

    async def _serve(self, request: Request, exchange: Exchange) -> None:
        self._door.check_source(request.headers)
        if request.method != "POST":
            raise RefusalError(
                405, INVALID_REQUEST, "not-allowed", "Only POST is accepted.", {"Allow": "POST"}
            )
        caller = self._door.identify(request.headers, exchange)
        body = await read_body(request)
        exchange.read(body)
        # A caller over the limit can still call off a running request.
        if not (exchange.method == "notifications/cancelled" and self._requests.cancel(exchange)):
            self._door.count(caller)
        if exchange.request_id is None:
            await self._hand_over(request, body, exchange)
            exchange.outcome = "accepted" if exchange.status == 202 else "error"
            return
        async with self._requests.cancellable(exchange, request.receive):
            await self._hand_over(request, body, exchange)
        if exchange.status is None:
            raise RefusalError(200, REQUEST_CANCELLED, "cancelled", "Request cancelled")
        if not exchange.answered:
            exchange.outcome = "cancelled"
            await exchange.send({"type": "http.response.body"})

    async def _hand_over(self, request: Request, body: bytes, exchange: Exchange) -> None:
        accepts_stream = any(
            "text/event-stream" in kinds.lower() for kinds in request.headers.getlist("accept")
        )
        wants_progress = progress_token_from_params(exchange.params) is not None
        transport = self._stream if accepts_stream and wants_progress else self._json
        headers = [header for header in request.scope["headers"] if header[0] not in _NEGOTIATION]
        scope = {**request.scope, "headers": [*headers, *_NEGOTIATION.items()], SCOPE_KEY: exchange}
        await transport.handle_request(scope, _replay(body), exchange.send)


def _replay(body: bytes) -> Receive:
    """Gives the body and then nothing: the real connection is watched by `RunningRequests`."""
    unread = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        if not unread:
            await anyio.sleep_forever()
        return unread.pop()

    return receive
