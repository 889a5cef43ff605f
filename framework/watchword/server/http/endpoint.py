"""The MCP endpoint: authentication and limits, in front of the SDK's stateless Streamable HTTP transport."""

import math
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from mcp.server.lowlevel import Server
from mcp.server.streamable_http import REQUEST_CANCELLED
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.jsonrpc_dispatcher import progress_token_from_params
from mcp.types import INVALID_REQUEST
from starlette.requests import ClientDisconnect, Request
from starlette.types import Receive, Scope, Send

from ...gate.identity.principal import Principal
from .authentication import Authenticator
from .body import Body, replay
from .cancelling import RunningRequests
from .connections import assign_connection
from .exchange import REFUSED, SCOPE_KEY, Exchange, RefusalError, note_outcome
from .metrics import Metrics
from .options import RATE_VARIABLE
from .rate import RateLimit
from .shares import Shares

CLIENT_CLOSED_REQUEST = 499

# The SDK requires these headers. We supply them, so that a script with curl need not.
_NEGOTIATION = {b"accept": b"application/json, text/event-stream", b"content-type": b"application/json"}


class McpEndpoint:
    def __init__(
        self,
        server: Server[Any],
        authenticator: Authenticator,
        shares: Shares,
        rate: RateLimit,
        metrics: Metrics,
    ) -> None:
        server.middleware.append(note_outcome)
        self._authenticator, self._shares, self._rate, self._metrics = authenticator, shares, rate, metrics
        self._json = StreamableHTTPSessionManager(server, stateless=True, json_response=True)
        self._stream = StreamableHTTPSessionManager(server, stateless=True)
        self._requests = RunningRequests()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._json.run(), self._stream.run():
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, exchange = Request(scope, receive), Exchange(send)
        body, share = Body(request), self._shares[None]
        try:
            caller = (await self._identify(request, exchange)).key
            assign_connection(scope, caller)
            share = self._shares[caller]
            with share.running(), self._metrics.in_progress.track_inprogress():
                async with body.read(share) as content:
                    exchange.read(content)
                    # A caller over the rate limit can still cancel a running request.
                    if not (exchange.method == "notifications/cancelled" and self._requests.cancel(exchange)):
                        self._apply_rate_limit(caller)
                    await self._serve(request, content, exchange)
        except RefusalError as refusal:
            exchange.outcome = refusal.outcome
            await body.refuse(refusal.response(exchange.request_id), share, exchange.send)
        except ClientDisconnect:
            exchange.status, exchange.outcome = CLIENT_CLOSED_REQUEST, "cancelled"
        finally:
            exchange.status = exchange.status or 500
            self._metrics.count_request(exchange)
            sys.stderr.write(exchange.audit_line())

    async def _identify(self, request: Request, exchange: Exchange) -> Principal:
        self._authenticator.check_source(request.headers)
        if request.method != "POST":
            raise RefusalError(
                405, INVALID_REQUEST, "not-allowed", "Only POST is accepted.", {"Allow": "POST"}
            )
        exchange.principal, exchange.token = await self._authenticator.authenticate(request.headers)
        self._authenticator.require_agent(exchange.token)
        await self._authenticator.refuse_if_blocked(exchange.principal)
        if exchange.principal.subject:
            self._authenticator.sign_ins.signed_in(exchange.principal, "agent")
        return exchange.principal

    def _apply_rate_limit(self, caller: str) -> None:
        if seconds := math.ceil(self._rate.take(caller)):
            limit = f"{self._rate.per_minute} requests a minute ({RATE_VARIABLE})"
            message = f"You are over the limit of {limit}. Try again in {seconds} s."
            raise RefusalError(429, REFUSED, "rate-limited", message, {"Retry-After": str(seconds)})

    async def _serve(self, request: Request, body: bytes, exchange: Exchange) -> None:
        if exchange.request_id is None:
            await self._pass_to_sdk(request, body, exchange)
            exchange.outcome = "accepted" if exchange.status == 202 else "error"
            return
        with self._requests.cancellable(exchange, request.receive):
            await self._pass_to_sdk(request, body, exchange)
        if exchange.status is None:
            message = "Request cancelled. A change that had already been sent is not undone."
            raise RefusalError(200, REQUEST_CANCELLED, "cancelled", message)
        if not exchange.answered:
            exchange.outcome = "cancelled"
            await exchange.send({"type": "http.response.body"})

    async def _pass_to_sdk(self, request: Request, body: bytes, exchange: Exchange) -> None:
        accepts_stream = any(
            "text/event-stream" in kinds.lower() for kinds in request.headers.getlist("accept")
        )
        wants_progress = progress_token_from_params(exchange.params) is not None
        transport = self._stream if accepts_stream and wants_progress else self._json
        headers = [header for header in request.scope["headers"] if header[0] not in _NEGOTIATION]
        scope = {**request.scope, "headers": [*headers, *_NEGOTIATION.items()], SCOPE_KEY: exchange}
        await transport.handle_request(scope, replay(body), exchange.send)
