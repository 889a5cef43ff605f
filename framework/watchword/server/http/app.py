"""The server's routes. The MCP endpoint is matched first and passes through no framework."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cached_property

import anyio
from mcp.server.transport_security import RequestBodyLimitMiddleware
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ...calls.runtime import Runtime
from ..mcp import build_server
from .authentication import Authenticator
from .body import MAX_BYTES
from .endpoint import McpEndpoint
from .exchange import RefusalError, caller_of
from .metrics import Metrics
from .options import HttpOptions

_READY_SECONDS = 3


class App:
    def __init__(self, runtime: Runtime, options: HttpOptions) -> None:
        self._runtime, self._options = runtime, options
        self._door = Authenticator(options)
        self._metrics = Metrics()
        self._mcp = McpEndpoint(build_server(runtime, caller_of), self._door, self._metrics)
        runtime.observers.append(self._metrics.count_call)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._runtime.running(), self._mcp.running():
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = await self._route(scope)
        await route(scope, receive, send)

    async def _route(self, scope: Scope) -> ASGIApp:
        # With or without its slash, since a redirect loses the body or the token in many clients.
        path = scope["path"].removesuffix("/")
        if path == self._options.path.removesuffix("/"):
            return self._mcp
        if path == "/healthz":
            return PlainTextResponse("ok")
        if path == "/readyz":
            return await self._readiness()
        try:
            self._door.check_source(Headers(scope=scope))
        except RefusalError as refusal:
            return refusal.response()
        return self._metrics.response() if path == "/metrics" else self._admin

    async def _readiness(self) -> Response:
        with anyio.move_on_after(_READY_SECONDS):
            if await self._runtime.trail.healthy():
                return PlainTextResponse("ok")
        return PlainTextResponse("the audit trail cannot be written", 503)

    @cached_property
    def _admin(self) -> ASGIApp:
        from ..admin import routes

        app = Starlette(routes=routes(self._runtime, self._options.tokens))
        return RequestBodyLimitMiddleware(app, MAX_BYTES)
